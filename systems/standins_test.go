package systems_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func perSecond(frames int) time.Duration { return time.Second / time.Duration(frames) }

// countAt returns how many sprites are drawn at an x.
func countAt(w *anime.World, x float32) (n int) {
	for _, q := range enginetest.Quads(w, anime.View{}) {
		if mgl32.Abs(enginetest.Centre(q)[0]-x) < 0.01 {
			n++
		}
	}
	return n
}

const shot = `
anime shot { script { @flash,2 F5 W3 } }
anime flash { tex "builtin:glow" size 1 script { W3 } }`

func TestAnEffectIsInTheFrameThatStartsIt(t *testing.T) {
	library := enginetest.CompileText(t, shot+`anime gun { script { (L W1) } }`)
	effect := enginetest.LookUp(t, library, "shot")
	starts := map[string]func(w *anime.World, gun anime.Handle, at mgl32.Vec3){
		"Spawn": func(w *anime.World, _ anime.Handle, at mgl32.Vec3) { w.Spawn(effect, anime.SpawnOptions{Position: at}) },
		"Spawn on a matrix": func(w *anime.World, _ anime.Handle, at mgl32.Vec3) {
			matrix := enginetest.At(at.Elem())
			w.Spawn(effect, anime.SpawnOptions{Matrix: &matrix})
		},
		"Spawn and SetSpeed": func(w *anime.World, _ anime.Handle, at mgl32.Vec3) {
			w.Spawn(effect, anime.SpawnOptions{Position: at}).SetSpeed(0.1)
		},
		"Emit": func(_ *anime.World, gun anime.Handle, at mgl32.Vec3) {
			enginetest.Must(t, gun.Emit(effect, at, mgl32.Vec3{}))
		},
	}
	for name, start := range starts {
		for _, rate := range []int{20, 24, 60, 144, 600} {
			w := anime.NewWorld(anime.Config{})
			gun := w.Spawn(enginetest.LookUp(t, library, "gun"), anime.SpawnOptions{})
			for frame := range 120 {
				at := enginetest.Along(float32(frame))
				start(w, gun, at)
				w.Update(perSecond(rate))
				if n := countAt(w, at[0]); n != 2 {
					t.Fatalf("%s at %d Hz: frame %d shows %d of its 2 flashes", name, rate, frame, n)
				}
				if lit := slices.ContainsFunc(w.Lights(), func(l anime.Light) bool { return l.Position == at }); !lit && rate >= 60 {
					t.Fatalf("%s at %d Hz: frame %d lacks its light", name, rate, frame)
				}
			}
		}
	}
}

func TestAStandInHasTheRandomNumbersOfItsSprite(t *testing.T) {
	effect := enginetest.FirstEffect(t, `
		anime a { script { @b,5 } }
		anime b { tex "builtin:glow" size 1 script { !ball 9 Z1..9 C0..255,0,0 W9 } }`)
	w := anime.NewWorld(anime.Config{})
	w.Spawn(effect, anime.SpawnOptions{})
	w.Update(time.Millisecond)
	early := enginetest.Quads(w, anime.View{})
	if w.Stats().Live != 1 || len(w.Events()) != 0 {
		t.Errorf("before the first tick: %+v", w.Stats())
	}
	w.Update(enginetest.Tick)
	if late := enginetest.Quads(w, anime.View{}); len(early) != 5 || !slices.Equal(early, late) {
		t.Errorf("%v became %v", early, late)
	}
}

func TestAKilledEffectLeavesNoStandIn(t *testing.T) {
	for name, end := range map[string]func(*anime.World, anime.Handle){
		"Kill":  func(_ *anime.World, h anime.Handle) { h.Kill() },
		"Clear": func(w *anime.World, _ anime.Handle) { w.Clear() },
	} {
		w, h := enginetest.Play(t, shot, anime.SpawnOptions{}, 0)
		w.Update(time.Millisecond)
		if end(w, h); countAt(w, 0) != 0 || len(w.Lights()) != 0 {
			t.Errorf("after %s, %d sprites and %d lights are left", name, countAt(w, 0), len(w.Lights()))
		}
	}
}

func TestAFlashShorterThanAFrameIsDrawnOnce(t *testing.T) {
	const flash = ` anime flash { tex "builtin:glow" size 1 script { W1 } }`
	for _, text := range []string{flash, `anime a { script { @flash W30 } }` + flash, `anime a { script { W3 @flash } }` + flash, `anime a { script { W4 @flash W9 } }` + flash} {
		for _, rate := range []int{10, 24, 30, 45, 60} {
			w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 0)
			drawn := 0
			for range 20 {
				w.Update(perSecond(rate))
				drawn += countAt(w, 0)
			}
			if drawn != 1 {
				t.Errorf("at %d Hz it is drawn %d times: %s", rate, drawn, text)
			}
		}
	}
}

func TestASteadyGlowIsNoBrighterAtALowFrameRate(t *testing.T) {
	for _, rate := range []int{10, 24, 30, 45, 60, 144} {
		w, _ := enginetest.Play(t, `
			anime a { script { (L @halo W1) } }
			anime halo { tex "builtin:glow" size 1 script { W1 } }`, anime.SpawnOptions{}, 0)
		for frame := range 60 {
			if w.Update(perSecond(rate)); countAt(w, 0) != 1 {
				t.Fatalf("at %d Hz frame %d has %d halos", rate, frame, countAt(w, 0))
			}
		}
	}
}

func TestAPausedEffectKeepsAStandInWhileAnotherFlashes(t *testing.T) {
	dot, flash := enginetest.Dot(t, "W99"), enginetest.Dot(t, "W1")
	w, h := enginetest.Play(t, `anime gun { script { (L W1) } }`, anime.SpawnOptions{}, 1)
	h.SetSpeed(0)
	enginetest.Must(t, h.Emit(dot, enginetest.Along(5), mgl32.Vec3{}))
	w.Update(perSecond(24))
	h.SetPaused(true)
	for frame := range 4 {
		w.Spawn(flash, anime.SpawnOptions{})
		if w.Update(perSecond(24)); countAt(w, 5) != 1 || countAt(w, 0) != 1 {
			t.Fatalf("frame %d has %d dots and %d flashes", frame, countAt(w, 5), countAt(w, 0))
		}
	}
}

func TestAPausedEffectLosesItsStandInsWhenItSleeps(t *testing.T) {
	w, h := enginetest.Play(t, `anime a { tex "builtin:glow" size 1 range 10 script { (L F1 W1) } }`, anime.SpawnOptions{}, 0)
	w.Update(time.Millisecond)
	h.SetPaused(true)
	for _, stay := range []struct {
		viewer float32
		want   int
	}{{0, 1}, {1000, 0}, {0, 1}} {
		w.SetViewers(enginetest.Along(stay.viewer))
		for range 60 {
			w.Update(enginetest.Tick)
		}
		if countAt(w, 0) != stay.want || len(w.Lights()) != stay.want {
			t.Errorf("with the viewer at %v there are %d sprites and %d lights", stay.viewer, countAt(w, 0), len(w.Lights()))
		}
	}
}

func TestAReloadLeavesAWaitingEffectInThePicture(t *testing.T) {
	w, _ := enginetest.Play(t, shot, anime.SpawnOptions{}, 0)
	for frame := range 8 {
		if w.Update(enginetest.Quarter); frame == 0 {
			enginetest.Reload(t, w, strings.Replace(shot, "flash,2", "flash,3", 1))
		}
		if want := min(2+frame/3, 3); countAt(w, 0) != want {
			t.Fatalf("frame %d shows %d flashes, want %d", frame, countAt(w, 0), want)
		}
	}
}

func TestAFirstFrameKeepsToTheBudget(t *testing.T) {
	library := enginetest.CompileText(t, shot+`
		anime some { script { @dot,90 } }
		anime flood { script { @dot,300 } }
		anime dot { tex "builtin:glow" size 1 script { W99 } }`)
	w := anime.NewWorld(anime.Config{MaxSprites: 100})
	w.Spawn(enginetest.LookUp(t, library, "some"), anime.SpawnOptions{Priority: 1, Position: enginetest.Along(1)})
	w.Update(enginetest.Tick)
	for _, name := range []string{"some", "flood"} {
		w.Spawn(enginetest.LookUp(t, library, name), anime.SpawnOptions{Position: enginetest.Along(2)})
	}
	w.Spawn(enginetest.LookUp(t, library, "shot"), anime.SpawnOptions{Priority: 5})
	w.Update(enginetest.Quarter)
	if countAt(w, 0) != 2 || countAt(w, 1) != 90 || countAt(w, 2) != 0 || len(w.Lights()) != 1 {
		t.Errorf("%d flashes, %d old and %d new dots, and %d lights", countAt(w, 0), countAt(w, 1), countAt(w, 2), len(w.Lights()))
	}
}

// An effect that lingers for its stand-in keeps its library linked, which moves the ops of the next.
func TestTheOrderOfEventsDoesNotDependOnWhatElseIsLinked(t *testing.T) {
	library := enginetest.CompileText(t, `anime x { script { W2 } }
		anime a { script { W2 @c } } anime b { script { W2 @d } } anime c { script { N1 W1 N1 } } anime d { script { N2 W1 N2 } }`)
	for padding := range 70 {
		old := enginetest.CompileText(t, `anime flash { tex "builtin:glow" size 1 script { `+strings.Repeat("N0 ", padding)+`W1 } } anime x { script { W1 } }`)
		var orders [2][]int
		for i := range orders {
			w := anime.NewWorld(anime.Config{})
			w.Spawn(enginetest.EffectAt(old, 0), anime.SpawnOptions{})
			for range 1 + i {
				w.Update(2 * enginetest.Tick / time.Duration(1+i))
			}
			enginetest.Must(t, w.Reload(library))
			w.Spawn(enginetest.LookUp(t, library, "a"), anime.SpawnOptions{})
			w.Spawn(enginetest.LookUp(t, library, "b"), anime.SpawnOptions{})
			w.Update(6 * enginetest.Tick)
			for _, event := range w.Events() {
				orders[i] = append(orders[i], event.Number)
			}
		}
		if len(orders[0]) != 4 || !slices.Equal(orders[0], orders[1]) {
			t.Fatalf("with %d more ops: %v", padding, orders)
		}
	}
}
