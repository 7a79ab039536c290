package systems_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestDrawingBetweenCallsDoesNotChangeWhoIsBorn(t *testing.T) {
	run := func(draw bool) *anime.World {
		w, effect := anime.NewWorld(anime.Config{MaxSprites: 21}), enginetest.FirstEffect(t, `anime a { script { (L @b W1) } } anime b { script { W2..5 } }`)
		var handles []anime.Handle
		for x := range 9 {
			handles = append(handles, w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(x), 0, 0}}))
		}
		for tick := range 40 {
			h := handles[tick%len(handles)]
			h.SetPaused(true)
			if draw {
				enginetest.Quads(w, anime.View{})
			}
			h.SetPaused(false)
			w.Step()
		}
		return w
	}
	if drawn, undrawn := run(true), run(false); drawn.Stats().Dropped == 0 || !slices.Equal(enginetest.State(drawn), enginetest.State(undrawn)) {
		t.Errorf("got %v, want %v", enginetest.State(drawn), enginetest.State(undrawn))
	}
}

func TestBoundsAskedForByACallbackDoNotGoStale(t *testing.T) {
	matrix := enginetest.At(0, 0, 0)
	w, h := enginetest.Play(t, `anime a { script { W99 } }`, anime.SpawnOptions{Matrix: &matrix}, 1)
	w.Spawn(enginetest.Dot(t, "W99"), anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) {
		h.Bounds()
		return enginetest.At(0, 0, 0), true
	}})
	w.Step()
	matrix = enginetest.At(100, 0, 0)
	w.Update(enginetest.Tick / 4)
	lo, _, _ := h.Bounds()
	enginetest.WantNear(t, "the corner", lo, [3]float32{100, 0, 0})
}

func TestSystemMayUseTheWorldDuringAPrewarm(t *testing.T) {
	w, bystander := enginetest.Play(t, `anime a { tex "builtin:glow" size 1 script { W999 } }`, anime.SpawnOptions{}, 1)
	outer, inner := enginetest.FirstEffect(t, `anime outer { script { W99 } }`), enginetest.FirstEffect(t, `anime inner { script { (L M1,0,0 W1) } }`)
	w.AddSystem(func(b systems.Batch) {
		if _, _, ok := bystander.Bounds(); !ok || len(enginetest.Quads(w, anime.View{})) != 1 {
			t.Fatal("the rest of the world is missing")
		}
		if b.Name(0) == "outer" && inner != nil {
			w.Spawn(inner, anime.SpawnOptions{Prewarm: time.Second})
			inner = nil
		}
	})
	// Follow's Spawn leaves the prewarm to the update, just before its tick.
	w.Spawn(enginetest.FirstEffect(t, `anime follower { script { W99 } }`), anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) {
		w.Spawn(outer, anime.SpawnOptions{Prewarm: 2 * enginetest.Tick})
		return enginetest.At(0, 0, 0), false
	}})
	w.Step()
	if x := enginetest.Only(t, w, "inner").Position[0]; x != 60 {
		t.Errorf("the effect that a prewarm's system started has run %v ticks, want 60", x)
	}
}

func TestRecoveredPanicDoesNotReplayAMove(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.Trailing, anime.SpawnOptions{}, 1)
	failing := true
	w.AddSystem(func(systems.Batch) {
		if failing {
			panic("a game's fault")
		}
	})
	h.Move(enginetest.At(100, 0, 0))
	func() {
		defer func() { failing = recover() == nil }()
		w.Step()
	}()
	w.Update(4 * enginetest.Tick)
	if xs := enginetest.Marks(w); !slices.Equal(xs, []float32{0, 25, 50, 75, 100}) || len(enginetest.Named(w, "dot")) != 24 {
		t.Errorf("dots at %v", xs)
	}
}

func TestEffectStoppedBeforeItsRestartDrainsAsItWas(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.Trailing, anime.SpawnOptions{}, 5)
	if err := w.Reload(enginetest.CompileText(t, enginetest.Edited(enginetest.Trailing))); err != nil {
		t.Fatal(err)
	}
	h.Stop()
	w.Step()
	if dots := len(enginetest.Named(w, "dot")); dots != 20 {
		t.Errorf("%d dots, want 20", dots)
	}
}
