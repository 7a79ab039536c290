package store

import (
	"github.com/anime/anime/internal/sim/kernel"
)

// A Partitioner lets effects that run on different rounds share a block. Before a round it swaps the rows that run to the
// block's end. Kernels then take that tail as they take newborn rows, and a birth or a death changes only the tail.
//
// Rows stay where they were swapped to, so effects that keep running on the same rounds soon need no more swaps.
type Partitioner struct{ list kernel.RowList }

// Partition returns the first of a block's rows that run, or its length if none does. sitsOut has, by slot, 1 for each effect
// that skips the round, and 0 for each that runs.
func (p *Partitioner) Partition(b *Block, sitsOut []uint8) (first int) {
	var set kernel.RowSet
	for i := 0; 64*i < b.Len; i++ {
		set[i] = bitsOf(b.Columns.Effect[64*i:min(64*i+64, b.Len)], sitsOut)
	}
	first = set.Count(b.Len)
	// Flipping the bits of the rows before first leaves those that are on the wrong side of it, with as many on each side.
	for i := 0; 64*i < first; i++ {
		set[i] ^= ^(^uint64(0) << uint(first-64*i))
	}
	if misplaced := set.List(b.Len, &p.list); len(misplaced) > 0 {
		b.Columns.swapRows(b.Len, misplaced[:len(misplaced)/2], misplaced[len(misplaced)/2:])
	}
	return first
}

// bitsOf packs the flags of up to 64 slots into a word, with the first slot's lowest.
func bitsOf(slots []uint32, flags []uint8) (word uint64) {
	for i := len(slots) - 1; i >= 0; i-- {
		word = 2*word + uint64(flags[slots[i]])
	}
	return word
}

// swapRows swaps each of some rows with the same entry of others. It takes four columns at a time, which is few enough for the
// processor to prefetch them, and spreads the cost of reading the two lists.
func (c *Columns) swapRows(n int, some, others []uint16) {
	var held [4][]uint32
	count := 0
	c.numbersInUse(n, func(column []uint32) {
		held[count] = column
		if count++; count == len(held) {
			swapFour(&held, some, others)
			count = 0
		}
	})
	for _, column := range held[:count] {
		for i, row := range some {
			column[row], column[others[i]] = column[others[i]], column[row]
		}
	}
	for i, row := range some {
		a, b := c.Cursor(int(row)), c.Cursor(int(others[i]))
		*a, *b = *b, *a
	}
}

func swapFour(columns *[4][]uint32, some, others []uint16) {
	n := len(columns[0])
	a, b, c, d := columns[0], columns[1][:n], columns[2][:n], columns[3][:n]
	for i, other := range others[:len(some)] {
		row := some[i]
		a[row], a[other] = a[other], a[row]
		b[row], b[other] = b[other], b[row]
		c[row], c[other] = c[other], c[row]
		d[row], d[other] = d[other], d[row]
	}
}
