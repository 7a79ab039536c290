package drawlist

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/emulated"
)

// medley returns sprites of every kind that expandSprites takes, in a scattered order.
func medley(count int) *Contents {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return random.Float32()*20 - 10 }
	c := Contents{
		Camera: NewCamera(mgl32.HomogRotate3D(1, mgl32.Vec3{0.6, 0, 0.8}), mgl32.Ident4()),
		Materials: []material.Material{
			{}, {Oriented: true}, {Pivot: [2]float32{0.5, -1}, Crossfade: 5}, {Oriented: true, Pivot: [2]float32{-1, 2}, Crossfade: 3000},
		},
	}
	for i := range count {
		in := Instance{
			Position: mgl32.Vec3{number(), number(), number()}, Size: [2]float32{number(), number()}, Angle: 500 * number() * float32(i%3),
			Material: uint16(i % 4), Frame: uint16(random.Uint32()), Color: [4]uint8{uint8(i), 2, 3, 255},
		}
		m := &c.Materials[in.Material]
		if m.Crossfade > 0 {
			in.Frame = uint16(random.IntN(m.Crossfade << m.FrameShift()))
		}
		if m.Oriented {
			in.SetIndex(len(c.Planes))
			c.Planes = append(c.Planes, Plane{mgl32.Vec4{0.6, 0, 0.8, float32(math.NaN())}, mgl32.Vec4{0, 1, 0, number()}})
		}
		c.Instances, c.Order = append(c.Instances, in), append(c.Order, uint32(i*7%count))
	}
	return &c
}

func jobOf(c *Contents) spriteJob {
	var e Expander
	e.Use(c.Materials)
	return spriteJob{
		instances: c.Instances, indexes: &c.Order[0], stride: 4, materials: e.materials, planes: c.Planes, right: c.Camera.Right.Vec4(0), up: c.Camera.Up.Vec4(0),
		faces: make([]Face, len(c.Order)), corners: make([]Corner, 4*len(c.Order)),
	}
}

func TestExpandingAgreesWithCorners(t *testing.T) {
	const count = 200
	c := medley(count)
	job := jobOf(c)
	if done := expandSprites(&job); done != count {
		t.Fatalf("wrote %d", done)
	}
	for i, face := range job.faces {
		var want [4]mgl32.Vec3
		in := c.At(i)
		c.Corners(in, &want)
		if frame, next, fade := c.Materials[in.Material].Frames(in.Frame); face != (Face{in.Material, uint16(frame), uint16(next), fade}) {
			t.Fatalf("%+v has the face %+v", in, face)
		}
		for j, got := range job.corners[4*i:][:4] {
			if !(got.Position.Sub(want[j]).Len() < 2e-4) || got.UV != (mgl32.Vec2{float32(j % 2), float32(j / 2)}) || got.Color != in.Color {
				t.Fatalf("%+v has the corner %+v, want it at %v", in, got, want[j])
			}
		}
	}
}

// BenchmarkInstructions is for scripts/count-arm64.
func BenchmarkInstructions(b *testing.B) {
	counter, job := emulated.NewCounter(b), jobOf(medley(10_000))
	b.Run("expandSprites", func(b *testing.B) {
		b.ReportMetric(float64(counter.Count(func() { expandSprites(&job) }))/float64(len(job.faces)), "instructions/sprite")
	})
}
