package kernel

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
)

// A Newborn is what Start gives a run of rows. The generator knows the order of the fields.
type Newborn struct {
	// A row starts at Origin + Spacing × its ordinal + Offset.
	Origin, Spacing, Offset, Speed padded
	Color                          Lanes

	Width, Height, Scale float32
	Image                uint32

	// FirstOrdinal is the first row's. A row's key follows from RNG, and its ordinal.
	FirstOrdinal, RNG, Effect, FirstSerial uint32
}

type padded struct {
	affine.Vec
	_ float32
}

var ordinals = func() (column ecs.IntColumn) {
	for row := range column {
		column[row] = uint32(row)
	}
	return column
}()

// Fill runs Start.
func (b *Newborn) Fill(n int, position Columns) { Start(n, position, At(&ordinals[0]), Records(b)) }

// CountFrom runs Count.
func CountFrom(n int, out Columns, first uint32) { Count(n, out, At(&ordinals[0]), first) }
