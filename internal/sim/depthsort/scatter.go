package depthsort

import "unsafe"

// at is &s[i] without the bounds check.
func at[T uint32 | float32](s []T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(i)*4))
}

// The loops here aren't inlined, because inside their callers they would run short of registers.

// Between the two passes over short keys, an item holds the high digit, a mark if it is the first of
// its bucket, and the index. So the second pass needs no keys: the count of marks serves as the tag.
const (
	highShift = 32 - digitBits
	mark      = 1 << (highShift - 1)
)

// scatterKeysForwards makes the items for short keys, in order of their low digit. The first key is that of the sprite at index.
//
//go:noinline
func scatterKeysForwards(to, keys []uint32, cursors *[buckets]uint32, index uint32) {
	scatter := func(key, index uint32) {
		place := cursors[key%buckets]
		cursors[key%buckets] = place + 1
		*at(to, place) = key>>digitBits<<highShift + index
	}
	for ; len(keys) > 4; keys, index = keys[4:], index+4 {
		scatter(keys[0], index)
		scatter(keys[1], index+1)
		scatter(keys[2], index+2)
		scatter(keys[3], index+3)
	}
	for i, key := range keys {
		scatter(key, index+uint32(i))
	}
}

//go:noinline
func scatterKeysBackwards(to, keys []uint32, cursors *[buckets]uint32, index uint32) {
	for i := len(keys) - 1; i >= 0; i-- {
		key := keys[i]
		place := cursors[key%buckets]
		cursors[key%buckets] = place - 1
		*at(to, place) = key>>digitBits<<highShift + index + uint32(i)
	}
}

// scatterIndexes makes the items for long keys, in order of their low digit.
//
//go:noinline
func scatterIndexes(to, keys []uint32, cursors *[buckets]uint32, w walk) {
	for i := w.first; i != w.end; i += w.step {
		cursor := &cursors[*at(keys, i)%buckets]
		place := *cursor
		*cursor = place + w.step
		*at(to, place) = i
	}
}

// markBuckets marks the first item of each bucket. Empty buckets share a start, which is counted once.
func markBuckets(items []uint32, starts *[buckets]uint32) (lastTag uint32) {
	for _, start := range starts {
		if int(start) < len(items) {
			lastTag += mark &^ items[start]
			items[start] |= mark
		}
	}
	return lastTag
}

//go:noinline
func scatterForwards(to, from []uint32, cursors *[buckets]uint32) {
	scatter := func(item, tag uint32) uint32 {
		place := cursors[item>>highShift]
		cursors[item>>highShift] = place + 1
		tag += item & mark
		*at(to, place) = tag | item%mark
		return tag
	}
	var tag uint32
	for ; len(from) > 4; from = from[4:] {
		tag = scatter(from[3], scatter(from[2], scatter(from[1], scatter(from[0], tag))))
	}
	for _, item := range from {
		tag = scatter(item, tag)
	}
}

//go:noinline
func scatterBackwards(to, from []uint32, cursors *[buckets]uint32, tag uint32) {
	for i := len(from) - 1; i >= 0; i-- {
		item := from[i]
		place := cursors[item>>highShift]
		cursors[item>>highShift] = place - 1
		*at(to, place) = tag | item%mark
		tag -= item & mark
	}
}

// scatterItems is a pass by any digit, of a width that len(cursors) gives. It looks each key up, and tags the item with a hash of it.
//
//go:noinline
func scatterItems(to, from, keys, cursors []uint32, w walk, shift uint, indexMask uint32) {
	const golden = 0x9e3779b1
	mask := uint32(len(cursors) - 1)
	shift %= 32
	for i := w.first; i != w.end; i += w.step {
		index := *at(from, i) & indexMask
		key := *at(keys, index)
		cursor := at(cursors, key>>shift&mask)
		place := *cursor
		*cursor = place + w.step
		*at(to, place) = key*golden&^indexMask | index
	}
}
