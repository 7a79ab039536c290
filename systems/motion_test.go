package systems_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// leftToRight returns a world's quads in order of x.
func leftToRight(w *anime.World) []anime.Quad {
	return slices.SortedFunc(slices.Values(enginetest.Quads(w, anime.View{})), func(a, b anime.Quad) int {
		return cmp.Compare(enginetest.Centre(a)[0], enginetest.Centre(b)[0])
	})
}

// wantEvenSteps checks that some measure changes by the same amount from each quad to the next.
func wantEvenSteps(t *testing.T, what string, quads []anime.Quad, measure func(anime.Quad) float32, want, tolerance float32) {
	t.Helper()
	if len(quads) < 20 {
		t.Fatalf("%s: only %d quads", what, len(quads))
	}
	for i := 1; i < len(quads); i++ {
		if step := measure(quads[i]) - measure(quads[i-1]); mgl32.Abs(step-want) > tolerance {
			t.Fatalf("%s steps by %v at quad %d of %d, want %v", what, step, i, len(quads), want)
		}
	}
}

func xOf(q anime.Quad) float32 { return enginetest.Centre(q)[0] }

func TestChildrenSpreadAlongATickAreSpreadInAge(t *testing.T) {
	for _, rate := range []int{0, 60, 144} {
		run := func(text string) []anime.Quad {
			w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 30)
			for range rate / 5 {
				w.Update(perSecond(rate))
			}
			return leftToRight(w)
		}
		drops := run(`
			anime a { trail script { (L @drop,10 W1) } }
			anime drop { tex "builtin:glow" size 1 script { S1,0,0 C250,0,0 (20 V-10 W1) } }`)
		if len(drops) != 200 {
			t.Fatalf("%d drops", len(drops))
		}
		wantEvenSteps(t, fmt.Sprint("x at ", rate), drops, xOf, 0.1, 1e-3)
		wantEvenSteps(t, fmt.Sprint("red at ", rate), drops[20:], func(q anime.Quad) float32 { return q.Color[0] * 128 }, -1, 1.01)

		puffs := run(`
			anime a { script { S2,0,0 (L @puff/0.25 W1) } }
			anime puff { tex "builtin:glow" size 1 script { (6 Z0.4 W1) } }`)
		wantEvenSteps(t, fmt.Sprint("size at ", rate), puffs[:len(puffs)-8], enginetest.Height, -0.05, 1e-3)
	}
}

const inheriting = `
anime a { script { (L @dot W1) } }
anime dot { tex "builtin:glow" size 1 inherit 1 script { W10 } }`

func TestAChildThatInheritsEverythingStaysOnItsOwner(t *testing.T) {
	for name, advance := range map[string]func(*anime.World){"Step": (*anime.World).Step, "Update": func(w *anime.World) { w.Update(enginetest.Tick) }} {
		matrix := mgl32.Ident4()
		w, _ := enginetest.Play(t, inheriting, anime.SpawnOptions{Matrix: &matrix}, 0)
		for range 30 {
			matrix[12] += 0.5
			advance(w)
		}
		if n := countAt(w, matrix[12]); n != 10 {
			t.Errorf("under %s, %d of 10 are on the owner", name, n)
		}
	}
}

func TestInheritedSpeedIsTheOwnersThoughItsMatrixMovesInSteps(t *testing.T) {
	const speed = 12
	for _, physics := range []int{50, 60} {
		for _, rate := range []int{30, 60, 75, 144, 240} {
			matrix, random := mgl32.Ident4(), rand.New(rand.NewPCG(1, 2))
			w, _ := enginetest.Play(t, inheriting, anime.SpawnOptions{Matrix: &matrix}, 0)
			for now := time.Duration(0); now < 6*time.Second; {
				dt := time.Duration(float64(perSecond(rate)) * (0.97 + 0.06*random.Float64()))
				now += dt
				matrix[12] = float32(now/perSecond(physics)) * speed / float32(physics)
				w.Update(dt)
				for _, dot := range enginetest.Named(w, "dot") {
					if got := dot.Speed[0] * 60; now > time.Second/2 && mgl32.Abs(got-speed) > speed/10.0 {
						t.Fatalf("physics at %d Hz and frames at %d: it inherits %v after %v", physics, rate, got, now)
					}
				}
			}
		}
	}
}

func TestAnOwnerThatSlowsAndGoesOnSmoothlyPassesOnItsExactSpeed(t *testing.T) {
	// Each has a greatest speed of 1 for each radian.
	paths := map[string]func(angle float64) (x, y float64){
		"a pendulum":       func(a float64) (x, y float64) { return math.Sin(a), 0 },
		"a narrow ellipse": func(a float64) (x, y float64) { return math.Sin(a), math.Cos(a) / 20 },
		"stop and go":      func(a float64) (x, y float64) { return (a - math.Sin(a)) / 2, 0 },
	}
	const radiansPerTick = 0.07
	for name, path := range paths {
		for _, rate := range []int{30, 60, 144} {
			matrix := mgl32.Ident4()
			w, _ := enginetest.Play(t, `anime a { script { (L @dot W1) } } anime dot { inherit 1 script { W1 } }`, anime.SpawnOptions{Matrix: &matrix}, 0)
			for frame := 1; frame < 4*rate; frame++ {
				x, y := path(float64(frame*60) / float64(rate) * radiansPerTick)
				matrix[12], matrix[13] = float32(x), float32(y)
				w.Update(perSecond(rate))
				tick := frame * 60 / rate
				if tick < 30 {
					continue
				}
				from, _ := path(float64(tick-1) * radiansPerTick)
				to, _ := path(float64(tick) * radiansPerTick)
				if got := enginetest.Only(t, w, "dot").Speed[0]; math.Abs(float64(got)-(to-from)) > 0.15*radiansPerTick {
					t.Errorf("%s at %d Hz: on tick %d it inherits %v, not %v", name, rate, tick, got, to-from)
					break
				}
			}
		}
	}
}

func TestAnOwnerThatHasStoppedPassesOnNoSpeed(t *testing.T) {
	matrix := mgl32.Ident4()
	w, _ := enginetest.Play(t, inheriting, anime.SpawnOptions{Matrix: &matrix}, 0)
	for frame := range 144 + 36 {
		matrix[12] = float32(min(frame, 144) * 50 / 144)
		w.Update(perSecond(144))
	}
	for _, dot := range enginetest.Named(w, "dot") {
		enginetest.WantNear(t, "its speed", dot.Speed, mgl32.Vec3{})
	}
}

func TestAFrozenEffectLeavesNothingAlongItsOwnersWay(t *testing.T) {
	for name, freeze := range map[string]func(h anime.Handle, frozen bool){
		"SetPaused": anime.Handle.SetPaused,
		"SetSpeed": func(h anime.Handle, frozen bool) {
			if h.SetSpeed(1); frozen {
				h.SetSpeed(0)
			}
		},
	} {
		matrix := mgl32.Ident4()
		w, h := enginetest.Play(t, `
			anime a { script { (L @puff/0.5 W1) } }
			anime puff { tex "builtin:glow" size 1 script { W999 } }`, anime.SpawnOptions{Matrix: &matrix}, 3)
		freeze(h, true)
		for range 40 {
			matrix[12] += 0.5
			w.Update(enginetest.Tick)
		}
		freeze(h, false)
		for range 5 {
			w.Update(enginetest.Tick)
		}
		if puffs := enginetest.Named(w, "puff"); len(puffs) != 0 {
			t.Errorf("%s: %d puffs", name, len(puffs))
		}
	}
}

func TestMixingStepAndUpdateNeverGoesBack(t *testing.T) {
	w, random, last := anime.NewWorld(anime.Config{}), rand.New(rand.NewPCG(3, 4)), float32(0)
	w.Spawn(enginetest.Dot(t, "S6,0,0 W999"), anime.SpawnOptions{})
	for call := range 300 {
		if call < 2 || call > 2 && random.IntN(4) == 0 {
			w.Step()
		} else {
			w.Update(perSecond(144))
		}
		x := xOf(enginetest.OnlyQuad(t, w))
		if x < last || call == 2 && mgl32.Abs(x-14.5) > 0.01 {
			t.Fatalf("call %d goes from %v to %v", call, last, x)
		}
		last = x
	}
}

func TestAnAttachedSpriteFacesItsMotionInItsEffect(t *testing.T) {
	shape := func(strafe float32) mgl32.Vec3 {
		matrix := mgl32.Ident4()
		w, _ := enginetest.Play(t, `anime jet { tex "builtin:glow" size 1 attach facing velocity stretch 2 script { S0,0.5,0 W99 } }`, anime.SpawnOptions{Matrix: &matrix}, 0)
		for range 20 {
			matrix[12] += strafe
			w.Update(perSecond(144))
		}
		q := enginetest.OnlyQuad(t, w)
		return q.Corners[0].Sub(q.Corners[3])
	}
	enginetest.WantNear(t, "the diagonal on an owner that strafes", shape(1), shape(0))
}

func TestATrailOutlivesItsOwnersRange(t *testing.T) {
	matrix := mgl32.Ident4()
	w := anime.NewWorld(anime.Config{})
	w.SetViewers(mgl32.Vec3{})
	w.Spawn(enginetest.FirstEffect(t, `
		anime missile { script { (L @smoke W1) } }
		anime smoke { tex "builtin:glow" size 1 script { W180 } }`), anime.SpawnOptions{Matrix: &matrix, Range: 30})
	for tick := 1; tick <= 230; tick++ {
		matrix[12] = float32(tick)
		w.Step()
		if want := tick >= 3 && tick < 183; (countAt(w, 3) == 1) != want {
			t.Fatalf("tick %d: %d puffs are 3 m from the viewer", tick, countAt(w, 3))
		}
	}
	if w.Stats().Asleep != 1 {
		t.Errorf("once its trail is out of range: %+v", w.Stats())
	}
}
