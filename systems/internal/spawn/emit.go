package spawn

import (
	"cmp"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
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
	if e.Adjustment != (host.Adjustment{}) {
		adjust(b, &e.Adjustment, uint32(child.Start.Frame), fx)
	}
}

// adjust applies the options that the game has emitted a child with. frame is the child's own first frame.
func adjust(b *outbox.Birth, by *host.Adjustment, frame uint32, fx *running.Effect) {
	b.Adjusted, b.Inherited = true, *affine.At(&by.Speed)
	b.Look = outbox.Look{Alpha: 128, SizeFactor: 1, Frame: cmp.Or(uint32(by.Frame), frame)}
	if by.HasColor {
		b.Color, b.Look.Alpha = *affine.At(&by.Color), by.Color[3]
	}
	if b.Kind.Is(store.Local) {
		toLocal := fx.ToLocal()
		b.Inherited = toLocal.Vector(b.Inherited)
	}
	if by.Scale == 0 {
		return
	}
	scale := affine.Upright(by.Scale)
	b.Axes = b.Axes.Times(&scale)
	if b.Kind.Is(store.Attached) {
		// An attached sprite always has its effect's scale.
		b.Look.SizeFactor = by.Scale
	} else {
		b.Scale = max(affine.Tame(b.Scale*by.Scale), affine.Least)
	}
	b.OnParentAxes = !b.Axes.IsUpright(b.Scale)
}
