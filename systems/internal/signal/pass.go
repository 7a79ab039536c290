// Package signal turns the F and N commands of scripts into the lights and events that a game reads.
package signal

import (
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/share"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// Pass turns a tick's F and N commands into the lights and events that the game reads.
type Pass struct {
	effects *running.Set
	budget  int
	claims  share.Claims

	tickLights []outbox.Light
	tickEvents []outbox.Event
	lights     []publishedLight
	events     []host.Event
	shown      []host.Light
	// following is scratch space for FollowMoves.
	following []*outbox.Light
	// allFollowed says that no published light is waiting for FollowMoves, which saves each tick of a prewarm from checking them all.
	allFollowed bool
}

// New returns a pass that keeps at most budget lights, and as many events, on each tick.
func New(effects *running.Set, budget int) *Pass {
	return &Pass{effects: effects, budget: budget}
}

// Saved are the lights and events that a game could read at some moment.
type Saved struct {
	lights []publishedLight
	events []host.Event
}

// Save copies the published lights and events.
func (p *Pass) Save(to *Saved) {
	to.lights, to.events = reuse.Copy(to.lights, p.lights), reuse.Copy(to.events, p.events)
}

// Restore replaces the published lights and events by saved ones.
func (p *Pass) Restore(from *Saved) {
	p.allFollowed = false
	p.lights, p.events = reuse.Copy(p.lights, from.lights), reuse.Copy(p.events, from.events)
}

// Release gives back the memory that a flood of lights or events has taken.
func (p *Pass) Release() {
	// Unlike Clone, Concat lets go of an empty list's memory too.
	*p = Pass{effects: p.effects, budget: p.budget, lights: slices.Concat(p.lights), events: slices.Concat(p.events)}
}

// Published returns the last update's events. The slice is the pass's own.
func (p *Pass) Published() []host.Event { return p.events }

// ClearEvents begins an update, which forgets the last one's events.
func (p *Pass) ClearEvents() { p.events = p.events[:0] }

// Queued returns how many lights and events the current round has gathered.
func (p *Pass) Queued() int { return len(p.tickLights) + len(p.tickEvents) }

// Discard forgets the current round's lights and events.
func (p *Pass) Discard() { p.tickLights, p.tickEvents = p.tickLights[:0], p.tickEvents[:0] }

// Clear forgets the published lights and events.
func (p *Pass) Clear() { p.lights, p.events = p.lights[:0], p.events[:0] }

// Publish adds the round's events to the update's. An effect's new lights replace those from its earlier ticks, so that none is
// doubled, while a flash of one tick still survives an update of several.
func (p *Pass) Publish(round store.Round) {
	visibility := &p.effects.Visibility
	for _, e := range p.tickEvents {
		if visibility.Flags[e.Effect]&running.Unplaced == 0 {
			p.events = append(p.events, host.Event{
				Position: p.effects.FlipY(e.Position).Array(), Number: e.Number, Effect: p.effects.Entity(e.Effect),
				Normal: p.effects.FlipY(e.Normal).Array(), Speed: p.effects.FlipY(e.Speed).Array(),
			})
		}
	}
	if len(p.lights) > 0 {
		p.markLit(true)
		p.lights = slices.DeleteFunc(p.lights, func(l publishedLight) bool {
			fx := p.effects.Get(l.Effect)
			return fx != nil && (fx.Lit || l.stale && round.Runs(fx.State))
		})
		p.markLit(false)
	}
	p.allFollowed = false
	p.addLights(false)
	p.Discard()
}

func (p *Pass) addLights(standIn bool) {
	visibility := &p.effects.Visibility
	for i := range p.tickLights {
		l := &p.tickLights[i]
		if slot := l.Effect.Index(); visibility.Flags[slot]&running.Unplaced == 0 {
			published := reuse.Grow(&p.lights)
			published.Light, published.tint, published.stale, published.standIn = *l, *affine.At(&visibility.Tints[slot]), false, standIn
			if l.Local {
				published.frame = *p.effects.At(slot).TickFrame()
			}
		}
	}
}

// PublishFrozen ends a round of waking, whose lights and events are normally discarded. It keeps the lights of an effect that
// has caught up but is paused or at speed 0, because no tick is coming to light that one.
func (p *Pass) PublishFrozen(round store.Round) {
	p.tickLights = slices.DeleteFunc(p.tickLights, func(l outbox.Light) bool { return !p.effects.At(l.Effect.Index()).Frozen() })
	if p.tickEvents = p.tickEvents[:0]; len(p.tickLights) > 0 {
		p.Publish(round)
	}
}

// Shift moves the published lights and events.
func (p *Pass) Shift(offset affine.Vec) {
	for i := range p.lights {
		l := &p.lights[i]
		if l.frame.Origin = l.frame.Origin.Add(offset); !l.Local {
			l.Position, l.Lowest = l.Position.Add(offset), l.Lowest+offset.Y
		}
	}
	for i := range p.events {
		position := affine.At(&p.events[i].Position)
		*position = position.Add(p.effects.FlipY(offset))
	}
}
