package running_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/dev/alloctest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const torches = `
anime torch { range 10 script { (L @flame,2 F0..8$near N1 W1) } }
anime flame { tex "builtin:glow" size 1 script { B0.01 W50 } }
anime burst { range 10 script { (20 @flame N2 W2) } }`

// inFull is how many sprites a torch has in full.
const inFull = 101

func TestAnEffectOutOfRangeSleeps(t *testing.T) {
	w, h := enginetest.Play(t, torches, anime.SpawnOptions{}, 60)
	for _, c := range []struct {
		viewers []mgl32.Vec3
		awake   bool
		radius  float32
	}{
		{nil, true, 8}, {[]mgl32.Vec3{enginetest.Along(5)}, true, 4}, {[]mgl32.Vec3{enginetest.Along(10.9)}, true, 0}, {[]mgl32.Vec3{enginetest.Along(11.1)}, false, 0},
		{[]mgl32.Vec3{enginetest.Along(10.1)}, false, 0}, {[]mgl32.Vec3{enginetest.Along(enginetest.NaN)}, false, 0}, {[]mgl32.Vec3{enginetest.Along(99), enginetest.Along(-2.5)}, true, 6},
		{[]mgl32.Vec3{enginetest.Along(99)}, false, 0}, {nil, true, 8},
	} {
		w.SetViewers(c.viewers...)
		enginetest.Steps(w, 10)
		_, _, bounded := h.Bounds()
		got, want := [...]int{w.Len(), len(enginetest.Quads(w, anime.View{})), len(w.Lights()), len(w.Events()), w.Stats().Asleep}, [...]int{0, 0, 0, 0, 1}
		if c.awake {
			want = [...]int{inFull, inFull - 1, 1, 1, 0}
		}
		if got != want || !h.Alive() || bounded != c.awake || c.awake && w.Lights()[0].Radius != c.radius {
			t.Fatalf("viewers at %v: got %v with %+v, want %v", c.viewers, got, w.Lights(), want)
		}
	}
	w.SetViewers(enginetest.Along(99))
	w.Step()
	if h.Stop(); h.Alive() || w.Stats() != (anime.Stats{Drawn: inFull - 1}) {
		t.Errorf("%+v after Stop", w.Stats())
	}
}

func TestRangeFollowsTheScaleOrTheOption(t *testing.T) {
	for _, c := range []struct {
		options anime.SpawnOptions
		awake   bool
	}{
		{anime.SpawnOptions{}, false}, {anime.SpawnOptions{Scale: 3}, true}, {anime.SpawnOptions{Matrix: &mgl32.Mat4{1: 3, 4: -3, 10: 3, 15: 1}}, true},
		{anime.SpawnOptions{Range: 30}, true}, {anime.SpawnOptions{Range: 10, Scale: 3}, false}, {anime.SpawnOptions{Position: enginetest.Along(20)}, true},
	} {
		w := anime.NewWorld(anime.Config{})
		w.SetViewers(enginetest.Along(25))
		w.Spawn(enginetest.FirstEffect(t, torches), c.options)
		if w.Step(); (w.Len() > 0) != c.awake {
			t.Errorf("%+v: %+v", c.options, w.Stats())
		}
	}
	for _, bad := range []float32{-1, enginetest.NaN} {
		if err := anime.NewWorld(anime.Config{}).Spawn(enginetest.FirstEffect(t, torches), anime.SpawnOptions{Range: bad}).Err(); err == nil || err.Error() != "anime: Range must be a number from 0 to 1e9" {
			t.Errorf("a range of %v: %v", bad, err)
		}
	}
}

func TestSleepersWakeInFullWithinTenTicksNearestFirst(t *testing.T) {
	w, torch := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, torches)
	w.SetViewers(enginetest.Along(-999))
	var handles []anime.Handle
	for i := range 60 {
		handles = append(handles, w.Spawn(torch, anime.SpawnOptions{Position: enginetest.Along(float32(59-i) / 7)}))
	}
	w.Step()
	w.SetViewers(enginetest.Along(0))
	var counts []int
	for range 10 {
		w.Step()
		lit := len(w.Lights())
		if counts = append(counts, lit); len(enginetest.Quads(w, anime.View{})) != lit*(inFull-1) || len(w.Events()) != lit {
			t.Fatalf("%d are lit, with %d sprites and %d events", lit, len(enginetest.Quads(w, anime.View{})), len(w.Events()))
		}
		for _, l := range w.Lights() {
			if slices.Index(handles, l.Handle) < 60-lit {
				t.Fatalf("the one at %v is among the first %d", l.Position, lit)
			}
		}
	}
	if counts[0] == 60 || counts[9] != 60 {
		t.Errorf("lit on each tick: %v", counts)
	}
}

func TestAnEffectWithAnEndCatchesUpOrEnds(t *testing.T) {
	burst := enginetest.LookUp(t, enginetest.CompileText(t, torches), "burst")
	life := int(burst.Info().MaxLife)
	for _, c := range []struct{ sleepsAt, wakesAt int }{{0, 1}, {0, 30}, {10, 45}, {0, 999}, {20, 999}} {
		w, sleepless := anime.NewWorld(anime.Config{}), anime.NewWorld(anime.Config{})
		h := w.Spawn(burst, anime.SpawnOptions{})
		sleepless.Spawn(burst, anime.SpawnOptions{})
		for tick := range life + 1 {
			switch tick {
			case c.sleepsAt:
				w.SetViewers(enginetest.Along(99))
			case c.wakesAt:
				w.SetViewers(enginetest.Along(1))
			}
			w.Step()
			sleepless.Step()
			if h.Alive() != (tick < life) || tick > c.wakesAt+8 && !slices.Equal(enginetest.State(w), enginetest.State(sleepless)) {
				t.Fatalf("%+v, tick %d of %d: %+v, want %+v", c, tick, life, w.Stats(), sleepless.Stats())
			}
		}
	}
}

func TestALongCatchUpHoldsUpNoTorch(t *testing.T) {
	library := enginetest.CompileText(t, torches+`anime fuse { range 10 script { (30000 @flame W1) } }`)
	w := anime.NewWorld(anime.Config{})
	w.SetViewers(enginetest.Along(99))
	fuse := w.Spawn(enginetest.LookUp(t, library, "fuse"), anime.SpawnOptions{})
	w.Spawn(enginetest.LookUp(t, library, "torch"), anime.SpawnOptions{Position: enginetest.Along(5)})
	enginetest.Steps(w, 5000)
	w.SetViewers(enginetest.Along(0))
	if enginetest.Steps(w, 10); len(enginetest.Quads(w, anime.View{})) != inFull-1 {
		t.Errorf("%d sprites are drawn", len(enginetest.Quads(w, anime.View{})))
	}
	enginetest.Steps(w, 1000)
	if _, _, ok := fuse.Bounds(); !ok {
		t.Error("it hasn't caught up")
	}
}

func TestSleepersAnswerToTheirHandles(t *testing.T) {
	w, library := anime.NewWorld(anime.Config{}), enginetest.CompileText(t, torches)
	w.SetViewers(enginetest.Along(0))
	moved, paused := w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{Position: enginetest.Along(99)}), w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{Position: enginetest.Along(-99)})
	paused.SetPaused(true)
	enginetest.Must(t, moved.Emit(enginetest.EffectAt(library, 0), enginetest.Along(0), enginetest.Along(0)))
	w.Step()
	moved.Move(enginetest.At(3, 0, 0))
	if enginetest.Steps(w, 10); w.Len() != inFull || w.Lights()[0].Position != enginetest.Along(3) {
		t.Fatalf("%+v, %+v", w.Stats(), w.Lights())
	}
	w.SetViewers(enginetest.Along(-99))
	enginetest.Steps(w, 10)
	still := enginetest.State(w)
	if w.Step(); len(still) != inFull || !slices.Equal(enginetest.State(w), still) {
		t.Fatalf("the paused one has %d sprites, or moves", len(still))
	}
	enginetest.Must(t, w.Reload(enginetest.CompileText(t, `anime torch { script { W99 } }`)))
	paused.SetPaused(false)
	if enginetest.Steps(w, 3); w.Stats().Asleep != 0 || w.Len() != 2 {
		t.Errorf("%+v with no range", w.Stats())
	}
}

func TestSleepersNeedNoShareOfTheBudget(t *testing.T) {
	w, torch := anime.NewWorld(anime.Config{MaxSprites: 1}), enginetest.FirstEffect(t, torches)
	w.SetViewers(enginetest.Along(0))
	w.Spawn(torch, anime.SpawnOptions{})
	if near, far := w.Spawn(torch, anime.SpawnOptions{}), w.Spawn(torch, anime.SpawnOptions{Position: enginetest.Along(99)}); !errors.Is(near.Err(), anime.ErrBudget) || !far.Alive() {
		t.Errorf("got %v and %v", near.Err(), far.Err())
	}
}

func TestAWalkAmongSleepersAllocatesNothing(t *testing.T) {
	torch := enginetest.FirstEffect(t, torches)
	count := alloctest.Count(func() func() {
		w := anime.NewWorld(anime.Config{})
		w.SetViewers(enginetest.Along(0))
		for i := range 200 {
			w.Spawn(torch, anime.SpawnOptions{Position: enginetest.Along(float32(i))})
		}
		walk := func() {
			for i := range 400 {
				w.SetViewers(enginetest.Along(float32(i) / 2))
				w.Step()
			}
		}
		walk()
		return walk
	})
	if count != 0 {
		t.Errorf("%d allocations", count)
	}
}
