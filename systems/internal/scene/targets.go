package scene

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// A TargetReader looks up sprites' targets.
type TargetReader struct {
	out *ecs.Column4
	// The first alike rows of out already hold the target last. Consecutive blocks often have the same target, and then out
	// needn't be filled again.
	last  program.Lanes
	alike int
}

// Read returns the targets of n of a block's sprites, in its stored coordinates. slots must be valid indices for a kernel.
func (r *TargetReader) Read(effects *running.Set, c *store.Columns, n int, slots kernel.Columns) *ecs.Column4 {
	if r.out == nil {
		r.out = new(ecs.Column4)
	}
	table, out := effects.Targets.World, kernel.From(r.out, 0)
	slot, sole := soleEffect(n, slots)
	if !sole {
		kernel.Lookup(n, out, slots, &table[0], math.MaxUint32)
		if r.alike = 0; c.Is(store.Local) {
			kernel.EnterFrames(n, out, slots, kernel.Records(&effects.Movers.TickFrames()[0]), math.MaxUint32)
		}
		return r.out
	}
	target := table[slot]
	if c.Is(store.Local) {
		// The kernel converts even this one, so that its bits don't depend on which other effects share the block.
		r.out.SetVec(0, *affine.At(&target))
		kernel.EnterFrames(1, out, slots, kernel.Records(&effects.Movers.TickFrames()[0]), math.MaxUint32)
		*affine.At(&target), r.alike = r.out.Vec(0), 0
	}
	if target != r.last || n > r.alike {
		r.last, r.alike = target, n
		for axis, x := range r.last[:3] {
			kernel.Fill(n, kernel.At(&r.out[axis][0]), math.Float32bits(x))
		}
	}
	return r.out
}

// soleEffect returns the first sprite's effect, and whether all have that one.
func soleEffect(n int, slots kernel.Columns) (slot uint32, sole bool) {
	slot = slots.Int(0)
	if slots.Int(n-1) != slot {
		return slot, false
	}
	var others kernel.RowSet
	kernel.Differ(n, slots, &others, slot)
	return slot, others.Count(n) == 0
}

// ReadParam reads a parameter for the effects in slots. If they all have the same value it returns that, and otherwise it writes
// each one's to out.
func (t Tables) ReadParam(param *program.Param, slots []uint32, out *ecs.Column) (value float32, alike bool) {
	reading := t.Effects.Params.Read(param)
	if reading.Shared() {
		return reading.Usual, true
	}
	if slot, sole := soleEffect(len(slots), kernel.At(&slots[0])); sole {
		return reading.Of(slot), true
	}
	for i, slot := range slots {
		out[i] = reading.Of(slot)
	}
	return 0, false
}
