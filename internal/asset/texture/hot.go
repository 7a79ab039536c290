package texture

// hot is as bright as heat over black, but covers three times as much. So the dark end of a ramp hides what is behind it,
// and the colours stay deep against a bright sky.
func hot(heat float64) texel { return grey(max(heat, 1.0/3), 3*heat) }

// paintOrb is a small core in a round body.
func paintOrb(c *cell, _ int) {
	c.fillMirrored(func(x, y float64) texel { return hot(coreAndBody(length(x, y), 0.3)) })
}

// paintRay is a thin core in a wide body, the same all along a ribbon.
func paintRay(c *cell, _ int) {
	c.fillMirrored(func(x, _ float64) texel { return hot(coreAndBody(x, 0.2)) })
}

func coreAndBody(distance, core float64) float64 {
	return (0.62*bell(distance, core) + 0.45*bell(distance, 0.62)) * smoothstep(0.97, 0.6, distance)
}

// paintBlade is a sword's arc, with its keen edge on the right and its newest end at the top.
func paintBlade(c *cell, _ int) {
	noise := turbulence()
	c.fill(func(x, y float64) texel {
		across := saturate((x + 0.97) / 1.8)
		body := across * (0.52 + 0.5*noise.at(0.9*x, 0.04*y) + 0.2*across)
		return hot((body + 0.55*bell(x-0.82, 0.1)) * smoothstep(0.98, 0.86, x) * smoothstep(-0.98, -0.1, y) * smoothstep(0.99, 0.9, y))
	})
}
