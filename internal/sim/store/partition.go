package store

import (
	"slices"

	"github.com/anime/anime/internal/sim/kernel"
)

// A Partitioner lets effects that run on different rounds share a block. Before a round it swaps the rows that run to the
// block's end. Kernels then take that tail as they take newborn rows, and a birth or a death changes only the tail.
//
// Rows stay where they were swapped to, so effects that keep running on the same rounds soon need no more swaps.
type Partitioner struct{ sitting, running kernel.RowList }

// Partition returns the first of a block's rows that run, or its length if none does. sitsOut has, by slot, 1 for each effect
// that skips the round, and 0 for each that runs.
func (p *Partitioner) Partition(b *Block, sitsOut []uint8) (first int) {
	// Each row is written to both lists, and then kept in one, since a branch on each row would often be mispredicted.
	for row, slot := range b.Columns.Effect[:b.Len] {
		p.sitting[first], p.running[row-first] = uint16(row), uint16(row)
		first += int(sitsOut[slot])
	}
	misplaced, _ := slices.BinarySearch(p.running[:b.Len-first], uint16(first))
	if misplaced > 0 {
		b.Columns.swapRows(b.Len, p.running[:misplaced], p.sitting[first-misplaced:first])
	}
	return first
}

// swapRows swaps each of some rows with the same entry of others. It goes a column at a time, so that its cache misses overlap.
func (c *Columns) swapRows(n int, some, others []uint16) {
	c.numbersInUse(n, func(column []uint32) { swap(column, some, others) })
	swap(c.VM[:n], some, others)
}

func swap[T any](column []T, some, others []uint16) {
	others = others[:len(some)]
	for i, row := range some {
		other := others[i]
		column[row], column[other] = column[other], column[row]
	}
}
