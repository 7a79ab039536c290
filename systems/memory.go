package systems

import (
	"github.com/anime/anime/systems/internal/outbox"
)

// A highWaterMark follows how much a world asks of its buffers, to tell when a flood is over.
type highWaterMark struct {
	peak int
	// queued is the most births, lights and events that one generation has queued since the last tick.
	queued int
	// calm counts the ticks since the load was near the peak.
	calm int
}

const (
	// A peak below leastFlood holds so little memory that it isn't worth giving back.
	leastFlood = 1 << 16
	calmTicks  = 300
)

// hold notes how much one generation of sprites has queued.
func (t *highWaterMark) hold(outboxes []outbox.Box) {
	queued := 0
	for i := range outboxes {
		queued += len(outboxes[i].Births) + len(outboxes[i].Lights) + len(outboxes[i].Events)
	}
	t.queued = max(t.queued, queued)
}

// note takes a tick's load, and reports whether it is time to give memory back.
func (t *highWaterMark) note(load int) bool {
	load = max(load, t.queued)
	t.peak, t.calm, t.queued = max(t.peak, load), t.calm+1, 0
	if load >= t.peak/8 {
		t.calm = 0
	}
	return t.calm >= calmTicks
}

// releaseMemory drops the buffers that a flood has grown. It must not be called during a tick.
func (e *Engine) releaseMemory() {
	flooded := max(e.highWater.peak, e.highWater.queued) >= leastFlood
	if e.highWater = (highWaterMark{}); !flooded {
		return
	}
	e.step.Release()
	e.spawn.Release()
	e.signals.Release()
	e.collect.Release()
}
