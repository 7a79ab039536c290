package running

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/reuse"
)

// viewers are the points that effects' ranges are measured from.
type viewers struct {
	// given are the game's latest viewers, and checked are those that the last range check used.
	given, checked []affine.Vec
	// odometer is a running total of how far the viewers have moved. Between two checks,
	// no point has come nearer to its nearest viewer by more than the odometer has gained.
	odometer float64
}

// SetViewers replaces the viewers, unless one of the points is unusable.
func (sl *Sleep) SetViewers(points []mgl32.Vec3) {
	if slices.ContainsFunc(points, func(p mgl32.Vec3) bool { return !affine.Usable(p[:]...) }) {
		return
	}
	v := &sl.viewers
	v.given = v.given[:0]
	for i := range points {
		v.given = append(v.given, sl.set.FlipY(affine.At(&points[i]).Tamed()))
	}
}

// advance makes the given viewers the checked ones. It reports whether there were some and now are none, or the reverse.
func (v *viewers) advance() (cameOrWent bool) {
	cameOrWent = (len(v.given) == 0) != (len(v.checked) == 0)
	var furthest float32
	for _, point := range v.given {
		furthest = max(furthest, nearest(v.checked, point))
	}
	// The factor allows for rounding.
	v.odometer += float64(float64(furthest) * 1.001)
	v.checked = reuse.Copy(v.checked, v.given)
	return cameOrWent
}

// nearest returns the distance to the nearest of some viewers, or 0 if there are none.
func nearest(viewers []affine.Vec, point affine.Vec) float32 {
	if len(viewers) == 0 {
		return 0
	}
	least := float32(math.MaxFloat32)
	for _, viewer := range viewers {
		way := viewer.Sub(point)
		if square := way.Dot(way); square < least {
			least = square
		}
	}
	return float32(math.Sqrt(float64(least)))
}
