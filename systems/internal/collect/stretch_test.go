package collect_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// streakLength returns the height of a streak of 0.1 with stretch 4 that has just reached a place.
func streakLength(t *testing.T, view anime.View, place, speed mgl32.Vec3) float32 {
	t.Helper()
	options := anime.SpawnOptions{PreScript: &anime.PreScript{Pos: place.Sub(speed), Speed: speed}}
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 0.1 facing velocity stretch 4 script { W9 } }`, options, 1)
	return enginetest.Height(enginetest.Quads(w, view)[0])
}

func TestOnlyMotionAcrossTheViewStretches(t *testing.T) {
	for _, c := range []struct {
		view         anime.View
		place, speed mgl32.Vec3
		want         float32
	}{
		{enginetest.Perspective, mgl32.Vec3{}, mgl32.Vec3{0, 0, -0.5}, 0.1},
		{enginetest.Perspective, mgl32.Vec3{}, mgl32.Vec3{0, 0, 0.5}, 0.1},
		{enginetest.Perspective, mgl32.Vec3{}, mgl32.Vec3{0.5, 0, 0}, 2.1},
		{enginetest.Perspective, mgl32.Vec3{}, mgl32.Vec3{0, 0.3, 0.4}, 1.3},
		{enginetest.Perspective, mgl32.Vec3{75, 0, 0}, mgl32.Vec3{0.3, 0, -0.4}, 0.1},
		{anime.View2D(9, 9), mgl32.Vec3{5, 5, 0}, mgl32.Vec3{0, 0, 0.5}, 0.1},
		{anime.View2D(9, 9), mgl32.Vec3{5, 5, 0}, mgl32.Vec3{0.3, 0, 0.4}, 1.3},
	} {
		if got := streakLength(t, c.view, c.place, c.speed); mgl32.Abs(got-c.want) > 1e-3 {
			t.Errorf("at %v with speed %v it is %v long, want %v", c.place, c.speed, got, c.want)
		}
	}
}

func TestStretchNeverExceedsTheMotion(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vector := func() mgl32.Vec3 { return mgl32.Vec3{rng.Float32() - 0.5, rng.Float32() - 0.5, rng.Float32() - 0.5} }
	// At the eye, beside it and behind it are where a projection goes wild.
	places := []mgl32.Vec3{{0, 0, 100}, {50, 0, 100}, {50, 0, 99.99}, {0, 0, 150}}
	for range 50 {
		places = append(places, vector().Mul(300))
	}
	for _, place := range places {
		speed := vector()
		if got := streakLength(t, enginetest.Perspective, place, speed); !(got > 0.099 && got < 0.101+4*speed.Len()) {
			t.Errorf("at %v with speed %v it is %v long", place, speed, got)
		}
	}
}
