package step_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
)

// heavy has effects that do too much work, and honest ones that do a lot of it.
var heavy = `
anime hog     { script { W1 (L (500 (1000 Y1..2)) W1) } }
anime nibbler { script { W1 (L (25 N1) W1) } }
anime dot     { script { W3 } }
anime burst   { range 100 script { W1 @ornate,5000 (L W1) } }
anime ornate  { script { ` + strings.Repeat("M0..1,0,0 ", 130) + `(30 Y1..2) W3 } }
anime shape   { range 100 script { W1 (1000 P1,0,0 Y0..360 M0,0..1,0 @dot) (L W1) } }
anime leader  { range 100 script { W1 (L (100 Y1..2) W1) } }`

func spawnMany(t *testing.T, w *anime.World, library *anime.Library, name string, count int, options anime.SpawnOptions) (last anime.Handle) {
	effect := enginetest.LookUp(t, library, name)
	for range count {
		last = w.Spawn(effect, options)
	}
	return last
}

func TestRunawayEffectsAreEndedHoweverManyTheyAre(t *testing.T) {
	library := enginetest.CompileText(t, heavy)
	for _, c := range []struct {
		name         string
		count, ended int
	}{
		{"hog", 1, 0}, {"hog", 2, 2}, {"hog", 100, 100}, {"hog", 100_000, 100_000},
		// Each runs 53 commands, which is 21 more than its allowance.
		{"nibbler", host.SpareWork / 21, 0}, {"nibbler", host.SpareWork/21 + 1, host.SpareWork/21 + 1},
	} {
		w := anime.NewWorld(anime.Config{Workers: 1})
		last := spawnMany(t, w, library, c.name, c.count, anime.SpawnOptions{})
		enginetest.Steps(w, 3)
		if stats := w.Stats(); stats.Overworked != uint64(c.ended) || stats.Live != c.count-c.ended || errors.Is(last.Err(), anime.ErrWork) != (c.ended > 0) {
			t.Errorf("%d of %s: %+v, and the last has the error %v", c.count, c.name, stats, last.Err())
		}
	}
}

func TestHonestEffectsAreNeverEnded(t *testing.T) {
	library := enginetest.CompileText(t, heavy)
	honest := map[string]int{"burst": 4, "shape": 400, "leader": 100}
	for name, play := range map[string]func(w *anime.World, spawn func(anime.SpawnOptions) []anime.Handle){
		"at once": func(w *anime.World, spawn func(anime.SpawnOptions) []anime.Handle) { spawn(anime.SpawnOptions{}) },
		"faster": func(w *anime.World, spawn func(anime.SpawnOptions) []anime.Handle) {
			for _, h := range spawn(anime.SpawnOptions{}) {
				h.SetSpeed(8)
			}
		},
		"prewarmed": func(w *anime.World, spawn func(anime.SpawnOptions) []anime.Handle) {
			spawn(anime.SpawnOptions{Prewarm: time.Second})
		},
		"woken": func(w *anime.World, spawn func(anime.SpawnOptions) []anime.Handle) {
			w.SetViewers(mgl32.Vec3{1000})
			spawn(anime.SpawnOptions{})
			enginetest.Steps(w, 5)
			w.SetViewers(mgl32.Vec3{})
			enginetest.Steps(w, 20)
		},
	} {
		w := anime.NewWorld(anime.Config{})
		var handles []anime.Handle
		play(w, func(options anime.SpawnOptions) []anime.Handle {
			for _, name := range []string{"burst", "shape", "leader"} {
				for range honest[name] {
					handles = append(handles, spawnMany(t, w, library, name, 1, options))
				}
			}
			// These want all the spare, on the same tick.
			spawnMany(t, w, library, "hog", 100, anime.SpawnOptions{})
			spawnMany(t, w, library, "nibbler", 100_000, anime.SpawnOptions{})
			return handles
		})
		enginetest.Steps(w, 3)
		if stats := w.Stats(); stats.Overworked != 100_100 || stats.Effects != len(handles) || stats.Asleep != 0 {
			t.Errorf("%s: %+v", name, stats)
		}
	}
}

func TestTheWorkAllowedFollowsAnEffectsSprites(t *testing.T) {
	// The checker doesn't let one sprite run more than the spare, so two run together.
	const text = `anime a { script { @idle,%d @hog,2 } } anime idle { script { W9 } } anime hog { script { W1 (500 (1000 Y1..2)) W1 } }`
	for idle, ended := range map[int]bool{29_000: true, 30_000: false} {
		if _, h := enginetest.Play(t, fmt.Sprintf(text, idle), anime.SpawnOptions{}, 2); errors.Is(h.Err(), anime.ErrWork) != ended {
			t.Errorf("with %d more sprites, the error is %v", idle, h.Err())
		}
	}
}

func TestOnlyChildrenThatAreAskedForEarnWork(t *testing.T) {
	const text = `anime a { script { W1 (200 (1000 Y1..2 @b,%d)) W1 } } anime b { script { W1 } }`
	for _, c := range []struct{ children, effects, ended int }{{0, 2, 2}, {1, 2, 0}, {1, 60, 60}} {
		w, effect := anime.NewWorld(anime.Config{MaxSprites: 1000}), enginetest.FirstEffect(t, fmt.Sprintf(text, c.children))
		for range c.effects {
			w.Spawn(effect, anime.SpawnOptions{})
		}
		if enginetest.Steps(w, 2); w.Stats().Overworked != uint64(c.ended) {
			t.Errorf("%+v: %+v", c, w.Stats())
		}
	}
}

// The sprites of the effects that are ended lie between those of the others, in the same blocks and the same cohorts. Some of each
// end by themselves on the same tick.
func TestSurvivorsAndTheirOrderAreTheSameAtAnyWorkerCount(t *testing.T) {
	library := enginetest.CompileText(t, `
		anime many { script { @sprite:0..1,20 } }
		anime few { script { @sprite:0..1,3 } }
		anime sprite { script { W1 (1..90 Y1..2) N1..255 @dot } script { W1 (1..90 Y1..2) N1..255 @dot W2 } }
		anime dot { script { W3 } }`)
	run := func(config anime.Config) (trace string) {
		w := anime.NewWorld(config)
		for range 1500 {
			spawnMany(t, w, library, "many", 1, anime.SpawnOptions{})
			spawnMany(t, w, library, "few", 1, anime.SpawnOptions{})
		}
		enginetest.Steps(w, 2)
		var rows []uint32
		var events []int
		enginetest.EngineOf(w).Inspect(func(s program.SpriteState) { rows = append(rows, s.RNG) })
		for _, e := range w.Events() {
			events = append(events, e.Number)
		}
		if ended := w.Stats().Overworked; ended < 1400 || ended > 1500 || len(rows) != w.Len() {
			t.Errorf("%+v: %+v", config, w.Stats())
		}
		return fmt.Sprint(w.Stats(), rows, events)
	}
	for _, maxWork := range []int64{0, 600} {
		want := run(anime.Config{Workers: 1, MaxWork: maxWork})
		for workers := 2; workers <= 5; workers++ {
			if run(anime.Config{Workers: workers, MaxWork: maxWork}) != want {
				t.Errorf("%d workers differ from one, with a MaxWork of %d", workers, maxWork)
			}
		}
	}
}

func TestVetKnowsTheDefaultRuleOnWork(t *testing.T) {
	engine := [...]int64{host.WorkPerSprite, host.WorkPerBirth, host.WorkPerChild, host.SpareWork, host.MostStartingWork(host.DefaultMaxSprites)}
	if vet := [...]int64{analysis.WorkPerSprite, analysis.WorkPerBirth, analysis.WorkPerChild, analysis.SpareWork, analysis.MostStartingWork}; vet != engine {
		t.Errorf("vet has %v, and the engine %v", vet, engine)
	}
	for script, ended := range map[string]bool{
		"@ornate,5000": false, "(100 (1000 Y1..2 @dot))": false, "W1 @ornate,5000": false, "@hog": false,
		"@hog,2": true, "@nibbler,60000": true, "@nibbler,40000": false,
	} {
		library := enginetest.CompileText(t, "anime a { script { "+script+" } }"+heavy)
		var report syntax.Report
		analysis.Vet(enginetest.AnimationsOf(library), analysis.Limits{}, &report)
		warned := strings.Contains(fmt.Sprint(report.Err()), `"a" may run`)
		w := anime.NewWorld(anime.Config{})
		h := spawnMany(t, w, library, "a", 1, anime.SpawnOptions{})
		if enginetest.Steps(w, 3); warned != ended || errors.Is(h.Err(), anime.ErrWork) != ended {
			t.Errorf("%s: vet warned: %t, and the error is %v", script, warned, h.Err())
		}
	}
}

func TestCountingWorkAllocatesNothing(t *testing.T) {
	const text = `anime a { script { (L @b,50 (100 Y1..2) W1) } } anime b { script { (60 Y1..2) W2 (30 Y1..2) } }`
	w, h := enginetest.Play(t, text, anime.SpawnOptions{}, 20)
	if allocations := testing.AllocsPerRun(50, w.Step); allocations != 0 || !h.Alive() {
		t.Errorf("a tick makes %v allocations, and the error is %v", allocations, h.Err())
	}
}
