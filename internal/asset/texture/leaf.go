package texture

import "math"

// paintLeaf is a leaf with its tip up; each frame is a different kind.
func paintLeaf(c *cell, frame int) {
	kind := [...]struct{ width, lobes, lobeDepth, bend float64 }{
		{0.5, 11, 0.08, 0.1}, {0.58, 4, 0.42, -0.06}, {0.3, 1, 0, 0.2}, {0.72, 2.6, 0.5, -0.04},
	}[frame]
	c.fill(func(x, y float64) texel {
		x -= kind.bend * (y*y - 0.4)
		side, along := math.Abs(x), saturate((y+0.66)/1.58)
		// The lobes and the veins both lean toward the tip.
		swept := along - 0.42*side
		width := kind.width * sine(along*(1.35-0.35*along)/2) * (1 - kind.lobeDepth*(1-math.Abs(sine(kind.lobes*swept/2))))
		blade := c.coverage(width-side) * smoothstep(0, 0.02, along) * smoothstep(1, 0.98, along)
		stalk := c.coverage(0.022-side) * smoothstep(-0.95, -0.9, y) * smoothstep(0.1, 0, y)
		veins := max(bell(side, 0.035), 0.6*bell(sine(2.5*swept), 0.2))
		return grey(0.86+math.Copysign(0.07, x)+0.1*along-0.3*veins, max(blade, stalk))
	})
}
