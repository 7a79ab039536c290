package step_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/dev/alloctest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// gauge moves along X by its parameter on each tick.
const gauge = `param x 0.25 param unused 0 anime gauge { script { (L M0..1$x,0,0 W1) } }`

// motions returns how far each sprite moved along X, in the order of their Y.
func motions(w *anime.World) (all []float32) {
	sprites := enginetest.State(w)
	slices.SortFunc(sprites, func(a, b enginetest.Sprite) int { return int(a.Position[1] - b.Position[1]) })
	for _, s := range sprites {
		all = append(all, s.Motion[0])
	}
	return all
}

func TestAnEffectsOwnValueComesBeforeTheWorldsAndTheDefault(t *testing.T) {
	w, effect := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, gauge)
	first := w.Spawn(effect, anime.SpawnOptions{})
	w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{0, 1, 0}, Params: map[string]float32{"x": 0.5}})
	for i, c := range []struct {
		change func()
		want   []float32
	}{
		{func() {}, []float32{0.25, 0.5}},
		{func() { w.SetParam("x", 0.75) }, []float32{0.75, 0.5}},
		{func() { w.SetParam("x", enginetest.NaN) }, []float32{0.75, 0.5}},
		{func() { enginetest.Must(t, first.SetParam("x", enginetest.NaN)) }, []float32{0.75, 0.5}},
		{func() { enginetest.Must(t, first.SetParam("x", 9)) }, []float32{1, 0.5}},
		{func() { enginetest.Must(t, first.SetParam("ｘ", float32(math.Inf(-1)))) }, []float32{0, 0.5}},
		{func() {
			enginetest.Must(t, w.Reload(enginetest.CompileText(t, strings.Replace(gauge, "0..1", "4..2", 1))))
		}, []float32{4, 3}},
		// The new effect takes the dead one's slot, and none of its values.
		{func() { first.Kill(); w.Step(); w.Spawn(effect, anime.SpawnOptions{}) }, []float32{0.75, 3}},
	} {
		c.change()
		w.Step()
		if got := motions(w); !slices.Equal(got, c.want) {
			t.Fatalf("after change %d they move by %v, want %v", i, got, c.want)
		}
	}
}

func TestAnUnknownParameterIsAnErrorWithAHint(t *testing.T) {
	w, h := enginetest.Play(t, gauge, anime.SpawnOptions{}, 1)
	const want = `anime: unknown parameter "unusde"; did you mean "unused"?`
	refused := w.Spawn(enginetest.FirstEffect(t, gauge), anime.SpawnOptions{Params: map[string]float32{"x": 1, "unusde": 1}})
	for _, err := range []error{h.SetParam("unusde", 1), refused.Err()} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v", err)
		}
	}
	if refused.Alive() {
		t.Error("the effect started")
	}
	enginetest.Must(t, h.SetParam("unused", 1))
	h.Kill()
	enginetest.Must(t, errors.Join(h.SetParam("unusde", 1), anime.Handle{}.SetParam("x", 1)))
}

func TestAParameterCanBeSetAsSoonAsAReloadBringsIt(t *testing.T) {
	w, h := enginetest.Play(t, `anime gauge { script { (L W1) } }`, anime.SpawnOptions{}, 1)
	enginetest.Must(t, w.Reload(enginetest.CompileText(t, gauge)))
	enginetest.Must(t, h.SetParam("x", 1))
	w.Step()
	if got := motions(w); got[0] != 1 {
		t.Errorf("it moves by %v", got)
	}
}

func TestGoDeclaresParameters(t *testing.T) {
	library, err := anime.NewLibrary(nil, anime.Animation{Name: "a", Scripts: []string{"M0..8$x,0,0 W1"}}, anime.Animation{Name: "b", Scripts: []string{""}, Params: map[string]float32{"x": 0.5}})
	enginetest.Must(t, err)
	w := anime.NewWorld(anime.Config{})
	w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{})
	w.Step()
	enginetest.WantNear(t, "the position", enginetest.Only(t, w, "a").Position, [3]float32{4, 0, 0})

	_, err = anime.NewLibrary(nil, anime.Animation{Name: "a", Scripts: []string{""}, Params: map[string]float32{"x": enginetest.NaN}})
	if err == nil || !strings.HasPrefix(err.Error(), `Animation(a): the default of "x": NaN is out of range`) {
		t.Errorf("got %v", err)
	}
}

func TestDiceLastALifeAndDifferFromEachOther(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { @b,2000 } } anime b { script { P0..1$1,0..1$2,0..1$0 S0..1$1,0,0 W1 S1..0$1,0,0 W1 S0,0,0 W9 } }`, anime.SpawnOptions{}, 3)
	var mean, product float64
	sprites := enginetest.Named(w, "b")
	for _, s := range sprites {
		// Whatever the die, its two speeds add up to 1.
		first, second := float64(s.Position[0]-1), float64(s.Position[1])
		if first < -1e-6 || first > 1 || s.Position[2] != sprites[0].Position[2] {
			t.Fatalf("a sprite is at %v, and the first at %v", s.Position, sprites[0].Position)
		}
		mean, product = mean+first/2000, product+(first-0.5)*(second-0.5)/2000
	}
	if math.Abs(mean-0.5) > 0.03 || math.Abs(product) > 0.01 {
		t.Errorf("the first die's mean is %.3f, and its covariance with the second %.3f", mean, product)
	}
}

func TestACountKeepsItsFraction(t *testing.T) {
	for value, want := range map[float32][]int{0.25: {0, 0, 0, 1, 1, 1, 1, 2, 2, 2}, 0.7: {0, 1, 2, 2, 3, 4, 4, 5, 6, 7}, 0: make([]int, 10)} {
		w, _ := enginetest.Play(t, `param x 1 anime a { script { (L @b,0..1$x W1) } } anime b { script { W99 } }`, anime.SpawnOptions{Params: map[string]float32{"x": value}}, 0)
		var got []int
		for range want {
			w.Step()
			got = append(got, w.Len()-1)
		}
		if !slices.Equal(got, want) {
			t.Errorf("at %v there are %v children, want %v", value, got, want)
		}
	}
}

func TestOtherPickedOperands(t *testing.T) {
	w, _ := enginetest.Play(t, `param x 0.5 anime a { texdev 9,1 script { A0..3$x B1,0..120$x M0,0,0..7$near W1 } }`, anime.SpawnOptions{}, 1)
	s := enginetest.Only(t, w, "a")
	if s.Frame != 2 || mgl32.Abs(s.Speed[1]-0.5) > 1e-6 || mgl32.Abs(s.Position[2]-s.Speed[2]-7) > 1e-6 {
		t.Errorf("got %+v, want frame 2, a speed 60° from +Y and a move of 7", s)
	}
}

func TestPrewarmSeesTheParametersAndTheTarget(t *testing.T) {
	w, _ := enginetest.Play(t, `param x 0 anime a { script { (L !toward 0..0.5$x W1) } }`,
		anime.SpawnOptions{Params: map[string]float32{"x": 1}, Target: &mgl32.Vec3{8, 0, 0}, Prewarm: time.Second / 20}, 0)
	enginetest.WantNear(t, "the position", enginetest.Only(t, w, "a").Position, [3]float32{7, 0, 0})
}

func TestSteeringAllocatesNothing(t *testing.T) {
	effect := enginetest.FirstEffect(t, `param x 0 anime a { script { (L !pull 0..1$x W1) } }`)
	params, target := map[string]float32{"x": 1}, mgl32.Vec3{1, 2, 3}
	if count := alloctest.Count(func() func() {
		w := anime.NewWorld(anime.Config{})
		var handles []anime.Handle
		for range 2000 {
			handles = append(handles, w.Spawn(effect, anime.SpawnOptions{}))
		}
		// The call that warms up sets only the first.
		turn := handles[:1]
		return func() {
			for _, h := range turn {
				_ = h.SetParam("x", 0.5)
				h.SetTarget(target)
			}
			w.SetParam("x", 1)
			h := w.Spawn(effect, anime.SpawnOptions{Params: params, Target: &target})
			_ = h.Emit(effect, target, target)
			w.Step()
			h.Kill()
			w.Step()
			turn = handles
		}
	}); count != 0 {
		t.Errorf("%d allocations", count)
	}
}
