package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/systems"
)

// mixedSpeeds has several on each side of 1, so that effects which run on different rounds share blocks.
var mixedSpeeds = []float32{0.5, 1.25, 0, 0.75, 2.5, 1, 0.125, 8, 0.875, 1.75}

// A tally is how often a system has seen one effect's sprites, and how many events the effect has raised.
type tally struct{ seen, events int }

// A meddledWorld has a floor, and a system that steers, breaks and kills sprites by what it reads of each.
type meddledWorld struct {
	*anime.World
	tallies map[anime.Handle]tally
}

func newMeddledWorld(workers int) meddledWorld {
	w := meddledWorld{anime.NewWorld(anime.Config{Workers: workers}), map[anime.Handle]tally{}}
	w.SetCollider(enginetest.Ground)
	w.AddSystem(func(b systems.Batch) {
		for i := range b.Transforms {
			h := w.HandleOf(b, i)
			w.tallies[h] = tally{w.tallies[h].seen + 1, w.tallies[h].events}
			at := b.Transforms[i].Position
			switch dice := (math.Float32bits(at[0]) ^ math.Float32bits(at[1]) + uint32(len(b.Name(i)))) % 61; dice {
			case 1:
				b.Break(i)
			case 2:
				b.Kill(i)
			case 3:
				b.Transforms[i].Speed[2] += 0.01
			}
		}
	})
	return w
}

func (w meddledWorld) steps(ticks int) {
	for range ticks {
		w.Step()
		for _, e := range w.Events() {
			w.tallies[e.Handle] = tally{w.tallies[e.Handle].seen, w.tallies[e.Handle].events + 1}
		}
	}
}

// compareSpeeds plays an effect at each of mixedSpeeds in one world, and holds each copy to one that runs as many ticks alone.
// It returns how many sprites it compared.
func compareSpeeds(t enginetest.Reporter, effect *anime.Effect, matrix mgl32.Mat4, ticks, workers int) int {
	together, options := newMeddledWorld(workers), func(i int) anime.SpawnOptions { return anime.SpawnOptions{Matrix: &matrix, Seed: uint64(1 + i)} }
	var handles []anime.Handle
	for i, speed := range mixedSpeeds {
		handles = append(handles, together.Spawn(effect, options(i)))
		handles[i].SetSpeed(speed)
	}
	together.steps(ticks)
	var alone []program.SpriteState
	for i, speed := range mixedSpeeds {
		w := newMeddledWorld(1)
		h := w.Spawn(effect, options(i))
		w.steps(int(math.Ceil(float64(speed) * float64(ticks))))
		if got, want := together.tallies[handles[i]], w.tallies[h]; got != want {
			t.Fatalf("at speed %v: %+v, want %+v", speed, got, want)
		}
		alone = append(alone, enginetest.State(w.World)...)
	}
	wantSameAsAlone(t, together.World, alone)
	return len(alone)
}

func wantSameAsAlone(t enginetest.Reporter, together *anime.World, alone []program.SpriteState) {
	t.Helper()
	want := enginetest.Sorted(func(visit func(program.SpriteState)) {
		for _, s := range alone {
			visit(s)
		}
	})
	if got := enginetest.State(together); !slices.Equal(got, want) {
		t.Fatalf("the %d sprites differ from the %d that the effects have alone", len(got), len(want))
	}
}

func TestEffectsAtDifferentSpeedsRunAsEachDoesAlone(t *testing.T) {
	turned := enginetest.At(0, 1, 0).Mul4(mgl32.HomogRotate3DZ(0.4))
	for _, source := range []string{enginetest.EveryShape, enginetest.EveryWord, enginetest.Busy, enginetest.Trailing} {
		for workers, matrix := range map[int]mgl32.Mat4{1: enginetest.At(0, 1, 0), 3: turned} {
			if compareSpeeds(t, enginetest.FirstEffect(t, source), matrix, 11, workers) < 100 {
				t.Error("too little was compared")
			}
		}
	}
}

func TestGeneratedScriptsRunAtDifferentSpeedsAsEachDoesAlone(t *testing.T) {
	proptest.Seed(t, 150)
	runs, compared := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		source := generatedSource(t, rapid.SampledFrom([]vocabulary{withSteering, withWords}).Draw(t, "vocabulary"))
		library := loadGenerated(t, source)
		if library == nil {
			return
		}
		t.Log(source)
		compared += compareSpeeds(t, enginetest.EffectAt(library, 0), generatedMatrix(t), 5, 1)
	})
	// With -short, rapid makes fewer runs.
	if compared <= 14*runs {
		t.Errorf("only %d sprites were compared in %d runs", compared, runs)
	}
}

func TestALiftPushesEffectsAtDifferentSpeedsAsItDoesEachAlone(t *testing.T) {
	effect := enginetest.FirstEffect(t, `anime main { script { @chip,20 @fixed,20 } }
anime chip { script { M0,0.2,0 B0.05 (L G0,-0.02,0 !bounce 0.4,0.3 W1) } }
anime fixed { attach script { M0,0.2,0 B0.05 (L G0,-0.02,0 !bounce 0.4,0.3 W1) } }`)
	ride := func(first, end int) *anime.World {
		w := anime.NewWorld(anime.Config{})
		for i := first; i < end; i++ {
			w.Spawn(effect, anime.SpawnOptions{Direction: mgl32.Vec3{1, 4, 0}, Seed: uint64(1 + i)}).SetSpeed(mixedSpeeds[i])
		}
		for tick := range 40 {
			w.SetCollider(collide.Plane(mgl32.Vec3{0, float32(tick) / 16, 0}, mgl32.Vec3{0, 1, 0}))
			w.Step()
		}
		return w
	}
	var alone []program.SpriteState
	for i := range mixedSpeeds {
		alone = append(alone, enginetest.State(ride(i, i+1))...)
	}
	if len(alone) != 360 || slices.ContainsFunc(alone, func(s program.SpriteState) bool { return s.Position[1] < 39.0/16 }) {
		t.Errorf("of %d sprites, the lift has not carried 360", len(alone))
	}
	wantSameAsAlone(t, ride(0, len(mixedSpeeds)), alone)
}

func TestMixedSpeedsKeepTheirRowsInOneOrderAtAnyWorkerCount(t *testing.T) {
	effect := enginetest.FirstEffect(t, `anime main { script { (L @drop,600 W1) } }
anime drop { script { B0.1 (4..12 G0,-0.01,0 !bounce 0.5 W1) } }`)
	run := func(workers int) uint64 {
		w := anime.NewWorld(anime.Config{Seed: 1, Workers: workers})
		w.SetCollider(enginetest.Ground)
		for _, speed := range slices.Concat(mixedSpeeds, mixedSpeeds) {
			w.Spawn(effect, anime.SpawnOptions{}).SetSpeed(speed)
		}
		if enginetest.Steps(w, 14); w.Len() < 50_000 {
			t.Fatalf("%d sprites are too few to share among workers", w.Len())
		}
		return enginetest.Hash(w)
	}
	if run(1) != run(3) {
		t.Error("the rows differ")
	}
}

func TestMixedSpeedsAllocateNothing(t *testing.T) {
	effect := enginetest.FirstEffect(t, `anime main { script { (L @drop,8 W1) } }
anime drop { tex "builtin:glow" size 1 script { B0.1 (20 G0,-0.01,0 !bounce 0.5 W1) } }`)
	if allocs := alloctest.Count(func() func() {
		w, frame := anime.NewWorld(anime.Config{Workers: 1}), new(anime.Frame)
		w.SetCollider(enginetest.Ground)
		w.AddSystem(func(systems.Batch) {})
		for _, speed := range mixedSpeeds {
			w.Spawn(effect, anime.SpawnOptions{}).SetSpeed(speed)
		}
		frames := func() {
			for range 200 {
				w.Update(enginetest.Tick)
				w.Collect(frame, enginetest.Perspective)
			}
		}
		frames()
		return frames
	}); allocs > 0 {
		t.Errorf("%v allocations in 200 frames", allocs)
	}
}
