package kernel

import (
	"unsafe"

	"github.com/anime/anime/internal/sim/program"
)

// This file has the helpers that the portable forms call.

type entry struct{ first unsafe.Pointer }

func numbers(table *Lanes, index int) entry {
	return entry{unsafe.Add(unsafe.Pointer(table), index*int(unsafe.Sizeof(*table)))}
}

func (e entry) at(i int) *float32 { return (*float32)(unsafe.Add(e.first, 4*i)) }

func choose[T float32 | int32](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// lesser and greater give b for a NaN or a tie, as the vector instructions do.
func lesser(a, b float32) float32  { return choose(a < b, a, b) }
func greater(a, b float32) float32 { return choose(a > b, a, b) }

// pickedRow and expandedRow are one row of an Operand.
type (
	pickedRow   struct{ start unsafe.Pointer }
	expandedRow struct{ start unsafe.Pointer }
)

func picked(page unsafe.Pointer, slots Columns, row int) pickedRow {
	return pickedRow{unsafe.Add(page, 4*(*slots.int(row, 0)&(program.PageSize-1)))}
}

func expanded(columns unsafe.Pointer, row int) expandedRow {
	return expandedRow{unsafe.Add(columns, 4*row)}
}

func (r pickedRow) float(lane uintptr) float32 {
	return *(*float32)(unsafe.Add(r.start, lane*4*program.PageSize))
}
func (r pickedRow) int(lane uintptr) int32 {
	return *(*int32)(unsafe.Add(r.start, lane*4*program.PageSize))
}
func (r expandedRow) float(lane uintptr) float32 {
	return *(*float32)(unsafe.Add(r.start, lane*columnBytes))
}
func (r expandedRow) int(lane uintptr) int32 { return *(*int32)(unsafe.Add(r.start, lane*columnBytes)) }
