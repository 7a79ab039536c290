package kernel

import (
	"math/bits"

	"github.com/anime/anime/ecs"
)

// A RowSet has a bit for each row.
type RowSet [(ecs.ColumnRows + 63) / 64]uint64

// Add puts a row in the set.
func (s *RowSet) Add(row int) { s[row>>6] |= 1 << (row & 63) }

// Remove takes a row out of the set.
func (s *RowSet) Remove(row int) { s[row>>6] &^= 1 << (row & 63) }

// Has reports whether a row is in the set.
func (s *RowSet) Has(row int) bool { return s[row>>6]>>(row&63)&1 != 0 }

// word returns 64 rows' bits, with none for rows from n on.
func (s *RowSet) word(i, n int) uint64 { return s[i] &^ (^uint64(0) << uint(n-64*i)) }

// Count returns how many of the first n rows are in the set.
func (s *RowSet) Count(n int) (count int) {
	for i := 0; 64*i < n; i++ {
		count += bits.OnesCount64(s.word(i, n))
	}
	return count
}

// A RowList has room for every row, and for what List writes beyond the last.
type RowList [ecs.ColumnRows + 4]uint16

// List writes those of the first n rows that are in the set to rows, in order, and returns them.
func (s *RowSet) List(n int, rows *RowList) []uint16 {
	count := 0
	for i := 0; 64*i < n; i++ {
		word, first := s.word(i, n), uint16(64*i)
		next := count + bits.OnesCount64(word)
		// Rows are written four at a time, even past the last one, since a branch on each row would often be mispredicted.
		for ; count < next; count += 4 {
			four := rows[count:][:4]
			four[0], word = first+uint16(bits.TrailingZeros64(word)), word&(word-1)
			four[1], word = first+uint16(bits.TrailingZeros64(word)), word&(word-1)
			four[2], word = first+uint16(bits.TrailingZeros64(word)), word&(word-1)
			four[3], word = first+uint16(bits.TrailingZeros64(word)), word&(word-1)
		}
		count = next
	}
	return rows[:count]
}
