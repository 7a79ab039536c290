package texture

import "math"

// shift encodes a displacement of length 1 at most as a normal map does: red is
// rightward, green is upward, and 128 is none.
func shift(x, y, alpha float64) texel {
	const none, full = 128.0 / 255, 127.0 / 255
	return texel{none + full*x, none + full*y, none + full*math.Sqrt(math.Abs(1-x*x-y*y)), alpha}
}

// paintHaze is the shimmer of hot air. It is the curl of noise, so it swirls
// the picture without shifting it as a whole.
func paintHaze(c *cell, _ int) {
	var u, v line
	var stream [3]line
	// A row of texels needs the noise in the rows on both sides of it, so each is painted once the row below it is known.
	c.rows(everywhere, func(r row) {
		above, middle, below := &stream[(r.index+1)%3], &stream[(r.index+2)%3], &stream[r.index%3]
		r = r.inside(0.995)
		r.addSwell(&u, &zeros, 0.04, 0.5, 0, r.y/2+0.4, 3)
		r.addSwell(&v, &zeros, 0.04, 0.5, 0.6, r.y/2, 3)
		for i := r.from; i < r.to; i++ {
			x, y := (r.x[i]/2+u[i])*(1/turn), (r.y/2+v[i])*(1/turn)
			below[i] = sine(17*x+6*y+1/turn)*sine(19*y-5*x)*(1.0/19) + sine(23*x-25*y)*sine(27*y+21*x+2/turn)*(1.0/70)
		}
		if r.index < 2 {
			return
		}
		r.y, r.pix = c.y(r.index-1), c.pix(r.index-1)
		r = r.inside(0.97)
		perStep := 1 / c.texelWidth()
		for i := r.from; i < r.to; i++ {
			dx, dy := (above[i]-below[i])*perStep, (middle[i-1]-middle[i+1])*perStep
			limit := 1 / math.Sqrt(1.5+dx*dx+dy*dy)
			shift(dx*limit, dy*limit, smoothstep(0.97, 0.2, length(r.x[i], r.y))).store(r.pix, i)
		}
	})
}

// paintRipple is one wave of a shock: outward ahead of its crest, inward behind.
func paintRipple(c *cell, _ int) {
	const crest, halfWidth = 0.76, 0.21
	c.rows(crest+halfWidth, func(r row) {
		for i := r.from; i < r.to; i++ {
			if radius := length(r.x[i], r.y); radius > crest-halfWidth {
				phase := (radius - crest) * (1 / halfWidth)
				push := sine(phase/2) / radius
				shift(r.x[i]*push, r.y*push, smoothstep(1, 0.35, math.Abs(phase))).store(r.pix, i)
			}
		}
	})
}
