package depthsort

import (
	"math"
	"math/bits"
)

// shortRun is the most items that an insertion sort orders faster than a radix sort.
const shortRun = 32

// breakTie puts a run of items in exact order. It may change their keys and tags.
func (s *Sorter) breakTie(run, spare []uint32, counts *histogram) {
	switch {
	case len(run) <= shortRun:
		s.insertionSort(run, spare)
	case s.atOneDepth(run):
		s.sortBySerial(run, spare, counts)
	default:
		s.sortByDepth(run, spare, counts)
	}
}

// rank rises with a sprite's place in the drawing order.
func (s *Sorter) rank(index, serial uint32) uint64 {
	return uint64(depthKey(s.depths[index]))<<32 | uint64(serial)
}

// serialsOf writes the serials of a run of items to spare, and returns them.
func (s *Sorter) serialsOf(run, spare []uint32) []uint32 {
	serials := spare[:len(run)]
	for i, item := range run {
		serials[i] = item & s.indexMask
	}
	s.source.Fetch(serials)
	return serials
}

func (s *Sorter) insertionSort(run, spare []uint32) {
	serials := s.serialsOf(run, spare)
	var ranks [shortRun]uint64
	for i, item := range run {
		rank := s.rank(item&s.indexMask, serials[i])
		for ; i > 0 && ranks[i-1] > rank; i-- {
			ranks[i], run[i] = ranks[i-1], run[i-1]
		}
		ranks[i], run[i] = rank, item
	}
}

func (s *Sorter) atOneDepth(run []uint32) bool {
	depths, mask := s.depths, s.indexMask
	depth := depths[run[0]&mask]
	for _, item := range run {
		if depths[item&mask] != depth {
			return false
		}
	}
	return true
}

func (s *Sorter) sortBySerial(run, spare []uint32, counts *histogram) {
	keys, mask := s.keys, s.indexMask
	least, most := uint32(math.MaxUint32), uint32(0)
	for i, key := range s.serialsOf(run, spare) {
		item := run[i]
		keys[item&mask] = key
		least, most = min(least, key), max(most, key)
	}
	s.radixSort(run, spare, counts, least, most)
}

// sortByDepth sorts by every bit of the depth, and then each run at one depth by serial.
func (s *Sorter) sortByDepth(run, spare []uint32, counts *histogram) {
	keys, depths, mask := s.keys, s.depths, s.indexMask
	least, most := uint32(math.MaxUint32), uint32(0)
	for _, item := range run {
		key := depthKey(depths[item&mask])
		keys[item&mask] = key
		least, most = min(least, key), max(most, key)
	}
	s.radixSort(run, spare, counts, least, most)
	for first := 0; first < len(run); {
		key, end := keys[run[first]&mask], first+1
		for end < len(run) && keys[run[end]&mask] == key {
			end++
		}
		if end-first > shortRun {
			s.sortBySerial(run[first:end], spare[first:end], counts)
		} else if end-first > 1 {
			s.insertionSort(run[first:end], spare[first:end])
		}
		first = end
	}
}

// radixSort sorts a run by its keys, which lie from least to most, with digits that suit its length.
func (s *Sorter) radixSort(run, spare []uint32, counts *histogram, least, most uint32) {
	needed := uint(bits.Len32((most - least) | 1))
	passes := (needed-1)/min(uint(bits.Len(uint(len(run)))), digitBits) + 1
	width := (needed-1)/passes + 1
	cursors := counts[0][:1<<width]
	from, to := run, spare
	for shift := uint(0); shift < needed; shift += width {
		countItems(from, s.keys, cursors, least, shift, s.indexMask)
		least = 0
		toStarts(cursors)
		scatterItems(to, from, s.keys, cursors, walk{end: uint32(len(run)), step: 1}, shift, s.indexMask)
		from, to = to, from
	}
	if &from[0] != &run[0] {
		copy(run, from)
	}
}

// countItems takes least off the items' keys, and counts their digits at shift.
func countItems(items, keys, counts []uint32, least uint32, shift uint, indexMask uint32) {
	clear(counts)
	mask := uint32(len(counts) - 1)
	shift %= 32
	for _, item := range items {
		key := at(keys, item&indexMask)
		*key -= least
		*at(counts, *key>>shift&mask)++
	}
}
