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
	// stepped says that the game has called Step, which leaves the picture at the very end of a tick.
	// From then on a tick falls due just after its moment rather than at it, so owed is above 0 and up to period.
	stepped bool
}

// An updatePlan is the ticks of one update.
type updatePlan struct {
	timePasses bool
	// dt is the time that passes, or 0 for a Step.
	dt    time.Duration
	ticks int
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

// step returns the plan of one tick, after which the picture shows all of that tick.
func (c *clock) step() updatePlan {
	c.owed, c.stepped = c.period, true
	return updatePlan{timePasses: true, ticks: 1, first: 1, stride: 1}
}

// pass lets dt pass, and returns the ticks that fall due.
func (c *clock) pass(dt time.Duration) updatePlan {
	dt = min(dt, c.maxCatchUp)
	ticks := c.ticksIn(c.owed + dt)
	if c.stepped {
		ticks = int((c.owed + dt - c.period/1000) / c.period)
	}
	plan := updatePlan{
		timePasses: true, dt: dt, ticks: ticks,
		first: float64(max(c.period-c.owed, 0)) / float64(dt), stride: float64(c.period) / float64(dt),
	}
	c.owed += dt - time.Duration(plan.ticks)*c.period
	lead := float32(float64(min(max(c.owed, 0), c.period)) / float64(c.period))
	plan.fractionAfter = running.TickFraction{Lag: 1 - lead, Lead: lead}
	return plan
}
