package running_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const floodSource = `param p 0
anime host { script { (L N1 W1) } }
anime spark { script { !pull 0..1$p W3 } }`

// floods each start something short-lived, in a way that takes memory of its own.
func floods(t *testing.T, library *anime.Library) map[string]func(w *anime.World, host anime.Handle, i int) {
	spark, matrix, target := enginetest.LookUp(t, library, "spark"), mgl32.Ident4(), mgl32.Vec3{1}
	params := map[string]float32{"p": 1}
	return map[string]func(*anime.World, anime.Handle, int){
		"emits": func(_ *anime.World, host anime.Handle, _ int) {
			enginetest.Must(t, host.Emit(spark, mgl32.Vec3{}, mgl32.Vec3{}))
		},
		"directions": func(w *anime.World, _ anime.Handle, _ int) {
			w.Spawn(spark, anime.SpawnOptions{Direction: mgl32.Vec3{1}})
		},
		"sleepers": func(w *anime.World, _ anime.Handle, _ int) {
			w.Spawn(spark, anime.SpawnOptions{Position: mgl32.Vec3{99}, Range: 1})
		},
		"every other option": func(w *anime.World, _ anime.Handle, i int) {
			h := w.Spawn(spark, anime.SpawnOptions{Matrix: &matrix, Target: &target, Params: params, Priority: i, Range: 9, Layer: 1, Owner: 1})
			h.SetSpeed(2)
			h.Move(enginetest.At(1, 0, 0))
			h.Stop()
		},
	}
}

func TestAFloodsMemoryComesBack(t *testing.T) {
	library := enginetest.CompileText(t, floodSource)
	for name, flood := range floods(t, library) {
		for end, finish := range map[string]func(*anime.World){
			"Clear at once": (*anime.World).Clear,
			"Clear":         func(w *anime.World) { w.Step(); w.Clear() },
			"calm ticks":    func(w *anime.World) { enginetest.Steps(w, 310) },
		} {
			w := anime.NewWorld(anime.Config{})
			w.SetViewers(mgl32.Vec3{})
			host := w.Spawn(enginetest.LookUp(t, library, "host"), anime.SpawnOptions{})
			w.Step()
			before := enginetest.LiveHeap()
			for i := range 150_000 {
				flood(w, host, i)
			}
			finish(w)
			// The store keeps up to 4 MB of spare columns.
			if after := enginetest.LiveHeap(); after > before+5<<20 || w.Len() > 1 {
				t.Errorf("%s, then %s: the heap grew by %d KB, with %d sprites", name, end, (after-before)>>10, w.Len())
			}
		}
	}
}

func TestASnapshotOfAFloodRestoresAfterItsMemoryHasGone(t *testing.T) {
	library := enginetest.CompileText(t, floodSource)
	for name, flood := range floods(t, library) {
		w := anime.NewWorld(anime.Config{})
		w.SetViewers(mgl32.Vec3{})
		host := w.Spawn(enginetest.LookUp(t, library, "host"), anime.SpawnOptions{})
		for i := range 20_000 {
			flood(w, host, i)
		}
		// This one outlives the flood, in a slot beyond it.
		late := w.Spawn(enginetest.LookUp(t, library, "host"), anime.SpawnOptions{Direction: mgl32.Vec3{0, 0, 1}, Priority: 5})
		var snapshot anime.Snapshot
		enginetest.Must(t, w.Save(&snapshot))
		play := func() (sum uint64) {
			for tick := range 320 {
				late.Move(enginetest.At(float32(tick), 0, 0))
				flood(w, host, tick)
				w.Step()
				sum = sum*31 + enginetest.Hash(w) + uint64(len(w.Events())+w.Stats().Effects)
			}
			return sum
		}
		want := play()
		for range 2 {
			enginetest.Must(t, w.Restore(&snapshot))
			if got := play(); got != want {
				t.Errorf("%s: the replay differs", name)
			}
			w.Clear()
		}
	}
}
