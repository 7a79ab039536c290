package collect_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestSizeAndColourAreAsSmoothAsPosition(t *testing.T) {
	for _, script := range []string{"(16 Z1 V-8,-8 W1)", "(16 Z1 V-8,-8 F1 W1)", "(L Z1 V-8,-8 W1)"} {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, "S1,0,0 "+script), anime.SpawnOptions{})
		w.Update(enginetest.Tick)
		for i := range 40 {
			age, q := float32(i)/4, enginetest.OnlyQuad(t, w)
			enginetest.WantQuad(t, q, age, 10+age, 128-8*age)
			if q.Color[3] != q.Color[0] {
				t.Fatalf("%s: alpha is out of step in %v", script, q.Color)
			}
			w.Update(enginetest.Quarter)
		}
	}
}

func TestHueIsBlended(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.Spawn(enginetest.Dot(t, "C128,0,0 W1 H120 W9"), anime.SpawnOptions{})
	w.Update(2*enginetest.Tick + 2*enginetest.Quarter)
	if got := enginetest.OnlyQuad(t, w).Color; got != (mgl32.Vec4{0.5, 0.5, 0, 1}) {
		t.Errorf("halfway from red to green is %v", got)
	}
}

func TestSystemsChangesAreBlended(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.Spawn(enginetest.Dot(t, "W99"), anime.SpawnOptions{})
	w.Update(enginetest.Tick)
	w.AddSystem(func(b systems.Batch) {
		b.Sprites[0].Height += 4
		b.Colors[0].R -= 8
	})
	w.Update(enginetest.Tick)
	for i := range 12 {
		enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 0, 10+float32(i), 128-2*float32(i))
		w.Update(enginetest.Quarter)
	}
}

func TestFirstUpdateAfterStepsIsBlended(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.Spawn(enginetest.Dot(t, "S1,0,0 (16 Z1 V-8 W1)"), anime.SpawnOptions{})
	enginetest.Steps(w, 5)
	enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 5, 15, 88)
	for range 8 {
		w.Update(enginetest.Quarter)
		q := enginetest.OnlyQuad(t, w)
		age := enginetest.Centre(q).X()
		enginetest.WantQuad(t, q, age, 10+age, 128-8*age)
	}
}

func TestPauseKeepsTheBlend(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(enginetest.Dot(t, "S1,0,0 (16 Z1 V-8 F1 W1)"), anime.SpawnOptions{})
	w.Update(3*enginetest.Tick + enginetest.Quarter)
	lights := slices.Clone(w.Lights())
	h.SetPaused(true)
	for range 9 {
		enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 2.25, 12.25, 110)
		if !slices.Equal(w.Lights(), lights) {
			t.Fatalf("the lights went from %v to %v", lights, w.Lights())
		}
		w.Update(enginetest.Quarter)
	}
}

func TestCutsAreNotBlended(t *testing.T) {
	for _, c := range []struct {
		fields, script string
		red, alpha     float32
		left           int
	}{
		{"", "W1 C16 W1", 16, 128, 0},
		{"", "W1 C16 F1 W1", 16, 128, 0},
		{"", "W1 C16,32 W1", 16, 32, 0},
		{"", "W1 C16 V0,-64 W1", 16, 112, 0},
		{"", "W1 C16 V0,-64 F1 W1", 16, 112, 0},
		{"wrap", "W1 V144 W1", 16, 128, 0},
		{"wrap", "W1 V-144 F1 W1", 240, 128, 0},
		{"wrap", "W1 V-64 W1", 112, 128, 0},
		{"", "W1 A1 W1", 128, 128, 1},
	} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" texdev 2,1 size 1 `+c.fields+` script { `+c.script+` } }`, anime.SpawnOptions{}, 0)
		w.Update(2*enginetest.Tick + enginetest.Quarter)
		q := enginetest.OnlyQuad(t, w)
		if q.Color[0]*128 != c.red || q.Color[3]*128 != c.alpha || q.Source.Min.X != c.left*q.Source.Dx() {
			t.Errorf("%s %s: colour %v, source %v; want %+v", c.fields, c.script, q.Color.Mul(128), q.Source, c)
		}
	}
}

func TestClampedChannelDoesNotFlicker(t *testing.T) {
	for _, script := range []string{"(L V200,-200,0,50 W1)", "(L V200,-200,0,50 F1 W1)"} {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		w.Update(2 * enginetest.Tick)
		for range 12 {
			if got := enginetest.OnlyQuad(t, w).Color.Mul(128); got != (mgl32.Vec4{255, 0, 128, 128}) {
				t.Fatalf("%s is drawn with %v", script, got)
			}
			w.Update(enginetest.Quarter)
		}
	}
}

func TestLightMovesAndFadesWithItsSprite(t *testing.T) {
	for _, script := range []string{
		"S1,0,0 (16 V-8 F1 W1)", "(16 V-8 F1 M1,0,0 W1)", "P5,0,0 (16 V-8 F1 Y20 W1)",
		"P0,3,0 (16 V-8 G0,-1,0 K0.5 F1 W1)", "P0,3,0 S0,-2,0 (16 K0 F1 W1) (16 F1 W1)",
	} {
		for _, attached := range []bool{false, true} {
			w := anime.NewWorld(anime.Config{})
			h := w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
			w.Update(enginetest.Tick)
			for i := range 40 {
				q, light := enginetest.OnlyQuad(t, w), w.Lights()[0]
				if place := enginetest.Centre(q); !enginetest.Within(light.Position[:], place[:], 2e-3) || !enginetest.Within(light.Color[:], q.Color[:3], 1e-3) {
					t.Errorf("%s, frame %d: the light is %v at %v, and its sprite %v at %v", script, i, light.Color, light.Position, q.Color, place)
					break
				}
				if attached {
					h.Move(enginetest.At(0, float32(i), 0))
				}
				w.Update(enginetest.Quarter)
			}
		}
	}
}

func TestLightKeepsAnOffsetFromItsSprite(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.Spawn(enginetest.Dot(t, "S1,0,0 (16 M0,2,0 F1 M0,-2,0 W1)"), anime.SpawnOptions{})
	w.Update(enginetest.Tick)
	for range 12 {
		enginetest.WantNear(t, "offset", w.Lights()[0].Position.Sub(enginetest.Centre(enginetest.OnlyQuad(t, w))), [3]float32{0, 2, 0})
		w.Update(enginetest.Quarter)
	}
}

func TestSteppedLightShinesWhereItsCommandRan(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { S1,0,0 (9 M0,1,0 F2 M0,0,1 V-16 W1) } }`, anime.SpawnOptions{}, 2)
	enginetest.WantNear(t, "position", w.Lights()[0].Position, [3]float32{1, 2, 1})
	enginetest.WantNear(t, "colour", w.Lights()[0].Color, [3]float32{0.75, 0.75, 0.75})
}
