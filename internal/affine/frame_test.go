package affine

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

var nan, infinity = float32(math.NaN()), float32(math.Inf(1))

func TestTame(t *testing.T) {
	for _, c := range [][2]float32{{0, 0}, {1e-16, 0}, {1e-40, 0}, {nan, 0}, {Least, Least}, {3, 3}, {Most, Most}, {2e15, Most}, {infinity, Most}} {
		if got := Tame(c[0]); got != c[1] {
			t.Errorf("Tame(%v) = %v, want %v", c[0], got, c[1])
		}
		if got := Tame(-c[0]); math.Float32bits(got) != math.Float32bits(0-c[1]) {
			t.Errorf("Tame(%v) = %v, want %v", -c[0], got, 0-c[1])
		}
	}
}

func TestEveryNumberOfAMatrixIsCheckedAndCompared(t *testing.T) {
	plain := mgl32.Ident4()
	for i := range plain {
		for x, usable := range map[float32]bool{Limit: true, -Limit: true, 1e-30: true, 1.1e9: false, -infinity: false, nan: false} {
			m := plain
			m[i] = x
			if UsableMatrix(&m) != usable {
				t.Errorf("with %v at %d, UsableMatrix is %v", x, i, !usable)
			}
			if turned, moved := Compare(&m, &plain); turned != (i < 12) || moved == turned {
				t.Errorf("with %v at %d, turned is %v and moved is %v", x, i, turned, moved)
			}
		}
	}
}

func TestAFrameKeepsItsAxesWithinLimits(t *testing.T) {
	got := NewFrame(Axes{{X: -Limit, Y: 1e-12}, {Y: 2}, {Z: 3}}, Vec{X: 5}, 10)
	if want := (Frame{Axes: Axes{{X: -Limit}, {Y: 20}, {Z: 30}}, Origin: Vec{X: 5}, Scale: 30, Mirrored: true}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
