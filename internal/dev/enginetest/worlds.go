// Package enginetest holds what the engine's behaviour tests share. Those tests lie beside the
// pass that they test, but drive it as a game would, through package anime.
package enginetest

import (
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
)

// Reporter is what the helpers need of a test, whether plain or generated.
type Reporter interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

// CompileText loads a library from source text.
func CompileText(t Reporter, text string) *anime.Library {
	t.Helper()
	library, err := anime.Load(fstest.MapFS{"test.anime": {Data: []byte(text)}}, "test.anime")
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// FirstEffect compiles text and returns its first animation.
func FirstEffect(t Reporter, text string) *anime.Effect {
	t.Helper()
	return EffectAt(CompileText(t, text), 0)
}

// Dot returns a drawn animation, 10 units wide, with a script.
func Dot(t Reporter, script string) *anime.Effect {
	t.Helper()
	return FirstEffect(t, `anime dot { tex "builtin:glow" size 10 script { `+script+` } }`)
}

// Play starts the first animation of text in a new world and runs it.
func Play(t Reporter, text string, options anime.SpawnOptions, ticks int) (*anime.World, anime.Handle) {
	t.Helper()
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(FirstEffect(t, text), options)
	if h.Err() != nil {
		t.Fatal(h.Err())
	}
	Steps(w, ticks)
	return w, h
}

// Steps runs a number of ticks.
func Steps(w *anime.World, ticks int) {
	for range ticks {
		w.Step()
	}
}

// At returns a translation matrix.
func At(x, y, z float32) mgl32.Mat4 { return mgl32.Translate3D(x, y, z) }

// EffectAt returns a library's i-th animation.
func EffectAt(library *anime.Library, i int) *anime.Effect {
	effect, _ := library.Effect(library.Names()[i])
	return effect
}

// Tick is one tick at the default rate.
const Tick = time.Second / 60

// NaN is a float32 that is not a number.
var NaN = float32(math.NaN())

// Ground is a level floor at the origin.
var Ground = collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})

// Drop starts the first animation of text in a world with a collider.
func Drop(t *testing.T, collider collide.Collider, text string, options anime.SpawnOptions) (*anime.World, anime.Handle) {
	t.Helper()
	w, h := Play(t, text, options, 0)
	w.SetCollider(collider)
	return w, h
}

// LookUp returns the effect with a name.
func LookUp(t Reporter, library *anime.Library, name string) *anime.Effect {
	t.Helper()
	effect, err := library.Effect(name)
	if err != nil {
		t.Fatal(err)
	}
	return effect
}

// Quarter is a quarter of a tick, rounded up so that four make one.
const Quarter = Tick/4 + 1

// Perspective looks at the origin from 100 units along +Z.
var Perspective = anime.View{
	View:       mgl32.LookAtV(mgl32.Vec3{0, 0, 100}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}),
	Projection: mgl32.Perspective(1, 1, 1, 1000),
}

// UseEveryWay makes each call that controls an effect.
func UseEveryWay(h anime.Handle) {
	h.Stop()
	h.SetPaused(true)
	h.SetHidden(true)
	h.SetTint(mgl32.Vec4{1, 0, 0, 1})
	h.Move(At(1, 2, 3))
	h.Teleport(At(4, 5, 6))
	h.Kill()
}

// Reload loads source text and reloads a world with it.
func Reload(t *testing.T, w *anime.World, text string) {
	t.Helper()
	if err := w.Reload(CompileText(t, text)); err != nil {
		t.Fatal(err)
	}
}

// Along returns a point on the X axis.
func Along(x float32) mgl32.Vec3 { return mgl32.Vec3{x, 0, 0} }
