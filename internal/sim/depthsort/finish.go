package depthsort

import (
	"math"
	"math/bits"
	"slices"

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

// finishPart works in batches, which split no run either.
func (s *Sorter) finishPart(part, worker int) {
	var room, spare kernel.RowList
	order := s.order[:s.bounds[part+1]]
	for first := s.bounds[part]; first < len(order); {
		end := len(order)
		if first+batch < end {
			end = first + runStart(order[first:], batch, s.indexMask)
		}
		if end > first {
			s.finishRuns(s.untag(order, first, end, &room), first, end, worker, &spare)
		} else {
			end = runEnd(order, first, s.indexMask)
			s.finishTie(first, end, worker)
		}
		first = end
	}
}

// untag writes some items' indexes. It returns where their runs of tied items start, counted from first,
// but leaves out those in which no sprite covers.
func (s *Sorter) untag(items []uint32, first, end int, room *kernel.RowList) []uint16 {
	// The kernel must not touch another part's items.
	whole := min(end-first, (len(items)-first-1)&^(kernel.Group-1))
	var tied, covers kernel.RowSet
	if whole > 0 {
		to, from := kernel.At(&s.to[first]).Before(4*batch), kernel.At(&items[first]).Before(4*batch)
		kernel.Untag(whole, to, from, kernel.At(&items[first+1]), &tied, &covers, s.indexMask, uint32(s.covering.First), uint32(s.covering.End-1))
	}
	for i := first + whole; i < end; i++ {
		if s.to[i] = items[i] & s.indexMask; s.covering.has(s.to[i]) {
			covers.Add(i - first)
		}
		if i+1 < end && items[i]^items[i+1] <= s.indexMask {
			tied.Add(i - first)
		}
	}
	keepCoveringStarts(&tied, &covers)
	return tied.List(end-first, room)
}

// keepCoveringStarts takes the items that tie with the next, and keeps the first of each run in which some sprite covers.
func keepCoveringStarts(tied, covers *kernel.RowSet) {
	// reached has the items from which ties lead on to one that covers. It spreads twice as far at each step.
	var reached uint64
	for i := len(tied) - 1; i >= 0; i-- {
		links := tied[i]
		reached = covers[i] | links&(reached<<63)
		reached, links = reached|links&(reached>>1), links&(links>>1)
		reached, links = reached|links&(reached>>2), links&(links>>2)
		for step := uint(4); links != 0; step *= 2 {
			reached, links = reached|links&(reached>>step), links&(links>>step)
		}
		continues := tied[i] << 1
		if i > 0 {
			continues |= tied[i-1] >> 63
		}
		tied[i] &= reached &^ continues
	}
}

// networkRun is the longest run that finishRuns orders by exchanges.
const networkRun = 6

// finishRuns puts some runs of a batch in exact order. It is an insertion sort that takes each step for all the runs at once,
// and never stops early. So it has no branch to mispredict, and its cache misses overlap.
func (s *Sorter) finishRuns(starts []uint16, first, end, worker int, room *kernel.RowList) {
	items, to := s.order[first:end], s.to[first:end]
	touch(to, starts, s.depths)
	for last := 1; len(starts) > 0 && last < networkRun; last++ {
		for step := last - 1; step >= 0; step-- {
			s.exchange(to[step:], starts, room, s.counts[worker][0][:batch])
		}
		starts = longerRuns(items, starts, last+1, s.indexMask)
	}
	for _, start := range starts {
		s.finishTie(first+int(start), first+runEnd(items, int(start), s.indexMask), worker)
	}
}

// touch reads the depths of each run's first two sprites, in a loop so tight that many cache misses overlap.
// The result and the directive keep the compiler from dropping the loads.
//
//go:noinline
func touch(indexes []uint32, starts []uint16, depths []float32) (sum uint32) {
	for _, start := range starts {
		sum += math.Float32bits(*at(depths, *at(indexes, uint32(start)))) ^ math.Float32bits(*at(depths, *at(indexes, uint32(start)+1)))
	}
	return sum
}

// exchange orders the pair of indexes at each of some places. The serials are seldom needed, so those pairs wait.
func (s *Sorter) exchange(indexes []uint32, places []uint16, room *kernel.RowList, serials []uint32) {
	if places = exchangeByDepth(indexes, places, s.depths, room); len(places) == 0 {
		return
	}
	for i, place := range places {
		serials[2*i], serials[2*i+1] = indexes[place], indexes[place+1]
	}
	s.source.Fetch(serials[:2*len(places)])
	for i, place := range places {
		a, b := indexes[place], indexes[place+1]
		_, later := bits.Sub64(s.rank(b, serials[2*i+1]), s.rank(a, serials[2*i]), 0)
		swap := (a ^ b) & -uint32(later)
		indexes[place], indexes[place+1] = a^swap, b^swap
	}
}

// exchangeByDepth returns the places at which the depths are equal, or one is NaN.
//
//go:noinline
func exchangeByDepth(indexes []uint32, places []uint16, depths []float32, unsettled *kernel.RowList) []uint16 {
	var count uint32
	for _, place := range places {
		a, b := *at(indexes, uint32(place)), *at(indexes, uint32(place)+1)
		first, second := *at(depths, a), *at(depths, b)
		wrong, right := oneIf(first < second), oneIf(first > second)
		swap := (a ^ b) & -wrong
		*at(indexes, uint32(place)), *at(indexes, uint32(place)+1) = a^swap, b^swap
		unsettled[count] = place
		count += 1 - wrong - right
	}
	return unsettled[:count]
}

// oneIf compiles to no branch.
func oneIf(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}

// longerRuns keeps the starts of the runs that have more than so many items.
func longerRuns(items []uint32, starts []uint16, length int, indexMask uint32) []uint16 {
	if int(starts[len(starts)-1])+length >= len(items) {
		starts = starts[:len(starts)-1]
	}
	var kept uint32
	for _, start := range starts {
		starts[kept] = start
		kept += oneIf(items[start]^items[int(start)+length] <= indexMask)
	}
	return starts[:kept]
}

// finishTie writes the indexes of a run of tied items, in exact order if any of them covers.
func (s *Sorter) finishTie(first, end, worker int) {
	run, to := s.order[first:end], s.to[first:end]
	if slices.ContainsFunc(run, func(item uint32) bool { return s.covering.has(item & s.indexMask) }) {
		s.breakTie(run, to, &s.counts[worker])
	}
	for i, item := range run {
		to[i] = item & s.indexMask
	}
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
