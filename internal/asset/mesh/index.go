package mesh

import "math/bits"

// An index is a hash table over a list that is stored elsewhere. Each slot holds an element's position in the list plus 1,
// or 0 if it is empty. It takes a tenth of the memory of a map, which would hold a second copy of each element.
type index []uint32

// newIndex returns an index with room for most elements.
func newIndex(most int) index { return make(index, most+most/2+1) }

// place returns the position of the element with this hash for which is returns true. If there is none, it records that
// the caller will add that element at the position next.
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
