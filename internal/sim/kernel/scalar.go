package kernel

import (
	"math"
	"unsafe"

	"github.com/anime/anime/ecs"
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

// inOrder has each row pick its own entry.
var inOrder = func() (rows ecs.IntColumn) {
	for row := range rows {
		rows[row] = uint32(row)
	}
	return rows
}()

// layout describes a paged and an expanded operand alike, so that one loop serves both: a row's entry is the one that its masked
// slot names, and each lane is so many bytes after the last.
func (o Operand) layout() (entries, slots unsafe.Pointer, mask uint32, laneBytes uintptr) {
	if o.slots.start == nil {
		return o.start, unsafe.Pointer(&inOrder), math.MaxUint32, columnBytes
	}
	return o.start, o.slots.start, program.PageSize - 1, 4 * program.PageSize
}

// An operandRow is one row of an Operand.
type operandRow struct {
	first     unsafe.Pointer
	laneBytes uintptr
}

func rowOf(entries, slots unsafe.Pointer, mask uint32, laneBytes uintptr, row int) operandRow {
	return operandRow{unsafe.Add(entries, 4*uintptr(*(*uint32)(unsafe.Add(slots, 4*row))&mask)), laneBytes}
}

func (r operandRow) float(lane uintptr) float32 {
	return *(*float32)(unsafe.Add(r.first, lane*r.laneBytes))
}
func (r operandRow) int(lane uintptr) int32 { return *(*int32)(unsafe.Add(r.first, lane*r.laneBytes)) }
