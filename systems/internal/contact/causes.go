package contact

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file marks the sprites that are to run the block of a land, a bounce or a pull. The step pass runs it on their next tick.

// ageLane is the lane of store.Impact that keeps the program.SurfaceAge from before a sweep.
const ageLane = 3

// noteImpacts keeps each row's motion, before a hit cuts it short.
func (w *contactWorker) noteImpacts(f *worldMoves) {
	n, impacts := w.rows.N, w.rows.Optional[store.Impact]
	kernel.CopyVec(n, kernel.From(impacts, 0), w.columns(f.motion))
	copy(impacts[ageLane][:n], f.surface[program.SurfaceAge][:n])
}

// leastRebound is the share of its speed that a sprite must have away from a surface, to count as leaving it and not as sliding.
const leastRebound = 1e-4

// findBounces marks the rows that have just hit a surface, and are leaving it.
func (w *contactWorker) findBounces(f *worldMoves) {
	modes, agesBefore := &w.rows.Optional[store.Contact][program.ContactMode], &w.rows.Optional[store.Impact][ageLane]
	for row, age := range f.surface[program.SurfaceAge][:w.rows.N] {
		// A sprite that rides on a moving solid has its speed, and meets it on every tick.
		if age != program.HitNow || modes[row] != program.Bounces || w.tick.pushing && agesBefore[row] != 0 {
			continue
		}
		if speed := f.speed.Vec(row); speed.Dot(f.surface.Vec(row)) > program.Skin+float32(leastRebound*speed.Length()) {
			w.markDue(row, store.HitBlock, store.AfterHit)
		}
	}
}

// markDue has a row's next tick start with the block that one lane of its causes names, if there is one.
func (w *contactWorker) markDue(row, lane int, bits uint32) {
	if c := w.rows.Columns; c.Traits.Has(program.HasCauses) && c.Wholes(store.Causes, lane)[row] != 0 {
		c.Wholes(store.Causes, store.DueBlock)[row] = c.Wholes(store.Causes, lane)[row] | bits
	}
}
