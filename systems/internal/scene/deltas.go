package scene

import (
	"math/bits"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// A DeltaReader turns a field of each row's delta into a kernel's operand.
type DeltaReader struct {
	table *program.Deltas
	rows  *store.Span
	*expansions
}

// expansions are scratch columns. An operand that is expanded into one of them is valid until the next call of the same method.
type expansions struct {
	drawn, fixed, extra ecs.Column4
	random              [3]ecs.Column4
}

// NewDeltaReader returns a reader for whichever rows the span holds at the time of each call.
func NewDeltaReader(table *program.Deltas, rows *store.Span) DeltaReader {
	return DeltaReader{table, rows, new(expansions)}
}

// FixedField returns a field without making any random draws.
func (r *DeltaReader) FixedField(field program.Field) kernel.Operand {
	if r.rows.Page != nil {
		return kernel.Paged(&r.rows.Page.Fields[field], r.rows.Ints(&r.rows.Wait))
	}
	r.lookUp(r.table.Fields[field], &r.fixed)
	return kernel.Expanded(&r.fixed)
}

// Field returns a field with its random lanes drawn.
func (r *DeltaReader) Field(field program.Field) kernel.Operand {
	rows := r.rows
	if rows.RandomLanes[field] == 0 {
		return r.FixedField(field)
	}
	r.expand(field, &r.drawn)
	for random := rows.RandomLanes[field]; random != 0; random &= random - 1 {
		lane, noise := bits.TrailingZeros8(random), kernel.Expanded(&r.fixed)
		if rows.Page != nil {
			noise = kernel.Paged(&rows.Page.Randoms[field][lane], rows.Ints(&rows.Wait))
		} else {
			r.lookUp(r.table.Randoms[field][lane], &r.fixed)
		}
		kernel.DrawLane(rows.N, kernel.At(&r.drawn[lane][0]), rows.Ints(&rows.RNG), noise)
	}
	return kernel.Expanded(&r.drawn)
}

// Randoms returns the program.Random of a field's first three lanes, for a kernel that draws them itself.
func (r *DeltaReader) Randoms(field program.Field) kernel.Operand {
	if r.rows.Page != nil {
		return kernel.Paged(&r.rows.Page.Randoms[field][0], r.rows.Ints(&r.rows.Wait))
	}
	for lane := range r.random {
		r.lookUp(r.table.Randoms[field][lane], &r.random[lane])
	}
	return kernel.Expanded(&r.random[0])
}

// Columns is FixedField for a kernel that already has an operand, and so must take this one as columns.
func (r *DeltaReader) Columns(field program.Field) kernel.Columns {
	r.expand(field, &r.extra)
	return kernel.At(&r.extra[0][0])
}

func (r *DeltaReader) expand(field program.Field, into *ecs.Column4) {
	if r.rows.Page != nil {
		kernel.Expand(r.rows.N, kernel.At(&into[0][0]), r.FixedField(field))
	} else {
		r.lookUp(r.table.Fields[field], into)
	}
}

func (r *DeltaReader) lookUp(table []program.Lanes, into *ecs.Column4) {
	kernel.Lookup(r.rows.N, kernel.At(&into[0][0]), r.rows.Indices(&r.rows.Wait), &table[0], program.MaxDeltas-1)
}

// AdvanceRNG ends a tick, by moving each row's generator past all that its delta has drawn.
func (r *DeltaReader) AdvanceRNG() {
	if r.rows.IsRandom() {
		kernel.Advance(r.rows.N, r.rows.Ints(&r.rows.RNG), r.FixedField(program.DrawsField))
	}
}

// PreviousSize returns the size that each row had on the tick before the last. It may write that to scratch.
func (r *DeltaReader) PreviousSize(scratch *ecs.Column4) kernel.Columns {
	rows := r.rows
	switch {
	case rows.KeepsSize():
		return rows.Floats(&rows.PreviousSize[0])
	case rows.Traits.Has(program.Grows):
		kernel.Ungrow(rows.N, kernel.From(scratch, 0), rows.Sizes(), r.FixedField(program.SizeField))
		return kernel.From(scratch, 0)
	default:
		return rows.Sizes()
	}
}
