package spawn_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const rivals = `
anime greedy { script { (L @crumb,400 W1) } }
anime crumb { script { B1 W20..40 } }
anime flash { script { @spark,10 N7 W5 } }
anime spark { script { B1 W5 } }
anime noisy { script { (L (30000 N9 F1) W1) } }
anime lamp { script { (L N1 F1 W1) } }`

func TestAGreedyEffectLeavesRoomForOthers(t *testing.T) {
	library := enginetest.CompileText(t, rivals)
	for _, priority := range []int{0, 1} {
		w := anime.NewWorld(anime.Config{MaxSprites: 2000})
		greedy := w.Spawn(enginetest.LookUp(t, library, "greedy"), anime.SpawnOptions{})
		enginetest.Steps(w, 10)
		for i := range 100 {
			if h := w.Spawn(enginetest.LookUp(t, library, "flash"), anime.SpawnOptions{Priority: priority}); h.Err() != nil || w.Len() != 2000 {
				t.Fatalf("flash %d: %v, among %d sprites", i, h.Err(), w.Len())
			}
			w.Step()
			if sparks, want := len(enginetest.Named(w, "spark")), 10*min(i+1, 5); sparks != want || len(enginetest.State(w)) != 2000 {
				t.Fatalf("flash %d: %d sparks, want %d, among %d sprites", i, sparks, want, len(enginetest.State(w)))
			}
		}
		if !greedy.Alive() || len(enginetest.Named(w, "greedy")) != 1 || w.Stats().Displaced == 0 {
			t.Errorf("%+v", w.Stats())
		}
	}
}

func TestEqualsShareAlike(t *testing.T) {
	w, greedy := anime.NewWorld(anime.Config{MaxSprites: 1001}), enginetest.LookUp(t, enginetest.CompileText(t, rivals), "greedy")
	for _, x := range []float32{-1000, 1000} {
		w.Spawn(greedy, anime.SpawnOptions{Position: mgl32.Vec3{x}})
		enginetest.Steps(w, 7)
	}
	displaced := w.Stats().Displaced
	for range 100 {
		w.Step()
		if left := len(slices.DeleteFunc(enginetest.State(w), func(s enginetest.Sprite) bool { return s.Position[0] > 0 })); left != 500 && left != 501 {
			t.Fatalf("one has %d of 1001", left)
		}
	}
	if w.Stats().Displaced != displaced {
		t.Errorf("they go on displacing each other: %+v", w.Stats())
	}
}

func TestAHigherPriorityDisplacesEvenTheLastSprites(t *testing.T) {
	library := enginetest.CompileText(t, rivals)
	w := anime.NewWorld(anime.Config{MaxSprites: 12})
	var lamps []anime.Handle
	for range 12 {
		lamps = append(lamps, w.Spawn(enginetest.LookUp(t, library, "lamp"), anime.SpawnOptions{Priority: -3}))
	}
	w.Step()
	for _, priority := range []int{-4, -3} {
		if err := w.Spawn(enginetest.LookUp(t, library, "flash"), anime.SpawnOptions{Priority: priority}).Err(); !errors.Is(err, anime.ErrBudget) {
			t.Errorf("priority %d: %v", priority, err)
		}
	}
	flash := w.Spawn(enginetest.LookUp(t, library, "flash"), anime.SpawnOptions{Priority: -2})
	w.Step()
	ended := slices.DeleteFunc(lamps, anime.Handle.Alive)
	if len(enginetest.Named(w, "spark")) != 10 || !flash.Alive() || len(ended) != 11 || w.Stats().Displaced != 11 || !errors.Is(ended[0].Err(), anime.ErrBudget) {
		t.Errorf("%d sparks, %d lamps ended, %+v", len(enginetest.Named(w, "spark")), len(ended), w.Stats())
	}
	if err := flash.Emit(enginetest.LookUp(t, library, "spark"), mgl32.Vec3{}, mgl32.Vec3{}); err != nil {
		t.Errorf("there is a lamp left to displace, but %v", err)
	}
}

func TestLightsAndEventsAreShared(t *testing.T) {
	library := enginetest.CompileText(t, rivals)
	for _, c := range []struct{ priority, kept int }{{0, 5}, {-1, 5}, {1, 0}} {
		w := anime.NewWorld(anime.Config{MaxSprites: 1000})
		noisy := w.Spawn(enginetest.LookUp(t, library, "noisy"), anime.SpawnOptions{Priority: c.priority})
		for range 5 {
			w.Spawn(enginetest.LookUp(t, library, "lamp"), anime.SpawnOptions{})
		}
		enginetest.Steps(w, 2)
		events := len(slices.DeleteFunc(w.Events(), func(e anime.Event) bool { return e.Handle == noisy }))
		lights := len(slices.DeleteFunc(w.Lights(), func(l anime.Light) bool { return l.Handle == noisy }))
		if stats := w.Stats(); events != c.kept || lights != c.kept || stats.DroppedEvents != 2*29_005 || stats.DroppedLights != 2*29_005 {
			t.Errorf("priority %d: the lamps have %d events and %d lights: %+v", c.priority, events, lights, stats)
		}
	}
}

// Enough floods at once that the workers' quotas close.
func TestFloodsAreSharedAlikeAtAnyWorkerCount(t *testing.T) {
	library := enginetest.CompileText(t, rivals+`
		anime flood { script { @spout,3000 } } anime spout { script { B1 W1 (25 N2 @crumb) W2 } }
		anime runaway { script { @hog,3000 } } anime hog { script { W1 (200 N3 @crumb) W1 } }`)
	run := func(workers int) string {
		w := anime.NewWorld(anime.Config{Workers: workers, MaxSprites: 50_000, MaxWork: 400_000})
		w.Spawn(enginetest.LookUp(t, library, "runaway"), anime.SpawnOptions{})
		for i := range 12 {
			w.Spawn(enginetest.LookUp(t, library, "flood"), anime.SpawnOptions{Position: mgl32.Vec3{float32(i)}, Priority: i / 10})
		}
		w.Spawn(enginetest.LookUp(t, library, "lamp"), anime.SpawnOptions{Priority: 1})
		enginetest.Steps(w, 2)
		var places mgl32.Vec3
		for _, e := range w.Events() {
			places = places.Add(e.Position)
		}
		if !slices.ContainsFunc(w.Events(), func(e anime.Event) bool { return e.Number == 1 }) || w.Stats().Overworked != 1 || len(enginetest.State(w)) != w.Len() {
			t.Errorf("%d workers: %+v", workers, w.Stats())
		}
		return fmt.Sprint(w.Stats(), enginetest.Hash(w), places)
	}
	want := run(1)
	for _, workers := range []int{2, 3} {
		if got := run(workers); got != want {
			t.Errorf("%d workers: %s, want %s", workers, got, want)
		}
	}
}

func TestMemoryGoesBackAfterAFlood(t *testing.T) {
	flood := enginetest.FirstEffect(t, `anime a { script { (L W1 (200 (1000 N1 F1)) (2 @b,50000)) } } anime b { tex "builtin:glow" size 1 script { W1 } }`)
	for name, end := range map[string]func(*anime.World, anime.Handle){
		"Clear": func(w *anime.World, _ anime.Handle) { w.Clear() },
		"calm": func(w *anime.World, h anime.Handle) {
			h.Stop()
			enginetest.Steps(w, 310)
			w.Lights()
			w.Events()
		},
	} {
		w, before := anime.NewWorld(anime.Config{}), enginetest.LiveHeap()
		h := w.Spawn(flood, anime.SpawnOptions{})
		w.Update(3 * enginetest.Tick)
		w.Collect(new(anime.Frame), enginetest.Perspective)
		if len(w.Events()) != 400_000 || len(w.Lights()) != 200_000 {
			t.Fatalf("%d events and %d lights", len(w.Events()), len(w.Lights()))
		}
		end(w, h)
		if held := int64(enginetest.LiveHeap() - before); held > 6<<20 || w.Len() != 0 {
			t.Errorf("%s: %d bytes are still held, with %d sprites", name, held, w.Len())
		}
	}
}

func TestAnEffectThatWorksTooHardIsEnded(t *testing.T) {
	library := enginetest.CompileText(t, rivals+`anime a { script { @b,1000 W2 } } anime b { script { W1 N4 F1 @crumb (500 (1000 Y1)) W1 } }`)
	w := anime.NewWorld(anime.Config{MaxSprites: 2000})
	lamp, hog := w.Spawn(enginetest.LookUp(t, library, "lamp"), anime.SpawnOptions{}), w.Spawn(enginetest.LookUp(t, library, "a"), anime.SpawnOptions{})
	if w.Step(); hog.Err() != nil {
		t.Fatal(hog.Err())
	}
	w.Step()
	if stats := w.Stats(); stats != (anime.Stats{Effects: 1, Live: 1, Overworked: 1}) || len(w.Events()) != 1 || len(w.Lights()) != 1 || hog.Alive() || lamp.Err() != nil {
		t.Errorf("%+v, with %d events and %d lights", stats, len(w.Events()), len(w.Lights()))
	}
	for range 2000 {
		w.Spawn(enginetest.LookUp(t, library, "flash"), anime.SpawnOptions{})
		w.Step()
	}
	if err := hog.Err(); !errors.Is(err, anime.ErrWork) || !strings.Contains(err.Error(), `"a"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheWorkLimitIsExactAndForEachEffect(t *testing.T) {
	// It runs the loop's opening, 100 of N and of its closing, and a W.
	effect := enginetest.FirstEffect(t, `anime a { script { (100 N1) W9 } }`)
	if work := effect.Info().MaxWork; work != 202 {
		t.Errorf("MaxWork is %d", work)
	}
	for limit, survivors := range map[int64]int{201: 0, 202: 70} {
		w := anime.NewWorld(anime.Config{MaxWork: limit})
		for range 70 {
			w.Spawn(effect, anime.SpawnOptions{})
		}
		if w.Step(); w.Len() != survivors || len(w.Events()) != 100*survivors {
			t.Errorf("limit %d: %+v", limit, w.Stats())
		}
	}
}
