package ebitenanime

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

func TestASpritesVerticesAreItsCornersProjected(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func(most float32) float32 { return (2*random.Float32() - 1) * most }
	r, dst := newRenderer(t), ebiten.NewImage(64, 64)
	eye := mgl32.LookAtV(mgl32.Vec3{30, 45, 70}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	projections := []mgl32.Mat4{mgl32.Perspective(1, 1, 1, 500), mgl32.Ortho(-50, 50, -50, 50, 1, 500), mgl32.Ortho(-50, 50, 50, -50, 1, 500)}
	for i := range 120 {
		m := material.Material{Blend: material.Alpha, Oriented: i%2 == 0, Pivot: [2]float32{number(1), number(1)}}
		in := drawlist.Instance{Position: mgl32.Vec3{number(9), number(9), number(9)}, Angle: number(900), Size: [2]float32{number(20), number(20)}, Color: neutral}
		if m.Oriented {
			in.SetIndex(0)
		}
		frame := listOf(m, blocks(1, 1, red), 1, 0, in)
		c, turn := contentsOf(frame), mgl32.AnglesToQuat(number(3), number(3), number(3), mgl32.XYZ).Mat4()
		c.Camera, c.Planes = drawlist.NewCamera(eye, projections[i%3]), []drawlist.Plane{{Right: turn.Col(0), Up: turn.Col(1)}}
		begin(r, dst, frame)

		var corners [4]mgl32.Vec3
		c.Corners(&in, &corners)
		if r.addSprite(r.materialOf(&in), &in, 0); r.batch.count != len(corners) {
			t.Fatalf("%+v has %d vertices", in, r.batch.count)
		}
		for j, corner := range corners {
			clip, got := mgl32.TransformCoordinate(corner, c.Camera.ViewProjection), r.batch.vertices[j]
			if x, y := 32+32*clip.X(), 32-32*clip.Y(); !(affine.Abs(got.DstX-x)+affine.Abs(got.DstY-y) < 1e-3) {
				t.Fatalf("%+v of %+v: corner %d is at %v,%v, want %v,%v", in, m, j, got.DstX, got.DstY, x, y)
			}
		}
	}
}
