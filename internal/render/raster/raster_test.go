package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/render/drawlist"
)

// The tests in gpu/ compare whole scenes with OpenGL's.

func whiteSprite(projection mgl32.Mat4, in drawlist.Instance, oriented bool) *image.RGBA {
	white := image.NewRGBA(image.Rect(0, 0, 5, 3))
	draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
	in.Color = [4]uint8{128, 128, 128, 128}
	picture := image.NewRGBA(image.Rect(0, 0, 20, 20))
	new(Rasteriser).Draw(picture, &drawlist.Contents{
		Instances: []drawlist.Instance{in},
		Planes:    []drawlist.Plane{{Right: mgl32.Vec4{1, 0, 0}, Up: mgl32.Vec4{0, 0, -1}}},
		Materials: []material.Material{{Blend: material.Alpha, Oriented: oriented}},
		Sheets:    []material.Sheet{{Image: white, Columns: 1, Rows: 1}},
		Camera:    drawlist.NewCamera(mgl32.Ident4(), projection),
	})
	return picture
}

func TestASpriteCoversItsAreaWhereverItsEdgesFall(t *testing.T) {
	for _, at := range []float32{10, 10.25, 10.5, 10.75} {
		for _, size := range [][2]float32{{3, 4}, {-3, 4}, {4, -3}} {
			picture := whiteSprite(mgl32.Ortho(0, 20, 20, 0, -1, 1), drawlist.Instance{Position: mgl32.Vec3{at, at, 0}, Size: size}, false)
			count := 0
			for i := range 400 {
				if picture.RGBAAt(i%20, i/20) == (color.RGBA{255, 255, 255, 255}) {
					count++
				}
			}
			if count != 12 {
				t.Errorf("size %v at %v covers %d pixels", size, at, count)
			}
		}
	}
}

func TestAnyNumbersDrawWhiteOrNothing(t *testing.T) {
	proptest.Seed(t, 200)
	number := rapid.OneOf(rapid.Float32Range(-9, 9), rapid.Float32(), rapid.SampledFrom([]float32{float32(math.NaN()), float32(math.Inf(1))}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(number, 6, 6).Draw(t, "numbers")
		in := drawlist.Instance{Position: mgl32.Vec3{n[0], n[1], n[2]}, Size: [2]float32{n[3], n[4]}, Angle: n[5]}
		oriented := rapid.Bool().Draw(t, "oriented")
		if oriented {
			in.SetIndex(0)
		}
		for _, value := range whiteSprite(mgl32.Perspective(1, 1, 0.1, 100), in, oriented).Pix {
			if value != 0 && value != 255 {
				t.Fatalf("a channel is %d", value)
			}
		}
	})
}
