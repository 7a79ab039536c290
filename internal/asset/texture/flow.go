package texture

import "math"

// These textures are made to be scrolled over a mesh or a ribbon and recoloured by a ramp.

// paintThreads is upright threads of uneven length, like falling water.
func paintThreads(c *cell, _ int) { paintSlanted(c, 0) }

// paintTwist is threads that slant, so they make a helix on a tube and a spiral on a ring.
func paintTwist(c *cell, _ int) { paintSlanted(c, 1) }

// paintSlanted tiles both ways, because its threads cross the image a whole number of times as they climb it.
func paintSlanted(c *cell, slant float64) {
	noise := turbulence()
	c.fill(func(x, y float64) texel {
		v := y / 2
		u := x/2 + slant*v
		u += 0.012 * noise.at(u, v)
		// A circle through the noise repeats as the image does, and a small one changes slowly along a thread.
		sin, cos := sine(v), sine(v+0.25)
		threads := 0.75*noise.at(u+0.012*cos, 0.3+0.07*sin) + 0.55*noise.at(3*u+0.02*sin, 0.7+0.09*cos) + 0.3*noise.at(u+0.4, v)
		return hot(smoothstep(-0.65, 0.8, threads))
	})
}

// paintVeins is a net of bright, wavering lines, like the light on the bed of a pool. It tiles both ways.
func paintVeins(c *cell, _ int) {
	const period = 5
	var sites [period][period]struct{ x, y float64 }
	for i := range period * period {
		site := &sites[i/period][i%period]
		site.x, site.y = 0.15+0.7*random(i, 7), 0.15+0.7*random(i, 8)
	}
	noise := turbulence()
	c.fill(func(x, y float64) texel {
		u, v := (x+1)/2, (y+1)/2
		x, y = (u+1+0.035*noise.at(u, v))*period, (v+1+0.035*noise.at(u+0.5, v+0.3))*period
		nearest, second := 4.0, 4.0
		for row := int(y) - 1; row <= int(y)+1; row++ {
			for column := int(x) - 1; column <= int(x)+1; column++ {
				site := &sites[row%period][column%period]
				dx, dy := float64(column)+site.x-x, float64(row)+site.y-y
				if squared := dx*dx + dy*dy; squared < nearest {
					nearest, second = squared, nearest
				} else if squared < second {
					second = squared
				}
			}
		}
		fromLine := math.Sqrt(second) - math.Sqrt(nearest)
		return hot((0.55*bell(fromLine, 0.06) + 0.4*decay(4*fromLine) + 0.3*nearest) * (0.85 + 0.45*noise.at(u+0.2, v+0.6)))
	})
}

// paintFade is a crest just under the top edge, with a long tail below it.
func paintFade(c *cell, _ int) {
	c.fill(func(_, y float64) texel {
		tail := saturate((y + 0.98) / 1.8)
		return hot(tail * (0.35 + 0.65*tail) * smoothstep(0.98, 0.82, y))
	})
}

// paintBelt is brightest across its middle, and fades to the top and the bottom.
func paintBelt(c *cell, _ int) {
	c.fill(func(_, y float64) texel { return hot(smoothstep(0.98, 0, math.Abs(y))) })
}
