package texture

import "math"

// paintShockwave is a ragged front that drags rays behind it.
func paintShockwave(c *cell, _ int) {
	noise := turbulence()
	var radius, angle, ragged, rays, alpha line
	c.rows(0.95, func(r row) {
		r.polar(&radius, &angle)
		r.addAlong(&ragged, &zeros, noise.layer(0.02, 3, 0, 0.4), &angle, 0)
		r.add(&rays, &zeros, &layer{noise, 0.6, 6, 0.35, 0, 0}, &angle, &radius)
		r.addAlong(&rays, &rays, noise.layer(0.25, 1, 0, 0), r.x, r.y)
		for i := r.from; i < r.to; i++ {
			behind := 0.86 + ragged[i] - radius[i]
			wake := saturate(0.55+rays[i]) * decay(math.Abs(behind)*6.5) * smoothstep(0.2, 0.6, radius[i])
			alpha[i] = (0.8*wake + 0.5*bell(behind, 0.035)) * smoothstep(-0.06, 0.01, behind)
		}
		r.setWhite(&alpha)
	})
}

// paintSwirl is a vortex of filaments round a clear eye.
func paintSwirl(c *cell, _ int) {
	noise := turbulence()
	var winding curve
	winding.fit(1, func(r float64) float64 { return 0.42 * math.Log(r+0.08) })
	var radius, arm, threads, alpha line
	c.rows(0.97, func(r row) {
		r.polar(&radius, &arm)
		for i := r.from; i < r.to; i++ {
			arm[i] += winding.at(radius[i] * pieces)
		}
		r.add(&threads, &zeros, &layer{noise, 1, 2, 0.3, 0, 0}, &arm, &radius)
		r.addAlong(&threads, &threads, noise.layer(0.25, 0.7, 0, 0), r.x, r.y)
		for i := r.from; i < r.to; i++ {
			strength := saturate(0.36 + 0.3*sine(3*arm[i]) + 0.6*threads[i])
			alpha[i] = strength * math.Sqrt(math.Abs(strength)) * smoothstep(0.05, 0.55, radius[i]) * smoothstep(0.97, 0.68, radius[i])
		}
		r.setWhite(&alpha)
	})
}

// paintBolt is forked lightning that runs from the top of the cell to the bottom.
func paintBolt(c *cell, frame int) {
	noise := turbulence()
	// A path of straight runs, with finer kinks on top.
	zigzag := func(y float64, stream int) float64 {
		offset := 0.0
		for octave, corners := range [...]float64{2.5, 7, 19} {
			along := (y + 1) * corners
			corner, key := int(along), stream*3+octave+frame*31
			offset += mix(spread(corner, key), spread(corner+1, key), along-math.Floor(along)) * 0.45 / corners
		}
		return offset
	}
	var light line
	c.rows(everywhere, func(r row) {
		y := r.y
		trunk := zigzag(y, 0) * smoothstep(1.1, 0.6, math.Abs(y))
		for i := r.from; i < r.to; i++ {
			light[i] = 0.35 * decay(math.Abs(r.x[i]-trunk)*9)
		}
		r.addBell(&light, 1, trunk, 0.022)
		for fork := 1; fork <= 3; fork++ {
			run := 1.05 - 0.4*float64(fork) + 0.15*spread(frame, fork) - y
			if run < 0 || run > 0.8 {
				continue
			}
			side := float64((fork+frame)%2*2 - 1)
			x, strength := trunk+side*0.6*run+zigzag(y, fork)*saturate(3*run), 1-run/0.8
			r.addBell(&light, 0.8*strength, x, 0.016)
			r.addBell(&light, 0.15*saturate(8*run)*strength, x, 0.07)
		}
		flicker := (1 + 0.25*noise.at(y*0.4, float64(frame)/4)) * rim(math.Abs(y))
		for i := r.from; i < r.to; i++ {
			light[i] *= flicker * rim(math.Abs(r.x[i]))
		}
		r.setEmission(&light)
	})
}

// addBell adds a bell around an x.
func (r *row) addBell(sum *line, height, centre, width float64) {
	near, sharpness := r.between(centre-4.5*width, centre+4.5*width), 1/(width*width)
	for i := near.from; i < near.to; i++ {
		gap := r.x[i] - centre
		sum[i] += height * decay(gap*gap*sharpness)
	}
}
