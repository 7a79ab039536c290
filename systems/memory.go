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

// reset starts the mark afresh, and reports whether its peak was a flood.
func (t *highWaterMark) reset() (flooded bool) {
	flooded = max(t.peak, t.queued) >= leastFlood
	*t = highWaterMark{}
	return flooded
}

// releaseMemory drops the buffers that a flood of sprites has grown. It must not be called during a round.
func (e *Engine) releaseMemory() {
	if e.highWater.reset() {
		e.releasePasses()
	}
}

// noteEffects is called before each tick, while the effects and emissions that the game has just added are all there to count.
func (e *Engine) noteEffects() {
	e.effectsHighWater.peak = max(e.effectsHighWater.peak, e.Effects.TakePeak())
	if e.effectsHighWater.note(e.Effects.Load()) {
		e.releaseEffects()
	}
}

// releaseEffects is releaseMemory for a flood of effects or emissions.
func (e *Engine) releaseEffects() {
	e.effectsHighWater.peak = max(e.effectsHighWater.peak, e.Effects.TakePeak())
	if e.effectsHighWater.reset() {
		e.Effects.Release()
		// They have tables by slot too.
		e.releasePasses()
	}
}

func (e *Engine) releasePasses() {
	e.step.Release()
	e.spawn.Release()
	e.follow.Release()
	e.signals.Release()
	e.collect.Release()
}
