package drawlist

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

func TestSnapAboutAPivotPutsTheCornerOnAPixel(t *testing.T) {
	for _, projection := range []mgl32.Mat4{mgl32.Ortho(0, 64, 64, 0, -1, 1), mgl32.Ortho(0, 64, 0, 64, -1, 1)} {
		pivot := [2]float32{0.3, -0.9}
		c := Contents{Camera: NewCamera(mgl32.Ident4(), projection), Materials: []material.Material{{Pivot: pivot}}}
		in := Instance{Position: mgl32.Vec3{20.3, 30.4}, Size: [2]float32{-5, 7}}
		grid := NewPixelGrid(&c.Camera, image.Pt(64, 64))
		grid.Snap(&in, pivot, nil)
		var corners [4]mgl32.Vec3
		c.Corners(&in, &corners)
		for _, value := range corners[0][:2] {
			if math.Abs(math.Remainder(float64(value), 1)) > 1e-4 || in.Position.Sub(mgl32.Vec3{20.3, 30.4}).Len() > 0.72 {
				t.Errorf("the sprite is at %v, and its corner at %v", in.Position, corners[0])
			}
		}
	}
}
