package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
)

func planesOf(m mgl32.Mat4, count int) (planes [6]Lanes) {
	for i := range count {
		plane := m.Row(3).Add(m.Row(i / 2).Mul(float32(1 - i%2*2)))
		planes[i] = plane.Mul(1 / plane.Vec3().Len())
	}
	return planes
}

func TestAFunnelCullsWhatItsPlanesDo(t *testing.T) {
	const n = 1000
	random := rand.New(rand.NewPCG(5, 6))
	position, size, motion, radii := new(ecs.Column4), new(ecs.Column4), new(ecs.Column4), new(ecs.Column4)
	for row := range n {
		position.Set(row, random.Float32()*60-30, random.Float32()*60-30, random.Float32()*60-30, 0)
		size.Set(row, random.Float32(), -random.Float32(), 1, 0)
		motion.Set(row, random.Float32(), random.Float32(), random.Float32(), 0)
	}
	view := mgl32.LookAtV(mgl32.Vec3{9, 4, -20}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	for name, planes := range map[string][6]Lanes{
		"perspective":  planesOf(mgl32.Perspective(1, 1.6, 8, 40).Mul4(view), 6),
		"orthographic": planesOf(mgl32.Ortho(-3, 20, -12, 5, 0, 1).Mul4(view), 4),
	} {
		funnel, symmetrical := NewFunnel(&planes)
		if !symmetrical {
			t.Fatalf("%s: the planes aren't taken to be symmetrical", name)
		}
		var got RowSet
		sizes, scales := From(size, 0), From(size, 0).Lane(2)
		OutsideFunnel(n, From(position, 0), sizes, sizes, scales, From(motion, 0), &Lanes{0.5, 1}, funnel.Table(), &got)
		outside := func(reach float32) (rows RowSet) {
			Extent(n, From(radii, 0), sizes, sizes, scales, From(motion, 0), &Lanes{0.5 * reach, reach})
			Outside(n, From(position, 0), From(radii, 0), &planes[0], &rows)
			return rows
		}
		least, most := outside(1.01), outside(0.99)
		for row := range n {
			if least.Has(row) && !got.Has(row) || got.Has(row) && !most.Has(row) {
				t.Errorf("%s: row %d is culled: %t, but not so by the planes", name, row, got.Has(row))
			}
		}
		if culled := got.Count(n); culled < n/2 || culled > n-50 {
			t.Errorf("%s: %d of %d rows are culled", name, culled, n)
		}
	}
	offCentre := planesOf(mgl32.Frustum(-0.1, 0.4, -0.2, 0.2, 1, 50).Mul4(view), 6)
	if _, symmetrical := NewFunnel(&offCentre); symmetrical {
		t.Error("an off-centre frustum is taken to be symmetrical")
	}
}
