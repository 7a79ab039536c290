package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

type plane struct {
	sweep.Pure
	// table holds the normal and then the point, in the layout that kernel.SweepPlane takes.
	table [2]kernel.Lanes
}

// Plane returns an infinite plane through point. The normal points out of the solid, so everything on the other side is
// solid. It is the cheapest collider: make a floor from one, and a room from six that face inward. It is never hit if the
// normal is zero.
func Plane(point, normal mgl32.Vec3) Collider {
	if !usable(point, normal) {
		return All()
	}
	p := new(plane)
	*affine.At(&p.table[0]), *affine.At(&p.table[1]) = affine.At(&normal).Unit().Tamed(), affine.At(&point).Tamed()
	return p
}

func (p *plane) Sweep(moves *Moves) {
	if legs := moves.legs(); legs.Radius != nil {
		p.sweepBalls(legs)
	} else if legs.N > 0 {
		var hits kernel.RowSet
		table := p.table
		table[1][3] = float32(legs.Remote)
		kernel.SweepPlane(legs.N, kernel.From(legs.To, 0), kernel.From(legs.Normal, 0), kernel.From(legs.From, 0), &hits, &table[0])
		legs.AnyHit = legs.AnyHit || hits.Count(legs.N) > 0
	}
}
