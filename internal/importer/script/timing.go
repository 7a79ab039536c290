package script

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/value"
)

// A Timing says how a loop's passes lie within the life of a particle in an engine that takes whole steps. That engine never
// shows a curve's end, where a loop shows it on its last pass. This engine also draws a stream's sprites about half a tick
// ahead. In a long life neither can be seen, and curves keep their author's round numbers.
type Timing struct {
	// All are in ticks. passes is the loop's mean count, and unseen is how much longer the original's life is.
	passes, unseen, lead float64
}

// streamLead is how many ticks older than its pass a stream's sprite is drawn, on average.
const streamLead = 0.55

// visible is the share of a value by which it must be off for that to be seen.
const visible = 0.03

// Timing compares the ticks with the original's life, in seconds. streamed is the share of particles that come at a rate,
// and not in bursts.
func (t Ticks) Timing(life value.Range, streamed float64) Timing {
	// A life under a tick is never seen, and has no part in the ticks.
	unseen := life.Times(TicksPerSecond).Within(1, math.Inf(1)).Mean() - t.Mean()
	return Timing{t.Mean(), min(max(unseen, 0), 1), streamed * streamLead}
}

// Mix returns the timing that is that share of the way to another.
func (t Timing) Mix(other Timing, share float64) Timing {
	mix := func(a, b float64) float64 { return a + (b-a)*share }
	return Timing{mix(t.passes, other.passes), mix(t.unseen, other.unseen), mix(t.lead, other.lead)}
}

// original returns the share of the original's life that is on screen when the loop has gone the share u of its way.
func (t Timing) original(u float64) float64 { return max(u*t.passes-t.lead, 0) / (t.passes + t.unseen) }

// Reached returns the share of a steady change that the loop should make. It is 1 unless that would be seen to be wrong.
func (t Timing) Reached() float64 {
	if reached := t.passes / (t.passes + t.unseen + t.lead); reached < 1-visible {
		return reached
	}
	return 1
}

// Cut returns the part of a curve that is reached.
func (t Timing) Cut(c value.Curve) value.Curve {
	reached := t.Reached()
	return func(u float64) float64 { return c(u * reached) }
}

// Align returns curves that show on each pass what these do at that age in the original. They are on a scale of 0 to 1. A
// steep curve needs this in a longer life than a line does. It changes them as little as will do, and a line stays one.
func (t Timing) Align(curves ...value.Curve) []value.Curve {
	if t.passes > longLife {
		return curves
	}
	best := value.Line(0, 1)
	others := []value.Curve{t.Cut(best), Timing{t.passes, t.unseen, 0}.original, t.original}
	if !slices.ContainsFunc(curves, func(c value.Curve) bool { return !c.Straight() }) {
		others = others[:1]
	}
	for _, ages := range others {
		worst, overall := t.miss(curves, best)
		if _, better := t.miss(curves, ages); worst > visible && better < overall {
			best = ages
		}
	}
	aligned := make([]value.Curve, len(curves))
	for i, c := range curves {
		aligned[i] = func(u float64) float64 { return c(best(u)) }
	}
	return aligned
}

// miss says how far off the passes are, if the loop reads the curves at those ages: the worst of them on average, and the
// sum of all the squares. The engine draws a lead by carrying on with the last tick's change, and each sprite has its own.
func (t Timing) miss(curves []value.Curve, ages value.Curve) (worst, overall float64) {
	for _, c := range curves {
		for pass := t.passes; pass > 0.5; pass-- {
			now, before := c(ages(pass/t.passes)), c(ages(max(pass-1, 0)/t.passes))
			off := func(lead float64) float64 {
				return min(max(now+lead*(now-before), 0), 1) - c(pass/(t.passes+t.unseen))
			}
			young, old := off(0.4*t.lead), off(1.6*t.lead)
			worst, overall = max(worst, math.Abs(young+old)/2), overall+young*young+old*old
		}
	}
	return worst, overall
}

// Short reports whether a life is so short that a frame which is a tick late can be seen.
func (t Timing) Short() bool { return t.passes < 24 }

// Stepped is Align for a flipbook's position. A frame has no lead, since it changes only on a tick. A tick that falls just
// between two frames shows the later one, and a small part of a tick keeps it so through any rounding.
func (t Timing) Stepped(position value.Curve) value.Curve {
	t.lead = -0.15
	return func(u float64) float64 { return position(t.original(u)) }
}
