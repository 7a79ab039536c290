package link_test

import (
	"image/color"
	"testing"
	"time"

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

func TestEmitWithsColourIsDrawnExactly(t *testing.T) {
	const pixel = `anime pixel { tex "builtin:glow" size 1 script { wait 99 } }`
	library := enginetest.CompileText(t, "anime host { script { forever { } } }"+pixel)
	for level := range uint8(255) {
		w, want := anime.NewWorld(anime.Config{}), color.NRGBA{level, 255 - level, level / 2, level + 1}
		host := w.Spawn(enginetest.LookUp(t, library, "host"), anime.SpawnOptions{})
		enginetest.Must(t, host.EmitWith(enginetest.LookUp(t, library, "pixel"), anime.EmitOptions{Color: want}))
		w.Update(time.Second / 100)
		wantOnlyColor(t, "at first", w, want)
		var saved anime.Snapshot
		enginetest.Must(t, w.Save(&saved))
		enginetest.Reload(t, w, "anime host { script { forever { } } }"+pixel)
		w.Update(time.Second / 25)
		wantOnlyColor(t, "reloaded", w, want)
		enginetest.Must(t, w.Restore(&saved))
		w.Step()
		wantOnlyColor(t, "restored", w, want)
	}
}
