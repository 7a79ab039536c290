package systems_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestSeedGivesTheSameEffectWhateverElsePlays(t *testing.T) {
	alone, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 9}, 80)
	w := anime.NewWorld(anime.Config{Seed: 77})
	other := enginetest.FirstEffect(t, strings.NewReplacer("main", "a", "spark", "b", "dust", "c", "K0.5", "D0.9 M1,0,0 C0..9").Replace(enginetest.Busy))
	for i := range 90 {
		if i == 10 {
			w.Spawn(enginetest.FirstEffect(t, enginetest.Busy), anime.SpawnOptions{Seed: 9})
		}
		if h := w.Spawn(other, anime.SpawnOptions{}); i%2 == 0 {
			h.Stop()
		}
		w.Step()
	}
	for _, name := range []string{"main", "spark", "dust"} {
		if !slices.Equal(enginetest.Named(w, name), enginetest.Named(alone, name)) {
			t.Errorf("%s differs in company", name)
		}
	}
}

func TestUnseededEffectsDifferButRepeat(t *testing.T) {
	run := func(seed uint64) []float32 {
		w, effect := anime.NewWorld(anime.Config{Seed: seed}), enginetest.Dot(t, "P0..1000,0,0 W9")
		for range 3 {
			w.Spawn(effect, anime.SpawnOptions{})
		}
		w.Step()
		return enginetest.Marks(w)
	}
	if len(run(1)) != 3 || !slices.Equal(run(1), run(1)) || slices.Equal(run(1), run(2)) {
		t.Errorf("seed 1 gives %v, seed 2 %v", run(1), run(2))
	}
}

func TestPrewarmEqualsStepping(t *testing.T) {
	follow := func() (mgl32.Mat4, bool) { return enginetest.At(1, 2, 3).Mul4(mgl32.HomogRotate3DX(1)), true }
	for _, options := range []anime.SpawnOptions{{Seed: 4}, {Seed: 4, Follow: follow}} {
		stepped, _ := enginetest.Play(t, enginetest.Busy, options, 60)
		w, _ := enginetest.Play(t, `anime other { script { (L M1,0,0 W1) } }`, anime.SpawnOptions{}, 1)
		options.Prewarm = time.Second
		w.Spawn(enginetest.FirstEffect(t, enginetest.Busy), options)
		if enginetest.Only(t, w, "other").Position[0] != 1 || len(w.Events()) > 0 || w.Len() != stepped.Len()+1 {
			t.Error("prewarming touched the rest of the world")
		}
		for range 20 {
			if !slices.Equal(enginetest.Quads(w, anime.View{}), enginetest.Quads(stepped, anime.View{})) {
				t.Fatal("the prewarmed effect differs")
			}
			w.Step()
			stepped.Step()
		}
	}
	if w, h := enginetest.Play(t, `anime a { script { W5 } }`, anime.SpawnOptions{Prewarm: time.Second}, 0); h.Alive() || w.Len() != 0 {
		t.Error("an effect outlived its script by being prewarmed")
	}
}

func TestBudgetDropsAlikeAtAnyWorkerCount(t *testing.T) {
	const source = `anime a { script { (L @b,9000 W1) } }
		anime b { script { B1 W3..12 N1 F1 @c,0..3 W1..3 } } anime c { script { Sr9,9,9 @d W1..9 } } anime d { script { N2 } }`
	run := func(workers int) (*anime.World, []anime.Event) {
		w := anime.NewWorld(anime.Config{Workers: workers, MaxSprites: 100_000})
		w.Spawn(enginetest.FirstEffect(t, source), anime.SpawnOptions{})
		for range 30 {
			w.Step()
			if w.Len() > 100_000 {
				t.Fatalf("%d sprites", w.Len())
			}
		}
		events := w.Events()
		for i := range events {
			events[i].Handle = anime.Handle{}
		}
		return w, events
	}
	want, wantEvents := run(1)
	if want.Stats().Dropped == 0 {
		t.Fatal("nothing was dropped")
	}
	for _, workers := range []int{2, 3, 7} {
		if w, events := run(workers); w.Stats() != want.Stats() || enginetest.Hash(w) != enginetest.Hash(want) || !slices.Equal(events, wantEvents) {
			t.Errorf("%d workers: %+v, want %+v", workers, w.Stats(), want.Stats())
		}
	}
}

func TestOverflowingTickKeepsTheSameSignalsAtAnyWorkerCount(t *testing.T) {
	const budget = 80_000
	const source = `anime a { script { @b,37000 @b,37000 } } anime b { script { B1 W1 (4 N1 F1 @c) W1 } } anime c { script { B1 W1 } }`
	run := func(workers int) (*anime.World, []mgl32.Vec3) {
		w := anime.NewWorld(anime.Config{Workers: workers, MaxSprites: budget})
		w.Spawn(enginetest.FirstEffect(t, source), anime.SpawnOptions{})
		enginetest.Steps(w, 2)
		var places []mgl32.Vec3
		for _, event := range w.Events() {
			places = append(places, event.Position)
		}
		for _, light := range w.Lights() {
			places = append(places, light.Position)
		}
		return w, places
	}
	want, wantPlaces := run(1)
	if len(wantPlaces) != 2*budget {
		t.Fatalf("%d events and lights, want %d of each", len(wantPlaces), budget)
	}
	for _, workers := range []int{2, 3} {
		if w, places := run(workers); w.Stats() != want.Stats() || enginetest.Hash(w) != enginetest.Hash(want) || !slices.Equal(places, wantPlaces) {
			t.Errorf("%d workers: %+v, want %+v", workers, w.Stats(), want.Stats())
		}
	}
}

func TestBudgetLeavesTheSurvivorsDrawsAlone(t *testing.T) {
	const source = `anime a { script { (L @b,10 W1) } } anime b { script { B1 W4 } }`
	free, _ := enginetest.Play(t, source, anime.SpawnOptions{Seed: 1}, 9)
	tight := anime.NewWorld(anime.Config{MaxSprites: 26})
	tight.Spawn(enginetest.FirstEffect(t, source), anime.SpawnOptions{Seed: 1})
	enginetest.Steps(tight, 9)
	if stats := tight.Stats(); stats.Live != 26 || stats.Dropped != 30 {
		t.Errorf("%+v", stats)
	}
	for _, s := range enginetest.State(tight) {
		if !slices.Contains(enginetest.State(free), s) {
			t.Errorf("%+v is not among the unlimited world's", s)
		}
	}
}

func TestBudgetCapsOneTicksBirthsLightsAndEvents(t *testing.T) {
	w := anime.NewWorld(anime.Config{MaxSprites: 50})
	w.Spawn(enginetest.FirstEffect(t, `anime a { script { (500 N1 F1 @b) W1 } } anime b { script { @c,100 } } anime c { script { EE } }`), anime.SpawnOptions{})
	w.Step()
	// 49 b fit, and the tick's 50 births then leave one for a c, for which the b have made room.
	if len(w.Events()) != 50 || len(w.Lights()) != 50 || w.Stats().Dropped != 451+4899 {
		t.Errorf("%d events, %d lights, %+v", len(w.Events()), len(w.Lights()), w.Stats())
	}
}

func TestReloadRestartsLiveEffectsUnderTheirHandles(t *testing.T) {
	options := anime.SpawnOptions{Seed: 2, Position: mgl32.Vec3{9, 0, 0}, Prewarm: 10 * enginetest.Tick}
	w, h := enginetest.Play(t, enginetest.Busy, options, 30)
	bystander := w.Spawn(enginetest.Dot(t, "(L An M1,0,0 W1)"), anime.SpawnOptions{})
	w.Step()

	before := enginetest.State(w)
	broken, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte("anime main { script { Q } }")}}, "a.anime")
	if err == nil || w.Reload(broken) != nil || w.Reload(new(anime.Library)) != nil || !slices.Equal(enginetest.State(w), before) {
		t.Fatal("a broken edit changed something")
	}

	edited := strings.ReplaceAll(enginetest.Busy, "B2..5", "B7..9")
	if err := w.Reload(enginetest.CompileText(t, edited)); err != nil {
		t.Fatal(err)
	}
	enginetest.Steps(w, 40)
	fresh, _ := enginetest.Play(t, edited, options, 40)
	if !h.Alive() || !slices.Equal(enginetest.Named(w, "spark"), enginetest.Named(fresh, "spark")) || w.Len() != fresh.Len()+1 {
		t.Error("the reloaded effect differs from a fresh start")
	}
	if !bystander.Alive() || enginetest.Only(t, w, "dot").Position[0] != 41 {
		t.Error("an effect of another library was disturbed")
	}
	bystander.Kill()
	if !slices.Equal(enginetest.Quads(w, anime.View{}), enginetest.Quads(fresh, anime.View{})) {
		t.Error("the reloaded effect is drawn differently")
	}
}

func TestWorldLetsGoOfOldLibraries(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 1}, 0)
	// Together these have more sheets than a world can hold at once.
	for i := range 5000 {
		h := w.Spawn(enginetest.FirstEffect(t, fmt.Sprintf(`anime a { tex %d size 1 script { W1 } }`, i)), anime.SpawnOptions{})
		if h.Err() != nil {
			t.Fatal(h.Err())
		}
		w.Step()
	}
	want, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 1}, 5000)
	if !slices.Equal(enginetest.Quads(w, anime.View{}), enginetest.Quads(want, anime.View{})) {
		t.Error("the effect that played throughout was disturbed")
	}
}

func TestSystemSeesAndChangesWorldCoordinates(t *testing.T) {
	turned := enginetest.At(100, 0, 0).Mul4(mgl32.HomogRotate3DZ(math.Pi / 2)).Mul4(mgl32.Scale3D(2, 2, 2))
	w, _ := enginetest.Play(t, `anime held { script { @free W9 } } anime free { script { W9 } }`, anime.SpawnOptions{Matrix: &turned}, 0)
	w.AddSystem(func(b systems.Batch) {
		for i := range b.Transforms {
			if b.Sprites[i].Scale != 2 || b.Transforms[i].Position[0] < 99 {
				t.Errorf("%s is lent as %v %v", b.Name(i), b.Transforms[i], b.Sprites[i])
			}
			b.Transforms[i].Speed[0]++
			if b.Name(i) == "free" {
				b.Transforms[i].Position[2] = 5
				b.Colors[i].R += 100
				b.Sprites[i].Width++
			}
		}
	})
	enginetest.Steps(w, 3)
	held, free := enginetest.Only(t, w, "held"), enginetest.Only(t, w, "free")
	enginetest.WantNear(t, "held", held.Position, [3]float32{103, 0, 0})
	enginetest.WantNear(t, "held's motion", held.Motion, [3]float32{2, 0, 0})
	enginetest.WantNear(t, "free", free.Position, [3]float32{103, 0, 5})
	enginetest.WantNear(t, "free's red, width and speed", [3]float32{free.Color[0], free.Size[0], free.Speed[0]}, [3]float32{255, 6, 3})
}

func TestSystemCannotBreakTheEngine(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 30)
	nan := float32(math.NaN())
	w.AddSystem(func(b systems.Batch) {
		for i := range b.Transforms {
			b.Transforms[i].Position[0], b.Transforms[i].Speed[1], b.Transforms[i].Spin = nan, float32(math.Inf(-1)), nan
			b.Colors[i].G, b.Sprites[i].Frame, b.Sprites[i].Scale, b.Sprites[i].Height = nan, 1e9, nan, nan
		}
	})
	enginetest.Steps(w, 30)
	enginetest.WantOrdinaryNumbers(t, w)
	for _, q := range enginetest.Quads(w, anime.View{}) {
		if !q.Source.In(q.Image.Rect) {
			t.Fatalf("%v is outside the sheet", q.Source)
		}
	}
}

func TestCallbacksMayUseTheWorld(t *testing.T) {
	versions := [2]*anime.Library{enginetest.CompileText(t, enginetest.Busy), enginetest.CompileText(t, enginetest.Edited(enginetest.Busy))}
	effect := enginetest.EffectAt(versions[0], 0)
	w, calls := anime.NewWorld(anime.Config{MaxSprites: 2000}), 0
	var last anime.Handle
	var meddle func()
	follow := func() (mgl32.Mat4, bool) { meddle(); return enginetest.At(float32(calls), 0, 0), calls%50 != 0 }
	meddle = func() {
		switch calls++; calls % 13 {
		case 0, 1, 2:
			last = w.Spawn(effect, anime.SpawnOptions{Follow: follow, Prewarm: time.Duration(calls%2) * enginetest.Tick})
		case 3:
			enginetest.UseEveryWay(last)
		case 4:
			w.Step()
			w.Update(enginetest.Tick)
			enginetest.Quads(w, anime.View{})
			last.Bounds()
		case 5:
			if calls%7 == 0 {
				if err := w.Reload(versions[calls%2]); err != nil {
					t.Error(err)
				}
			}
		case 6:
			if calls%31 == 0 {
				w.Clear()
			}
		}
	}
	w.AddSystem(func(systems.Batch) { meddle() })
	for range 300 {
		w.Spawn(effect, anime.SpawnOptions{})
		w.Update(2 * enginetest.Tick)
		// Each effect that has yet to start counts a sprite that isn't stored.
		if stats, stored := w.Stats(), len(enginetest.State(w)); stats.Live < stored || stats.Live > stored+stats.Effects {
			t.Fatalf("%+v, but %d are stored", stats, stored)
		}
	}
	w.Clear()
	if w.Len() != 0 || w.Stats().Effects != 0 || len(enginetest.State(w)) != 0 || calls < 1000 {
		t.Errorf("%+v after %d calls", w.Stats(), calls)
	}
}
