package spawn

import (
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/outbox"
)

// A rehearsal runs the first tick of the sprites that are waiting to be born, only so that they can be drawn. The methods here
// do what PlaceRoots, QueueEmissions and Admit do, but change no count and no effect's record.

// RehearseRoots adds the first sprite of each effect that is waiting for its first tick.
func (p *Pass) RehearseRoots() {
	p.rehearsals++
	p.born = 0
	for _, entity := range p.Effects.Pending {
		if fx := p.Effects.Alive(entity); fx != nil && fx.Pending && fx.Rehearsable() && !fx.Unread && fx.Prewarm == 0 {
			// One that is slowed down or stopped still shows its first picture at once.
			p.addRoot(entity.Index(), fx, fx.StateOf(true))
		}
	}
}

// RehearseEmissions adds the sprites that the game has emitted, and that are waiting for a tick, to the births in an outbox.
func (p *Pass) RehearseEmissions(box *outbox.Box) {
	p.Effects.Emissions.Each(func(e *running.Emission, fx *running.Effect) {
		if fx.Rehearsable() {
			p.queueEmission(box, e, fx)
		}
	})
}

// Rehearse makes the births in the outboxes into the next generation, and returns its size. It
// leaves out each birth that the budget seems to have no room for. If abandon is set it admits none.
func (p *Pass) Rehearse(outboxes []outbox.Box, abandon bool) (born int) {
	p.Generation.Runs, p.Generation.Jobs = p.Generation.Runs[:0], p.Generation.Jobs[:0]
	for i := range outboxes {
		outboxes[i].Deaths = outboxes[i].Deaths[:0]
	}
	if p.gather(outboxes); abandon {
		return 0
	}
	for _, b := range p.births {
		if more := p.born + b.Count; b.Count == 0 || more > p.budget || p.Effects.Budget.Exceeds(p.Effects.At(b.Effect), more, p.budget) {
			continue
		}
		born, p.born = born+b.Count, p.born+b.Count
		if b.Script.Archetype.Traits.Has(program.InRibbon) {
			// Each rehearsal starts strips of its own, which no real parent can add to.
			b.Ribbon.Parent, b.Ribbon.Teleports = b.Ribbon.Parent|strips.Rehearsed, p.rehearsals
			p.extendStrip(b)
		}
		p.addRuns(b)
	}
	return born
}
