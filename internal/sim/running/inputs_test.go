package running_test

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const widelySteered = `param width 40 in -100..500  param area 1,2,3 in -9..9  param team "#ff000080"
anime a { script { forever { size $width,0..6$width place $area color $team } } }`

func wantSteered(t *testing.T, w *anime.World, size [2]float32, at mgl32.Vec3, ink [4]float32) {
	t.Helper()
	w.Step()
	s := enginetest.Only(t, w, "a")
	if !enginetest.Within(s.Size[:], size[:], 1e-4) || !enginetest.Within(s.Position[:], at[:], 1e-4) || !enginetest.Within(s.Color[:], ink[:], 1e-3) {
		t.Fatalf("got the size %v, position %v and colour %v; want %v, %v and %v", s.Size, s.Position, s.Color, size, at, ink)
	}
}

func TestWideParametersComeFromTheEffectTheWorldOrTheFile(t *testing.T) {
	w, h := enginetest.Play(t, widelySteered, anime.SpawnOptions{}, 0)
	wantSteered(t, w, [2]float32{40, 1.4}, mgl32.Vec3{1, 2, 3}, [4]float32{128, 0, 0, 128 * 128.0 / 255})

	w.SetParam("width", 9999)
	w.SetVector("area", mgl32.Vec3{-50, 4, 50})
	w.SetColor("team", color.NRGBA{R: 51, G: 102, B: 255, A: 51})
	wantSteered(t, w, [2]float32{500, 6}, mgl32.Vec3{-9, 4, 9}, [4]float32{25.6, 51.2, 128, 25.6})

	enginetest.Must(t, h.SetParam("width", -50))
	enginetest.Must(t, h.SetVector("area", mgl32.Vec3{7, 8, 0}))
	// This kind of colour is premultiplied.
	enginetest.Must(t, h.SetColor("team", color.RGBA{G: 51, A: 51}))
	own := func() { wantSteered(t, w, [2]float32{-50, 0.5}, mgl32.Vec3{7, 8, 0}, [4]float32{0, 128, 0, 25.6}) }
	own()

	var saved anime.Snapshot
	enginetest.Must(t, w.Save(&saved))
	enginetest.Must(t, h.SetVector("area", mgl32.Vec3{}))
	enginetest.Must(t, h.SetColor("team", color.White))
	enginetest.Must(t, w.Restore(&saved))
	own()

	enginetest.Must(t, h.SetVector("area", mgl32.Vec3{1, enginetest.NaN, 1}))
	enginetest.Must(t, h.SetColor("team", nil))
	w.SetColor("team", nil)
	own()

	enginetest.Reload(t, w, enginetest.Edited(widelySteered))
	own()
	enginetest.Reload(t, w, strings.Replace(widelySteered, "-100..500", "0..60", 1))
	wantSteered(t, w, [2]float32{0, 0}, mgl32.Vec3{7, 8, 0}, [4]float32{0, 128, 0, 25.6})
}

func TestOneWorldValueIsHeldToEachLibrarysLimits(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	w.SetParam("width", 30)
	w.Spawn(enginetest.FirstEffect(t, "param width 0 anime a { script { forever { place $width,0,0 } } }"), anime.SpawnOptions{})
	wide := enginetest.FirstEffect(t, "param width 0 in 0..50 anime a { script { forever { place $width,0,0 } } }")
	w.Spawn(wide, anime.SpawnOptions{})
	w.Spawn(wide, anime.SpawnOptions{Params: map[string]float32{"width": 45}})
	w.Spawn(enginetest.FirstEffect(t, "param width 7,0,0 anime a { script { forever { place $width } } }"), anime.SpawnOptions{})
	w.Step()
	enginetest.WantPlaces(t, w, "a", enginetest.Along(1), enginetest.Along(30), enginetest.Along(45), enginetest.Along(7))
}

func TestAnUnknownNameOrTheWrongKindIsAnError(t *testing.T) {
	_, h := enginetest.Play(t, widelySteered+" anime b { script { forever { until release } } }", anime.SpawnOptions{}, 1)
	enginetest.WantCause(t, h.SetVector("arae", mgl32.Vec3{}), `did you mean "area"`)
	enginetest.WantCause(t, h.SetColor("teem", color.White), `did you mean "team"`)
	enginetest.WantCause(t, h.Signal("relase"), `did you mean "release"`)
	enginetest.WantCause(t, h.SetParam("area", 1), `"area"`)
	enginetest.WantCause(t, h.SetVector("team", mgl32.Vec3{}), `"team"`)
	enginetest.WantCause(t, h.SetColor("width", color.White), `"width"`)
	enginetest.Must(t, h.Signal("release"))
	h.Kill()
	for _, ended := range []anime.Handle{h, {}} {
		enginetest.Must(t, ended.Signal("release"))
		enginetest.Must(t, ended.SetVector("area", mgl32.Vec3{}))
		enginetest.Must(t, ended.SetColor("team", color.White))
	}
}

// torch waits to be lit, and then burns until it is doused.
const torch = `anime torch { range 10 script { forever { until light } forever { emit flame until douse } } } anime flame { script { wait 5 } }`

func wantFlames(t *testing.T, w *anime.World, ticks, want int) {
	t.Helper()
	if enginetest.Steps(w, ticks); len(enginetest.Named(w, "flame")) != want {
		t.Fatalf("there are %d flames, want %d", len(enginetest.Named(w, "flame")), want)
	}
}

func TestASignalBelongsToOneEffect(t *testing.T) {
	w, first := enginetest.Play(t, torch, anime.SpawnOptions{}, 1)
	effect := enginetest.FirstEffect(t, torch)
	w.Spawn(effect, anime.SpawnOptions{})
	enginetest.Must(t, first.Signal("light"))
	wantFlames(t, w, 9, 5)

	// The effect that takes over a slot hears nothing that was meant for the last.
	enginetest.Must(t, first.Signal("light"))
	first.Kill()
	w.Step()
	w.Spawn(effect, anime.SpawnOptions{})
	enginetest.Must(t, first.Signal("light"))
	wantFlames(t, w, 9, 0)
}

func TestASignalWaitsThroughAPauseAndIsSaved(t *testing.T) {
	w, h := enginetest.Play(t, torch, anime.SpawnOptions{}, 1)
	var before, pending anime.Snapshot
	enginetest.Must(t, w.Save(&before))
	h.SetPaused(true)
	enginetest.Must(t, h.Signal("light"))
	wantFlames(t, w, 9, 0)
	h.SetPaused(false)
	enginetest.Must(t, w.Save(&pending))
	wantFlames(t, w, 2, 2)
	enginetest.Must(t, w.Restore(&pending))
	wantFlames(t, w, 2, 2)
	enginetest.Must(t, w.Restore(&pending))
	enginetest.Must(t, w.Restore(&before))
	wantFlames(t, w, 2, 0)
}

func TestAFirstFrameDoesNotUseUpASignal(t *testing.T) {
	w, _ := enginetest.Play(t, "anime clock { script { wait 99 } }", anime.SpawnOptions{}, 0)
	w.Update(enginetest.Quarter)
	h := w.Spawn(enginetest.FirstEffect(t, torch), anime.SpawnOptions{})
	enginetest.Must(t, h.Signal("light"))
	w.Update(enginetest.Quarter)
	wantFlames(t, w, 9, 5)
}

func TestAnEmittedSpriteHearsByName(t *testing.T) {
	w, h := enginetest.Play(t, "anime host { script { forever { until first until douse } } }", anime.SpawnOptions{}, 1)
	enginetest.Must(t, h.Emit(enginetest.FirstEffect(t, "anime flame { script { forever { until douse } } }"), mgl32.Vec3{}, mgl32.Vec3{}))
	enginetest.Must(t, h.Signal("first"))
	wantFlames(t, w, 3, 1)
	enginetest.Must(t, h.Signal("douse"))
	wantFlames(t, w, 1, 0)
}

func TestSignalsOutlastAReload(t *testing.T) {
	w, h := enginetest.Play(t, torch, anime.SpawnOptions{}, 1)
	enginetest.Must(t, h.Signal("light"))
	// The torch is unchanged, but its signals are no longer the library's first.
	enginetest.Reload(t, w, "anime new { script { forever { until abort until douse } } }"+torch)
	wantFlames(t, w, 200, 5)
	enginetest.Must(t, h.Signal("douse"))
	wantFlames(t, w, 5, 0)
}

func TestAReloadSeesWhatTheNamesStandFor(t *testing.T) {
	const text = `const far 2  curve c { 0:1 1:2 }  gradient g { 0:"#fff" 1:"#f00" }  param p 1 in 0..2  param v 1,2,3
		anime a { wind 1 radius 1 script { event 1 over 99 { move $far,$p,0 move $v scale along c color along g chance 0.5 { emit b } until go { event 2 } } } }
		anime b { script { wait 1 } }`
	for _, c := range []struct {
		old, new string
		restarts bool
	}{
		{"far 2", "far 3", true}, {"1:2 }", "1:3 }", true}, {"curve c", "curve c smooth", true}, {"#f00", "#f01", true}, {"0..2", "0..3", true},
		{"1,2,3", "1,2,4", true}, {"wind 1", "wind 2", true}, {"radius 1", "radius 2", true}, {"event 2", "event 3", true}, {"until go", "until og", true},
		{"anime b {", "anime b { follow", true}, {"const far", "const unused 1 const far", false}, {"event 1", "N1", false}, {"$far", "2", false},
	} {
		w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 3)
		enginetest.Reload(t, w, strings.Replace(text, c.old, c.new, 1))
		if w.Step(); (len(w.Events()) > 0) != c.restarts {
			t.Errorf("with %q for %q, restarted is %v", c.new, c.old, !c.restarts)
		}
	}
}

func TestASleeperWaitsForItsSignal(t *testing.T) {
	w, h := enginetest.Play(t, torch, anime.SpawnOptions{}, 1)
	w.SetViewers(enginetest.Along(99))
	if enginetest.Steps(w, 10_000); !h.Alive() || w.Stats().Asleep != 1 {
		t.Fatalf("alive is %v, with %+v", h.Alive(), w.Stats())
	}
	enginetest.Must(t, h.Signal("light"))
	w.SetViewers(mgl32.Vec3{})
	wantFlames(t, w, 900, 5)
}

func TestASleeperWakesAsItsSignalsHadLeftIt(t *testing.T) {
	w, h := enginetest.Play(t, torch, anime.SpawnOptions{}, 1)
	enginetest.Must(t, h.Signal("light"))
	wantFlames(t, w, 9, 5)
	w.SetViewers(enginetest.Along(99))
	wantFlames(t, w, 9, 0)
	w.SetViewers(mgl32.Vec3{})
	wantFlames(t, w, 60, 5)
}

func TestAPrewarmSeesTheVectorsAndColorsThatAnEffectStartsWith(t *testing.T) {
	const text = `param spot 0,0,0  param team "#f00"  anime a { script { place $spot  color $team  forever { } } }`
	options := anime.SpawnOptions{
		Prewarm: time.Second, Vectors: map[string]mgl32.Vec3{"spot": {1, -2, 3}}, Colors: map[string]color.Color{"team": color.NRGBA{B: 255, A: 255}},
	}
	w, _ := enginetest.Play(t, text, options, 1)
	if got := enginetest.Only(t, w, "a"); got.Position != [3]float32{1, -2, 3} || got.Color != [4]float32{0, 0, 128, 128} {
		t.Errorf("got %+v", got)
	}
	options.Colors = map[string]color.Color{"spot": color.White}
	enginetest.WantCause(t, w.Spawn(enginetest.FirstEffect(t, text), options).Err(), "is a vector")
}
