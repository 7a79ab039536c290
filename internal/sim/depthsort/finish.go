package depthsort

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
)

// batch is how many items are finished at a time. It is the most that fit a kernel.RowSet.
const batch = ecs.ColumnRows &^ (kernel.Group - 1)

// finish writes the sprites' indexes in exact order. It cuts the work into parts so that no run of tied items is split.
func (s *Sorter) finish() {
	parts := 1
	if s.workerCount > 1 {
		parts = s.workerCount * partsPerWorker
	}
	for part := range parts {
		_, end := s.share(part, parts)
		s.bounds[part+1] = s.bounds[part]
		if end > s.bounds[part] {
			s.bounds[part+1] = runEnd(s.order, end-1, s.indexMask)
		}
	}
	s.run(parts, (*Sorter).finishPart)
}

// finishPart finds a batch's ties first and breaks them after, which lets a kernel do what every item needs.
func (s *Sorter) finishPart(part, worker int) {
	var room kernel.RowList
	order, mask := s.order[:s.bounds[part+1]], s.indexMask
	// No tie before settled is left to break.
	settled := s.bounds[part]
	for first := settled; first < len(order); {
		end := min(first+batch, len(order))
		for _, tie := range s.coveringTies(s.untag(order, first, end, &room), first) {
			if at := first + int(tie); at >= settled {
				start := settled + runStart(order[settled:], at-settled, mask)
				settled = runEnd(order, at, mask)
				s.finishTie(start, settled, worker)
			}
		}
		first = max(end, settled)
	}
}

// untag writes some items' indexes, and returns which of them, counted from first, tie with the next.
func (s *Sorter) untag(items []uint32, first, end int, room *kernel.RowList) []uint16 {
	// The kernel must not touch another part's items.
	whole := min(end-first, (len(items)-first-1)&^(kernel.Group-1))
	var tied kernel.RowSet
	if whole > 0 {
		kernel.Untag(whole, kernel.At(&s.to[first]), kernel.At(&items[first]), kernel.At(&items[first+1]), &tied, s.indexMask)
	}
	for i := first + whole; i < end; i++ {
		s.to[i] = items[i] & s.indexMask
		if i+1 < len(items) && items[i]^items[i+1] <= s.indexMask {
			tied.Add(i - first)
		}
	}
	return tied.List(end-first, room)
}

// finishTie writes the indexes of a run of tied items, in exact order.
func (s *Sorter) finishTie(first, end, worker int) {
	run, to := s.order[first:end], s.to[first:end]
	s.breakTie(run, s.spare[first:end], &s.counts[worker])
	for i, item := range run {
		to[i] = item & s.indexMask
	}
}

// below returns 1 if a < b and 0 if not, without a branch.
func below(a, b uint32) uint64 { return (uint64(a) - uint64(b)) >> 63 }

// coveringTies keeps the ties in which either sprite may cover the other.
// Which ones do is unpredictable, so it doesn't branch on that.
func (s *Sorter) coveringTies(ties []uint16, first int) []uint16 {
	kept, items := uint64(0), s.order[first:]
	for _, tie := range ties {
		ties[kept] = tie
		kept += below(items[tie]&s.indexMask, s.covering) | below(items[tie+1]&s.indexMask, s.covering)
	}
	// Reading the tied sprites' depths now, in one tight loop, lets the cache misses overlap.
	s.touch(items, ties[:kept])
	return ties[:kept]
}

//go:noinline
func (s *Sorter) touch(items []uint32, ties []uint16) (sum float32) {
	for _, tie := range ties {
		sum += s.depths[items[tie]&s.indexMask] - s.depths[items[tie+1]&s.indexMask]
	}
	return sum
}

// runStart returns where the items that tie with the i-th start.
func runStart(items []uint32, i int, indexMask uint32) int {
	for i > 0 && items[i-1]^items[i] <= indexMask {
		i--
	}
	return i
}

// runEnd returns where the items that tie with the i-th end.
func runEnd(items []uint32, i int, indexMask uint32) int {
	first := items[i]
	for i < len(items) && items[i]^first <= indexMask {
		i++
	}
	return i
}
