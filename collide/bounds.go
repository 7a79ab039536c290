package collide

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

// endless is a coordinate that is further away than any sprite can be.
const endless = 1e30

// bounds are a box around a solid, which rules out most legs cheaply. A leg is one straight part of a sprite's move in a
// tick.
type bounds struct{ lo, hi affine.Vec }

// around returns the bounds of a box, with room for rounding.
func around(lo, hi wide) bounds {
	out := func(v wide, side float64) affine.Vec {
		v = v.along(wide{skin(v.x), skin(v.y), skin(v.z)}, side)
		return affine.Vec{X: float32(v.x), Y: float32(v.y), Z: float32(v.z)}
	}
	return bounds{out(lo, -1), out(hi, 1)}
}

// near returns the rows of the legs that might touch the bounds, using list as storage.
func (b *bounds) near(legs *sweep.Legs, list *kernel.RowList) []uint16 {
	rows := legs.Rows()
	if len(rows) == 0 {
		return nil
	}
	// The test takes one axis at a time, so that each leaves fewer legs for the next.
	rows = sweep.Within(rows, list, &legs.From[1], &legs.To[1], b.lo.Y-legs.Widest, b.hi.Y+legs.Widest)
	rows = sweep.Within(rows, list, &legs.From[0], &legs.To[0], b.lo.X-legs.Widest, b.hi.X+legs.Widest)
	return sweep.Within(rows, list, &legs.From[2], &legs.To[2], b.lo.Z-legs.Widest, b.hi.Z+legs.Widest)
}
