package ecs

import "math/bits"

// A bitSet is a set of slots in which the lowest is quick to find. Its zero value is empty.
type bitSet struct {
	// words has a bit for each slot, and summary a bit for each word that isn't 0.
	words, summary []uint64
	// first is the index of a word of the summary before which all are 0.
	first int
}

func (b *bitSet) add(slot uint32) {
	word := slot / 64
	for len(b.words) <= int(word) {
		if len(b.words)%64 == 0 {
			b.summary = append(b.summary, 0)
		}
		b.words = append(b.words, 0)
	}
	b.words[word] |= 1 << (slot % 64)
	b.summary[word/64] |= 1 << (word % 64)
	b.first = min(b.first, int(word/64))
}

// remove takes out a slot that is in the set.
func (b *bitSet) remove(slot uint32) {
	word := slot / 64
	if b.words[word] &^= 1 << (slot % 64); b.words[word] == 0 {
		b.summary[word/64] &^= 1 << (word % 64)
	}
}

func (b *bitSet) takeLowest() (slot uint32, found bool) {
	for ; b.first < len(b.summary); b.first++ {
		if summary := b.summary[b.first]; summary != 0 {
			word := b.first*64 + bits.TrailingZeros64(summary)
			slot = uint32(word*64 + bits.TrailingZeros64(b.words[word]))
			b.remove(slot)
			return slot, true
		}
	}
	return 0, false
}

func (b *bitSet) copyFrom(o *bitSet) {
	b.words, b.summary, b.first = append(b.words[:0], o.words...), append(b.summary[:0], o.summary...), o.first
}
