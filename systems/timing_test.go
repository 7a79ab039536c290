package systems_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestFrameRateDoesNotChangeTheState(t *testing.T) {
	want, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 120)
	random := rand.New(rand.NewPCG(1, 2))
	var jittered []time.Duration
	for left := 2 * time.Second; left > 0; left -= jittered[len(jittered)-1] {
		jittered = append(jittered, min(left, time.Duration(random.Int64N(int64(70*time.Millisecond)))))
	}
	rate := func(hz int) []time.Duration {
		return slices.Repeat([]time.Duration{time.Second / time.Duration(hz)}, 2*hz)
	}
	for name, frames := range map[string][]time.Duration{"24": rate(24), "60": rate(60), "144": rate(144), "1000": rate(1000), "jittered": jittered} {
		w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 0)
		for _, dt := range frames {
			w.Update(dt)
		}
		if !slices.Equal(enginetest.State(w), enginetest.State(want)) {
			t.Errorf("%s Hz differs from 120 steps", name)
		}
	}
}

// path returns where a world's only sprite is drawn on each of some frames, from the first that shows it.
func path(w *anime.World, dt time.Duration, frames int) (xs []float32) {
	for range frames {
		w.Update(dt)
		for _, q := range enginetest.Quads(w, anime.View{}) {
			xs = append(xs, enginetest.Centre(q)[0])
		}
	}
	return xs
}

func TestDrawingAdvancesEvenlyAt144Hz(t *testing.T) {
	for _, script := range []string{"S12,0,0 W100", "(L M12,0,0 W1)", "S5,0,0 (L M7,0,0 F1 W1)", "(L M12,0,0 N1 W1 M12,0,0 W1)"} {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		xs := path(w, time.Second/144, 60)
		// It waits where it was born for its first tick, which is due in the third frame.
		if !slices.Equal(xs[:2], []float32{0, 0}) {
			t.Fatalf("%s waits at %v", script, xs[:2])
		}
		xs = xs[2:]
		if len(xs) < 50 || xs[0] < 0 || xs[0] > 5 {
			t.Fatalf("%s starts at %v", script, xs)
		}
		for i := 1; i < len(xs); i++ {
			if step := xs[i] - xs[i-1]; mgl32.Abs(step-5) > 0.02 {
				t.Fatalf("%s moves %v on frame %d, want 5", script, step, i)
			}
		}
	}
}

func TestBirthsAndPlacingDoNotSmear(t *testing.T) {
	for script, want := range map[string][]float32{
		"M500,0,0 W9":                  {500},
		"W2 P900,0,0 W9":               {0, 900},
		"W2 M50,0,0 P900,0,0 W9":       {0, 900},
		"(3 P1,0,0 W1 P700,0,0 W1) W9": {1, 700},
	} {
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.Dot(t, script), anime.SpawnOptions{})
		xs := path(w, time.Second/144, 20)
		slices.Sort(xs)
		if !slices.Equal(slices.Compact(xs), want) {
			t.Errorf("%s is drawn at %v, want only %v", script, xs, want)
		}
	}
}

func TestAttachedSpriteIsDrawnOnItsMatrixWithNoLag(t *testing.T) {
	w, matrix := anime.NewWorld(anime.Config{}), enginetest.At(0, 0, 0)
	w.NewAnime(&matrix, 0, enginetest.Dot(t, "W100"))
	w.Update(enginetest.Tick)
	for frame := range 20 {
		matrix = enginetest.At(float32(frame*3), 0, 0)
		if got := path(w, time.Second/144, 1); got[0] != float32(frame*3) {
			t.Fatalf("frame %d is drawn at %v", frame, got)
		}
	}
}

func TestPausedFramesAreIdentical(t *testing.T) {
	matrix := enginetest.At(0, 0, 0)
	w, h := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Matrix: &matrix}, 0)
	for len(w.Lights()) == 0 || w.Len() < 30 {
		matrix[12]++
		w.Update(time.Second / 144)
	}
	before, lights := enginetest.Quads(w, anime.View{}), slices.Clone(w.Lights())
	h.SetPaused(true)
	for frame := range 30 {
		if now := enginetest.Quads(w, anime.View{}); !reflect.DeepEqual(now, before) || !slices.Equal(w.Lights(), lights) {
			t.Fatalf("frame %d of the pause differs", frame)
		}
		matrix[12]++
		w.Update(time.Second / 144)
	}
	h.SetPaused(false)
	if !reflect.DeepEqual(enginetest.Quads(w, anime.View{}), before) {
		t.Fatal("resuming moved the picture before the next tick")
	}
}

func TestPauseOnlyDelaysAnEffect(t *testing.T) {
	want, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 50)
	w, h := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 0)
	for _, ticks := range []int{0, 20, 30} {
		enginetest.Steps(w, ticks)
		h.SetPaused(true)
		enginetest.Steps(w, 7)
		h.SetPaused(false)
	}
	if !slices.Equal(enginetest.State(w), enginetest.State(want)) {
		t.Error("the effect differs from one that ran straight through")
	}
}

func TestLongUpdateIsBoundedAndLeavesNoBacklog(t *testing.T) {
	for _, c := range []struct {
		config anime.Config
		ticks  int
	}{{anime.Config{}, 15}, {anime.Config{MaxCatchUp: time.Second, TickRate: 30}, 30}, {anime.Config{MaxCatchUp: 1}, 1}} {
		w := anime.NewWorld(c.config)
		w.Spawn(enginetest.Dot(t, "(L N1 W1)"), anime.SpawnOptions{})
		for _, dt := range []time.Duration{time.Hour, 1<<63 - 1} {
			w.Update(dt)
			if len(w.Events()) != c.ticks {
				t.Errorf("%+v: %d ticks in %v, want %d", c.config, len(w.Events()), dt, c.ticks)
			}
		}
		w.Update(time.Millisecond)
		if len(w.Events()) != 0 {
			t.Errorf("%+v: a backlog of %d ticks", c.config, len(w.Events()))
		}
	}
}

func TestZeroOrNegativeUpdateDoesNothing(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 30)
	w.Update(enginetest.Tick / 3)
	before := enginetest.Quads(w, anime.View{})
	for _, dt := range []time.Duration{0, -enginetest.Tick, -1 << 63} {
		w.Update(dt)
		if !reflect.DeepEqual(enginetest.Quads(w, anime.View{}), before) || len(w.Events()) > 0 {
			t.Errorf("Update(%v) did something", dt)
		}
	}
}

func TestShortEffectRaisesItsEventsOnce(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(enginetest.Dot(t, "N7 W1 M0,2,0 N8 F3 EE"), anime.SpawnOptions{Position: mgl32.Vec3{1, 0, 0}})
	w.Update(5 * enginetest.Tick)
	if want := []anime.Event{{Number: 7, Position: mgl32.Vec3{1, 0, 0}, Handle: h}, {Number: 8, Position: mgl32.Vec3{1, 2, 0}, Handle: h}}; !slices.Equal(w.Events(), want) {
		t.Errorf("events %v, want %v", w.Events(), want)
	}
	if want := []anime.Light{{Position: mgl32.Vec3{1, 2, 0}, Radius: 3, Color: mgl32.Vec3{1, 1, 1}, Handle: h}}; !slices.Equal(w.Lights(), want) {
		t.Errorf("lights %v, want %v", w.Lights(), want)
	}
	w.Update(enginetest.Tick / 2)
	if len(w.Events()) > 0 {
		t.Error("the events came again")
	}
	w.Update(enginetest.Tick)
	if len(w.Lights()) > 0 || h.Alive() {
		t.Error("the effect is still there")
	}
}

func TestLightsNeitherDoubleNorFlicker(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(enginetest.Dot(t, "(L F10 F20 W1)"), anime.SpawnOptions{})
	for _, dt := range []time.Duration{enginetest.Tick, 2 * enginetest.Tick, enginetest.Tick / 4, enginetest.Tick / 4, 3 * enginetest.Tick, 0} {
		w.Update(dt)
		if len(w.Lights()) != 2 {
			t.Fatalf("%d lights after %v, want 2", len(w.Lights()), dt)
		}
	}
	h.Kill()
	if len(w.Lights()) != 0 {
		t.Error("a killed effect still lights")
	}
}
