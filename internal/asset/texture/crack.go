package texture

import "math"

// fissure appends a crooked crack that thins to nothing, and its branches.
func fissure(strokes []stroke, x, y, heading, reach, width float64, seed int) []stroke {
	steps := 2 + int(reach/0.06)
	taper := func(step int) float64 { return width * math.Pow(1-float64(step)/float64(steps), 1.4) }
	for i := range steps {
		left := 1 - float64(i)/float64(steps)
		sin, cos := math.Sincos(heading + 0.42*spread(seed, i))
		run := reach / float64(steps) * (1 + 0.4*spread(seed, i+20))
		strokes, x, y = append(strokes, newStroke(x, y, x+run*cos, y+run*sin, taper(i), taper(i+1))), x+run*cos, y+run*sin
		if reach > 0.3 && i > 1 && random(seed, i+40) < 0.17 {
			strokes = fissure(strokes, x, y, heading+math.Copysign(0.55, spread(seed, i+60)), 0.55*reach*left, 0.7*taper(i+1), seed*31+i)
		}
	}
	return strokes
}

// A coat is a row of premultiplied grey texels, on which several layers are painted in turn.
type coat struct{ light, alpha line }

func (c *coat) cover(i int, level, alpha float64) {
	c.light[i] += (level - c.light[i]) * alpha
	c.alpha[i] += (1 - c.alpha[i]) * alpha
}

// paintCrack is a bullet hole in a chipped crater, with cracks running from it.
// The hole and cracks are nearly black, so a colour tints the chipped stone.
func paintCrack(c *cell, _ int) {
	const cracks, facets, reach, wobble = 11, 17, 0.04, 0.006
	var strokes []stroke
	for i := range cracks {
		heading := (float64(i) + 0.35*spread(i, 70)) * turn / cracks
		strokes = fissure(strokes, 0.08*math.Cos(heading), 0.08*math.Sin(heading), heading, 0.42+0.48*math.Mod(0.618*float64(i), 1), 0.006+0.007*random(i, 72), i+3)
	}
	var walls [facets]struct{ start, end, step, level float64 }
	for i := range walls {
		radius := 0.31 + 0.025*spread(i, 74)
		walls[i].start, walls[i].end, walls[i].step = radius+0.08*spread(i, 73), radius+0.08*spread((i+1)%facets, 73), 0.03*spread(i, 76)
		// The lower wall of a pit faces the light.
		walls[i].level = 0.68 - 0.16*math.Sin((float64(i)+0.5)*turn/facets-0.5) + 0.1*spread(i, 75)
	}
	noise := turbulence()
	var radius, around, grit, scorch, u, v, one, depth, lip line
	var paint coat
	c.rows(0.96, func(r row) {
		r.warp(&u, &v, noise.layer(wobble, 1.5, 0, 0), noise.layer(wobble, 1.5, 0.5, 0.3))
		for i := r.from; i < r.to; i++ {
			depth[i], lip[i] = -reach, -reach
		}
		for k := range strokes {
			s := &strokes[k]
			if !s.meets(r.y, reach) {
				continue
			}
			near := r.near(s, reach)
			near.depths(&one, s, &u, &v)
			for i := near.from; i < near.to; i++ {
				depth[i] = -least(-depth[i], -one[i])
			}
			near = near.above(&one, -0.008)
			for i := near.from; i < near.to; i++ {
				lip[i] = -least(-lip[i], -s.depth(u[i]-0.003, v[i]+0.005))
			}
		}
		for i := r.from; i < r.to; i++ {
			paint.alpha[i] = 0.1 * smoothstep(-reach, 0.01, depth[i])
		}

		burnt := r.inside(0.72)
		burnt.polar(&radius, &around)
		burnt.addAlong(&grit, &zeros, noise.layer(1, 2.3, 0, 0), r.x, r.y)
		burnt.addAlong(&grit, &grit, noise.layer(0.6, 5, 0.3, 0), r.x, r.y)
		burnt.addAlong(&around, &around, noise.layer(0.4/facets, 1, 0, 0.2), &around, 0)
		burnt.addAlong(&around, &around, noise.layer(0.12/facets, 1, 0, 0), r.x, r.y)
		burnt.add(&scorch, &zeros, &layer{noise, 0.22, 3, 0.3, 0, 0}, &around, &radius)
		for i := burnt.from; i < burnt.to; i++ {
			paint.alpha[i] += saturate(0.42+scorch[i]+0.1*grit[i]) * smoothstep(0.72, 0.15, radius[i])
		}
		r = r.above(&paint.alpha, faintest)
		for i := r.from; i < r.to; i++ {
			paint.light[i] = 0.1 * paint.alpha[i]
		}

		pit := r.inside(0.44)
		for i := pit.from; i < pit.to; i++ {
			facet := (around[i] + 1) * facets
			wall := &walls[int(facet)%facets]
			crater := mix(wall.start, wall.end, facet-float64(int(facet))) + 0.008*grit[i]
			stone := (wall.level + 0.11*grit[i]) * mix(0.3, 1, smoothstep(0.06, 0.27, radius[i])) * mix(1, 0.86, c.coverage(0.62*crater+wall.step-radius[i]))
			paint.cover(i, stone, c.coverage(crater-radius[i]))
		}
		for i := r.from; i < r.to; i++ {
			if depth[i] > -0.008 {
				paint.cover(i, 0.9, 0.4*c.coverage(lip[i])*smoothstep(0.12, 0.3, length(r.x[i], r.y)))
				paint.cover(i, 0.04, 0.92*c.coverage(depth[i]))
			}
		}
		hole := r.inside(0.16)
		for i := hole.from; i < hole.to; i++ {
			paint.cover(i, 0.04, smoothstep(0.012, -0.012, radius[i]-0.115-0.022*noise.at(r.x[i]+0.2, r.y)))
		}
		for i := r.from; i < r.to; i++ {
			paint.light[i] /= paint.alpha[i] + 1e-9
			paint.alpha[i] *= smoothstep(0.98, 0.88, length(r.x[i], r.y))
		}
		r.setGrey(&paint.light, &paint.alpha)
	})
}
