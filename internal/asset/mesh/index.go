package mesh

import "math/bits"

// An index finds a list's elements by their hashes. It takes a tenth of the memory of a map, which would hold each again.
// A slot has an element's place plus 1, or 0.
type index []uint32

// newIndex returns one that may be given so many elements.
func newIndex(most int) index { return make(index, most+most/2+1) }

// place returns that of the element that passes the test. If there is none, it notes that it will be at next.
func (x index) place(hash uint64, next int, is func(place uint32) bool) (place uint32, seen bool) {
	slot, _ := bits.Mul64(hash, uint64(len(x)))
	for x[slot] != 0 {
		if is(x[slot] - 1) {
			return x[slot] - 1, true
		}
		if slot++; slot == uint64(len(x)) {
			slot = 0
		}
	}
	x[slot] = uint32(next) + 1
	return uint32(next), false
}
