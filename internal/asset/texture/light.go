package texture

import "math"

// paintGlow is a soft halo with a long tail.
func paintGlow(c *cell, _ int) {
	c.fillMirrored(func(x, y float64) texel {
		r := length(x, y)
		return white((0.45*bell(r, 0.24) + 0.55*bell(r, 0.52)) * smoothstep(0.98, 0.55, r))
	})
}

// paintSpark is a solid hot core in a faint halo; it stays bright when tiny.
func paintSpark(c *cell, _ int) {
	c.fillMirrored(func(x, y float64) texel {
		r := length(x, y)
		return emission((bell(r, 0.3) + 0.3*bell(r, 0.6)) * smoothstep(0.98, 0.45, r))
	})
}

// paintRing is a thin circle with a halo on both sides.
func paintRing(c *cell, _ int) {
	c.fillMirrored(func(x, y float64) texel {
		r := length(x, y)
		return white((0.8*bell(r-0.8, 0.035) + 0.35*decay(math.Abs(r-0.8)*12)) * smoothstep(0.98, 0.86, r))
	})
}

// paintStreak is a comet: a bright head at the top and a tail that tapers
// downward, which is the way round that "facing velocity" wants.
func paintStreak(c *cell, _ int) {
	c.fill(func(x, y float64) texel {
		along := smoothstep(-0.97, 0.5, y) * smoothstep(0.97, 0.5, y)
		width := 0.2 + 0.2*along
		return emission((bell(x, width) + 0.2*bell(x, 1.6*width)) * along * smoothstep(0.97, 0.4, math.Abs(x)))
	})
}

// paintTwinkle is a glint with four long points and four short ones.
func paintTwinkle(c *cell, _ int) {
	point := func(along, across, reach float64) float64 {
		taper := saturate(1 - math.Abs(along)/reach)
		return taper * bell(across, 0.012+0.085*taper*taper)
	}
	c.fillMirrored(func(x, y float64) texel {
		r := length(x, y)
		u, v := (x+y)/math.Sqrt2, (x-y)/math.Sqrt2
		long := point(x, y, 1) + point(y, x, 1)
		short := point(u, v, 0.45) + point(v, u, 0.45)
		return emission((long + 0.45*short + 0.5*bell(r, 0.16) + 0.2*bell(r, 0.42)) * rim(r))
	})
}

// paintFlare is a dazzling point among many uneven rays.
func paintFlare(c *cell, _ int) {
	noise := turbulence()
	var radius, angle, rays, light line
	c.rows(0.98, func(r row) {
		r.polar(&radius, &angle)
		r.addAlong(&rays, &zeros, noise.layer(0.6, 3, 0, 0.3), &angle, 0)
		r.addAlong(&rays, &rays, noise.layer(0.5, 7, 0, 0.7), &angle, 0)
		for i := r.from; i < r.to; i++ {
			ray := saturate(0.45 + rays[i])
			reach := saturate(1 - radius[i]/(0.45+0.55*ray))
			light[i] = (bell(radius[i], 0.13) + 0.5*decay(5*radius[i]) + 0.9*ray*ray*reach*reach) * smoothstep(0.98, 0.6, radius[i])
		}
		r.setEmission(&light)
	})
}
