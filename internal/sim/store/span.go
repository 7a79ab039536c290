package store

import (
	"unsafe"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
)

// A Span is the rows of a block from First on, in the form that kernels take. It also knows the block that comes next, so that
// a kernel can prefetch that block's column while it works on this one's.
type Span struct {
	*Columns
	First, N int
	next     *Columns
	// The next span's rows start rowsAhead bytes further into their columns, and its core is coreAhead bytes away.
	rowsAhead, coreAhead uintptr
}

// NewSpan returns all of a block's rows. next may be the block itself.
func NewSpan(b, next *Block) Span { return NewTail(b, 0, next, 0) }

// NewTail returns a block's rows from first on. The rows of next, from nextFirst on, are the ones to prefetch.
func NewTail(b *Block, first int, next *Block, nextFirst int) Span {
	return Span{&b.Columns, first, b.Len - first, &next.Columns, uintptr(4 * (nextFirst - first)), distance(b.Columns.Core, next.Columns.Core)}
}

func distance[T Core | ecs.Column4](from, to *T) uintptr {
	return uintptr(unsafe.Pointer(to)) - uintptr(unsafe.Pointer(from))
}

// Floats returns one of the core's columns for a kernel, which may also read the columns that follow it.
func (s *Span) Floats(column *ecs.Column) kernel.Columns {
	return kernel.At(&column[s.First]).Before(s.coreAhead + s.rowsAhead)
}

// Ints is Floats for whole numbers.
func (s *Span) Ints(column *ecs.IntColumn) kernel.Columns {
	return kernel.At(&column[s.First]).Before(s.coreAhead + s.rowsAhead)
}

// Positions returns the position and angle.
func (s *Span) Positions() kernel.Columns { return s.Floats(&s.Position[0]) }

// From returns the core's columns from one of the span's rows on.
func (s *Span) From(row int) kernel.Columns {
	return kernel.From(&s.Position, row).Before(s.coreAhead + s.rowsAhead)
}

// Speeds returns the speed and spin.
func (s *Span) Speeds() kernel.Columns { return s.Floats(&s.Speed[0]) }

// Colors returns the colour.
func (s *Span) Colors() kernel.Columns { return s.Floats(&s.Color[0]) }

// Sizes returns the width and height.
func (s *Span) Sizes() kernel.Columns { return s.Floats(&s.Size[0]) }

// Scales returns the scale.
func (s *Span) Scales() kernel.Columns {
	if s.UnitScale {
		return Ones()
	}
	return s.Floats(&s.Scale)
}

// Motions is Columns.Motion.
func (s *Span) Motions() kernel.Columns {
	if s.Optional[Motion] == nil {
		return s.Speeds()
	}
	return s.Extra(Motion)
}

// Extra returns optional columns, which the block must have.
func (s *Span) Extra(which Optional) kernel.Columns {
	own, next := s.Optional[which], s.next.Optional[which]
	if next == nil {
		return kernel.From(own, s.First)
	}
	return kernel.From(own, s.First).Before(distance(own, next) + s.rowsAhead)
}

// RegisterColumn returns one of the block's registers for a kernel.
func (s *Span) RegisterColumn(number uint8) kernel.Columns {
	own := kernel.At(&s.Register(number)[s.First])
	if number >= s.next.Registers {
		return own
	}
	return own.Before(distance(s.registers[number/4], s.next.registers[number/4]) + s.rowsAhead)
}

// Indices returns a column whose values a kernel will use as indices into a table. It first fills the rows that the kernel may
// overrun with a valid index.
func (s *Span) Indices(column *ecs.IntColumn) kernel.Columns {
	end := s.First + s.N
	for row := end; row < s.First+kernel.RoundUp(s.N); row++ {
		column[row] = column[end-1]
	}
	return s.Ints(column)
}

// Each column is allocated by itself, here and elsewhere, so that it starts on a cache line.
var zeros, ones = filled(0), filled(1)

func filled(x float32) *ecs.Column {
	column := new(ecs.Column)
	for row := range column {
		column[row] = x
	}
	return column
}

// Zeros returns a column to read in place of one that is known to be all 0.
func Zeros() kernel.Columns { return kernel.At(&zeros[0]) }

// Ones is Zeros for 1.
func Ones() kernel.Columns { return kernel.At(&ones[0]) }
