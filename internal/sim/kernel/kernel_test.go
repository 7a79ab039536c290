package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/anime/anime/ecs"
)

func TestKernelsGiveTheSameBitsAsTheirPortableForms(t *testing.T) { compareWithPortable(t) }

func compareWithPortable(t *testing.T) {
	for name := range twins {
		for seed := range uint64(72) {
			n := 1 + int(seed)
			if seed >= 70 {
				n = ColumnRows
			}
			if !compareTwins(t, name, seed, n, func(*inputs) {}) || !compareTwins(t, name, seed, n, func(in *inputs) { in.extreme = true }) {
				break
			}
		}
	}
}

// compareTwins reports whether a kernel's two forms agree, on inputs that adjust has seen.
func compareTwins(t *testing.T, name string, seed uint64, n int, adjust func(*inputs)) bool {
	t.Helper()
	in, twin := newInputs(seed, n), newInputs(seed, n)
	adjust(in)
	adjust(twin)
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

func TestSinCosAndHeadingsAreTrue(t *testing.T) {
	var angles, trig, size, look ecs.Column4
	const n = 500
	for row := range n {
		angles[0][row] = float32(row-n/2) * 3.75
	}
	SinCos(n, At(&trig[0][0]), At(&angles[0][0]))
	AlignToMotion(n, At(&angles[1][0]), At(&size[0][0]), At(&trig[0][0]), At(&look[0][0]), At(&look[0][0]), At(&look[0][0]), Expanded(&look))
	for row := range n {
		degrees := float64(angles[0][row])
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if math.Abs(float64(trig[0][row])-sin) > 2e-7 || math.Abs(float64(trig[1][row])-cos) > 2e-7 {
			t.Fatalf("%v°: %v, %v", degrees, trig[0][row], trig[1][row])
		}
		if heading := float64(angles[1][row]); math.Abs(math.Remainder(heading-degrees, 360)) > 0.01 {
			t.Fatalf("%v° comes back as %v°", degrees, heading)
		}
	}
}

func TestRowSetListsOnlyTheFirstRows(t *testing.T) {
	var set RowSet
	for _, row := range []int{0, 63, 64, 200, 201} {
		set.Add(row)
	}
	if got := set.List(201, new(RowList)); !slices.Equal(got, []uint16{0, 63, 64, 200}) || set.Count(201) != 4 {
		t.Errorf("listed %v", got)
	}
}
