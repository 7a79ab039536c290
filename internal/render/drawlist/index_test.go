package drawlist_test

import (
	"math"
	"testing"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
)

func TestAnIndexIsExactAndIsStoredAsANormalFloat(t *testing.T) {
	for _, first := range []int{0, 1<<24 + 1, 1<<30 + 1, 1<<31 - 1<<24 - 2} {
		var counted [ecs.ColumnRows]float32
		kernel.CountFrom(2, kernel.At(&counted[0]), drawlist.IndexBits(first))
		for i, angle := range counted[:2] {
			var in drawlist.Instance
			in.SetIndex(first + i)
			if in.Index() != first+i || in.Angle != angle || !(angle >= 0x1p-126 && angle <= math.MaxFloat32) {
				t.Errorf("%d is stored as %v, or by a kernel as %v, and read as %d", first+i, in.Angle, angle, in.Index())
			}
		}
	}
}
