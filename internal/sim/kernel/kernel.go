// Package kernel holds the loops that touch every sprite on every tick.
//
// Each kernel is described once, in gen, which writes AVX2, AVX-512, NEON and portable forms that give the same bits. A row is
// one sprite, and a column is one number of every sprite in a block. Adjacent columns that belong together, such as x, y and
// z, are called lanes.
//
// A kernel works on n rows, at least one. The vector forms may round n up to a whole [Group], so every column and record needs
// that much room, and every index that far must be a valid one. Kernels check no bounds.
package kernel

import (
	"math"
	"unsafe"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

//go:generate go run ./gen

// Lanes are an entry of a table: four numbers that are looked up together.
type Lanes = program.Lanes

const columnBytes = unsafe.Sizeof(ecs.Column{})

// Columns are one or more adjacent columns, from some row on.
type Columns struct {
	start unsafe.Pointer
	// next is where the vector loops prefetch from, so that memory is busy while they compute. Any value is safe.
	next uintptr
}

// At returns the columns whose first number is at this address.
func At[T float32 | uint32](first *T) Columns {
	return Columns{unsafe.Pointer(first), uintptr(unsafe.Pointer(first))}
}

// From returns four columns from a row on.
func From(columns *ecs.Column4, row int) Columns { return At(&columns[0][row]) }

// Before returns c with a hint to prefetch the columns that are distance bytes away, since they will be needed next.
func (c Columns) Before(distance uintptr) Columns { return Columns{c.start, c.next + distance} }

// Lane returns the columns from the i-th on.
func (c Columns) Lane(i uintptr) Columns {
	return Columns{unsafe.Add(c.start, i*columnBytes), c.next + i*columnBytes}
}

// Get returns one number.
func (c Columns) Get(row, lane int) float32 { return *c.float(row, lane) }

// Int returns a row's number in the first column, read as an integer.
func (c Columns) Int(row int) uint32 { return uint32(*c.int(row, 0)) }

func (c Columns) float(row, lane int) *float32 {
	return (*float32)(unsafe.Add(c.start, 4*row+lane*int(columnBytes)))
}

func (c Columns) int(row, lane int) *int32 { return (*int32)(unsafe.Pointer(c.float(row, lane))) }

// An Operand gives each row one field of its delta. The values are either in columns, or in a page of 8 that the rows pick from.
type Operand struct {
	start unsafe.Pointer
	// slots says which entry of the page each row picks. It is empty if start points to columns.
	slots Columns
}

// Expanded returns an operand that has a value for each row.
func Expanded(values *ecs.Column4) Operand {
	return Operand{start: unsafe.Pointer(values)}
}

// Paged returns an operand that each row picks from a page, by the low bits of slots. A vector does that in one instruction.
func Paged(field *program.PageField, slots Columns) Operand {
	return Operand{unsafe.Pointer(field), slots}
}

// Lane returns the operand from its i-th lane on.
func (o Operand) Lane(i uintptr) Operand {
	if o.slots.start == nil {
		return Operand{start: unsafe.Add(o.start, i*columnBytes)}
	}
	return Operand{unsafe.Add(o.start, i*unsafe.Sizeof(program.PageField{}[0])), o.slots}
}

// Records returns an array of structs of four or eight 32-bit numbers, as kernels take it.
func Records[T any](first *T) *Lanes { return (*Lanes)(unsafe.Pointer(first)) }

// Aligned reports whether records are aligned well enough for stores that bypass the cache.
func Aligned(records *Lanes) bool { return uintptr(unsafe.Pointer(records))%32 == 0 }

// RoundUp returns how many rows the vector forms touch, given n.
func RoundUp(n int) int { return (n + Group - 1) &^ (Group - 1) }

// PackColor rounds four channels that are in range to bytes, red lowest, as the kernels do.
func PackColor(r, g, b, a float32) uint32 {
	return channel(r) | channel(g)<<8 | channel(b)<<16 | channel(a)<<24
}

// channel rounds a colour's channel to a byte. Adding 2²³ leaves the rounded number in the float's low bits.
func channel(x float32) uint32 { return min(math.Float32bits(x+1<<23)&0xffff, 255) }

// These are the lanes that Progress writes: the fraction of the whole command that a pass does, its fraction of what was left, and
// the fractions that are left before and after it.
const (
	ProgressWeight = iota
	ProgressShare
	ProgressBefore
	ProgressAfter
)
