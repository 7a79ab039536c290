package systems

import "time"

const (
	defaultTickRate = 60
	mostTickRate    = 10_000
	defaultCatchUp  = 250 * time.Millisecond
	mostCatchUp     = time.Hour
)

// clock turns a host's frame times into fixed ticks. It counts whole
// nanoseconds, so the ticks depend on the total time and not on how it was cut up.
type clock struct {
	period, maxCatchUp time.Duration
	// owed is the time that has passed since the last tick was due.
	owed time.Duration
	// lag is how far behind the last tick sprites are drawn, in ticks.
	lag float32
}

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

// Update runs the ticks that fall due in dt.
func (e *Engine) Update(dt time.Duration) {
	if e.busy {
		return
	}
	e.events = e.events[:0]
	if dt <= 0 {
		return
	}
	dt = min(dt, e.maxCatchUp)
	ticks := e.ticksIn(e.owed + dt)
	first, stride := float64(e.period-e.owed)/float64(dt), float64(e.period)/float64(dt)
	e.owed += dt - time.Duration(ticks)*e.period
	e.update(ticks, first, stride, 1-float32(float64(max(e.owed, 0))/float64(e.period)))
}

// Step runs one tick, as an update of its own.
func (e *Engine) Step() {
	if !e.busy {
		e.events = e.events[:0]
		e.update(1, 1, 0, 0)
	}
}

// update runs ticks that are first, first+stride and so on of the way through the update.
func (e *Engine) update(ticks int, first, stride float64, lag float32) {
	e.busy = true
	defer func() { e.busy = false }()
	e.readMatrices()
	if ticks > 0 {
		e.dimLights()
	}
	for i := range ticks {
		e.warm()
		e.tick(float32(first + float64(stride*float64(i))))
	}
	e.warm()
	e.finishMoves()
	e.lag = lag
}
