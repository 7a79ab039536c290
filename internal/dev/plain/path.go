package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A path is what an @ with a distance keeps from one run to the next.
type path struct {
	// from is where the parent was when it last ran, and carry the part of a distance that was left over.
	from  mgl32.Vec3
	carry float64
	// born counts the children that it started on tick.
	tick, born int
	// started is the tick on which the path was last started afresh.
	started int
}

// startPaths restarts the paths of the @ commands in some. With all it goes into every inner loop, and otherwise only into those
// that don't wait.
func (s *sprite) startPaths(some syntax.Script, all bool) {
	for i := 0; i < len(some); i = some.After(i) {
		switch c := &some[i]; {
		case c.ByDistance():
			if s.steering.paths[c] == nil {
				s.steering.paths[c] = new(path)
			}
			s.steering.paths[c].from, s.steering.paths[c].started = s.worldPosition(), s.effect.world.now
		case c.Op == syntax.OpLoop && (all || !some.Body(i).Waits()):
			s.startPaths(some.Body(i), all)
		case c.Block != nil:
			s.startPaths(*c.Block, all)
		}
	}
}

// A lineup is some children in a line. The last is behind × spacing back from the parent, and each earlier one is one spacing
// further back.
type lineup struct {
	count   int
	spacing mgl32.Vec3
	behind  float32
	// ageStep is how much of a tick older each spacing makes a child.
	ageStep float32
}

// children draws an @'s count, and returns where they go in the world. span is the path that a trail is spread over.
func (w *World) children(s *sprite, c *syntax.Command, span mgl32.Vec3) lineup {
	var count int
	if c.KeepsFraction() {
		rate := s.even(c.Args[0])
		total := s.steering.fractions[c] + float64(rate)
		count = program.Whole(total)
		s.steering.fractions[c] = total - float64(count)
		if c.Form == syntax.Rate && count > 0 {
			w.watchWhole(total)
			return lineup{count: count, spacing: span.Mul(1 / rate), behind: float32(total - float64(count)), ageStep: 1 / rate}
		}
	} else {
		count = s.whole(c.Args[0])
	}
	if c.ByDistance() {
		return w.childrenByDistance(s, c, count, s.even(c.Args[2]))
	}
	line := lineup{count: count}
	if s.trails && s.script.animation.Trail && !s.opening {
		line.spacing, line.ageStep = span.Mul(1/float32(count)), 1/float32(count)
	}
	return line
}

// watchWhole watches a sum of fractions. Rounding can't change its whole part if the sum is whole, but it can if the sum is a
// little short of that.
func (w *World) watchWhole(total float64) {
	if short := math.Ceil(total) - total; short > 2e-5 {
		w.watchGap(float32(short))
	}
}

func (w *World) childrenByDistance(s *sprite, c *syntax.Command, most int, distance float32) lineup {
	path := s.steering.paths[c]
	if s.opening {
		return lineup{}
	}
	tookTime := path.tick != w.now && path.started != w.now
	if path.tick != w.now {
		path.tick, path.born = w.now, 0
	}
	travelled := s.worldPosition().Sub(path.from)
	path.from = s.worldPosition()
	gaps := float64(travelled.Len() / (distance * s.worldScale()))
	if gaps == 0 {
		return lineup{}
	}
	total := path.carry + gaps
	w.watchWhole(total)
	r := lineup{count: program.Whole(total), spacing: travelled.Mul(float32(1 / gaps))}
	path.carry = total - float64(r.count)
	if room := max(most-path.born, 0); r.count > room {
		r, path.carry = lineup{count: room, spacing: travelled.Mul(1 / float32(room))}, 0
	}
	r.behind = float32(path.carry)
	if tookTime {
		r.ageStep = r.spacing.Len() / travelled.Len()
	}
	path.born += r.count
	return r
}
