package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func TestWorldCarriesOnAfterAPanicInPrewarm(t *testing.T) {
	for _, failingCall := range []int{1, 2, 9} {
		w, bystander := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 3}, 0)
		calls := -1 << 30
		w.AddSystem(func(systems.Batch) {
			calls++
			if calls == failingCall {
				panic("the game's own fault")
			}
		})
		enginetest.Steps(w, 20)
		calls = 0
		if !panics(func() {
			w.Spawn(enginetest.FirstEffect(t, enginetest.Trailing), anime.SpawnOptions{Prewarm: 30 * enginetest.Tick})
		}) {
			t.Fatal("the panic didn't reach the game")
		}
		want, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{Seed: 3}, 20)
		for range 20 {
			if !bystander.Alive() || w.Stats().Effects != 1 || w.Len() != want.Len() || !slices.Equal(enginetest.State(w), enginetest.State(want)) {
				t.Fatalf("call %d: %+v, want %+v and the same sprites", failingCall, w.Stats(), want.Stats())
			}
			w.Step()
			want.Step()
		}
		bystander.Kill()
		w.Step()
		if s := w.Stats(); s.Live != 0 || s.Effects != 0 {
			t.Errorf("call %d: %+v are left", failingCall, s)
		}
	}
}

func TestSpinFromASystemTurnsAndWraps(t *testing.T) {
	for _, neighbour := range []string{"W9999", "(L R1 W1)"} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 2 script { @b W9999 } } anime b { script { `+neighbour+` } }`, anime.SpawnOptions{}, 0)
		w.AddSystem(func(b systems.Batch) {
			for i := range b.Transforms {
				if angle := b.Transforms[i].Angle; mgl32.Abs(angle) > 360 {
					t.Fatalf("beside %s, the angle reached %v", neighbour, angle)
				}
				b.Transforms[i].Spin = 90
			}
		})
		enginetest.Steps(w, 102)
		corners := enginetest.OnlyQuad(t, w).Corners
		enginetest.WantNear(t, "up after 101 quarter turns", corners[0].Sub(corners[2]), [3]float32{-2, 0, 0})
	}
}

func TestColourFromASystemIsBroughtIntoRange(t *testing.T) {
	inf := float32(math.Inf(1))
	for _, c := range []struct {
		fields  string
		written float32
		want    mgl32.Vec4
	}{
		{"", math.Float32frombits(0x7fc00000), mgl32.Vec4{}},
		{"", math.Float32frombits(0xffc00000), mgl32.Vec4{}},
		{"wrap", math.Float32frombits(0x7fc00000), mgl32.Vec4{}},
		{"wrap", math.Float32frombits(0xffc00000), mgl32.Vec4{}},
		{"", inf, mgl32.Vec4{255, 255, 255, 128}},
		{"", -inf, mgl32.Vec4{}},
	} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 1 `+c.fields+` script { W9 } }`, anime.SpawnOptions{}, 0)
		w.AddSystem(func(b systems.Batch) {
			color := &b.Colors[0]
			color.R, color.G, color.B, color.A = c.written, c.written, c.written, c.written
		})
		w.Step()
		if got := enginetest.OnlyQuad(t, w).Color.Mul(128); got != c.want {
			t.Errorf("%s %x is drawn as %v, want %v", c.fields, math.Float32bits(c.written), got, c.want)
		}
	}
}

func TestWorldCarriesOnAfterAnyCallbackPanics(t *testing.T) {
	armed := false
	fail := func() {
		if armed {
			panic("the game's own fault")
		}
	}
	follow := func() (mgl32.Mat4, bool) {
		fail()
		return mgl32.Ident4(), true
	}
	for name, call := range map[string]func(w *anime.World){
		"a system in Step":   func(w *anime.World) { w.Step() },
		"a system in Reload": func(w *anime.World) { enginetest.Reload(t, w, enginetest.Runner(2)) },
		"Follow in Spawn": func(w *anime.World) {
			w.Spawn(enginetest.Dot(t, "W99"), anime.SpawnOptions{Follow: follow, Prewarm: enginetest.Tick})
		},
	} {
		w, _ := enginetest.Play(t, enginetest.Runner(1), anime.SpawnOptions{Prewarm: 5 * enginetest.Tick}, 0)
		w.Spawn(enginetest.Dot(t, "W99"), anime.SpawnOptions{})
		w.AddSystem(func(systems.Batch) { fail() })
		w.Step()
		armed = true
		if !panics(func() { call(w) }) {
			t.Errorf("%s: the panic didn't reach the game", name)
		}
		armed = false
		w.Step()
		if len(enginetest.Quads(w, anime.View{})) != 2 || w.Stats() != (anime.Stats{Effects: 2, Live: 2, Drawn: 2}) {
			t.Errorf("%s: %+v, want both effects", name, w.Stats())
		}
	}
}

func TestHugeSpinLeavesASpriteItsShape(t *testing.T) {
	for _, facing := range []string{"camera", "velocity", "ground"} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 2 facing `+facing+` script { W99 } }`, anime.SpawnOptions{}, 0)
		spin := float32(1e6)
		w.AddSystem(func(b systems.Batch) {
			spin *= 3
			b.Transforms[0].Spin = spin
		})
		for range 30 {
			w.Update(enginetest.Tick + enginetest.Quarter)
			if got := enginetest.Height(enginetest.OnlyQuad(t, w)); !(mgl32.Abs(got-2) < 1e-3) {
				t.Fatalf("facing %s with a spin of %v, it is %v high", facing, spin, got)
			}
		}
	}
}
