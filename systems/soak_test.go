package systems_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

var soakTicks = flag.Int("soak", 6000, "the ticks that TestSoak runs")

// TestSoak starts, moves, stops, kills and reloads the gallery's effects at random.
func TestSoak(t *testing.T) {
	saves := 0
	loadGallery := func() *anime.Library {
		animations, err := load.Files(os.DirFS("../effects"), "*.anime")
		enginetest.Must(t, err)
		// Each save edits some, so that effects both restart and play on.
		saves++
		for i := saves % 4; i < len(animations); i += 4 {
			animations[i].Pre.Pos[0]++
		}
		return enginetest.CompileText(t, string(syntax.Print(animations, animations[0].Declared...)))
	}
	library, flood := loadGallery(), enginetest.FirstEffect(t, `anime flood { script { @drop,50000 } } anime drop { script { W1..3 } }`)
	goroutines := runtime.NumGoroutine()
	w, random := anime.NewWorld(anime.Config{Workers: 2}), rand.New(rand.NewPCG(1, 2))
	var frame anime.Frame
	var handles [40]anime.Handle
	var heaps []uint64
	for tick := 1; tick <= *soakTicks; tick++ {
		place := enginetest.At(random.Float32(), 0, random.Float32())
		switch h := &handles[random.IntN(len(handles))]; random.IntN(8) {
		case 0, 1:
			h.Kill()
			options := []anime.SpawnOptions{{}, {Matrix: &place}, {Direction: mgl32.Vec3{1, 1, 0}, Prewarm: 3 * time.Second / 60}, {Follow: func() (mgl32.Mat4, bool) {
				place[12]++
				return place, place[12] < 90
			}}}
			*h = w.Spawn(enginetest.EffectAt(library, random.IntN(len(library.Names()))), options[random.IntN(len(options))])
		case 2:
			h.Stop()
		case 3:
			h.Move(place)
		case 4:
			h.SetPaused(random.IntN(3) == 0)
		case 5:
			h.SetHidden(random.IntN(3) == 0)
		case 6:
			h.SetTint(mgl32.Vec4{1, 0.5, 1, 1})
		}
		if tick%250 == 0 {
			library = loadGallery()
			if err := w.Reload(library); err != nil {
				t.Fatal(err)
			}
			w.Spawn(flood, anime.SpawnOptions{})
		}
		w.Step()
		w.Collect(&frame, enginetest.Perspective)
		if tick%(*soakTicks/10) == 0 {
			heaps = append(heaps, enginetest.LiveHeap())
		}
	}
	t.Logf("heap at each tenth: %v", heaps)
	// Each kind of sprite keeps a few spare blocks from its first use, so the heap takes a while to level.
	if last := heaps[len(heaps)-1]; last > heaps[4]+heaps[4]/4 {
		t.Errorf("the heap grew: %v", heaps)
	}
	w.Clear()
	if w.Len() != 0 || len(enginetest.State(w)) != 0 {
		t.Errorf("%+v after Clear", w.Stats())
	}
	// A worker may still be on its way out.
	for tries := 0; runtime.NumGoroutine() > goroutines; tries++ {
		time.Sleep(time.Millisecond)
		if tries == 5000 {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), goroutines)
		}
	}
}
