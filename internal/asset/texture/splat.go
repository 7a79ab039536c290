package texture

import "math"

// splash is the fingers of paint that run out from a splat, and its droplets.
func splash() []stroke {
	const fingers, droplets = 15, 44
	var strokes []stroke
	ray := func(heading, start, end, from, to float64) {
		sin, cos := math.Sincos(heading)
		strokes = append(strokes, newStroke(start*cos, start*sin, end*cos, end*sin, from, to))
	}
	for i := range fingers {
		heading := (float64(i) + 0.34*spread(i, 80)) * turn / fingers
		reach, bulb := 0.42+0.36*math.Mod(0.618*float64(i), 1), 0.018+0.034*random(i, 82)
		neck := reach - 2.6*bulb
		ray(heading, 0.24, neck, 0.03+bulb, 0.3*bulb)
		ray(heading, neck, reach, 0.3*bulb, bulb)
		if i%3 != 0 {
			ray(heading+0.03*spread(i, 83), reach+bulb+0.06, reach+bulb+0.085, 0.25*bulb, 0.45*bulb)
		}
	}
	for i := range droplets {
		at, size := 0.52+0.38*random(i, 84), 0.005+0.022*math.Pow(random(i, 85), 3)
		ray(turn*random(i, 86), at, at+0.6*size, 0.8*size, size)
	}
	return strokes
}

// paintSplat is a splash of wet paint, with a glint along its upper edges.
func paintSplat(c *cell, _ int) {
	// A soft maximum webs the shapes together, as surface tension does. It is the logarithm of a sum of weights.
	const tension, pool, wobble, heaviest = 0.018, 0.34, 0.022, 20
	strokes, noise := splash(), turbulence()
	var u, v, weight, slope, grain, level, alpha line
	c.rows(0.96, func(r row) {
		for i := r.from; i < r.to; i++ {
			v[i], weight[i], slope[i] = r.y, 0, 0
		}
		r.addSwell(&u, r.x, wobble, 0.5, 0, r.y/2, 4)
		r.addSwell(&v, &v, wobble, 0.5, 0.4, r.y/2+0.7, 4)
		// slope is the weighted rise in depth away from the light.
		pour := func(r row, s stroke) {
			for i := r.from; i < r.to; i++ {
				x, y := u[i]-s.x, v[i]-s.y
				along := saturate(x*s.perX + y*s.perY)
				x, y = x-s.dx*along, y-s.dy*along
				gap := length(x, y)
				// Within a texel of a stroke's ridge the slope is eased, or the glint would be jagged.
				rise := (0.003*y - 0.002*x) / -least(-gap, -0.0036)
				if along > 0 && along < 1 {
					rise += s.taper * (0.002*s.perX - 0.003*s.perY)
				}
				// Squaring doubles the range of decay.
				w := decay(heaviest/2 - (s.width+s.taper*along-gap)*(0.5/tension))
				weight[i] += w * w
				slope[i] += w * w * rise
			}
		}
		pour(r.inside(pool+8*tension), stroke{width: pool})
		for k := range strokes {
			if s := &strokes[k]; s.meets(r.y, 6*tension) {
				pour(r.near(s, 6*tension), *s)
			}
		}
		unit := decay(heaviest)
		r = r.above(&weight, 0.89*unit)
		r.addAlong(&grain, &zeros, noise.layer(0.025, 0.5, 0, 0), r.x, r.y)
		height := func(depth float64) float64 { return 1 - decay(saturate(depth)*(1/0.022)) }
		for i := r.from; i < r.to; i++ {
			if alpha[i] = 0; weight[i] > 0.89*unit {
				inside, rise := tension*(heaviest+math.Log(weight[i])), slope[i]/weight[i]
				facingLight := height(inside+rise) - height(inside-rise)
				level[i], alpha[i] = 0.72+0.12*height(inside)+0.9*facingLight+0.15*bell(facingLight-0.13, 0.035)+grain[i], c.coverage(inside)
			}
		}
		r.setGrey(&level, &alpha)
	})
}
