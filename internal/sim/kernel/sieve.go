package kernel

import (
	"unsafe"

	"github.com/anime/anime/internal/sim/program"
)

// SieveSize is how many values a Sieve tells apart.
const SieveSize = 32 * program.PageSize

// A Sieve is a set of numbers modulo SieveSize, which a vector can test in a few instructions.
type Sieve [program.PageSize]uint32

// Add puts a number in the set.
func (s *Sieve) Add(value uint32) {
	s[value%program.PageSize] |= 1 << (value / program.PageSize % 32)
}

// Full reports whether every number is in the set.
func (s *Sieve) Full() bool {
	all := ^uint32(0)
	for _, word := range s {
		all &= word
	}
	return all == ^uint32(0)
}

// Find writes the rows whose value may be in the set to found.
func (s *Sieve) Find(n int, values Columns, found *RowSet) {
	Sift(n, values, found, Operand{start: unsafe.Pointer(s), slots: values})
}
