package systems

import (
	"time"

	"github.com/anime/anime/internal/sim/running"
)

const (
	defaultTickRate = 60
	mostTickRate    = 10_000
	defaultCatchUp  = 250 * time.Millisecond
	mostCatchUp     = time.Hour
)

// clock turns a game's frame times into fixed ticks. It counts whole
// nanoseconds, so the ticks depend on the total time and not on how it was cut up.
type clock struct {
	period, maxCatchUp time.Duration
	// owed is the time that has passed since the last tick was due.
	owed     time.Duration
	fraction running.TickFraction
}

// An updatePlan is the ticks of one update.
type updatePlan struct {
	timePasses bool
	ticks      int
	// The first tick falls first of the way through the update, and each later one stride further.
	first, stride float64
	// fractionAfter is where the picture stands between two ticks once the update is over.
	fractionAfter running.TickFraction
}

func (p *updatePlan) progress(tick int) float32 {
	return float32(p.first + float64(p.stride*float64(tick)))
}

// length returns how long the update lasts, in ticks.
func (p *updatePlan) length() float64 { return 1 / p.stride }

func newClock(rate int, maxCatchUp time.Duration) clock {
	if rate <= 0 {
		rate = defaultTickRate
	}
	if maxCatchUp <= 0 {
		maxCatchUp = defaultCatchUp
	}
	period := time.Second / time.Duration(min(rate, mostTickRate))
	return clock{period: period, maxCatchUp: min(max(maxCatchUp, period), mostCatchUp)}
}

// ticksIn returns the whole ticks in d. It allows a thousandth of a tick for the
// rounding in a dt such as time.Second/144, so that 144 of those make 60 ticks.
func (c *clock) ticksIn(d time.Duration) int { return int((d + c.period/1000) / c.period) }

// pass lets dt pass, and returns the ticks that fall due.
func (c *clock) pass(dt time.Duration) updatePlan {
	dt = min(dt, c.maxCatchUp)
	plan := updatePlan{
		timePasses: true, ticks: c.ticksIn(c.owed + dt),
		first: float64(c.period-c.owed) / float64(dt), stride: float64(c.period) / float64(dt),
	}
	c.owed += dt - time.Duration(plan.ticks)*c.period
	lead := float32(float64(max(c.owed, 0)) / float64(c.period))
	plan.fractionAfter = running.TickFraction{Lag: 1 - lead, Lead: lead}
	return plan
}
