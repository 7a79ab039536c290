package gpu

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/raster"
)

func startYDown(t *testing.T, source string) *anime.World {
	library := load(t, source)
	effect, err := library.Effect(library.Names()[0])
	check(t, err)
	world := anime.NewWorld(anime.Config{YDown: true})
	check(t, world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{32, 40, 0}}).Err())
	world.Step()
	return world
}

func TestAYDownWorldIsUpright(t *testing.T) {
	s, view := newRig(t, 64, 64), anime.View2D(64, 64)
	view.Planar, view.Tilt = true, 0.5
	for rest, want := range map[string]image.Rectangle{
		"script { M0,20,0 W9 }":                image.Rect(22, 10, 42, 30),
		"facing ground script { M0,0,-20 W9 }": image.Rect(22, 25, 42, 35),
	} {
		got := s.show(collect(startYDown(t, `anime a { tex "corners.png" size 20 filter nearest `+rest+` }`), view))
		if covered(got) != want || corners(got) != [4]color.RGBA{red, green, blue, white} {
			t.Errorf("%s covers %v with %v, want %v", rest, covered(got), corners(got), want)
		}
	}
}

func TestATiltedRibbonIsDrawnAsInSoftware(t *testing.T) {
	s, view := newRig(t, 64, 64), anime.View2D(64, 64)
	view.Planar, view.Tilt = true, 0.6
	frame := collect(startYDown(t, `
		anime a { script { P22,0,0 (20 Y15 @b) } }
		anime b { tex "corners.png" size 6 facing ribbon script { W9 } }`), view)
	want := s.show(frame)
	got := image.NewRGBA(want.Rect)
	draw.Draw(got, got.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	blank := differing(got, want, 3)
	new(raster.Rasteriser).Draw(got, contentsOf(frame))
	if wrong := differing(got, want, 24); wrong > 12 || blank < 500 {
		t.Errorf("%d pixels differ, of %d drawn", wrong, blank)
	}
}

// The rect is the middle row's last two blocks. Each has other colours all round it.
func TestARectShowsNothingAroundIt(t *testing.T) {
	s := newRig(t, 64, 64)
	for frame, want := range []color.RGBA{blue, red} {
		for _, size := range []int{2, 7, 37, 60} {
			got := s.show(frameOf(t, fmt.Sprintf(`anime a { tex "rgb.png" rect 37,37,74,37 texdev 2,1 size %d script { A%d R17 W9 } }`, size, frame)))
			_, strays := where(got.Rect, func(x, y int) bool { return gap(got.RGBAAt(x, y), want) > 0 && got.RGBAAt(x, y) != backdrop })
			if strays > 0 || middle(got) != want {
				t.Errorf("frame %d at size %d is %v, with %d pixels of other colours", frame, size, middle(got), strays)
			}
		}
	}
}
