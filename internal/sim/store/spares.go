package store

import (
	"slices"
	"unsafe"

	"github.com/anime/anime/ecs"
)

// spares hands out columns and takes them back. All tables share it, so that a burst in one
// reuses the memory of another's.
type spares[T Core | ecs.Column4] struct {
	free  []*T
	inUse int
}

// spareBytes is how much may always be kept, so that bursts don't allocate.
const spareBytes = 2 << 20

func (s *spares[T]) take() *T {
	if len(s.free) == 0 {
		// This takes a few extra, because a steady world's need wanders a little and each new peak would otherwise allocate.
		more := 1 + s.inUse/32
		s.free = slices.Grow(s.free, s.inUse+more)
		for range more {
			s.free = append(s.free, new(T))
		}
	}
	last := len(s.free) - 1
	taken := s.free[last]
	s.free[last], s.free = nil, s.free[:last]
	s.inUse++
	return taken
}

func (s *spares[T]) give(columns *T) {
	s.free = append(s.free, columns)
	s.inUse--
}

// trim lets go of all but a few of the free columns.
func (s *spares[T]) trim() {
	if keep := max(spareBytes/int(unsafe.Sizeof(*s.free[0])), s.inUse/3); len(s.free) > keep {
		clear(s.free[keep:])
		s.free = s.free[:keep]
	}
}
