package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
)

// The kernels read a Frame as bare numbers, so this also holds them to the order of its fields.
func TestFrameKernelsAgreeWithAffine(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	vector := func(size float32) affine.Vec {
		return affine.Vec{X: rng.Float32() - 0.5, Y: rng.Float32() - 0.5, Z: rng.Float32() - 0.5}.Scaled(size)
	}
	const n = 3 * Group
	var frames [n]Frame
	var slots ecs.IntColumn
	var points, placed, back, turned ecs.Column4
	var flips ecs.Column
	for row := range n {
		size := []float32{1e-6, 1, 1e8}[row%3]
		axes := affine.Aim(vector(1))
		axes[0] = axes[0].Scaled([]float32{2, -1}[row%2]).Add(vector(0.5))
		frame := affine.NewFrame(axes, vector(size), size)
		slots[row] = uint32(n - 1 - row)
		frames[slots[row]].Set(&frame)
		points.SetVec(row, vector(10))
	}
	indices, table := At(&slots[0]), Records(&frames[0])
	LeaveFrames(n, From(&placed, 0), From(&placed, 0).Lane(3), At(&flips[0]), From(&points, 0), indices, table, math.MaxUint32)
	TurnToWorld(n, From(&turned, 0), From(&points, 0), indices, table, math.MaxUint32)
	back = placed
	EnterFrames(n, From(&back, 0), indices, table, math.MaxUint32)
	for row := range n {
		frame, point := &frames[slots[row]], points.Vec(row)
		if placed.Vec(row) != frame.Point(point) || turned.Vec(row) != frame.Axes.Apply(point) || placed[3][row] != frame.Scale || flips[row] < 0 != frame.Mirrored {
			t.Errorf("%v in %v: placed at %v, turned to %v, flip %v", point, frame, placed.Lanes(row), turned.Vec(row), flips[row])
		}
		turned[3][row] = 2
	}
	TurnToFrames(n, From(&turned, 0), indices, table, math.MaxUint32)
	for row := range n {
		if point := points.Vec(row); back.Vec(row).Sub(point).Length() > 1e-4 || turned.Vec(row).Sub(point.Scaled(2)).Length() > 1e-4 {
			t.Errorf("%v came back as %v, and doubled as %v", point, back.Vec(row), turned.Vec(row))
		}
	}
}

func TestAFlatFrameTakesEveryPointToItsOrigin(t *testing.T) {
	flat := Frame{Frame: affine.NewFrame(affine.Axes{{X: 1}, {Y: 1}, {}}, affine.Vec{X: 4}, 1)}
	var slots ecs.IntColumn
	var points ecs.Column4
	points.SetVec(0, affine.Vec{X: 1, Y: 2, Z: 3})
	EnterFrames(1, From(&points, 0), At(&slots[0]), Records(&flat), math.MaxUint32)
	if got := points.Vec(0); got != (affine.Vec{}) {
		t.Errorf("got %v", got)
	}
}
