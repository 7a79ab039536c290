package texture

import "math"

// paintSquare fills its cell: a pixel, or a bar when stretched.
func paintSquare(c *cell, _ int) {
	c.fill(func(_, _ float64) texel { return white(1) })
}

func paintDisc(c *cell, _ int) {
	c.fillMirrored(func(x, y float64) texel { return white(c.coverage(0.93 - length(x, y))) })
}

// paintBubble is a clear sphere: a bright edge, a highlight and its reflection.
func paintBubble(c *cell, _ int) {
	c.fill(func(x, y float64) texel {
		r := length(x, y) / 0.94
		film := 0.06 + 0.7*r*r*r*r*r*r*r
		highlight := 1.3*bell(length(x+0.36, y-0.44), 0.16) + 0.45*bell(r-0.76, 0.07)*smoothstep(0.7, 1.05, x-y)
		return white((film + highlight) * c.coverage((1-r)*0.94))
	})
}

// paintStar is a plump five-pointed star with bevelled faces.
func paintStar(c *cell, _ int) {
	const tip, notch, rounding = 0.84, 0.38, 0.09
	notchY, notchX := math.Sincos(turn / 10)
	notchX, notchY = notchX*notch, notchY*notch
	edge := newStroke(tip, 0, notchX, notchY, 0, 0)
	var radius, angle, level, alpha line
	c.rows(0.94, func(r row) {
		r.polar(&radius, &angle)
		for i := r.from; i < r.to; i++ {
			point, offset := sector(0.25-angle[i], 5)
			along, across := radius[i]*sine(offset+0.25), radius[i]*math.Abs(sine(offset))
			depth := math.Copysign(edge.depth(along, across), across*(notchX-tip)-(along-tip)*notchY)
			face := 0.86 + 0.14*sine(point+0.25+(math.Copysign(1.1, offset)+0.6)/turn)
			level[i], alpha[i] = mix(1, face, c.coverage(depth)), c.coverage(depth+rounding)
		}
		r.setGrey(&level, &alpha)
	})
}

// sector divides the circle into n equal sectors. It returns the middle of the sector that an angle is in, and the angle's
// offset from that middle. All angles are in turns.
func sector(angle, n float64) (middle, offset float64) {
	middle = math.Floor(angle*n+0.5) / n
	return middle, angle - middle
}

// paintFlake is a six-armed snow crystal; each frame is a different one.
func paintFlake(c *cell, frame int) {
	arm := []stroke{newStroke(0, 0, 0.86, 0, 0, 0)}
	for barb := range 2 + frame%2 {
		root := 0.6 - 0.2*float64(barb) + 0.04*spread(frame, barb)
		reach := 0.12 + 0.16*random(frame, barb+5)
		arm = append(arm, newStroke(root, 0, root+reach*0.6, reach*0.85, 0, 0))
	}
	c.fillMirrored(func(x, y float64) texel {
		r, along, across, gap := length(x, y), y, x, 1.0
		if slanted := x*sin60 + y/2; slanted > along {
			along, across = slanted, math.Abs(x/2-y*sin60)
		}
		for i := range arm {
			gap = least(gap, -arm[i].depth(along, across))
		}
		plate := 0.6 * c.coverage(0.12+0.07*float64(frame)-along)
		return white(max(c.coverage(0.04-gap), plate) + 0.2*smoothstep(0.95, 0.1, r))
	})
}

// paintDebris is a chipped stone; each frame is a different one.
func paintDebris(c *cell, frame int) {
	const faces = 7
	noise := turbulence()
	squash := 1 + 0.6*random(frame, 0)
	var depth, height, level line
	var planes [faces]struct{ sin, cos, distance, steepness float64 }
	for i := range planes {
		p := &planes[i]
		p.sin, p.cos = math.Sincos((float64(i) + 0.35*spread(frame, i+10)) * turn / faces)
		p.distance, p.steepness = 0.52+0.24*random(frame, i+20), 0.8+random(frame, i+30)
	}
	c.rows(0.95, func(r row) {
		// The stone is a pyramid with a flat top, cut by one plane for each face.
		for i := r.from; i < r.to; i++ {
			depth[i], height[i], level[i] = 0.93-length(r.x[i], r.y), 0.42, 0.74
		}
		for _, p := range planes {
			for i := r.from; i < r.to; i++ {
				inside := p.distance - r.x[i]*p.cos - r.y*squash*p.sin
				depth[i] = least(depth[i], inside)
				if h := inside * p.steepness; h < height[i] {
					height[i], level[i] = h, 0.62+0.3*p.sin-0.15*p.cos
				}
			}
			r = r.above(&depth, -c.texelWidth())
		}
		r.addAlong(&level, &level, noise.layer(0.1, 0.8, float64(frame)*0.3, 0), r.x, r.y)
		for i := r.from; i < r.to; i++ {
			depth[i] = c.coverage(depth[i])
		}
		r.setGrey(&level, &depth)
	})
}

const confettiFrames = 16

// paintConfetti is a slip of paper tumbling through half a turn, which loops.
func paintConfetti(c *cell, frame int) {
	sin, cos := math.Sincos(math.Pi * (float64(frame) + 0.5) / confettiFrames)
	c.fill(func(x, y float64) texel {
		halfHeight := 0.05 + 0.78*math.Abs(cos)
		skew := 0.3 * sin * math.Copysign(1, cos) * y / halfHeight
		level := 0.8 + 0.36*sin*cos + 0.06*y
		return grey(level, c.coverage(min(halfHeight-math.Abs(y), 0.52-math.Abs(x-skew))))
	})
}
