package signal

import (
	"slices"

	"github.com/anime/anime/systems/internal/outbox"
)

// A signal is a light or an event. It names its effect's slot and its sprite's serial number.
type signal interface {
	outbox.Light | outbox.Event
	Source() (slot, serial uint32)
}

// Gather adds a phase's lights and events to the round's. anyEnded says that it has ended an effect, whose own are then lost.
func (p *Pass) Gather(outboxes []outbox.Box, anyEnded bool) {
	lights, events := len(p.tickLights), len(p.tickEvents)
	for i := range outboxes {
		box := &outboxes[i]
		p.tickLights, p.tickEvents = append(p.tickLights, box.Lights...), append(p.tickEvents, box.Events...)
		box.Lights, box.Events = box.Lights[:0], box.Events[:0]
	}
	p.tickLights = admitSignals(p, p.tickLights, lights, anyEnded, &p.effects.Stats.DroppedLights)
	p.tickEvents = admitSignals(p, p.tickEvents, events, anyEnded, &p.effects.Stats.DroppedEvents)
}

// admitSignals holds a list to the budget. Those from first on are the phase's.
func admitSignals[T signal](p *Pass, list []T, first int, anyEnded bool, dropped *uint64) []T {
	if anyEnded {
		doomed := func(s T) bool {
			slot, _ := s.Source()
			return p.effects.IsKilled(slot)
		}
		for _, s := range list[:first] {
			if doomed(s) {
				first--
			}
		}
		list = slices.DeleteFunc(list, doomed)
	}
	if p.ByAge && len(list)-first < outbox.FloodSize(p.budget) {
		list = outbox.SortBySerial(list, first, &p.order, func(s *T) uint32 {
			_, serial := (*s).Source()
			return serial
		})
	}
	if len(list) <= p.budget {
		return list
	}
	*dropped += uint64(len(list) - p.budget)
	p.claims.Reset()
	for _, s := range list {
		slot, _ := s.Source()
		p.effects.Budget.Claim(&p.claims, slot).Wanted++
	}
	p.claims.Divide(p.budget)
	return slices.DeleteFunc(list, func(s T) bool {
		slot, _ := s.Source()
		claim := p.claims.Find(slot)
		claim.Share--
		return claim.Share < 0
	})
}
