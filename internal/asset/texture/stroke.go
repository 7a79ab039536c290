package texture

import "math"

// A stroke is a segment that tapers from one half-width to another.
type stroke struct {
	x, y, dx, dy float64
	// perX and perY turn a point's offset from the stroke's start into the fraction of the way along it.
	perX, perY   float64
	width, taper float64
}

func newStroke(ax, ay, bx, by, from, to float64) stroke {
	dx, dy := bx-ax, by-ay
	squared := dx*dx + dy*dy
	return stroke{ax, ay, dx, dy, dx / squared, dy / squared, from, to - from}
}

// depth is how far inside the stroke a point is, and negative outside.
func (s *stroke) depth(x, y float64) float64 {
	x, y = x-s.x, y-s.y
	along := saturate(x*s.perX + y*s.perY)
	return s.width + s.taper*along - length(x-s.dx*along, y-s.dy*along)
}

// meets reports whether a stroke may come within reach of a y.
func (s *stroke) meets(y, reach float64) bool {
	return math.Abs(y-s.y-s.dy/2) < math.Abs(s.dy)/2+s.width+math.Abs(s.taper)+reach
}

// near narrows a row to the texels that may be within reach of a stroke.
func (r row) near(s *stroke, reach float64) row {
	reach += s.width - least(0, -s.taper)
	first, last := (r.y-reach-s.y)/s.dy, (r.y+reach-s.y)/s.dy
	a, b := s.x+s.dx*saturate(first), s.x+s.dx*saturate(last)
	return r.between(least(a, b)-reach, -least(-a, -b)+reach)
}

// depths fills a line with the stroke's depth at each of the points u, v.
func (r *row) depths(depth *line, s *stroke, u, v *line) {
	t := *s
	for i := r.from; i < r.to; i++ {
		x, y := u[i]-t.x, v[i]-t.y
		along := saturate(x*t.perX + y*t.perY)
		depth[i] = t.width + t.taper*along - length(x-t.dx*along, y-t.dy*along)
	}
}
