package kernel

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
)

// A Newborn holds the values that Start gives to a run of new rows. gen/birth.go depends on the order of its fields.
type Newborn struct {
	// A row starts at Origin + Spacing × its ordinal + Offset.
	Origin, Spacing, Offset, Speed padded
	Color                          Lanes

	Width, Height, Scale float32
	Image                uint32

	// FirstOrdinal is the ordinal of the first row. Each row's random key is derived from RNG and the row's ordinal.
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

// Fill gives n new rows their core columns, which start at position.
func (b *Newborn) Fill(n int, position Columns) { Start(n, position, At(&ordinals[0]), Records(b)) }

// CountFrom fills n rows of a column with first, first+1 and so on, as floats.
func CountFrom(n int, out Columns, first uint32) { Count(n, out, At(&ordinals[0]), first) }
