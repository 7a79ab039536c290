package drawlist

import (
	"image"
	"math"

	"github.com/anime/anime/internal/affine"
)

// Snap moves an instance that faces the camera so that, if it isn't turned, its top left corner lies on a whole pixel.
// pivot is its material's, and target is the size of the viewport in pixels.
func (c *Camera) Snap(in *Instance, pivot [2]float32, target image.Point) {
	p := affine.At(&in.Position)
	w := c.clip(3, *p, 1)
	if w <= 0 {
		return
	}
	// Pixels count from the left, and from the top, as a 2D game counts them.
	snap := func(row int, axis affine.Vec, half float64) {
		perUnit := float64(float64(c.clip(row, axis, 0)/w) * half)
		if perUnit == 0 {
			return
		}
		centre := float64(float64(c.clip(row, *p, 1)/w)*half) + math.Abs(half)
		extent := float64(float64(in.Size[row]) * perUnit)
		edge := centre - float64((math.Abs(extent)+float64(float64(pivot[row])*extent))/2)
		// The bias keeps rounding error from tipping an edge that lies on a half pixel.
		*p = p.Along(axis, float32((math.Floor(edge+0.501)-edge)/perUnit))
	}
	snap(0, *affine.At(&c.Right), float64(float64(target.X)/2))
	snap(1, *affine.At(&c.Up), float64(-float64(target.Y)/2))
}

// clip returns one clip-space coordinate of a point (w = 1) or a vector (w = 0).
func (c *Camera) clip(row int, p affine.Vec, w float32) float32 {
	return c.row(row).Dot(p) + float32(c.ViewProjection[row+12]*w)
}
