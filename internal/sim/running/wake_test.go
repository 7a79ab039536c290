package running_test

import (
	"errors"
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
