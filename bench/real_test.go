package bench

import (
	"image"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// A level is a realistic scene of many small emitters, which needs a depth sort. It places copies of
// some effects on a grid, and restarts each one that ends.
type level struct {
	file, effects string
	copies        int
	// flat puts all the effects at one depth, in an orthographic view.
	flat bool
	// between advances with Update instead of Step, so that Collect interpolates between two ticks.
	between bool
}

func gallery(copies int) level {
	return level{file: "gallery.anime", copies: copies, effects: "campfire grenade fireworks rain snow lightning rocket muzzle_flash " +
		"welding healing fountain confetti bubbles breath dust dizzy pixel_hit portal"}
}

var yard = level{file: "yard.anime", copies: 40, effects: "chimney quarry grinder shower"}

const levelGap = 5

func (l level) view(side int) anime.View {
	far := float32(side+8) * levelGap
	if l.flat {
		return anime.View{Projection: mgl32.Ortho(-far, far, -far, far, -far, far)}
	}
	return anime.View{
		View:       mgl32.LookAtV(mgl32.Vec3{0.6, 0.4, 0.8}.Mul(2*far), mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}),
		Projection: mgl32.Perspective(1.2, 1.6, far/100, 10*far),
	}
}

func (l level) play(tb testing.TB, workers int) scene { return l.inWorld(tb, newWorld(workers)) }

func (l level) inWorld(tb testing.TB, world *anime.World) scene {
	library, err := anime.Load(os.DirFS("workloads/scenes"), l.file)
	if err != nil {
		tb.Fatal(err)
	}
	effects := lookUp(tb, library, strings.Fields(l.effects))
	handles := make([]anime.Handle, l.copies*len(effects))
	side := int(math.Ceil(math.Sqrt(float64(len(handles)))))
	frame, view, advance := new(anime.Frame), l.view(side), world.Step
	if l.between {
		world.Update(time.Second / 120)
		advance = func() { world.Update(time.Second / 60) }
	}
	return scene{
		step: func() {
			for i, h := range handles {
				if h.Alive() {
					continue
				}
				at := mgl32.Vec3{float32(i%side - side/2), 0, float32(i/side - side/2)}.Mul(levelGap)
				if l.flat {
					at[1], at[2] = at[2], 0
				}
				handles[i] = world.Spawn(effects[i%len(effects)], anime.SpawnOptions{Position: at})
			}
			advance()
		},
		collect: func() { world.Collect(frame, view) },
		live:    world.Len, drawn: frame.Len,
	}.warmed().warmed()
}

func BenchmarkGallery(b *testing.B) {
	between := gallery(20)
	between.between = true
	s := gallery(20).play(b, 1)
	race(b, perSprite, s.whole("engine"), s.collecting("collect"), gallery(20).play(b, 2).whole("two"), between.play(b, 1).whole("between"), copy64(100_000))
	b.ReportMetric(float64(s.live()), "sprites")
}

func BenchmarkLevels(b *testing.B) {
	flat := gallery(4)
	flat.flat = true
	race(b, perSprite, gallery(1).play(b, 1).whole("small"), flat.play(b, 1).whole("flat"), yard.play(b, 1).whole("yard"), copy64(100_000))
}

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

func TestLevelsCarryTheirLoad(t *testing.T) {
	for want, l := range map[float64]level{7500: gallery(1), 59_000: yard} {
		if drawn := l.play(t, 1).drawn(); math.Abs(float64(drawn)/want-1) > 0.15 {
			t.Errorf("%s draws %d sprites, want about %v", l.file, drawn, want)
		}
	}
}
