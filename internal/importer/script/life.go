package script

import (
	"math"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// longLife is the number of ticks from which one more or less can't be seen.
const longLife = 58

// Held returns for how long a particle keeps its place in the pool, in an engine that starts particles before it removes
// the dead. That is a tick more than it is seen, which Lifetime has already left in a long life.
func (t Ticks) Held() Ticks {
	if t.Mean() > longLife {
		return t
	}
	return Ticks{t.Min + 1, t.Max + 1}
}

// WholeStepLife is the extra ticks of an engine that ages a particle by a whole step before it first draws it, and doesn't
// draw it on the step that ends it.
const WholeStepLife = -0.5

// Lifetime rounds a range of lives, in seconds, to the ticks for which a particle is seen. An engine may show it for extra
// ticks more than its life. seen is the share of particles that last long enough to be seen at all.
func (d *Document) Lifetime(life value.Range, extra float64) (ticks Ticks, seen float64) {
	exact := life.Sorted().Times(TicksPerSecond).Plus(extra)
	if exact.Max() > syntax.MaxOperand {
		d.Warn("a life is cut to %d ticks, the most that a loop counts", syntax.MaxOperand)
		exact = exact.Within(math.Inf(-1), syntax.MaxOperand)
	}
	switch {
	case exact.Max() <= 0.5:
		return Ticks{1, 1}, 0
	case exact.Fixed():
		seen = 1
	default:
		seen = (exact.To - max(exact.From, 0.5)) / exact.Width()
		exact.From = max(exact.From, 0.5)
	}
	// In a long life half a tick can't be seen, and the source keeps the author's round numbers.
	if round := TicksOf(exact.Plus(-extra).Times(1.0 / TicksPerSecond)); exact.Mean() > longLife ||
		extra == 0 && math.Abs(round.Mean()-exact.Mean()) < 0.015*exact.Mean() {
		return round, seen
	}
	if exact.Fixed() && extra < 0 {
		// An engine that takes whole steps shows every particle of one life for the same number of them.
		n := max(int(math.Ceil(exact.From-0.51)), 1)
		return Ticks{n, n}, seen
	}
	ends := int(math.Round(exact.From + exact.To))
	ticks.Min = max(min(int(math.Round(exact.From+min(exact.Width(), 0.5))), ends/2), 1)
	ticks.Max = max(ends-ticks.Min, ticks.Min)
	if exact.Fixed() && exact.Mean() > 14 {
		ticks = TicksOf(exact.Times(1.0 / TicksPerSecond))
	}
	return ticks, seen
}
