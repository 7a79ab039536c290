package running_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestStaleAndZeroHandlesDoNothing(t *testing.T) {
	w, effect, oneTick := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, enginetest.Busy), enginetest.Dot(t, "M1,0,0 (1 R5,5 W1)")
	stale := []anime.Handle{{}, w.Spawn(nil, anime.SpawnOptions{})}
	for i := range 70_000 {
		h := w.Spawn(oneTick, anime.SpawnOptions{Direction: mgl32.Vec3{1, 0, 0}, Tint: mgl32.Vec4{0, 1, 0, 1}, Where: 2})
		switch i % 3 {
		case 0:
			enginetest.UseEveryWay(h)
			w.Step()
		case 1:
			enginetest.Steps(w, 2)
		default:
			w.Clear()
		}
		if i < 9 {
			stale = append(stale, h)
		}
	}
	live := w.Spawn(effect, anime.SpawnOptions{Seed: 3})
	for _, h := range stale {
		enginetest.UseEveryWay(h)
		if _, _, ok := h.Bounds(); ok || h.Alive() || h == live {
			t.Errorf("%v is not stale", h)
		}
	}
	enginetest.Steps(w, 50)
	fresh, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 3}, 50)
	if !slices.Equal(enginetest.State(w), enginetest.State(fresh)) || !slices.Equal(enginetest.Quads(w, anime.View{Areas: 1}), enginetest.Quads(fresh, anime.View{})) {
		t.Error("an effect in a reused slot differs from one in a fresh world")
	}
}

func TestStopSilencesEmittersButLetsShellsBurst(t *testing.T) {
	w, h := enginetest.Play(t, `
anime main { script { (L @shell W3) N1 } }
anime shell { script { W10 (2 @star,2) } }
anime star { script { (L K0,-9 G0,-1,0 W1) N2 EL } }`, anime.SpawnOptions{}, 4)
	h.Stop()
	counts := map[int]int{}
	for range 40 {
		w.Step()
		for _, e := range w.Events() {
			counts[e.Number]++
		}
	}
	if h.Alive() || counts[1] != 1 || counts[2] != 8 {
		t.Errorf("alive %v with events %v; want one end, and 8 stars landed", h.Alive(), counts)
	}
}

func TestStopCutsAForeverStepShort(t *testing.T) {
	w, h := enginetest.Play(t, `anime main { script { (L Z1 W1) W2 } }`, anime.SpawnOptions{}, 70_000)
	h.Stop()
	enginetest.Steps(w, 2)
	if enginetest.Only(t, w, "main").Size[0] != 70_000 {
		t.Errorf("size %v", enginetest.Only(t, w, "main").Size)
	}
	w.Step()
	if h.Alive() {
		t.Error("still alive")
	}
}

func TestKillHideAndTintShowAtOnce(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 30)
	w.Spawn(enginetest.Dot(t, "C64 W9"), anime.SpawnOptions{Tint: mgl32.Vec4{1, 0.5, 9, 0.25}})
	w.Step()
	all := len(enginetest.Quads(w, anime.View{}))
	h.SetHidden(true)
	if got := enginetest.Quads(w, anime.View{}); len(got) != 1 || got[0].Color != (mgl32.Vec4{0.5, 0.25, 255.0 / 128, 0.25}) {
		t.Errorf("while hidden: %v", got)
	}
	h.SetHidden(false)
	h.SetTint(mgl32.Vec4{0, 0, 0, 1})
	black := slices.DeleteFunc(enginetest.Quads(w, anime.View{}), func(q anime.Quad) bool { return q.Color[0] > 0 })
	if len(black) != all-1 {
		t.Errorf("%d of %d are tinted", len(black), all-1)
	}
	h.Kill()
	if h.Alive() || w.Len() != 1 || len(enginetest.Quads(w, anime.View{})) != 1 || w.Stats() != (anime.Stats{Effects: 1, Live: 1, Drawn: 1}) {
		t.Errorf("after Kill: %+v", w.Stats())
	}
}

func TestBoundsHoldEverySprite(t *testing.T) {
	w, h := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Position: mgl32.Vec3{500, 0, 0}}, 0)
	if _, _, ok := h.Bounds(); ok {
		t.Error("bounds before the first tick")
	}
	for range 200 {
		w.Update(time.Second / 144)
		lo, hi, _ := h.Bounds()
		for _, q := range enginetest.Quads(w, anime.View{}) {
			for _, p := range q.Corners {
				for axis, x := range p {
					if x < lo[axis]-0.01 || x > hi[axis]+0.01 {
						t.Fatalf("%v is outside %v to %v", p, lo, hi)
					}
				}
			}
		}
	}
	other := w.Spawn(enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 6,8 script { P1,2,3 W9 } }`), anime.SpawnOptions{})
	w.Step()
	if lo, hi, ok := other.Bounds(); !ok || lo != (mgl32.Vec3{-4, -3, -2}) || hi != (mgl32.Vec3{6, 7, 8}) {
		t.Errorf("bounds %v to %v", lo, hi)
	}
}

func TestSpawnRefusesBadOptions(t *testing.T) {
	w, effect := anime.NewWorld(anime.Config{MaxSprites: 1}), enginetest.Dot(t, "W9")
	for want, options := range map[string]anime.SpawnOptions{
		"no script 1":    {PreScript: &anime.PreScript{ScrNum: 1}},
		"no script -1":   {PreScript: &anime.PreScript{ScrNum: -1}},
		"no frame 1":     {PreScript: &anime.PreScript{SAnim: 1}},
		"no frame 2147":  {PreScript: &anime.PreScript{SAnim: math.MaxInt}},
		"finite numbers": {Position: mgl32.Vec3{float32(math.NaN())}},
		"up to 1e9":      {PreScript: &anime.PreScript{Speed: mgl32.Vec3{1e20}}},
		"negative":       {Scale: -1},
		"over a minute":  {Prewarm: time.Hour},
	} {
		if h := w.Spawn(effect, options); h.Alive() || h.Err() == nil || !strings.Contains(h.Err().Error(), want) || w.Len() != 0 {
			t.Errorf("got %v, want %q", h.Err(), want)
		}
	}
	if h := w.Spawn(effect, anime.SpawnOptions{}); h.Err() != nil {
		t.Error(h.Err())
	}
	if h := w.Spawn(effect, anime.SpawnOptions{}); !errors.Is(h.Err(), anime.ErrBudget) || w.Stats().Dropped != 1 {
		t.Errorf("got %v with %+v", h.Err(), w.Stats())
	}
}

func TestPreScriptIsReplacedAtSpawn(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { texdev 3,1 pre_script { pos 9,9,9 } script { W9 } script { Z5 W9 } }`,
		anime.SpawnOptions{PreScript: &anime.PreScript{Pos: mgl32.Vec3{1, 0, 0}, Speed: mgl32.Vec3{0, 2, 0}, ScrNum: 1, SAnim: 2}}, 1)
	if s := enginetest.Only(t, w, "a"); s.Position != [3]float32{1, 2, 0} || s.Size[0] != 5 || s.Frame != 2 {
		t.Errorf("%+v", s)
	}
}
