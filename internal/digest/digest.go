// Package digest tells whether two pieces of data are the same, without keeping either.
//
// It uses maphash rather than SHA-256, which is slower and would add Go's whole FIPS module to a game. The seeds are
// random, so a file can't be made in advance to match another, and a digest means nothing to another process.
package digest

import (
	"hash/maphash"
	"unsafe"
)

// A Digest is a 128-bit hash.
type Digest [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Of returns the digest of a list's bytes. T must hold no pointers and no padding.
func Of[T any](list []T) Digest {
	var element T
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(element)))
	return Digest{maphash.Bytes(seeds[0], data), maphash.Bytes(seeds[1], data)}
}
