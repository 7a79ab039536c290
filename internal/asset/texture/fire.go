package texture

import "math"

// Unlike the other textures, fire carries its own colour: one tint cannot make
// a white heart and a red edge.

const flameFrames, fireballFrames = 32, 32

// These functions give the colour of gas at a heat from cold (0) to white-hot (1).
func hotRed(heat float64) float64   { return smoothstep(-0.12, 0.42, heat) }
func hotGreen(heat float64) float64 { return 0.97 * smoothstep(-0.02, 1, heat) }
func warmBlue(heat float64) float64 { return 0.06 * saturate(3*heat) }
func hotBlue(heat float64) float64  { return 0.74 * smoothstep(0.58, 1.12, heat) }

func (r *row) setFire(heat, alpha *line) {
	pix, to := r.pix, r.to
	for i := r.from; i < to; i++ {
		p, a, h := texelAt(pix, i), share(alpha[i], 255), heat[i]
		whole := float64(a)
		p[0], p[1], p[2], p[3] = round(hotRed(h)*whole), round(hotGreen(h)*whole), round((warmBlue(h)+hotBlue(h))*whole), a
	}
}

// setSootyFire shows a grey of soot where the gas is too cold to burn.
func (r *row) setSootyFire(heat, soot, alpha *line) {
	pix, to := r.pix, r.to
	for i := r.from; i < to; i++ {
		p, a, h := texelAt(pix, i), share(alpha[i], 255), heat[i]
		whole, red, green, blue := float64(a), soot[i], soot[i]*0.93, soot[i]*0.9
		if h > -0.05 {
			burning := smoothstep(-0.05, 0.3, h)
			red, green, blue = mix(red, hotRed(h), burning), mix(green, hotGreen(h), burning), mix(blue, warmBlue(h)+hotBlue(h), burning)
		}
		p[0], p[1], p[2], p[3] = share(red, whole), share(green, whole), share(blue, whole), a
	}
}

// paintFlame is a tongue of fire. The frames loop, because the noise rises by
// a whole number of repeats.
func paintFlame(c *cell, frame int) {
	rise := float64(frame) / flameFrames
	noise := turbulence()
	swaying, curling, licking := &layer{noise, 1, 0.22, 0.2, 0, -rise}, &layer{noise, 1, 1, 0.3, 0.4, 0.37 - rise}, &layer{noise, 1, 0.6, 1, 0.2, -rise}
	var sway, curl, u, v, fuel, heat, alpha line
	c.rows(everywhere, func(r row) {
		y, height := r.y, (r.y+1)/2
		r = r.within(0.97)
		r.addAlong(&sway, &zeros, swaying, r.x, y)
		for i := r.from; i < r.to; i++ {
			u[i] = r.x[i]*0.45 + 0.08*sway[i]
		}
		r.addAlong(&curl, &zeros, curling, &u, y)
		slimness, along := 1/(0.74-0.3*height), (y+0.45)/mix(0.52, 1.4, smoothstep(-0.6, -0.3, y))
		most, swaying, curling, taper := 1-0.3*smoothstep(0.4, 1, y), 0.06+0.3*height, 0.13*height, 0.3*height
		for i := r.from; i < r.to; i++ {
			x := r.x[i] + swaying*sway[i] + curling*curl[i]
			u[i], v[i], fuel[i] = x, y*0.2+0.08*curl[i], most-length(x*slimness, along)-taper*math.Abs(x)
		}
		licking.weight = 0.1 + 0.55*height
		r = r.above(&fuel, -strongestTurbulence*licking.weight)
		r.add(&fuel, &fuel, licking, &u, &v)
		r = r.above(&fuel, 0)
		sharpness, edge := 1/mix(0.7, 0.22, saturate(height*2)), rim(math.Abs(y))
		for i := r.from; i < r.to; i++ {
			// Real flames are sheets of burning gas, brightest where seen edge on.
			folds := 0.16 * bell(fuel[i]-0.2, 0.09)
			heat[i] = 0.3 - 0.08*height + 0.72*fuel[i] + folds*0.6
			alpha[i] = smoothstep(0, 1, fuel[i]*sharpness) * (0.72 + 0.3*fuel[i] + folds) * rim(math.Abs(r.x[i])) * edge
		}
		r.setFire(&heat, &alpha)
	})
}

// paintFireball plays once: a ball of fire swells, cools to soot and breaks up.
func paintFireball(c *cell, frame int) {
	age := float64(frame) / (fireballFrames - 1)
	zoom, thinning := 1/(0.66+0.34*math.Sqrt(age)), smoothstep(0.55, 1.15, age)
	eddies, bumps := turbulence(), billows()
	across, up := eddies.layer(0.08/zoom, 0.35*zoom, 0, -0.2*age), eddies.layer(0.08/zoom, 0.35*zoom, 0.5+0.15*age, 0.3)
	lumps := []*layer{bumps.layer(0.62, 0.4*zoom, 0.13, -0.14*age), bumps.layer(0.3, 0.9*zoom, 0.1*age, 0.4-0.4*age)}
	shadows, grainy := relief(lumps, -0.04/zoom, 0.08/zoom), eddies.layer(1, 0.8*zoom, 0, -0.3*age)
	// The outer lumps cool first, and fire shows on in the creases.
	cooling, thinnest, sharpness, falloff := mix(0.3, -1.1, saturate(age*4)), 0.7*thinning, 1/(0.45+0.7*thinning), 1.25*zoom*zoom
	densest := 0.75 + 0.8*0.92*highestBillow + 0.12*strongestTurbulence
	var u, v, lump, grain, heat, soot, alpha line
	c.rows(min(0.97, math.Sqrt((densest-thinnest)/falloff)), func(r row) {
		r.warp(&u, &v, across, up)
		r.sum(&lump, &zeros, lumps, &u, &v)
		r.add(&grain, &zeros, grainy, &u, &v)
		y := r.y
		for i := r.from; i < r.to; i++ {
			squared := r.x[i]*r.x[i] + y*y
			density := 0.75 - falloff*squared + 0.8*lump[i] + 0.12*grain[i]
			heat[i] = 0.6 - 1.45*age + 0.62*density + cooling*lump[i] + 0.15*grain[i]
			alpha[i] = smoothstep(0, 1, (density-thinnest)*sharpness) * rim(math.Sqrt(squared))
		}
		r = r.above(&alpha, faintest)
		r.sum(&soot, &lump, shadows, &u, &v)
		for i := r.from; i < r.to; i++ {
			soot[i] = 0.25 + 0.05*y*zoom + 0.45*soot[i]
		}
		r.setSootyFire(&heat, &soot, &alpha)
	})
}

// paintBlast is a spiky burst of flame; each frame is a different one.
func paintBlast(c *cell, frame int) {
	noise := turbulence()
	variant := float64(frame) * 0.27
	petals := float64(5 + frame%3)
	var radius, angle, bent, reach, rough, heat, alpha line
	c.rows(0.97, func(r row) {
		r.polar(&radius, &angle)
		r.addAlong(&bent, &angle, noise.layer(0.03, 1, 0, variant), &angle, 0)
		r.addAlong(&reach, &zeros, noise.layer(0.16, 2, 0, variant+0.5), &angle, 0)
		r.add(&rough, &zeros, &layer{noise, 0.35, 4, 0.3, 0, variant}, &angle, &radius)
		r.addAlong(&rough, &rough, noise.layer(0.2, 1, variant, 0), r.x, r.y)
		for i := r.from; i < r.to; i++ {
			spike := 1 - math.Abs(sine(petals/2*(bent[i]+variant)))
			fuel := 1 - radius[i]/(0.42+0.46*spike+reach[i]) + radius[i]*rough[i]
			heat[i], alpha[i] = 0.36+0.95*fuel, smoothstep(-0.08, 0.45, fuel)*rim(radius[i])
		}
		r = r.above(&alpha, faintest)
		r.setFire(&heat, &alpha)
	})
}
