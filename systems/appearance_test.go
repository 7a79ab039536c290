package systems_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestLooksNeverChangeTheSimulation(t *testing.T) {
	effect := enginetest.FirstEffect(t, `anime main { script { (L @dot,3 N1 W1) } }
		anime dot { tex 7 size 1 mode 1 script { B1 W3..9 @dust } }
		anime dust { tex "builtin:glow" size 1 script { N2 W2 } }`)
	run := func(change func(w *anime.World, h anime.Handle, on bool)) (history []uint64) {
		w := anime.NewWorld(anime.Config{MaxSprites: 30})
		handles := []anime.Handle{w.Spawn(effect, anime.SpawnOptions{Where: 1}), w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{9}, Owner: 2})}
		for i := range 60 {
			change(w, handles[i/20%2], i%7 < 4)
			w.Step()
			history = append(history, enginetest.Hash(w), w.Stats().Dropped)
			for _, e := range w.Events() {
				history = append(history, uint64(e.Number), uint64(slices.Index(handles, e.Handle)))
			}
		}
		if w.Stats().Dropped == 0 {
			t.Fatal("the budget was never reached")
		}
		return history
	}
	want := run(func(*anime.World, anime.Handle, bool) {})
	for name, change := range map[string]func(w *anime.World, h anime.Handle, on bool){
		"hiding": func(_ *anime.World, h anime.Handle, on bool) { h.SetHidden(on) },
		"tinting": func(_ *anime.World, h anime.Handle, on bool) {
			h.SetTint(map[bool]mgl32.Vec4{false: {1, 1, 1, 1}, true: {1, 0, 0, 0.5}}[on])
		},
		"binding": func(w *anime.World, _ anime.Handle, on bool) {
			if err := w.BindTexture(7, map[bool]image.Image{true: image.Rect(0, 0, 2, 2)}[on]); err != nil {
				t.Fatal(err)
			}
		},
		"viewing": func(w *anime.World, h anime.Handle, on bool) {
			enginetest.Quads(w, anime.View{FirstPerson: on, Owner: 2, Areas: 2})
			h.Bounds()
		},
	} {
		if !slices.Equal(run(change), want) {
			t.Errorf("%s changed the simulation", name)
		}
	}
}

func TestTypedNilUnbindsATexture(t *testing.T) {
	for _, none := range []image.Image{(*image.RGBA)(nil), (*image.NRGBA)(nil), (*image.Paletted)(nil), (*image.Uniform)(nil)} {
		w, _ := enginetest.Play(t, `anime a { tex 7 size 1 script { W9 } }`, anime.SpawnOptions{}, 1)
		for i, img := range []image.Image{image.Rect(0, 0, 2, 2), none} {
			if err := w.BindTexture(7, img); err != nil {
				t.Fatal(err)
			}
			if got := len(enginetest.Quads(w, anime.View{})); got != 1-i {
				t.Errorf("with a %T, %d sprites are drawn", img, got)
			}
		}
	}
}
