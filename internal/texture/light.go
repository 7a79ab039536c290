package texture

import "math"

// paintGlow is a soft halo with a long tail.
func paintGlow(c cell, _ int) {
	c.fill(func(x, y float64) texel {
		r := length(x, y)
		return white((0.45*bell(r, 0.24) + 0.55*bell(r, 0.52)) * smoothstep(0.98, 0.55, r))
	})
}

// paintSpark is a solid hot core in a faint halo; it stays bright when tiny.
func paintSpark(c cell, _ int) {
	c.fill(func(x, y float64) texel {
		r := length(x, y)
		return white((bell(r, 0.3) + 0.3*bell(r, 0.6)) * rim(r))
	})
}

// paintRing is a thin circle with a halo on both sides.
func paintRing(c cell, _ int) {
	c.fill(func(x, y float64) texel {
		r := length(x, y)
		return white((0.8*bell(r-0.8, 0.035) + 0.35*math.Exp(-math.Abs(r-0.8)*12)) * smoothstep(0.98, 0.86, r))
	})
}
