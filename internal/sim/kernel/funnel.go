package kernel

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// A Funnel is a view's frustum that is symmetrical about its axis, as nearly all are. A point is then tested against its six
// planes with three dot products. gen/cull.go depends on the order of its fields.
type Funnel struct {
	// near is the near plane, from which depth is measured. It is zero if there is none.
	near Lanes
	// Each of middles lies midway between two opposite sides.
	middles [2]Lanes
	// A point is inside both of those sides while its distance from their middle is under slope × depth + room.
	sides [2]struct{ slope, room float32 }
	// length is the depth of the far plane. slack, times a point's coordinates, covers rounding and any lack of symmetry.
	length, slack float32
	_             [2]float32
}

// mostSkew is how far from symmetrical the planes' normals may be. Rounding alone can turn a far plane's by a tenth as much.
const mostSkew = 1e-3

// NewFunnel returns the funnel of some planes, as Outside takes them, if they are symmetrical. They are in opposite pairs,
// with the near and the far plane last.
func NewFunnel(planes *[6]Lanes) (f Funnel, symmetrical bool) {
	near, far, axis := planes[4], planes[5], *affine.At(&planes[4])
	var skew float32
	f.near, f.length = near, math.MaxFloat32
	if far != (Lanes{}) {
		f.length, skew = near[3]+far[3], axis.Add(*affine.At(&far)).Length()
	}
	for i := range f.sides {
		var mean Lanes
		for lane := range mean {
			a, b := planes[2*i][lane]/2, planes[2*i+1][lane]/2
			mean[lane], f.middles[i][lane] = float32(a)+float32(b), float32(a)-float32(b)
		}
		slope := affine.At(&mean).Dot(axis)
		f.sides[i].slope, f.sides[i].room = slope, mean[3]-float32(slope*near[3])
		skew = max(skew, affine.At(&mean).Along(axis, -slope).Length())
	}
	f.slack = 2e-6 + skew
	return f, skew <= mostSkew
}

// Table returns the funnel as an argument.
func (f *Funnel) Table() *Lanes { return Records(f) }
