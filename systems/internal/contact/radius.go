package contact

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file has what sprites with a radius need. A collider gives the place of such a sprite's centre as its hit, so the response
// is the same as for a point, unless the sprite is sunk: nearer to the surface than its radius, as a newborn may be.

// measureRadii gives the legs each row's radius in the world, or none if the block's sprites are points.
func (w *contactWorker) measureRadii() {
	c, legs := w.rows.Columns, w.legs
	if legs.Radius, legs.Widest = nil, 0; !c.Traits.Has(program.HasRadius) {
		return
	}
	legs.Radius = &w.radius
	for row, radius := range c.Optional[store.Traveller][store.Radius][:w.rows.N] {
		scale := c.Scale[row]
		if c.Is(store.Local) {
			scale = w.EffectOf(c, row).TickFrame().Scale
		}
		if w.radius[row] = affine.Tame(radius * scale); w.radius[row] > legs.Widest {
			legs.Widest = w.radius[row]
		}
	}
}

// holdSunk keeps the kernel Touch from lifting the sunk rows, since its lift is not swept and could take a centre through another
// solid. It returns those rows, and leaves how far each has to rise in the column rise.
func (w *contactWorker) holdSunk(f *worldMoves) []uint16 {
	if w.legs.Radius == nil {
		return nil
	}
	count := 0
	for _, r := range w.legs.Rows() {
		row := int(r)
		depth, normal := w.legs.Sunk(row), w.normal.Vec(row)
		if depth == 0 || normal == (affine.Vec{}) {
			continue
		}
		point := w.to.Vec(row)
		skin, gap := skinAt(point, normal, f.skin[row]), w.from.Vec(row).Sub(point).Dot(normal)
		leeway := float32(program.Leeway * skin)
		if depth < leeway {
			// This is only rounding, which Touch undoes as it does for a point.
			w.to.SetVec(row, point.Along(normal, depth))
			continue
		}
		if gap < leeway {
			// Touch leaves a sprite alone if it starts a skin away.
			w.to.SetVec(row, w.from.Vec(row).Along(normal, -skin))
			depth += skin - gap
		}
		w.rise[row], w.list[count] = depth, r
		count++
	}
	return w.list[:count]
}

// raise adds the way out to each sunk row's next leg.
func (w *contactWorker) raise(f *worldMoves, sunk []uint16) {
	for _, r := range sunk {
		row := int(r)
		w.endAt(f, row, f.position.Vec(row).Along(w.normal.Vec(row), w.rise[row]).Tamed())
	}
}
