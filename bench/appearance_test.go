package bench

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// BenchmarkAppearance measures what a numbered texture, a tint and hiding each add to the cost of
// Collect, on a hundred small fountains.
func BenchmarkAppearance(b *testing.B) {
	fountains := func(w workload, change func(i int, h anime.Handle)) scene {
		world, frame := newWorld(1), new(anime.Frame)
		if err := world.BindTexture(7, image.NewRGBA(image.Rect(0, 0, 8, 4))); err != nil {
			b.Fatal(err)
		}
		effect, handles := w.with(b, "@drop,1666", "@drop,17").effects(b)[0], make([]anime.Handle, 100)
		for i := range handles {
			handles[i] = world.Spawn(effect, anime.SpawnOptions{})
		}
		return scene{
			step: world.Step, live: world.Len, drawn: world.Len,
			collect: func() {
				for i, h := range handles {
					change(i, h)
				}
				world.Collect(frame, view)
			},
		}.warmed()
	}
	w, unchanged, hidden := fountain(b), func(int, anime.Handle) {}, 0
	tinted := func(tint mgl32.Vec4) scene { return fountains(w, func(_ int, h anime.Handle) { h.SetTint(tint) }) }
	blinking := fountains(w, func(i int, h anime.Handle) {
		if i == 0 {
			hidden = (hidden + 1) % 100
		}
		h.SetHidden(i == hidden)
	})
	race(b, perSprite, fountains(w, unchanged).collecting("plain"), fountains(w.with(b, `"builtin:smoke"`, "7"), unchanged).collecting("numbered"),
		tinted(mgl32.Vec4{1, 1, 1, 1}).collecting("white"), tinted(mgl32.Vec4{1, 0.5, 0.2, 1}).collecting("tinted"), blinking.collecting("blinking"))
}
