package analysis

import (
	"math"

	"github.com/anime/anime/internal/lang/syntax"
)

// Ticks and counts are float64 throughout this package. Four nested loops outgrow any integer, and "forever" is an
// infinity.
var infinity = math.Inf(1)

// times returns a × b, except that 0 times infinity is 0 and not NaN. Use it wherever either factor may be infinite.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

// A span is the earliest and the latest that something can happen. The zero span is "never".
type span struct {
	possible bool
	lo, hi   float64
}

func between(lo, hi float64) span { return span{true, lo, hi} }

var atOnce = between(0, 0)

func (s span) fixed() bool { return s.possible && s.lo == s.hi }

func (s span) plus(t span) span {
	if !s.possible || !t.possible {
		return span{}
	}
	return between(s.lo+t.lo, s.hi+t.hi)
}

func (s span) or(t span) span {
	switch {
	case !s.possible:
		return t
	case !t.possible:
		return s
	}
	return between(min(s.lo, t.lo), max(s.hi, t.hi))
}

// timing says when a sprite that enters a run of commands can leave it. There are four ways out: through the last command,
// by a landing or a signal that ends the enclosing loop, by an EE (end), and by an EL (restart).
type timing struct {
	through, landing, end, restart span
	// lingers says that the sprite may stay in these commands for ever. trapped says that it can reach a loop with no way
	// out.
	lingers, trapped bool
	// endsInTime says that a sprite which keeps running these commands can be expected to come to an EE, by chance or by a
	// hit. One that needs a signal or a parameter to get there can't.
	endsInTime bool
	// The children that these commands start live until the tick surelyUntil at least, and possiblyUntil at most. Both are
	// 0 if no child outlives the tick of its birth.
	surelyUntil, possiblyUntil float64
}

// leavesEarly reports whether there is a way out other than through the last command.
func (t timing) leavesEarly() bool { return t.landing.possible || t.end.possible || t.restart.possible }

// latest returns the longest that a sprite can stay in the commands.
func (t timing) latest() float64 {
	if t.lingers {
		return infinity
	}
	return t.through.or(t.landing).or(t.end).or(t.restart).hi
}

// delayed adds a delay to the tick until which children live. It keeps 0, which means that there are none.
func delayed(until, by float64) float64 {
	if until == 0 {
		return 0
	}
	return until + by
}

func (t timing) then(next timing) timing {
	if !t.through.possible {
		return t
	}
	if !t.leavesEarly() {
		t.surelyUntil = max(t.surelyUntil, delayed(next.surelyUntil, t.through.lo))
	}
	t.possiblyUntil = max(t.possiblyUntil, delayed(next.possiblyUntil, t.through.hi))
	t.landing = t.landing.or(t.through.plus(next.landing))
	t.end = t.end.or(t.through.plus(next.end))
	t.restart = t.restart.or(t.through.plus(next.restart))
	t.through = t.through.plus(next.through)
	t.lingers, t.trapped = t.lingers || next.lingers, t.trapped || next.trapped
	t.endsInTime = t.endsInTime || next.endsInTime
	return t
}

// iterations returns the fewest and the most iterations that a loop is set to make, given the timing of its body.
func iterations(loop *syntax.Command, body timing) (fewest, most float64) {
	switch {
	case !body.through.possible:
		return 1, 1
	case loop.Form == syntax.Forever:
		return infinity, infinity
	}
	return float64(loop.Args[0].Lo), float64(loop.Args[0].Hi)
}

func (w *scriptWalk) looped(loop *syntax.Command, commands syntax.Script) timing {
	body := w.bodyTiming(commands)
	fewest, most := iterations(loop, body)
	if patience := w.analyzer.patience; patience > 0 && most == infinity && (commands.Lands() || commands.Arrives() || body.endsInTime) {
		fewest, most = 1, 1+math.Ceil(patience/max(body.through.lo, 1))
	}
	iterationStart := between(0, times(most-1, body.through.hi))
	t := timing{
		through:       iterationStart.plus(body.landing),
		end:           iterationStart.plus(body.end),
		restart:       iterationStart.plus(body.restart),
		lingers:       body.lingers || most == infinity,
		trapped:       body.trapped || most == infinity && !body.leavesEarly(),
		endsInTime:    body.endsInTime,
		surelyUntil:   body.surelyUntil,
		possiblyUntil: delayed(body.possiblyUntil, iterationStart.hi),
	}
	if body.through.possible && most < infinity {
		t.through = t.through.or(between(times(fewest, body.through.lo), times(most, body.through.hi)))
	}
	if !body.leavesEarly() {
		t.surelyUntil = delayed(body.surelyUntil, times(fewest-1, body.through.lo))
	}
	return t
}

func waitSpan(c *syntax.Command) span {
	lo, hi := float64(c.Args[0].Lo), float64(c.Args[0].Hi)
	if c.Form == syntax.Random {
		lo, hi = 0, hi-1
		if c.N == 0 {
			hi = syntax.LongestBareWait
		}
	}
	return between(max(lo, 1), max(hi, 1))
}

// sequence returns the timing of commands that run one after another.
func (w *scriptWalk) sequence(s syntax.Script) timing {
	t := timing{through: atOnce}
	for i := 0; i < len(s); i = s.After(i) {
		t = t.then(w.commandTiming(s, i))
	}
	return t
}

// bodyTiming returns the timing of one iteration of a loop.
func (w *scriptWalk) bodyTiming(body syntax.Script) timing {
	t := w.sequence(body)
	// A hit, an arrival or a signal may come at any moment of an iteration.
	during := between(0, t.latest())
	if body.Holds(interrupts) {
		t.landing, t.surelyUntil, t.trapped = during, 0, false
	}
	return w.withBlocks(t, body, during)
}

func (w *scriptWalk) chanceTiming(c *syntax.Command) timing {
	share := c.Args[0]
	if share.Hi == 0 {
		return timing{through: atOnce}
	}
	t := w.sequence(*c.Block)
	t.landing = span{} // no floor in a block lands
	if share.Lo < 1 {
		t.through, t.surelyUntil = atOnce, 0
	}
	t.endsInTime = t.endsInTime && (share.Lo > 0 || share.Pick == syntax.Chance)
	return t
}

// commandTiming returns the timing of the command at i, or of the whole loop that opens there.
func (w *scriptWalk) commandTiming(s syntax.Script, i int) timing {
	t := timing{through: atOnce}
	switch c := &s[i]; c.Op {
	case syntax.OpWait:
		t.through = waitSpan(c)
	case syntax.OpEnd:
		return timing{end: atOnce, endsInTime: true}
	case syntax.OpRestart:
		return timing{restart: between(1, 1)}
	case syntax.OpLoop:
		return w.looped(c, s.Body(i))
	case syntax.OpChance:
		return w.chanceTiming(c)
	case syntax.OpChild:
		child := w.child(c)
		fewest, most := c.Births()
		if fewest > 0 {
			t.surelyUntil = child.shortest
		}
		if most > 0 {
			t.possiblyUntil = child.longest
		}
	default:
		t.landing.possible = c.Lands()
	}
	return t
}
