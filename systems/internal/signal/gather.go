package signal

import (
	"cmp"
	"slices"

	"github.com/anime/anime/systems/internal/outbox"
)

// A signal is a light or an event. Source returns the slot of its effect.
type signal interface {
	outbox.Light | outbox.Event
	Source() (slot uint32)
}

// Gather adds the lights and events that the workers have just queued to the round's.
// anyEnded says that an effect has just been ended for its work, so that its own must be dropped.
func (p *Pass) Gather(outboxes []outbox.Box, anyEnded bool) {
	first := len(p.tickEvents)
	for i := range outboxes {
		box := &outboxes[i]
		p.tickLights, p.tickEvents = append(p.tickLights, box.Lights...), append(p.tickEvents, box.Events...)
		box.Lights, box.Events = box.Lights[:0], box.Events[:0]
	}
	// A game can see the order of events, so they come oldest sprite first. Sorting a flood would only make it dearer.
	if events := p.tickEvents[first:]; len(events) < outbox.FloodSize(p.budget) {
		slices.SortStableFunc(events, func(a, b outbox.Event) int { return cmp.Compare(a.Serial, b.Serial) })
	}
	p.tickLights = admit(p, p.tickLights, anyEnded, &p.effects.Stats.DroppedLights)
	p.tickEvents = admit(p, p.tickEvents, anyEnded, &p.effects.Stats.DroppedEvents)
}

// admit cuts a list down to the budget. Each effect keeps the first of its own, up to its share.
func admit[T signal](p *Pass, list []T, anyEnded bool, dropped *uint64) []T {
	if anyEnded {
		list = slices.DeleteFunc(list, func(s T) bool { return p.effects.IsKilled(s.Source()) })
	}
	if len(list) <= p.budget {
		return list
	}
	*dropped += uint64(len(list) - p.budget)
	p.claims.Reset()
	for _, s := range list {
		p.effects.Budget.Claim(&p.claims, s.Source()).Wanted++
	}
	p.claims.Divide(p.budget)
	return slices.DeleteFunc(list, func(s T) bool {
		claim := p.claims.Find(s.Source())
		claim.Share--
		return claim.Share < 0
	})
}
