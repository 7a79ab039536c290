package store

import (
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

// adopt copies a row from another block of the same archetype.
func (c *Columns) adopt(to int, other *Columns, from int) {
	c.Admit(to, other.Uniform)
	c.copyRow(to, other, from)
	c.Position[components.AngleLane][to], c.Speed[components.AngleLane][to] = other.Position[components.AngleLane][from], other.Speed[components.AngleLane][from]
	c.Scale[to] = other.Scale[from]
}

// copyRow copies a row. It skips the columns that are the same in all of the block's rows, since those are likely out of the
// cache.
func (c *Columns) copyRow(to int, other *Columns, from int) {
	a, b := c.Core, other.Core
	a.Position.SetVec(to, b.Position.Vec(from))
	a.Speed.SetVec(to, b.Speed.Vec(from))
	a.Color.CopyRow(to, &b.Color, from)
	a.Size[0][to], a.Size[1][to], a.Image[to] = b.Size[0][from], b.Size[1][from], b.Image[from]
	a.Wait[to], a.RNG[to], *a.Cursor(to) = b.Wait[from], b.RNG[from], *b.Cursor(from)
	a.Effect[to], a.Serial[to] = b.Effect[from], b.Serial[from]
	if c.Traits.Has(program.Turns) {
		a.Position[components.AngleLane][to], a.Speed[components.AngleLane][to] = b.Position[components.AngleLane][from], b.Speed[components.AngleLane][from]
	}
	if !c.UnitScale {
		a.Scale[to] = b.Scale[from]
	}
	if c.Traits.Has(program.Interpolated) {
		c.copyPrevious(to, b, from)
	}
	for number := range c.Registers {
		c.Register(number)[to] = other.Register(number)[from]
	}
	// Every block that has optional columns has one of these traits.
	if c.Traits.Has(program.TracksMotion | program.HasDrawingColumns) {
		optional := c.Optional[:Traveller]
		if c.Traits.Has(program.HasRareColumns) {
			optional = c.Optional[:]
		}
		for i, q := range optional {
			switch {
			case q == nil:
			case Optional(i) == Age:
				if q[0][to] = other.Optional[i][0][from]; c.Traits.Has(program.CountsTicks) {
					q[1][to] = other.Optional[i][1][from]
				}
			case Optional(i) == BirthOrigin:
				q.SetVec(to, other.Optional[i].Vec(from))
			default:
				q.CopyRow(to, other.Optional[i], from)
			}
		}
	}
}

func (c *Columns) copyPrevious(to int, other *Core, from int) {
	if c.KeepsColor() {
		c.PreviousColor[to] = other.PreviousColor[from]
	}
	if c.KeepsSize() {
		c.PreviousSize[0][to], c.PreviousSize[1][to] = other.PreviousSize[0][from], other.PreviousSize[1][from]
	}
}

// Remove removes a row, by moving the block's last row into its place.
func Remove(b *Block, row int) {
	b.Len--
	if row < b.Len {
		b.Columns.copyRow(row, &b.Columns, b.Len)
	}
}

// PrefetchCursors prefetches the script cursors of some scattered rows.
func (c *Core) PrefetchCursors(rows []uint16) {
	kernel.PrefetchRows(unsafe.Pointer(&c.VM), unsafe.Sizeof(c.VM[0]), rows)
}

// PrefetchRemoval prefetches what removing some rows will touch: those rows, and the block's last ones, which take their
// places. It skips the columns that this tick's kernels read anyway. rows must have room for as many again.
func PrefetchRemoval(b *Block, rows []uint16) {
	// When many rows go they are likely consecutive, which the processor prefetches by itself. A short block isn't worth the
	// trouble.
	if len(rows) == 0 || len(rows) > b.Len/4 || b.Len < BlockRows/4 {
		return
	}
	c := b.Columns.Core
	last := rows[len(rows):][:len(rows)]
	for i := range last {
		last[i] = uint16(b.Len - 1 - i)
	}
	c.PrefetchCursors(last)
	rows = append(rows, uint16(b.Len-1), uint16(b.Len-len(rows)))
	prefetch := func(column unsafe.Pointer, read program.Traits) {
		if !b.Columns.Traits.Has(read) {
			kernel.PrefetchRows(column, 4, rows)
		}
	}
	prefetch(unsafe.Pointer(&c.Effect), 0)
	prefetch(unsafe.Pointer(&c.Serial), 0)
	prefetch(unsafe.Pointer(&c.Image), program.Animates)
	prefetch(unsafe.Pointer(&c.Size[0]), program.Grows)
	prefetch(unsafe.Pointer(&c.Size[1]), program.Grows)
	for channel := range 3 {
		prefetch(unsafe.Pointer(&c.Color[channel]), program.FadesRGB)
	}
	prefetch(unsafe.Pointer(&c.Color[3]), program.FadesAlpha)
	if !b.Columns.IsRandom() {
		prefetch(unsafe.Pointer(&c.RNG), 0)
	}
}
