package step_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/sim/program"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const population = 20_000

// sample runs many sprites of one script for a tick.
func sample(t *testing.T, fields, script string) []program.SpriteState {
	t.Helper()
	w, _ := enginetest.Play(t, `anime a { script { @b,20000 } } anime b { size 50 texdev 5,1 `+fields+` script { `+script+` W1 } }`, anime.SpawnOptions{Seed: 1}, 1)
	return enginetest.State(w)
}

// wantEven checks that values fall evenly into bins from lo up to hi, by a chi-squared test.
func wantEven(t *testing.T, what string, values []float64, lo, hi float64, bins int) {
	t.Helper()
	counts := make([]float64, bins)
	for _, x := range values {
		if x < lo-1e-3 || x > hi+1e-3 {
			t.Fatalf("%s: %v is outside %v to %v", what, x, lo, hi)
		}
		counts[min(max(int((x-lo)/(hi-lo)*float64(bins)), 0), bins-1)]++
	}
	expected, chi := float64(len(values))/float64(bins), 0.0
	for _, count := range counts {
		chi += (count - expected) * (count - expected) / expected
	}
	if len(values) != population || chi > float64(bins)+5*math.Sqrt(2*float64(bins)) {
		t.Errorf("%s: uneven counts %v", what, counts)
	}
}

func TestRandomCommandsAreEven(t *testing.T) {
	type s = program.SpriteState
	x, y := func(s s) float32 { return s.Position[0] }, func(s s) float32 { return s.Position[1] }
	speed := func(s s) float32 { return s.Speed[2] }
	bearing := func(s s) float32 { return float32(math.Atan2(float64(s.Position[2]), float64(s.Position[0]))) }
	lean := func(s s) float32 {
		return mgl32.RadToDeg(float32(math.Atan2(float64(s.Position[0]), float64(s.Position[1]))))
	}
	for _, c := range []struct {
		fields, script string
		value          func(s) float32
		lo, hi         float64
		bins           int
	}{
		{"", "M7..-3,0,0", x, -3, 7, 40},
		{"", "Mr-10,1,10", x, -9.5, 0.5, 10},
		{"", "Mr10,10,0", func(s s) float32 { return s.Position[0]*10 + s.Position[1] }, -0.5, 99.5, 100},
		{"", "Mr", y, -50, 50, 40},
		{"", "Sr", speed, -5, 5, 40},
		{"", "Gr", speed, -0.5, 0.5, 40},
		{"", "Ar", func(s s) float32 { return float32(s.Frame) }, -0.5, 4.5, 5},
		{"", "A1..3", func(s s) float32 { return float32(s.Frame) }, 0.5, 3.5, 3},
		{"", "(2..9 M1,0,0)", x, 1.5, 9.5, 8},
		{"", "C0..255", func(s s) float32 { return s.Color[0] + s.Color[1] - s.Color[2] }, 0, 255, 40},
		// On a sphere, height is even (Archimedes).
		{"", "O2", y, -2, 2, 40},
		{"", "O2", x, -2, 2, 40},
		{"", "B2,0..60", y, 1, 2, 40},
		{"", "O2,90", bearing, -math.Pi, math.Pi, 40},
		{"flat", "O2", lean, -180, 180, 40},
		{"flat", "B2,0..30", lean, -30, 30, 40},
	} {
		// In the opening a command runs in the VM, and in a loop it folds into a delta if it can.
		for _, script := range []string{c.script, "(1 " + c.script + " W1)"} {
			var values []float64
			for _, s := range sample(t, c.fields, script) {
				values = append(values, float64(c.value(s)))
			}
			wantEven(t, script, values, c.lo, c.hi, c.bins)
		}
	}
}

func TestRandomWaitsAreEven(t *testing.T) {
	for script, most := range map[string]int{"Wr": 16, "W1..5": 5, "(1..7 Z1 W1)": 7} {
		w, _ := enginetest.Play(t, `anime a { script { @b,20000 } } anime b { script { `+script+` N1 } }`, anime.SpawnOptions{}, 1)
		var lives []float64
		for life := 1.0; w.Len() > 0; life++ {
			w.Step()
			lives = append(lives, slices.Repeat([]float64{life}, len(w.Events()))...)
		}
		wantEven(t, script, lives, 0.5, float64(most)+0.5, most)
	}
}

func TestDirectionsHaveTheirLengthAndAngle(t *testing.T) {
	for _, s := range sample(t, "", "O100 B-5") {
		enginetest.WantNear(t, "an imploding sprite", s.Position, mgl32.Vec3(s.Speed).Mul(-19))
		enginetest.WantNear(t, "its speed", [3]float32{mgl32.Vec3(s.Speed).Len()}, [3]float32{5})
	}
	for _, s := range sample(t, "", "O50,90") {
		enginetest.WantNear(t, "a ring's radius and height", [3]float32{mgl32.Vec3(s.Position).Len(), s.Position[1]}, [3]float32{50})
	}
	for _, s := range sample(t, "flat", "B10,30") {
		enginetest.WantNear(t, "a flat burst", [3]float32{mgl32.Abs(s.Speed[0]), s.Speed[1], s.Speed[2]}, [3]float32{5, 8.66})
	}
}

func TestHue(t *testing.T) {
	for script, want := range map[string][3]float32{
		"C255,0,0 H120": {0, 255, 0}, "C255,0,0 H-60": {255, 0, 255}, "C200,100,50 H180": {50, 150, 200},
		"C200,100,50 H30": {200, 175, 50}, "C90 H77": {90, 90, 90}, "C10,20,30 H720": {10, 20, 30},
	} {
		w, _ := enginetest.Play(t, `anime a { script { `+script+` W1 } }`, anime.SpawnOptions{}, 1)
		color := enginetest.Only(t, w, "a").Color
		enginetest.WantNear(t, script, [3]float32(color[:3]), want)
	}
}

func TestOrbitTurnsAboutTheBirthplace(t *testing.T) {
	for fields, want := range map[string][3]float32{"": {100, 0, -11}, "flat": {100, 11, 0}} {
		w, _ := enginetest.Play(t, `anime a { script { P100,0,0 @b } } anime b { `+fields+` script { P9,0,0 S1,0,0 W1 Y90 W1 } }`, anime.SpawnOptions{}, 2)
		enginetest.WantNear(t, fields+" position", enginetest.Only(t, w, "b").Position, want)
	}
}

func TestNoScriptLeavesOrdinaryNumbers(t *testing.T) {
	for _, script := range []string{
		"(L D2 W1)", "(L D0.97 W1)", "(L D0.97 N1 W1)", "(L D-65536 G1,1,1 W1)", "(L D0.00000000000000000000000000000000000001 W1)",
		"(L G0,-1,0 K65536 W1)", "(L G0,-1,0 K0.5 W1)", "(L D9 Y33 W1)", "(L (99 Z65536 V65536,-9,1 H7 R65536,65536 M65536,0,0) W1)",
	} {
		w, _ := enginetest.Play(t, `anime a { script { S1,-2,3 `+script+` } }`, anime.SpawnOptions{}, 0)
		for range 40 {
			enginetest.Steps(w, 150)
			enginetest.WantOrdinaryNumbers(t, w)
		}
	}
}

func TestSpinAndOrbitStayTrueForHours(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { R0,0.7 P10,0,0 (L Y1.3 W1) } }`, anime.SpawnOptions{}, 2*60*60*60)
	before := enginetest.Only(t, w, "a")
	w.Step()
	turn := math.Remainder(float64(enginetest.Only(t, w, "a").Angle-before.Angle), 360)
	enginetest.WantNear(t, "the spin and the radius", [3]float32{float32(turn), mgl32.Vec3(before.Position).Len()}, [3]float32{0.7, 10})
}
