package spawn

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/outbox"
)

// QueueEmissions adds the sprites that the game has emitted to the births in an outbox. If only is not zero, it is the one effect
// that runs.
func (p *Pass) QueueEmissions(box *outbox.Box, round store.Round, only ecs.Entity) {
	p.Effects.Emissions.Take(round, only, func(e *running.Emission, fx *running.Effect) { p.queueEmission(box, e, fx) })
}

func (p *Pass) queueEmission(box *outbox.Box, e *running.Emission, fx *running.Effect) {
	animation := e.Link.FirstAnimation + e.Animation
	child, b := &p.Program.Animations[animation], reuse.Grow(&box.Births)
	ids := p.Program.Bindings[animation].Archetypes[child.Start.Script]
	*b = outbox.Birth{
		Script: &child.Scripts[child.Start.Script], Animation: animation, Effect: e.Effect.Index(), RNG: e.RNG, Count: 1,
		Kind: store.Kind{ArchetypeID: ids.Shared, State: fx.StateOf(child.Attach)}, CrowdID: ids.Crowd,
		Color: affine.Vec{X: child.V, Y: child.V, Z: child.V},
	}
	b.Ribbon.Origin = strips.Origin{Parent: strips.Emitter | strips.Parent(e.Effect.Generation()), Animation: child.Number}
	if !child.Attach {
		b.Ribbon.Teleports = fx.Teleports()
	}
	frame := fx.Frame()
	b.Origin, b.Floor, b.Scale = e.Position, frame.Origin.Y, frame.Scale
	if b.Kind.Is(store.Local) {
		toLocal := fx.ToLocal()
		b.Origin, b.Floor, b.Scale = toLocal.Point(e.Position), 0, 1
	} else if frame.Mirrored {
		b.Kind.State |= store.Mirrored
	}
	if !child.Attach {
		b.LeaveAt(frame.Origin, fx)
	}
	b.StandOn(e.Normal, fx)
}
