package enginetest

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// Within reports whether two lists of numbers differ by no more than a tolerance.
func Within(a, b []float32, tolerance float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) <= float64(tolerance) })
}

// WantNear checks a vector, to within rounding.
func WantNear(t Reporter, what string, got, want [3]float32) {
	t.Helper()
	if !Within(got[:], want[:], 2e-3) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// WantPlaces checks that an animation's sprites are at some places, in any order.
func WantPlaces(t Reporter, w *anime.World, name string, want ...mgl32.Vec3) {
	t.Helper()
	var got []mgl32.Vec3
	for _, s := range Named(w, name) {
		got = append(got, s.Position)
	}
	if len(got) != len(want) {
		t.Fatalf("sprites at %v, want %v", got, want)
	}
	for _, place := range want {
		i := slices.IndexFunc(got, func(g mgl32.Vec3) bool { return Within(g[:], place[:], 2e-3) })
		if i < 0 {
			t.Fatalf("none of %v is at %v", got, place)
		}
		got = slices.Delete(got, i, i+1)
	}
}

// WantOrdinaryNumbers checks that no sprite holds a NaN, an infinity or a subnormal.
func WantOrdinaryNumbers(t *testing.T, w *anime.World) {
	t.Helper()
	for _, s := range State(w) {
		for _, x := range slices.Concat(s.Position[:], s.Speed[:], s.Motion[:], s.Color[:], s.Size[:], []float32{s.Angle, s.Spin}) {
			if size := math.Abs(float64(x)); !(size <= math.MaxFloat32) || size != 0 && size < 0x1p-126 {
				t.Fatalf("%+v holds %v", s, x)
			}
		}
	}
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantQuad checks a quad's x, height and red, the last in the script's units.
func WantQuad(t *testing.T, q anime.Quad, x, size, red float32) {
	t.Helper()
	if got := []float32{Centre(q).X(), Height(q), q.Color[0] * 128}; !Within(got, []float32{x, size, red}, 0.01) {
		t.Fatalf("x, size and red are %v, want %v", got, []float32{x, size, red})
	}
}

// WantCause checks that an error names a cause.
func WantCause(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}
