package running_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestEffectWithNoPlaceYetShowsNothingThenStartsAfresh(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(-1)), 2e9} {
		var matrix mgl32.Mat4
		follow := func() (mgl32.Mat4, bool) { return matrix, true }
		for _, options := range []anime.SpawnOptions{{Matrix: &matrix}, {Follow: follow}, {Matrix: &matrix, Prewarm: 9 * enginetest.Tick}} {
			matrix, options.Seed = enginetest.At(bad, 0, 0), 4
			w, h := enginetest.Play(t, enginetest.Busy, options, 0)
			for range 9 {
				w.Step()
				_, _, bounded := h.Bounds()
				if shown := len(enginetest.Quads(w, anime.View{})) + len(w.Lights()) + len(w.Events()); shown > 0 || bounded || !h.Alive() {
					t.Fatalf("at %v: %d things shown, bounded %v, alive %v", bad, shown, bounded, h.Alive())
				}
			}
			matrix = enginetest.At(7, 0, 0)
			enginetest.Steps(w, 9)
			fresh, _ := enginetest.Play(t, enginetest.Busy, options, 9)
			if !slices.Equal(enginetest.State(w), enginetest.State(fresh)) || len(enginetest.Quads(w, anime.View{})) != len(enginetest.Quads(fresh, anime.View{})) {
				t.Errorf("after %v, it differs from a fresh start", bad)
			}
		}
	}
}

func TestEffectWithNoPlaceStillEnds(t *testing.T) {
	matrix := enginetest.At(float32(math.NaN()), 0, 0)
	w, h := enginetest.Play(t, `anime a { script { W3 } }`, anime.SpawnOptions{Matrix: &matrix}, 4)
	if h.Alive() || w.Len() != 0 {
		t.Errorf("%+v are left", w.Stats())
	}
}

func TestUnusableMoveChangesNothing(t *testing.T) {
	options := anime.SpawnOptions{Seed: 4, Position: mgl32.Vec3{7, 0, 0}}
	w, h := enginetest.Play(t, enginetest.Busy, options, 9)
	h.Move(enginetest.At(float32(math.NaN()), 0, 0))
	enginetest.Steps(w, 9)
	want, _ := enginetest.Play(t, enginetest.Busy, options, 18)
	if !slices.Equal(enginetest.State(w), enginetest.State(want)) || !slices.Equal(enginetest.Quads(w, anime.View{}), enginetest.Quads(want, anime.View{})) {
		t.Error("the effect was disturbed")
	}
}

func TestUnusableMoveKeepsOneMadeInAPause(t *testing.T) {
	w, h := enginetest.Play(t, `anime a { script { W9 } }`, anime.SpawnOptions{}, 1)
	h.SetPaused(true)
	h.Move(enginetest.At(7, 0, 0))
	h.Move(enginetest.At(float32(math.NaN()), 0, 0))
	h.SetPaused(false)
	w.Step()
	enginetest.WantPlaces(t, w, "a", mgl32.Vec3{7, 0, 0})
}

func TestUnusableMoveLeavesTheNextItsTrail(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.TrailOf("(L @d,2 W1)"), anime.SpawnOptions{}, 1)
	h.Move(enginetest.At(float32(math.NaN()), 0, 0))
	h.Move(enginetest.At(8, 0, 0))
	w.Step()
	enginetest.WantPlaces(t, w, "d", mgl32.Vec3{4, 0, 0}, mgl32.Vec3{8, 0, 0})
}
