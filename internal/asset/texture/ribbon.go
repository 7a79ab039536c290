package texture

import "math"

// A ribbon's length runs down the image, from its newest end at the top.

// paintBand is a hot core in a soft glow, the same all along its height.
func paintBand(c *cell, _ int) {
	c.fillMirrored(func(x, _ float64) texel {
		strength := (0.46*bell(x, 0.16) + 0.6*bell(x, 0.56)) * smoothstep(0.98, 0.5, x)
		return grey(emissionLevel(strength), strength)
	})
}

// paintPlasma is a braid of filaments, each trailing a veil. It tiles top to bottom.
func paintPlasma(c *cell, _ int) {
	const filaments = 10
	noise := turbulence()
	var u, light, comb line
	var fading [2]line
	c.rows(everywhere, func(r row) {
		along := r.y / 2
		r.addSwell(&u, r.x, 0.07, 0.25, 0, along, 4)
		r.addSwell(&u, &u, 0.025, 0.25, 0.3, along, 9)
		r.addAlong(&light, &zeros, noise.layer(0.6, 0.7, 0, along), &u, 0)
		for i := r.from; i < r.to; i++ {
			light[i] = 0.3 * saturate(0.6+light[i]) * bell(u[i], 0.62)
			fading[0][i], fading[1][i] = decay(7-6*u[i]), decay(7+6*u[i])
		}
		for f := range filaments {
			outer, lane := float64(f)/filaments, random(f, 3)
			vigour := smoothstep(-0.7, 0.8, swell(lane+0.37, along+lane, 3)+0.5-outer) * (1 - 0.5*outer)
			if vigour < 0.002 {
				continue
			}
			wave := sine(along*float64(1+f%2)+0.382*float64(f)) * (0.8 + 0.3*swell(lane, along, 3))
			x := (0.24+0.5*outer)*wave + 0.03*swell(lane, along, 7) + 0.008*swell(lane, along, 19)
			// The veil hangs to one side, and is combed along its filament.
			side, core := float64(f%2*2-1), r
			for core.from < core.to && u[core.from] < x-0.16 {
				core.from += 2
			}
			for core.to = core.from; core.to < r.to && u[core.to] < x+0.16; {
				core.to += 2
			}
			var veil row
			if reach := 0.16 * math.Log(vigour*400); side > 0 {
				veil = r.between(x, x+reach)
				veil.from = min(core.to, veil.to)
			} else {
				veil = r.between(x-reach, x)
				veil.to = max(core.from, veil.from)
			}
			both := r
			both.from, both.to = min(core.from, veil.from), max(core.to, veil.to)
			both.addAlong(&comb, &zeros, noise.layer(0.7, 1.2, 0.3*float64(f)-1.2*x, along), &u, 0)
			fade, strength, sharpness := &fading[f%2], 0.36*vigour/decay(7+6*side*x), 1/(0.01+0.012*vigour)
			for i := veil.from; i < veil.to; i++ {
				light[i] += strength * fade[i] * saturate(0.55+comb[i])
			}
			for i := core.from; i < core.to; i++ {
				gap := u[i] - x
				light[i] += strength*fade[i]*saturate(0.55+comb[i])*smoothstep(-0.02, 0.02, gap*side) + vigour*(0.36*bell(gap*sharpness, 1)+0.1*bell(gap, 0.07))
			}
		}
		for i := r.from; i < r.to; i++ {
			tanh := 2/(1+decay(2*light[i])) - 1
			light[i] = 1.1 * tanh * smoothstep(0.98, 0.6, math.Abs(r.x[i]))
		}
		r.setEmission(&light)
	})
}

// paintPlume is a column of billowing smoke. It tiles top to bottom.
func paintPlume(c *cell, _ int) {
	eddies, bumps := turbulence(), billows()
	// A repeat of the noise is twice the cell's width, and just its height.
	oblong := func(f *field, weight, scale, shiftX, shiftY float64) *layer {
		return &layer{f, weight, scale / 4, scale / 2, shiftX, shiftY}
	}
	across, up, wispy := oblong(eddies, 4*0.016, 2, 0, 0), oblong(eddies, 2*0.016, 2, 0.5, 0.3), oblong(eddies, 1, 3, 0, 0)
	lumps := []*layer{oblong(bumps, 0.62, 1, 0.1, 0), oblong(bumps, 0.32, 2, 0.3, 0.2), oblong(bumps, 0.13, 4, 0, 0.6)}
	shadows := relief(lumps, 4*-0.014, 2*0.018)
	var u, v, lump, wisps, level, alpha line
	c.rows(everywhere, func(r row) {
		middle := -0.07 * swell(0.3, r.y/2, 3)
		r = r.between(middle-0.88, middle+0.88)
		r.warp(&u, &v, across, up)
		r.sum(&lump, &zeros, lumps, &u, &v)
		r.add(&wisps, &zeros, wispy, &u, &v)
		for i := r.from; i < r.to; i++ {
			off := r.x[i] - middle
			density := 0.9 - 1.9*off*off + 0.95*lump[i] + 0.14*wisps[i]
			alpha[i] = 0.95 * smoothstep(-0.15, 1.05, density) * smoothstep(0.98, 0.72, math.Abs(r.x[i]))
		}
		r = r.above(&alpha, faintest)
		r.sum(&level, &lump, shadows, &u, &v)
		for i := r.from; i < r.to; i++ {
			level[i] = 0.78 + 0.5*level[i] + 0.22*lump[i] - 0.12*r.x[i] + 0.03*wisps[i]
		}
		r.setGrey(&level, &alpha)
	})
}

// paintSlash is a sword's arc: a keen edge on the right, and streaks that get
// shorter and fainter toward the hilt on the left.
func paintSlash(c *cell, _ int) {
	const edge = 0.9
	var columns [len(line{})]struct{ inward, reach, wake, sheen, halo, solid float64 }
	for i := range c.size.X {
		x, k := c.x(i), &columns[i]
		k.inward = (edge - x) / (edge + 1)
		k.reach, k.wake = mix(0.98, 0.45, saturate(k.inward)), decay(0.85*saturate(k.inward))*smoothstep(0.98, 0.45, k.inward)
		k.sheen, k.halo, k.solid = 0.2*decay(math.Abs(k.inward)*11), 0.2*smoothstep(0.985, edge, x), smoothstep(edge+0.015, edge-0.005, x)
	}
	var grain, light line
	c.rows(everywhere, func(r row) {
		age := (1 - r.y) / 2
		// The grain changes too slowly to need working out for every row.
		if r.index%4 == 0 {
			age := age + 1.5/float64(c.size.Y)
			r.addSwell(&grain, &zeros, 0.55, 0.5, 0, age*0.04+0.3, 13)
			r.addSwell(&grain, &grain, 0.35, 0.5, 0, age*0.03+0.6, 31)
			r.addSwell(&grain, &grain, 0.2, 0.5, 0, age*0.02, 67)
		}
		keenness, blade, halo, start := 1/mix(0.045, 0.008, age), smoothstep(0.99, 0.3, age), smoothstep(0.99, 0.2, age), smoothstep(0.003, 0.035, age)
		for i := r.from; i < r.to; i++ {
			k, streak := &columns[i], smoothstep(-0.7, 0.8, grain[i])
			wake := mix(0.52, 0.82, streak) * k.wake * smoothstep(k.reach*mix(0.72, 1, streak), 0.05, age)
			light[i] = mix(k.halo*halo, wake+(0.9*bell(k.inward*keenness, 1)+k.sheen)*blade, k.solid) * start
		}
		r = r.above(&light, faintest/emissionGain)
		r.setEmission(&light)
	})
}
