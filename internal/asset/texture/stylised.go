package texture

import "math"

// These textures are brightest at the heart, so a ramp gives them zones of heat.

// paintTongue is a white lick of flame; each frame is a different one.
func paintTongue(c *cell, frame int) {
	noise, shift := turbulence(), random(frame, 9)
	c.fill(func(x, y float64) texel {
		height := (y + 1) / 2
		bent := x + (0.05+0.3*height)*noise.at(0.16*x+shift, 0.2*y+0.31*float64(frame))
		along := (y + 0.42) / mix(0.5, 1.35, smoothstep(-0.6, -0.25, y))
		licks := noise.at(0.5*bent+0.6*shift, 0.13*y+shift)
		fuel := 1 - length(bent/(0.74-0.34*height), along) - 0.25*height*math.Abs(bent) + (0.08+0.62*height)*licks
		return hot(1.1 * fuel * rim(math.Abs(x)) * rim(math.Abs(y)))
	})
}

// paintBurst is a star of uneven spikes; each frame is a different one.
func paintBurst(c *cell, frame int) {
	spikes := 9 + 2*frame
	var radius, angle line
	c.rows(0.97, func(r row) {
		r.polar(&radius, &angle)
		for i := r.from; i < r.to; i++ {
			around := (angle[i] + 1) * float64(spikes)
			spike, across := int(around)%spikes, around-float64(int(around))
			tip := 0.3 + 0.4*random(spike, 10+frame)
			taper := least(across/tip, (1-across)/(1-tip))
			reach := mix(0.5, 0.74, float64(spike&1)) + 0.22*random(spike, 20+frame)
			// Dividing by a line makes each side of a spike straight.
			outline := 1 / mix(1/0.24, 1/reach, taper)
			hot(1.15*saturate(1-radius[i]/outline)+0.14*bell(radius[i], 0.4)*rim(radius[i])).store(r.pix, i)
		}
	})
}

// paintPuff is a heap of round lobes with a crisp outline, darker in the creases; each frame is a different one.
func paintPuff(c *cell, frame int) {
	type lobe struct{ x, y, z, radius float64 }
	lobes := []lobe{{0, 0, 0, 0.56}}
	for i := range 21 {
		// Turning by the golden angle spreads them evenly over the first.
		turns, out := 0.382*float64(i)+0.1*random(i, 30+frame), math.Sqrt((float64(i)+0.7)/21)
		radius := 0.19 + 0.14*random(i, 40+frame)
		lobes = append(lobes, lobe{0.56 * out * sine(turns), 0.56 * out * sine(turns+0.25), 0.46 * math.Sqrt(1-out*out), radius})
	}
	noise, bumps, shift := turbulence(), billows(), random(frame, 9)
	c.fill(func(x, y float64) texel {
		x, y = x+0.07*noise.at(0.3*x+shift, 0.3*y), y+0.07*noise.at(0.3*x, 0.3*y+shift)
		bump := bumps.at(0.7*x+shift, 0.7*y)
		x, y = x*(1-0.08*bump), y*(1-0.08*bump)
		top, roundness, depth := -1.0, 0.0, -1.0
		for _, l := range lobes {
			squared := (x-l.x)*(x-l.x) + (y-l.y)*(y-l.y)
			if squared > l.radius*l.radius {
				continue
			}
			rise := math.Sqrt(l.radius*l.radius - squared)
			depth = max(depth, l.radius-math.Sqrt(squared))
			if l.z+rise > top {
				top, roundness = l.z+rise, (rise+0.35*(y-l.y))/l.radius
			}
		}
		return grey(0.14+0.34*roundness+0.62*top+0.14*bump, smoothstep(0, 0.03, depth))
	})
}
