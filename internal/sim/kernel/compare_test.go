//go:build (amd64 || arm64) && !purego

package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/anime/anime/ecs"
)

// Other builds have only the portable form, so there is nothing to compare. There the recorded hashes of whole simulations check it.
func TestEachFormGivesTheSameBitsAsThePortableOne(t *testing.T) {
	forEachForm(t, func(t *testing.T) {
		for name := range twins {
			for seed := range uint64(72) {
				n := 1 + int(seed)
				if seed >= 70 {
					n = ecs.ColumnRows
				}
				if !compareTwins(t, name, seed, n, false) || !compareTwins(t, name, seed, n, true) {
					break
				}
			}
		}
	})
}

// compareTwins reports whether a kernel's two forms agree on the same random inputs.
func compareTwins(t *testing.T, name string, seed uint64, n int, extreme bool) bool {
	t.Helper()
	in, twin := newInputs(seed, n), newInputs(seed, n)
	in.extreme, twin.extreme = extreme, extreme
	native, _ := twins[name](n, in)
	_, portable := twins[name](n, twin)
	native()
	portable()
	want := twin.result()
	for i, got := range in.result() {
		// Which of two NaNs a sum passes on depends on the order that Go's compiler gives them.
		if in.extreme && math.IsNaN(float64(got)) && math.IsNaN(float64(want[i])) {
			continue
		}
		if got, want := math.Float32bits(got), math.Float32bits(want[i]); got != want {
			t.Errorf("%s, seed %d, extreme %t: number %d is %#x, want %#x", name, seed, in.extreme, i, got, want)
			return false
		}
	}
	return true
}

// result returns all that is defined after the kernel has run.
func (in *inputs) result() []float32 {
	numbers := slices.Concat(in.checked...)
	for _, set := range in.sets {
		for row := range in.n {
			numbers = append(numbers, choose[float32](set.Has(row), 1, 0))
		}
	}
	return numbers
}
