package depthsort

const (
	// Wider digits would scatter to more places than the cache holds.
	digitBits = 11
	buckets   = 1 << digitBits
)

// A histogram counts the keys that have each value of each digit, lowest digit first. A pass turns its counts into cursors.
type histogram [3][buckets]uint32

// toStarts turns counts into the places where their buckets start.
func toStarts(counts []uint32) {
	var sum uint32
	for ; len(counts) > 4; counts = counts[4:] {
		a, b, c := sum+counts[0], counts[1], counts[2]
		counts[0], counts[1], counts[2], counts[3], sum = sum, a, a+b, a+b+c, a+b+c+counts[3]
	}
	for i, count := range counts {
		counts[i] = sum
		sum += count
	}
}

// sortByKey fills s.order by a stable radix sort, lowest digit first.
func (s *Sorter) sortByKey() {
	if s.plan.long {
		for digit := range 3 {
			s.setCursors(digit)
			s.run(s.halves(), (*Sorter).longPass)
		}
		return
	}
	s.setCursors(0)
	starts := &s.counts[0][2] // short keys leave this digit free
	*starts = s.counts[0][0]
	s.run(s.halves(), (*Sorter).lowPass)
	s.lastTag = markBuckets(s.to, starts)
	s.setCursors(1)
	s.run(s.halves(), (*Sorter).highPass)
}

// halves is how many parts a pass has. Two can share one without a histogram of either's items:
// the first walks forwards and fills each bucket from its start, and the second does both backwards.
func (s *Sorter) halves() int { return min(s.workerCount, 2) }

func (s *Sorter) setCursors(digit int) {
	s.digit = digit
	starts := &s.counts[0][digit]
	for part := 1; part < s.workerCount; part++ {
		for i, count := range &s.counts[part][digit] {
			starts[i] += count
		}
	}
	toStarts(starts[:])
	if s.workerCount > 1 {
		lasts := &s.counts[1][digit]
		for i, next := range starts[1:] {
			lasts[i] = next - 1
		}
		lasts[buckets-1] = uint32(len(s.keys) - 1)
	}
}

// A walk is the indexes from first up or down to end, which is left out. To go down, step is -1 wrapped round.
type walk struct{ first, end, step uint32 }

func (s *Sorter) walk(half int) walk {
	first, end := s.share(half, s.halves())
	if half == 0 {
		return walk{first: uint32(first), end: uint32(end), step: 1}
	}
	return walk{first: uint32(end - 1), end: uint32(first - 1), step: ^uint32(0)}
}

func (s *Sorter) lowPass(half, _ int) {
	first, end := s.share(half, s.halves())
	if half == 0 {
		scatterKeysForwards(s.to, s.order[first:end], &s.counts[half][0], uint32(first))
	} else {
		scatterKeysBackwards(s.to, s.order[first:end], &s.counts[half][0], uint32(first))
	}
}

func (s *Sorter) highPass(half, _ int) {
	first, end := s.share(half, s.halves())
	if half == 0 {
		scatterForwards(s.order, s.to[first:end], &s.counts[half][1])
	} else {
		scatterBackwards(s.order, s.to[first:end], &s.counts[half][1], s.lastTag)
	}
}

func (s *Sorter) longPass(half, _ int) {
	to, from, cursors, w := s.order, s.to, &s.counts[half][s.digit], s.walk(half)
	switch s.digit {
	case 0:
		scatterIndexes(to, s.keys, cursors, w)
		return
	case 1:
		to, from = from, to
	}
	scatterItems(to, from, s.keys, cursors[:], w, uint(s.digit)*digitBits, s.indexMask)
}
