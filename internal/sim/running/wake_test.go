package running_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestSleepersWakeAtTheirOwnAges(t *testing.T) {
	fuse := enginetest.FirstEffect(t, `anime fuse { range 10 script { (30000 M1,0,0 W1) } }`)
	w, sleepless := anime.NewWorld(anime.Config{}), anime.NewWorld(anime.Config{})
	for _, world := range []*anime.World{w, sleepless} {
		var handles []anime.Handle
		for range 5 {
			handles = append(handles, world.Spawn(fuse, anime.SpawnOptions{}))
		}
		enginetest.Steps(world, 200)
		handles[0].SetPaused(true)
		for i, speed := range []float32{0, 0.25, 1, 8} {
			handles[i+1].SetSpeed(speed)
		}
	}
	w.SetViewers(enginetest.Along(99))
	enginetest.Steps(w, 20)
	w.SetViewers(enginetest.Along(0))
	enginetest.Steps(w, 400)
	enginetest.Steps(sleepless, 420)
	want := enginetest.State(sleepless)
	// A slow one loses the fraction of a tick that it had reached.
	if got := enginetest.State(w); !slices.EqualFunc(got, want, func(a, b enginetest.Sprite) bool { return enginetest.Within(a.Position[:], b.Position[:], 1) }) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnEffectThatWakesFrozenHasItsLights(t *testing.T) {
	for name, freeze := range map[string]func(anime.Handle){"paused": func(h anime.Handle) { h.SetPaused(true) }, "still": func(h anime.Handle) { h.SetSpeed(0) }} {
		w, h := enginetest.Play(t, torches, anime.SpawnOptions{}, 60)
		freeze(h)
		w.SetViewers(enginetest.Along(99))
		w.Step()
		w.SetViewers(enginetest.Along(5))
		for tick := range 20 {
			w.Step()
			if lights, drawn := w.Lights(), len(enginetest.Quads(w, anime.View{})); drawn != len(lights)*(inFull-1) || len(w.Events()) > 0 || tick > 10 && (drawn == 0 || lights[0].Radius != 4) {
				t.Fatalf("%s, tick %d: %d sprites and %+v", name, tick, drawn, lights)
			}
		}
	}
}

func TestWakingIsRationedByCommandsToo(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.SetViewers(enginetest.Along(99))
	h := w.Spawn(enginetest.FirstEffect(t, `anime a { range 10 script { (L (9000 Y1) @b,0..200$near W1) } } anime b { script { W25 } }`), anime.SpawnOptions{})
	rounds := 0
	w.AddSystemFor("a", func(systems.Batch) { rounds++ })
	w.SetViewers(enginetest.Along(10))
	for range 20 {
		rounds = 0
		if w.Step(); rounds > 3 {
			t.Fatalf("one tick ran %d of the effect's", rounds)
		}
	}
	if _, _, ok := h.Bounds(); !ok {
		t.Error("it hasn't caught up")
	}
}

func TestATorchSleepsThroughAFloodAndBurnsAgain(t *testing.T) {
	library := enginetest.CompileText(t, torches+`anime blast { script { (20 @flame,400 W1) } }`)
	w := anime.NewWorld(anime.Config{MaxSprites: 300})
	w.SetViewers(enginetest.Along(0))
	torch, stopped := w.Spawn(enginetest.LookUp(t, library, "torch"), anime.SpawnOptions{}), w.Spawn(enginetest.LookUp(t, library, "torch"), anime.SpawnOptions{})
	enginetest.Steps(w, 60)
	stopped.Stop()
	w.Spawn(enginetest.LookUp(t, library, "blast"), anime.SpawnOptions{Priority: 1})
	if enginetest.Steps(w, 10); w.Stats().Asleep != 1 || len(enginetest.State(w)) != 300 || len(w.Lights()) != 0 || !errors.Is(stopped.Err(), anime.ErrBudget) {
		t.Errorf("in the flood: %+v, and the stopped one says %v", w.Stats(), stopped.Err())
	}
	if enginetest.Steps(w, 150); torch.Err() != nil || w.Len() != inFull || len(w.Lights()) != 1 {
		t.Errorf("after it: %+v, %v", w.Stats(), torch.Err())
	}
}

// ticksToShow returns how many ticks it takes for an effect to be drawn.
func ticksToShow(w *anime.World, h anime.Handle) (ticks int) {
	for shown := false; !shown && ticks < 5000; ticks++ {
		w.Step()
		_, _, shown = h.Bounds()
	}
	return ticks
}

func TestASleeperWithFarMoreToCatchUpDelaysNoOther(t *testing.T) {
	for _, life := range []int{20, 100, 600, 3000} {
		library := enginetest.CompileText(t, fmt.Sprintf(`
			anime snow { range 10 script { (L @flake W1) } } anime flake { tex "builtin:glow" size 1 script { W%d } }
			anime fuse { range 20 script { (60 W3600) } }`, life))
		// The fuse is left out, comes into range with the snow, or is already waking.
		var ticks [3]int
		for i := range ticks {
			w := anime.NewWorld(anime.Config{})
			w.SetViewers(enginetest.Along(99))
			snow := w.Spawn(enginetest.LookUp(t, library, "snow"), anime.SpawnOptions{})
			if i > 0 {
				w.Spawn(enginetest.LookUp(t, library, "fuse"), anime.SpawnOptions{Position: enginetest.Along(-1)})
			}
			if enginetest.Steps(w, 30*life); i == 2 {
				w.SetViewers(enginetest.Along(15))
				w.Step()
			}
			w.SetViewers(enginetest.Along(0))
			ticks[i] = ticksToShow(w, snow)
		}
		if ticks[1] > ticks[0] || ticks[2] > ticks[0] {
			t.Errorf("flakes of %d ticks show after %v", life, ticks)
		}
	}
}

func TestAnyNumberOfTorchesBurnWithinTenTicks(t *testing.T) {
	for _, c := range [][2]int{{1, 49}, {1, 50}, {1, 51}, {2, 50}, {5, 51}} {
		flames, life := c[0], c[1]
		torch := enginetest.FirstEffect(t, fmt.Sprintf(`anime a { range 10 script { (L F3 @b,%d W1) } } anime b { tex "builtin:glow" size 1 script { W%d } }`, flames, life))
		for _, count := range []int{1, 8, 9, 17, 25, 30, 60, 200} {
			w := anime.NewWorld(anime.Config{})
			w.SetViewers(enginetest.Along(99))
			for range 30 {
				w.Spawn(torch, anime.SpawnOptions{Position: enginetest.Along(99)})
			}
			for range count {
				w.Spawn(torch, anime.SpawnOptions{})
			}
			enginetest.Steps(w, 60)
			w.SetViewers(enginetest.Along(0))
			if enginetest.Steps(w, 10); len(w.Lights()) != count {
				t.Errorf("%d of %d torches burn, with %d flames a tick that live for %d", len(w.Lights()), count, flames, life)
			}
		}
	}
}
