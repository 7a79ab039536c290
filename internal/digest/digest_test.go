package digest

import (
	"slices"
	"testing"
)

func TestEveryBitAndTheLengthCount(t *testing.T) {
	list := make([]uint32, 100)
	want := Of(list)
	if got := Of(slices.Clone(list)); got != want {
		t.Fatalf("a copy has the digest %x, and the original %x", got, want)
	}
	// Each half is a hash by itself, so no value may appear twice.
	seen := map[uint64]bool{}
	record := func(list []uint32) {
		for _, half := range Of(list) {
			if seen[half] {
				t.Fatalf("%x was seen before, and again for %v", half, list)
			}
			seen[half] = true
		}
	}
	for i := range list {
		record(list[:i+1])
		for bit := range 32 {
			list[i] = 1 << bit
			record(list)
		}
		list[i] = 0
	}
}
