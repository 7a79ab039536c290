package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// The children that a sprite starts just after a hit open on the surface's axes, and on its near side. An opening isn't
// swept against the collider, so one that would end behind the surface is mirrored in it instead.

// passOnHit gives a birth the surface that its parent has just hit, or that the parent was itself born on a moment ago.
func (v *vm) passOnHit(row int, b *outbox.Birth, fx *running.Effect) {
	b.AfterHit = false
	if surface := v.c.Optional[store.Surface]; surface != nil && surface[program.SurfaceAge][row] == program.HitNow {
		b.StandOn(surface.Vec(row), fx)
		b.AfterHit, b.Surface = true, outbox.Surface{Point: v.Effects.WorldPosition(v.c, row, v.c.Position.Vec(row)), Normal: surface.Vec(row)}
	} else if v.opening && v.beingBorn && v.birthOf(row).AfterHit {
		b.AfterHit, b.Surface = true, v.birthOf(row).Surface
		b.Origin = inFront(b.Origin, b, fx)
	}
}

// inFront returns a point of a birth's children, in the coordinates that they are stored in, on the near side of its surface.
func inFront(p affine.Vec, b *outbox.Birth, fx *running.Effect) affine.Vec {
	if !b.Kind.Is(store.Local) {
		p, _ = b.Surface.InFront(p)
		return p
	}
	if world, mirrored := b.Surface.InFront(fx.TickFrame().Point(p)); mirrored {
		toLocal := fx.ToLocal()
		return toLocal.Point(world)
	}
	return p
}
