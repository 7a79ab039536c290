package drawlist

import (
	"math"
	"slices"
)

// Sorter is the scratch space for sorting one list.
type Sorter struct {
	serials     []uint32
	keys, spare []uint64
	instances   []Instance
}

func resize[T Instance | uint32 | uint64](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Serials returns room for n birth numbers, to be filled in the instances' order before Sort.
func (s *Sorter) Serials(n int) []uint32 {
	s.serials = resize(s.serials, n)
	return s.serials
}

// Sort orders the instances back to front, and those at one depth oldest first.
func (c *Contents) Sort() {
	s, n := &c.Sorter, len(c.Instances)
	s.keys, s.spare, s.instances = resize(s.keys, n), resize(s.spare, n), resize(s.instances, n)
	// Each key is what to sort by, above the instance's index.
	x, y, z := -c.Camera.Depth[0], -c.Camera.Depth[1], -c.Camera.Depth[2]
	for i := range s.keys {
		p := &c.Instances[i].Position
		bits := math.Float32bits(0 + x*p[0] + y*p[1] + z*p[2])
		s.keys[i] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(i)
	}
	sortKeys(s.keys, s.spare)
	for i := 1; i < n; i++ {
		if s.keys[i]>>32 == s.keys[i-1]>>32 {
			i = s.breakTie(i - 1)
		}
	}
	for i, key := range s.keys {
		s.instances[i] = c.Instances[uint32(key)]
	}
	c.Instances, s.instances = s.instances, c.Instances
}

// breakTie sorts by age the run of equal depths that starts at first, and returns its end.
func (s *Sorter) breakTie(first int) int {
	depth, end := s.keys[first]>>32, first
	for ; end < len(s.keys) && s.keys[end]>>32 == depth; end++ {
		index := uint32(s.keys[end])
		s.keys[end] = uint64(s.serials[index])<<32 | uint64(index)
	}
	sortKeys(s.keys[first:end], s.spare)
	return end
}

const (
	digitBits = 11
	digits    = 1 << digitBits
	// Below this many keys, clearing the radix sort's counts costs more than comparing.
	fewKeys = 256
)

// sortKeys sorts keys by their upper half.
func sortKeys(keys, spare []uint64) {
	if len(keys) < fewKeys {
		slices.Sort(keys)
	} else {
		radixSort(keys, spare[:len(keys)])
	}
}

func radixSort(keys, spare []uint64) {
	var counts [3][digits]uint32
	for _, key := range keys {
		counts[0][key>>32%digits]++
		counts[1][key>>(32+digitBits)%digits]++
		counts[2][key>>(32+2*digitBits)]++
	}
	from, to := keys, spare
	for pass := range counts {
		next, shift := &counts[pass], uint(32+pass*digitBits)%64
		if int(next[from[0]>>shift%digits]) == len(keys) {
			continue
		}
		var sum uint32
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for _, key := range from {
			digit := key >> shift % digits
			to[next[digit]] = key
			next[digit]++
		}
		from, to = to, from
	}
	if &from[0] != &keys[0] {
		copy(keys, from)
	}
}
