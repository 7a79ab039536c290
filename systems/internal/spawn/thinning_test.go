package spawn_test

import (
	"slices"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const thinned = `
anime a { script { emit flash emit spark, 400 forever { move 1,0,0 emit smoke emit mist, 300/s emit strip emit lamp, 9 emit bell, 9 emit shell, 9 emit ghost, 9 } } }
anime flash { tex 1 size 1 script { wait 99 } }
anime spark { tex 1 size 1 script { throw 1 wait 99 } }
anime smoke { tex 1 size 1 script { throw 1 wait 99 } }
anime mist  { tex 1 size 1 script { throw 1 wait 99 } }
anime strip { tex 1 size 1 facing ribbon script { wait 99 } }
anime lamp  { tex 1 size 1 script { light 1 wait 99 } }
anime bell  { tex 1 size 1 script { chance 1 { event 1 } wait 99 } }
anime shell { tex 1 size 1 script { wait 99 emit flash } }
anime ghost { script { wait 99 } }`

func playAtDensity(t *testing.T, text string, density float32) *anime.World {
	w, _ := enginetest.Play(t, text, anime.SpawnOptions{Seed: 5}, 0)
	w.SetDensity(density)
	enginetest.Steps(w, 80)
	return w
}

func TestDensityThinsOnlyTheCrowds(t *testing.T) {
	full := playAtDensity(t, thinned, 1)
	denser := full
	for _, density := range []float32{0.75, 0.5, 0.1, 0} {
		w := playAtDensity(t, thinned, density)
		for _, name := range []string{"a", "flash", "strip", "lamp", "bell", "shell", "ghost"} {
			if !slices.Equal(enginetest.Named(w, name), enginetest.Named(full, name)) {
				t.Errorf("at %v the sprites of %s differ", density, name)
			}
		}
		for _, name := range []string{"spark", "smoke", "mist"} {
			kept, before := enginetest.Named(w, name), enginetest.Named(denser, name)
			if all := float32(len(enginetest.Named(full, name))); !enginetest.Within([]float32{float32(len(kept)) / all}, []float32{density}, 0.06) {
				t.Errorf("at %v there are %d of the %v sprites of %s", density, len(kept), all, name)
			}
			if i := slices.IndexFunc(kept, func(s enginetest.Sprite) bool { return !slices.Contains(before, s) }); i >= 0 {
				t.Errorf("at %v there is a sprite that a denser world lacks: %+v", density, kept[i])
			}
		}
		if w.Stats().Dropped != 0 || len(w.Events()) != 9 || len(w.Lights()) != 9 {
			t.Errorf("at %v there are %d events and %d lights, with %+v", density, len(w.Events()), len(w.Lights()), w.Stats())
		}
		denser = w
	}
}

func TestDensityLeavesNoLongGapInAStream(t *testing.T) {
	marks := enginetest.Marks(playAtDensity(t, "anime a { script { forever { move 1,0,0 emit dot } } } anime dot { tex 1 size 1 script { wait 99 } }", 0.5))
	for i := 1; i < len(marks) || i < 30; i++ {
		if i >= len(marks) || marks[i]-marks[i-1] > 4 {
			t.Fatalf("the children are at %v", marks)
		}
	}
}

func TestDensityIsHeldToItsRangeAndSaved(t *testing.T) {
	const burst = "anime a { script { wait 1 emit dot, 100 } } anime dot { tex 1 size 1 script { wait 99 } }"
	for density, want := range map[float32]int{7: 100, enginetest.NaN: 100, -1: playAtDensity(t, burst, 0).Len()} {
		if got := playAtDensity(t, burst, density).Len(); got != want {
			t.Errorf("at %v there are %d sprites, want %d", density, got, want)
		}
	}
	w, _ := enginetest.Play(t, burst, anime.SpawnOptions{Seed: 5}, 1)
	var saved anime.Snapshot
	w.SetDensity(0.5)
	enginetest.Must(t, w.Save(&saved))
	w.SetDensity(1)
	enginetest.Must(t, w.Restore(&saved))
	if w.Step(); w.Len() != playAtDensity(t, burst, 0.5).Len() {
		t.Errorf("after a Restore there are %d sprites", w.Len())
	}
}
