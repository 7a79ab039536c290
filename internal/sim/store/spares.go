package store

import (
	"slices"
	"unsafe"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
)

// Kernels take a column's length as fixed, so a small block can't have shorter columns. It has a window onto full-length ones
// instead, which other small blocks share: its pointer is to a row part of the way down, and it uses only the next few rows.
// So a table with a few sprites takes little memory, and its rows lie near those of other small tables.

// A size is an index of windowRows.
type size uint8

// windowRows has the length of a window of each size. Each is a whole number of cache lines.
var windowRows = [...]int{80, 240, ecs.ColumnRows}

const fullSize = size(len(windowRows) - 1)

// room returns how many rows a block of the size may hold. Kernels need the rest to run over into.
func (z size) room() int { return windowRows[z] - kernel.Group }

// sizeFor returns the least size with room for some rows.
func sizeFor(rows int) (z size) {
	for z < fullSize && z.room() < rows {
		z++
	}
	return z
}

// spares hands out columns and takes them back. All tables share it, so that a burst in one reuses the memory of another's.
type spares[T Core | ecs.Column4] [len(windowRows)]struct {
	free  []*T
	inUse int
}

// spareBytes is how much of each size may always be kept, so that bursts don't allocate.
const spareBytes = 2 << 20

func (s *spares[T]) take(z size) *T {
	p := &s[z]
	if len(p.free) == 0 {
		// This takes a few extra, because a steady world's need wanders a little and each new peak would otherwise allocate.
		more := 1 + p.inUse/32
		p.free = slices.Grow(p.free, p.inUse+more+ecs.ColumnRows/windowRows[z])
		for len(p.free) < more {
			p.free = appendWindows(p.free, z)
		}
	}
	last := len(p.free) - 1
	taken := p.free[last]
	p.free[last], p.free = nil, p.free[:last]
	p.inUse++
	return taken
}

// appendWindows allocates one set of columns, and adds all its windows to a list.
func appendWindows[T Core | ecs.Column4](list []*T, z size) []*T {
	if z == fullSize {
		return append(list, new(T))
	}
	// The padding keeps the whole of the last window's T inside the allocation, as Go requires of a pointer.
	shared := new(struct {
		columns T
		_       ecs.Column
	})
	for row := ecs.ColumnRows - windowRows[z]; row >= 0; row -= windowRows[z] {
		list = append(list, (*T)(unsafe.Add(unsafe.Pointer(&shared.columns), 4*row)))
	}
	return list
}

func (s *spares[T]) give(columns *T, z size) {
	s[z].free = append(s[z].free, columns)
	s[z].inUse--
}

// trim lets go of all but a few of the free columns.
func (s *spares[T]) trim() {
	for z := range s {
		p := &s[z]
		bytes := int(unsafe.Sizeof(*p.free[0])) / (ecs.ColumnRows / windowRows[z])
		if keep := max(spareBytes/bytes, p.inUse/3); len(p.free) > keep {
			clear(p.free[keep:])
			p.free = p.free[:keep]
		}
	}
}
