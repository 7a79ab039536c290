package link_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// wantOnlyColor checks the colour of a world's one quad, in levels of 255.
func wantOnlyColor(t *testing.T, when string, w *anime.World, want color.NRGBA) {
	t.Helper()
	got, levels := enginetest.OnlyQuad(t, w).Color.Mul(255), mgl32.Vec4{float32(want.R), float32(want.G), float32(want.B), float32(want.A)}
	if !enginetest.Within(got[:], levels[:], 0.01) {
		t.Errorf("%s: the colour is %v, want %v", when, got, levels)
	}
}

func TestAChildKeepsItsExactColourWhenAReloadTakesItsParentsAway(t *testing.T) {
	const child = `anime child { tex "builtin:glow" size 1 tint script { wait 99 } }`
	w := anime.NewWorld(anime.Config{})
	before := enginetest.CompileText(t, `anime host { script { forever { } } } anime parent { script { color "#1f81c9"  emit child } }`+child)
	host := w.Spawn(enginetest.LookUp(t, before, "host"), anime.SpawnOptions{})
	enginetest.Must(t, host.Emit(enginetest.LookUp(t, before, "parent"), mgl32.Vec3{}, mgl32.Vec3{}))
	w.Step()
	enginetest.Must(t, w.Reload(enginetest.CompileText(t, `anime host { script { forever { } } } anime parent { script { emit child } }`+child)))
	w.Step()
	wantOnlyColor(t, "reloaded", w, color.NRGBA{0x1f, 0x81, 0xc9, 255})
}
