package collect_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func onScreen(view anime.View, p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.TransformCoordinate(p, view.Projection.Mul4(view.View))
}

func TestSpritesAreSortedBackToFrontAcrossEffects(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	for _, amb := range []string{"alpha", "add", "sub"} {
		w.Spawn(enginetest.FirstEffect(t, `anime a { script { @b,700 } } anime b { tex "builtin:glow" size 1 amb `+amb+` script { O0..300 W9 } }`), anime.SpawnOptions{})
	}
	w.Step()
	all := enginetest.Quads(w, enginetest.Perspective)
	if len(all) != 2100 || !slices.IsSortedFunc(all, func(a, b anime.Quad) int {
		return int(math.Trunc(float64(enginetest.Centre(a)[2]-enginetest.Centre(b)[2]) * 1e3))
	}) {
		t.Errorf("%d sprites are not in depth order", len(all))
	}
}

func TestSpritesAtOneDepthAreDrawnOldestFirst(t *testing.T) {
	for _, perTick := range []string{"2", "60"} {
		// Each sprite's x is the tick of its birth, and random lives shuffle the rows.
		w, _ := enginetest.Play(t, `anime a { script { S1,0,0 (L @fire,`+perTick+` @smoke W1) } }
			anime fire { tex "builtin:glow" size 1 amb add script { P0,0..999,0 W1..40 } }
			anime smoke { tex "builtin:smoke" size 1 mode 1 script { P0,0..999,0 W1..40 } }`, anime.SpawnOptions{}, 0)
		var before []mgl32.Vec3
		for range 80 {
			w.Step()
			var now []mgl32.Vec3
			for _, q := range enginetest.Quads(w, anime.View2D(640, 480)) {
				now = append(now, enginetest.Centre(q))
			}
			if !slices.IsSortedFunc(now, func(a, b mgl32.Vec3) int { return int(a[0] - b[0]) }) {
				t.Fatal("a younger sprite is drawn under an older one")
			}
			survivors := slices.DeleteFunc(before, func(p mgl32.Vec3) bool { return !slices.Contains(now, p) })
			if !slices.Equal(survivors, now[:len(survivors)]) {
				t.Fatal("the order changed between frames")
			}
			before = now
		}
	}
}

func TestSpritesAreUprightAndOfEqualSizeInAnyCamera(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 20,10 script { P50,50,0 W9 } }`, anime.SpawnOptions{}, 1)
	for name, view := range map[string]anime.View{
		"y down":       anime.View2D(100, 100),
		"y up":         {View: mgl32.Ident4(), Projection: mgl32.Ortho2D(0, 100, 0, 100)},
		"flipped view": {View: mgl32.Scale3D(1, -1, 1), Projection: mgl32.Ortho2D(0, 100, -100, 0)},
		"oblique":      {View: mgl32.LookAtV(mgl32.Vec3{80, 90, 70}, mgl32.Vec3{50, 50, 0}, mgl32.Vec3{0, 1, 0}), Projection: mgl32.Ortho(-50, 50, -50, 50, 1, 500)},
	} {
		corners := enginetest.Quads(w, view)[0].Corners
		for i, want := range [][2]float32{{-0.2, 0.1}, {0.2, 0.1}, {-0.2, -0.1}, {0.2, -0.1}} {
			got := onScreen(view, corners[i])
			enginetest.WantNear(t, name+" corner", [3]float32{got[0], got[1]}, [3]float32{want[0], want[1]})
		}
	}
}

func TestViewsFilterByAreaAndOwner(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	muzzle := enginetest.FirstEffect(t, `anime a { tex "builtin:glow" size 1 mode 1 script { F1 W9 } }`)
	for x, options := range []anime.SpawnOptions{{}, {Owner: 1}, {Owner: 2}} {
		options.Position[0] = float32(x)
		w.Spawn(muzzle, options)
	}
	w.Spawn(enginetest.Dot(t, "P3,0,0 W9"), anime.SpawnOptions{Where: 0b01})
	w.NewAnime(nil, 0b110, enginetest.Dot(t, "P4,0,0 W9"))
	w.Step()
	for want, view := range map[string]anime.View{
		"01234": {}, "0123": {Areas: 1}, "0124": {Areas: 4, Owner: 1}, "012": {Areas: 8},
		"234": {FirstPerson: true, Owner: 1}, "124": {FirstPerson: true, Areas: 2},
	} {
		got := ""
		for _, q := range enginetest.Quads(w, view) {
			got += string('0' + rune(enginetest.Centre(q)[0]))
		}
		if got != want || len(w.Lights()) != 3 {
			t.Errorf("%+v shows %s, want %s", view, got, want)
		}
	}
}

func TestRaiseChangesDepthButNotThePicture(t *testing.T) {
	for _, view := range []anime.View{enginetest.Perspective, {View: enginetest.Perspective.View, Projection: mgl32.Ortho(-50, 50, -50, 50, 1, 1000)}} {
		for raise, z := range map[string]float32{"10": 20, "-10": -20, "5000": 98.01} {
			draw := func(raise string) anime.Quad {
				w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 4 raise `+raise+` script { P9,5,0 W9 } }`, anime.SpawnOptions{Scale: 2}, 1)
				return enginetest.Quads(w, view)[0]
			}
			flat, raised := draw("0"), draw(raise)
			enginetest.WantNear(t, "depth", [3]float32{enginetest.Centre(raised)[2]}, [3]float32{z})
			for i := range flat.Corners {
				got, want := onScreen(view, raised.Corners[i]), onScreen(view, flat.Corners[i])
				enginetest.WantNear(t, "a corner", [3]float32{got[0], got[1]}, [3]float32{want[0], want[1]})
			}
		}
	}
}

func TestFacings(t *testing.T) {
	for _, c := range []struct {
		fields, script string
		view           anime.View
		right, up      [3]float32
	}{
		{"", "R90", enginetest.Perspective, [3]float32{0, 2, 0}, [3]float32{-4, 0, 0}},
		{"facing velocity", "", enginetest.Perspective, [3]float32{2, 0, 0}, [3]float32{0, 4, 0}},
		{"facing velocity stretch 2", "S0,0,5", enginetest.Perspective, [3]float32{2, 0, 0}, [3]float32{0, 4, 0}},
		{"facing velocity stretch 2", "S3,-4,0", enginetest.Perspective, [3]float32{-1.6, -1.2, 0}, [3]float32{8.4, -11.2, 0}},
		{"facing velocity", "(1 M-5,0,0)", enginetest.Perspective, [3]float32{0, 2, 0}, [3]float32{-4, 0, 0}},
		{"facing velocity", "P10,0,0 S0,0,5", enginetest.Perspective, [3]float32{0, -2, 0}, [3]float32{4, 0, 0}},
		{"facing velocity", "S3,4,0", anime.View2D(9, 9), [3]float32{-1.6, 1.2, 0}, [3]float32{2.4, 3.2, 0}},
		{"facing ground", "", enginetest.Perspective, [3]float32{2, 0, 0}, [3]float32{0, 0, -4}},
		{"facing ground", "R90", enginetest.Perspective, [3]float32{0, 0, -2}, [3]float32{-4, 0, 0}},
	} {
		w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 2,4 `+c.fields+` script { `+c.script+` W9 } }`, anime.SpawnOptions{}, 1)
		corners := enginetest.Quads(w, c.view)[0].Corners
		enginetest.WantNear(t, c.fields+" "+c.script+": right", corners[1].Sub(corners[0]), c.right)
		enginetest.WantNear(t, c.fields+" "+c.script+": up", corners[0].Sub(corners[2]), c.up)
	}
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 2,4 facing ground script { W9 } }`, anime.SpawnOptions{Direction: mgl32.Vec3{0, 0, 1}}, 1)
	enginetest.WantNear(t, "a wall's top left", enginetest.Quads(w, enginetest.Perspective)[0].Corners[0], [3]float32{-1, 2, 0})
}

func TestPixelSnap(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" size 5,4 script { P10.2,20.7,0 W9 } }`, anime.SpawnOptions{}, 1)
	view := anime.View2D(101, 64)
	view.PixelSnap = image.Pt(101, 64)
	enginetest.WantNear(t, "top left", enginetest.Quads(w, view)[0].Corners[0], [3]float32{8, 19, 0})
	view.PixelSnap = image.Pt(202, 128)
	enginetest.WantNear(t, "top left at twice the density", enginetest.Quads(w, view)[0].Corners[0], [3]float32{7.5, 18.5, 0})
}

func TestBoundTextureIsDrawnAndOldFramesKeepTheirs(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { tex 7 texdev 2,1 size 1 script { A1 W9 } }`, anime.SpawnOptions{}, 1)
	if len(enginetest.Quads(w, anime.View{})) != 0 {
		t.Error("drawn with no image")
	}
	img := image.NewNRGBA(image.Rect(3, 3, 7, 5))
	img.Set(3, 3, color.NRGBA{R: 255, A: 128})
	if err := w.BindTexture(7, img); err != nil {
		t.Fatal(err)
	}
	var frame anime.Frame
	w.Collect(&frame, anime.View{})
	if err := w.BindTexture(7, nil); err != nil || len(enginetest.Quads(w, anime.View{})) != 0 {
		t.Error("drawn after unbinding:", err)
	}
	if q := frame.Quad(0); q.Source != image.Rect(2, 0, 4, 2) || q.Image.RGBAAt(0, 0) != (color.RGBA{R: 128, A: 128}) {
		t.Errorf("%v of %v", q.Source, q.Image)
	}
	for _, bad := range []image.Image{image.Black, image.Rect(0, 0, 0, 5)} {
		if err := w.BindTexture(7, bad); err == nil || !strings.Contains(err.Error(), "from 1 to 8192") {
			t.Errorf("got %v", err)
		}
	}
}

func TestHidingAndTintingPickOutTheirOwnAmongManyEffects(t *testing.T) {
	for _, amb := range []string{"add", "alpha"} {
		for _, count := range []int{200, 3000} {
			w := anime.NewWorld(anime.Config{Workers: 3})
			effect := enginetest.FirstEffect(t, `anime a { script { @b,13 } } anime b { tex "builtin:glow" size 1 amb `+amb+` script { W9 } }`)
			for x := range count {
				h := w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(x), 0, 0}})
				h.SetHidden(x%7 == 0 || x > 100 && x < 195)
				if x%50 == 1 {
					h.SetTint(mgl32.Vec4{0, 1, 1, 1})
				}
			}
			w.Step()
			drawn := make([]int, count)
			for _, q := range enginetest.Quads(w, anime.View{}) {
				x := int(enginetest.Centre(q)[0])
				drawn[x]++
				if tinted := q.Color[0] == 0; tinted != (x%50 == 1) {
					t.Fatalf("%s, effect %d of %d has the colour %v", amb, x, count, q.Color)
				}
			}
			for x, sprites := range drawn {
				if hidden := x%7 == 0 || x > 100 && x < 195; hidden != (sprites == 0) || !hidden && sprites != 13 {
					t.Fatalf("%s, effect %d of %d has %d sprites drawn", amb, x, count, sprites)
				}
			}
		}
	}
}
