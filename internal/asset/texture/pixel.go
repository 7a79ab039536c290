package texture

import "math"

const hitFrames = 8

// hitPalette runs from the outline of the hit to its heart.
var hitPalette = [...]texel{
	{0.75, 0.13, 0.27, 1},
	{1, 0.48, 0.16, 1},
	{1, 0.86, 0.28, 1},
	{1, 1, 1, 1},
}

// paintPixelHit plays once: a star pops, hollows out and flies apart. It uses
// four opaque colours and no antialiasing.
func paintPixelHit(c *cell, frame int) {
	// In pixels: the tips of the points, the body between them, and the hole.
	pose := [hitFrames]struct{ tip, body, hole, cooling float64 }{
		{8, 3.5, -9, -1.5}, {15, 6.5, -9, -1}, {15, 8.5, 2.5, -0.5}, {15, 10.5, 5.5, 0},
		{15, 11.5, 8, -0.4}, {15, 12, 10.3, -0.6}, {15, 11.5, 11.5, -0.6}, {15, 10, 13, -0.4},
	}[frame]
	c.fillMirrored(func(x, y float64) texel {
		x, y = x*16, y*16
		r := length(x, y)
		along, across := max(x, y), min(x, y)
		straight := (pose.tip-along)*0.3 - across + 0.5
		diagonal := (pose.tip*0.86-(along+across)/math.Sqrt2)*0.3 - (along-across)/math.Sqrt2
		depth := min(max(pose.body-r, straight, diagonal), (r-pose.hole)*1.5)
		if depth <= 0 {
			return texel{}
		}
		return hitPalette[min(int(depth*1.15-pose.cooling), len(hitPalette)-1)]
	})
}
