package step_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// fallingLoops returns loops that bounce in each way of running: folded or not, with K on either side of G.
func fallingLoops(bounce float32) (loops []string) {
	for _, form := range []string{
		"(L G0,-0.01,0 K%v W1)", "(L K%v G0,-0.01,0 W1)", "(L G0,-0.01,0 W1 K%v)", "(L G0,-0.01,0 K%v F1 W1)",
	} {
		loops = append(loops, fmt.Sprintf(form, bounce))
	}
	return loops
}

func TestBouncesDieAway(t *testing.T) {
	for _, bounce := range []float32{0.1, 0.5, 0.8, 0.95} {
		for _, loop := range fallingLoops(bounce) {
			w := anime.NewWorld(anime.Config{})
			w.Spawn(enginetest.Dot(t, "P0,5,0 "+loop), anime.SpawnOptions{})
			enginetest.Steps(w, 55*60)
			for range 10 {
				w.Step()
				if s := enginetest.Only(t, w, "dot"); s.Position[1] != 0 || s.Motion[1] != 0 {
					t.Fatalf("%s: at %v and moving by %v, want at rest on the floor", loop, s.Position, s.Motion)
				}
			}
		}
	}
}

func TestFullBounceNeitherGainsNorLoses(t *testing.T) {
	for _, loop := range fallingLoops(1) {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, "P0,5,0 "+loop), anime.SpawnOptions{})
		enginetest.Steps(w, 55*60)
		var peak float32
		for range 100 {
			w.Step()
			peak = max(peak, enginetest.Only(t, w, "dot").Position[1])
		}
		if mgl32.Abs(peak-5) > 0.01 {
			t.Errorf("%s peaks at %v, want 5", loop, peak)
		}
	}
}

func TestHeightsOverAFloor(t *testing.T) {
	for script, want := range map[string][]float32{
		"P0,10,0 S0,-4,0 (9 K0.5 W1)":                 {6, 2, 1, 3},
		"P0,10,0 S0,-4,0 (9 K1 W1)":                   {6, 2, 2, 6},
		"P0,10,0 S0,-4,0 (9 K2 W1)":                   {6, 2, 2, 10},
		"P0,10,0 S0,-4,0 (9 K0.5,4 W1)":               {6, 5, 7},
		"P0,10,0 S0,-4,0 (2 K0.5 W9)":                 {6, 2, 1, 3},
		"P0,10,0 S0,-4,0 (9 K0.5,4 K1 W1)":            {6, 5, 7},
		"P0,10,0 S0,-4,0 (9 K1 K0.5,4 W1)":            {6, 5, 7},
		"P0,10,0 S0,-4,0 (2 K0.5 W1) W9":              {6, 2, -2},
		"P0,10,0 S0,-4,0 (2 K1 (1 K0.5 W1) W9)":       {6, 2, 1},
		"P0,10,0 S0,-4,0 (2 (1 K0.5 W1) W9)":          {6, 2, -2},
		"P0,10,0 S0,-4,0 W2 (1 K0.5) W9":              {6, 2, 1},
		"P0,2,0 S0,-4,0 K0.5 W1 S0,-4,0 W9":           {1, -3},
		"P0,2,0 S0,-4,0 K0 W9":                        {0, 0},
		"P0,-3,0 S0,1,0 (9 K0.5 W1)":                  {1, 2},
		"P0,1,0 (9 K0.5 M0,-3,0 W1)":                  {0, 0},
		"S0,-4,0 (9 K0.5,-6 W1 EL)":                   {-4, -8},
		"P0,2,0 S0,-4,0 (9 K0.5 W1 G0,-8,0)":          {1, 0, 0},
		"P0,10,0 S0,-4,0 (9 K0 W1) S0,-1,0 W9":        {6, 2, 0, -1},
		"P0,10,0 S0,-4,0 (2 K0 W1) W9":                {6, 2, -2},
		"P0,10,0 S0,-4,0 (2 K0 W9)":                   {6, 2, 0, 0},
		"P0,10,0 S0,-4,0 (9 G0,-1,0 K0 M0,1,0 W1) W9": {6, 1, 0, 0},
	} {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		var got []float32
		for range want {
			w.Step()
			got = append(got, enginetest.Centre(enginetest.OnlyQuad(t, w)).Y())
		}
		if !enginetest.Within(got, want, 1e-5) {
			t.Errorf("%s is drawn at heights %v, want %v", script, got, want)
		}
	}
}

func TestStopEndsAFloorWithItsLoop(t *testing.T) {
	w, h := enginetest.Play(t, `anime a { script { (L G0,-1,0 K0.5 W1) S0,-1,0 W9 } }`, anime.SpawnOptions{}, 9)
	h.Stop()
	enginetest.Steps(w, 2)
	enginetest.WantPlaces(t, w, "a", mgl32.Vec3{0, -2, 0})
}

func TestNothingIsDrawnOrBoundedBelowItsFloor(t *testing.T) {
	matrix := enginetest.At(0, 3, 0).Mul4(mgl32.HomogRotate3DY(1))
	for _, loop := range []string{"(9 K0.5 W1)", "(9 K0 W1) W3", "(9 K0 F1 W1) W3", "(3 K0.5 W4)", "(3 K0 W4)", "(9 K1 M0,-0.3,0 W1)"} {
		for _, options := range []anime.SpawnOptions{{Position: mgl32.Vec3{0, 3, 0}}, {Matrix: &matrix}} {
			w, h := enginetest.Play(t, `anime a { tex "builtin:glow" size 0.0001 script { P0,1,0 S0,-0.4,0 `+loop+` } }`, options, 0)
			w.Update(enginetest.Tick)
			for h.Alive() {
				lo, _, _ := h.Bounds()
				if y := enginetest.Centre(enginetest.OnlyQuad(t, w)).Y(); min(y, lo.Y()) < 2.999 {
					t.Fatalf("%s is drawn at %v and bounded at %v, below its floor at 3", loop, y, lo.Y())
				}
				w.Update(enginetest.Tick / 4)
			}
		}
	}
}

func TestLandingLeavesTheLoopOnTheTickAfterCrossing(t *testing.T) {
	for _, loop := range []string{"(9 K0 W1)", "(L K0 W1)", "(9 K0 F1 W1)"} {
		w, _ := enginetest.Play(t, `anime a { script { P0,1,0 S1,-0.4,0 `+loop+` N1 W9 } }`, anime.SpawnOptions{}, 4)
		if len(w.Events()) != 1 {
			t.Fatalf("%s: events %v on tick 4", loop, w.Events())
		}
		enginetest.WantNear(t, loop+"'s landing", w.Events()[0].Position, [3]float32{3, 0, 0})
		enginetest.WantNear(t, loop+"'s speed", enginetest.Only(t, w, "a").Speed, [3]float32{1, 0, 0})
	}
}

func TestLandedStreakLiesStill(t *testing.T) {
	for _, start := range []string{"P0,1,0", "P0,1,0 S0.02,0,0"} {
		for _, body := range []string{"G0,-0.003,0 K0.4 D0.96", "D0.8 G0,-0.003,0 K0.4", "G0,-0.003,0 K0.4 D0.8 F1", "K0.4 G0,-0.003,0 D0.7..0.8"} {
			script := fmt.Sprintf("%s (L %s W1)", start, body)
			w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 0.1,0.4 facing velocity stretch 2 script { `+script+` } }`, anime.SpawnOptions{}, 400)
			want := enginetest.OnlyQuad(t, w).Corners
			// Long enough for drag to take any speed past the least that a float holds.
			for i := range 3000 {
				w.Step()
				if got := enginetest.OnlyQuad(t, w).Corners; got[0].Sub(want[0]).Len() > 1e-4 || math.IsNaN(float64(got[0].X())) {
					t.Errorf("%s: after %d more ticks it went from %v to %v", script, i, want, got)
					break
				}
			}
		}
	}
}

func TestDragLeavesAStoppedSpriteItsHeading(t *testing.T) {
	for _, body := range []string{"D0.5", "D0.5 F1", "D0.4..0.6"} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 1 facing velocity script { S3,-4,0 (L `+body+` W1) } }`, anime.SpawnOptions{}, 500)
		corners := enginetest.OnlyQuad(t, w).Corners
		enginetest.WantNear(t, body+": up", corners[0].Sub(corners[2]), [3]float32{0.6, -0.8, 0})
	}
}
