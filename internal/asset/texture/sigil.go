package texture

import "math"

// paintSigil is a magic circle: a band of glyphs round two crossed squares.
func paintSigil(c *cell, _ int) {
	const inner, outer, letters = 0.68, 0.86, 24
	ink := func(gap float64) float64 { return c.coverage(0.005-gap) + 0.3*decay(max(gap, 0)*38) }
	c.fillMirrored(func(x, y float64) texel {
		r := length(x, y)
		switch {
		case r > 0.98 || r >= inner && r < outer:
			return texel{}
		case r >= outer:
			return white(ink(least(math.Abs(r-0.9)-0.004, r-outer)) * smoothstep(0.98, 0.92, r))
		}
		circles := least(inner-r, least(math.Abs(r-0.42), math.Abs(r-0.16)))
		squares := least(math.Abs(-least(-x, -y)-0.48), math.Abs((x+y)/math.Sqrt2-0.48))
		// Of the six petals, two are in this quarter.
		petal := math.Abs(least(length(x-0.21, y), length(x-0.21/2, y-0.21*sin60)) - 0.105)
		return white(ink(least(circles, least(squares, petal))))
	})

	var glyphs [letters][3]stroke
	for i := range glyphs {
		glyphs[i] = glyph(i)
	}
	var radius, angle, alpha line
	band := func(r row) {
		r.polar(&radius, &angle)
		for i := r.from; i < r.to; i++ {
			around := (angle[i] + 1) * letters
			letter := int(around + 0.5)
			x, y, gap := (around-float64(letter))*(turn/letters)*radius[i], radius[i]-0.77, least(radius[i]-inner, outer-radius[i])
			for k := range glyphs[0] {
				gap = least(gap, -glyphs[letter%letters][k].depth(x, y))
			}
			alpha[i] = ink(gap)
		}
		r.setWhite(&alpha)
	}
	c.rows(outer, func(r row) {
		for r.from < r.to {
			run := r
			for run.to = r.from; run.to < r.to; run.to++ {
				if radius := length(r.x[run.to], r.y); radius < inner || radius >= outer {
					break
				}
			}
			if r.from = run.to + 1; run.from < run.to {
				band(run)
			}
		}
	})
}

// glyph is an invented letter: a stem and two strokes off it.
func glyph(letter int) [3]stroke {
	const height, width = 0.052, 0.04
	level := func(stream int) float64 { return height * math.Round(1.4*spread(letter, stream)) }
	branch := func(i int) stroke {
		return newStroke(0, level(20+i), math.Copysign(width, spread(letter, 10+i)), level(30+i), 0, 0)
	}
	return [...]stroke{newStroke(0, -height, 0, height, 0, 0), branch(0), branch(1)}
}
