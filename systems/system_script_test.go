package systems_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const flock = `anime a { script { @bird,3 @fish,5 } }
	anime bird { script { S1,0,0 (L Z1 W1) } script { (L W1) } } anime fish { script { S1,0,0 (L Z1 W1) } }`

func TestASystemForOneAnimationSeesOnlyThat(t *testing.T) {
	w, h := enginetest.Play(t, flock, anime.SpawnOptions{}, 2)
	var order []string
	note := func(system string) func(systems.Batch) {
		return func(batch systems.Batch) {
			for i := range batch.Transforms {
				if system == "birds" {
					batch.Transforms[i].Position[1]++
				}
				if name := batch.Name(i); w.HandleOf(batch, i) == h && (system != "all" || name == "bird") {
					order = append(order, system+" "+name)
				}
			}
		}
	}
	w.AddSystemFor("bird", note("birds"))
	w.AddSystemFor("nobody", note("nobody"))
	w.AddSystemFor("bird", nil)
	w.Step()
	w.AddSystem(note("all"))
	w.Step()
	if want := []string{"birds bird", "all bird"}; len(order) != 9 || !slices.Equal(slices.Compact(order), want) {
		t.Errorf("the systems saw %q", order)
	}
	bird, fish := enginetest.Named(w, "bird")[0], enginetest.Named(w, "fish")[0]
	if bird.Position != [3]float32{4, 2, 0} || bird.Motion != [3]float32{1, 1, 0} || bird.Size != fish.Size || fish.Position != [3]float32{4, 0, 0} {
		t.Errorf("a bird is %+v, and a fish %+v", bird, fish)
	}

	order = nil
	enginetest.Must(t, w.Reload(enginetest.CompileText(t, enginetest.Edited(flock))))
	w.Step()
	if len(order) != 6 {
		t.Errorf("after a reload they saw %q", order)
	}
}

func TestKillRemovesASpriteAndMayEndItsEffect(t *testing.T) {
	w, h := enginetest.Play(t, flock, anime.SpawnOptions{}, 1)
	victims, kept := "bird", systems.Batch{}
	w.AddSystem(func(batch systems.Batch) {
		for i := -1; i <= len(batch.Transforms); i++ {
			if name := batch.Name(i); name == victims || name == "" {
				batch.Kill(i)
				batch.Kill(i)
			}
		}
		kept = batch
	})
	w.Step()
	kept.Kill(0)
	systems.Batch{}.Break(0)
	if len(enginetest.Named(w, "fish")) != 5 || w.Len() != 5 || w.HandleOf(kept, 0) != (anime.Handle{}) {
		t.Fatalf("%d sprites are left", w.Len())
	}
	victims = "fish"
	w.Step()
	if h.Alive() || w.Stats() != (anime.Stats{}) {
		t.Errorf("got %+v", w.Stats())
	}
}

func TestKillingASpriteAndItsEffectCountsOnce(t *testing.T) {
	for _, effectFirst := range []bool{false, true} {
		w, h := enginetest.Play(t, `anime a { script { @b W9 } } anime b { script { (9 Z1 W1) } }`, anime.SpawnOptions{}, 1)
		calls := 0
		w.AddSystem(func(batch systems.Batch) {
			batch.Kill(0)
			if calls++; effectFirst || calls == 2 {
				h.Kill()
			}
		})
		enginetest.Steps(w, 2)
		if w.Stats() != (anime.Stats{}) {
			t.Errorf("got %+v", w.Stats())
		}
	}
}

func TestBreakGoesOnAfterTheInnermostLoop(t *testing.T) {
	// Each is broken after its second tick. Its X after the third shows what it has run.
	for script, want := range map[string]float32{
		"(L M1,0,0 W1) M10,0,0 W9":                   12,
		"(L W5000) M10,0,0 W9":                       10,
		"(9 W1 M1,0,0) M10,0,0 W1 W9":                11,
		"(3 M1,0,0 W2 M100,0,0) M10,0,0 W1 W9":       11,
		"(2 (5 W1 M1,0,0) M10,0,0) M100,0,0 W9":      11,
		"(9 ~M9,0,0 W1) M10,0,0 W9":                  12,
		"(L N1 M1,0,0 W1) (4 ~M40,0,0 W1)":           12,
		"W5 M10,0,0 W9":                              0,
		"(L M1,0,0 W1 EL) M10,0,0 W9":                2,
		"S0,-1,0 (L K0.5,-9 M1,0,0 W1) M10,-99,0 W9": 12,
	} {
		w, _ := enginetest.Play(t, "anime a { script { "+script+" } }", anime.SpawnOptions{}, 0)
		tick := 0
		w.AddSystemFor("a", func(batch systems.Batch) {
			if tick++; tick == 2 {
				batch.Break(0)
			}
		})
		enginetest.Steps(w, 3)
		if s := enginetest.Only(t, w, "a"); s.Position[0] != want || s.Speed[1] < 0 && s.Position[1] > -99 {
			t.Errorf("%s is at %v, want an X of %v", script, s.Position, want)
		}
	}
}

const rooted = `param x 0 anime root { script { W3 } }`

func TestEmitStartsASpriteWithinAnEffect(t *testing.T) {
	for _, fields := range []string{"", "attach"} {
		w, h := enginetest.Play(t, rooted, anime.SpawnOptions{Direction: mgl32.Vec3{0, 0, 1}, Scale: 2, Params: map[string]float32{"x": 1}}, 3)
		// It is from another library, and comes just as the effect would have ended.
		child := enginetest.FirstEffect(t, "param x 0 anime chip { "+fields+" script { M0,0..1$x,0 N1 W2 } }")
		enginetest.Must(t, h.Emit(child, mgl32.Vec3{5, 5, 5}, mgl32.Vec3{-3, 0, 0}))
		enginetest.Must(t, h.Emit(child, mgl32.Vec3{5, 5, 5}, mgl32.Vec3{}))
		if w.Len() != 3 {
			t.Errorf("%d sprites are live", w.Len())
		}
		w.Step()
		if events := w.Events(); len(events) != 2 || events[0].Handle != h {
			t.Errorf("the events are %v", events)
		}
		// This lets go of the libraries that nothing plays, and renumbers the rest.
		w.Spawn(enginetest.Dot(t, "W1"), anime.SpawnOptions{}).Kill()
		enginetest.Must(t, w.Reload(enginetest.CompileText(t, flock)))
		w.Step()
		enginetest.WantPlaces(t, w, "chip", mgl32.Vec3{3, 5, 5}, mgl32.Vec3{5, 7, 5})
		w.Step()
		if h.Alive() || w.Len() != 0 {
			t.Errorf("%d sprites are left", w.Len())
		}
	}
}

func TestEmitWaitsForAPausedEffectAndKeepsToTheBudget(t *testing.T) {
	w, child := anime.NewWorld(anime.Config{MaxSprites: 2}), enginetest.Dot(t, "W9")
	h := w.Spawn(enginetest.FirstEffect(t, rooted), anime.SpawnOptions{})
	h.SetPaused(true)
	if h.Emit(nil, mgl32.Vec3{}, mgl32.Vec3{}) == nil || h.Emit(child, mgl32.Vec3{enginetest.NaN}, mgl32.Vec3{}) == nil {
		t.Error("a nil child or a NaN was taken")
	}
	enginetest.Must(t, h.Emit(child, mgl32.Vec3{}, mgl32.Vec3{}))
	if err := h.Emit(child, mgl32.Vec3{}, mgl32.Vec3{}); !errors.Is(err, anime.ErrBudget) || w.Stats().Dropped != 1 {
		t.Errorf("got %v with %+v", err, w.Stats())
	}
	enginetest.Steps(w, 3)
	if len(enginetest.State(w)) != 0 {
		t.Error("a sprite ran")
	}
	h.SetPaused(false)
	w.Step()
	enginetest.Only(t, w, "dot")
	h.Kill()
	enginetest.Must(t, errors.Join(h.Emit(child, mgl32.Vec3{}, mgl32.Vec3{}), anime.Handle{}.Emit(child, mgl32.Vec3{}, mgl32.Vec3{})))
	if w.Len() != 0 {
		t.Errorf("%d sprites are left", w.Len())
	}
}

func TestASystemMayTurnASpriteIntoAnother(t *testing.T) {
	w, splash := anime.NewWorld(anime.Config{}), enginetest.Dot(t, "W99")
	w.AddSystemFor("drop", func(batch systems.Batch) {
		enginetest.Must(t, w.HandleOf(batch, 0).Emit(splash, batch.Transforms[0].Position, mgl32.Vec3{}))
		batch.Kill(0)
	})
	h := w.Spawn(enginetest.FirstEffect(t, "anime drop { script { M1,2,3 W9 } }"), anime.SpawnOptions{Prewarm: time.Second})
	if !h.Alive() || w.Len() != 1 {
		t.Fatalf("%d sprites are live", w.Len())
	}
	enginetest.WantPlaces(t, w, "dot", mgl32.Vec3{1, 2, 3})
}
