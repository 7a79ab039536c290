package gpu

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/raster"
)

func TestTheSoftwareRasteriserDrawsTheSamePixels(t *testing.T) {
	const side = 128
	s := newRig(t, side, side)
	eye := mgl32.LookAtV(mgl32.Vec3{30, 45, 70}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	views := map[string]anime.View{
		"perspective":  {View: eye, Projection: mgl32.Perspective(1, 1, 1, 500)},
		"orthographic": {View: eye, Projection: mgl32.Ortho(-50, 50, -50, 50, 1, 500)},
		"among them":   {View: mgl32.LookAtV(mgl32.Vec3{0, 14, 12}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), Projection: mgl32.Perspective(2.2, 1, 3, 35)},
	}
	var software raster.Rasteriser
	for _, amb := range blendNames {
		for _, facing := range []string{"camera", "velocity", "ground"} {
			world := start(t, fmt.Sprintf(`
				anime main { script { @puff,5 @star,3 @dots W9 } }
				anime puff { tex "builtin:smoke" texdev 8,4 n_anime 30 size 8 %[1]s
					script { Ar O5..30 B1..3 R0..360 Z0..50,0..30 C0..255,0..255,0..255,60..128 W9 } }
				anime star { tex "builtin:star" size -30,20 raise 5 %[1]s script { O25 B2 R0..360 W9 } }
				anime dots { tex "corners.png" size 25 filter nearest %[1]s script { O20 B2 R33 W9 } }`,
				"amb "+amb+" facing "+facing), anime.SpawnOptions{Seed: 7})
			for name, view := range views {
				frame := collect(world, view)
				want := s.show(frame)
				got := image.NewRGBA(want.Rect)
				draw.Draw(got, got.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
				blank := differing(got, want, 3)
				software.Draw(got, contentsOf(frame))
				// A pixel centre very near an edge may fall either way.
				if wrong := differing(got, want, 3); wrong > 12 || blank < 300 {
					t.Errorf("%s, %s, %s: %d pixels differ, of %d drawn", amb, facing, name, wrong, blank)
				}
			}
		}
	}
}

// The software rasteriser gets its quads from Contents.Corners, so this holds the vertex shader to that definition.
func TestTheShadersQuadsAreThoseOfCorners(t *testing.T) {
	s, random := newRig(t, 64, 64), rand.New(rand.NewPCG(1, 2))
	number := func(most float32) float32 { return (2*random.Float32() - 1) * most }
	eye, drawn := mgl32.LookAtV(mgl32.Vec3{30, 45, 70}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), 0
	projections := []mgl32.Mat4{mgl32.Perspective(1, 1, 1, 500), mgl32.Ortho(-50, 50, -50, 50, 1, 500), mgl32.Ortho(-50, 50, 50, -50, 1, 500)}
	for i := range 60 {
		l, m := newList(anime.View{View: eye, Projection: projections[i%3]}), material.Material{Blend: material.Alpha, Oriented: i%2 == 0}
		if i%5 > 0 { // Without a pivot, the plain shaders draw it.
			m.Pivot = [2]float32{number(1), number(1)}
		}
		sheet := quartered()
		sheet.Nearest = true
		if in := l.sprite(l.addMaterial(sheet, m), mgl32.Vec3{number(9), number(9), number(9)}, number(50), number(50)); m.Oriented {
			l.turnLast(mgl32.AnglesToQuat(number(3), number(3), number(3), mgl32.XYZ).Mat4())
		} else {
			in.Angle = number(360)
		}
		got := s.show(l.done())
		// A pixel centre very near an edge may fall either way.
		if wrong := differing(got, inSoftware(&l.frame, got.Rect), 0); wrong > 3 {
			t.Errorf("%+v of %+v: %d pixels differ", l.Instances[0], m, wrong)
		}
		drawn += covered(got).Dx() * covered(got).Dy()
	}
	if drawn < 60*100 {
		t.Errorf("the sprites spanned only %d pixels", drawn)
	}
}
