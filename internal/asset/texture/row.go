package texture

import "math"

// A line has a number for each texel of a row. The large textures are worked out a line at a time, in
// short loops that make no calls: that is several times as fast as a function for each texel, above all in wasm.
type line [512]float64

// zeros is never written to.
var zeros line

// A row is the part of a cell's row, between two columns, that is still being painted.
type row struct {
	from, to, index int
	x               *line
	y               float64
	pix             []byte
}

// within narrows the row to a distance either side of the middle.
func (r row) within(distance float64) row { return r.between(-distance, distance) }

// inside narrows the row to a circle about the centre.
func (r row) inside(radius float64) row {
	if math.Abs(r.y) >= radius {
		r.to = r.from
		return r
	}
	return r.within(math.Sqrt(radius*radius - r.y*r.y))
}

// between narrows the row to a range of x.
func (r row) between(left, right float64) row {
	half := float64(len(r.pix) / 8)
	r.from = max(r.from, int((left+1)*half))
	r.to = max(r.from, min(r.to, int((right+1)*half)+1))
	return r
}

// above narrows the row by dropping, from either end, the texels whose values are no more than limit.
func (r row) above(values *line, limit float64) row {
	for r.from < r.to && values[r.from] <= limit {
		r.from++
	}
	for r.from < r.to && values[r.to-1] <= limit {
		r.to--
	}
	return r
}

// polar gives each texel's distance from the centre, and its angle in turns from -0.5 to 0.5.
func (r *row) polar(radius, angle *line) {
	y, height := r.y, math.Abs(r.y)
	for i := r.from; i < r.to; i++ {
		x := r.x[i]

		width := math.Abs(x)
		fromY := arctangents.at(width / (width + height) * (pieces - 1))
		radius[i], angle[i] = length(x, y), math.Copysign(0.25-math.Copysign(fromY, x), y)
	}
}

func (r *row) setWhite(alpha *line) {
	pix, to := r.pix, r.to
	for i := r.from; i < to; i++ {
		p, a := texelAt(pix, i), share(alpha[i], 255)
		p[0], p[1], p[2], p[3] = a, a, a, a
	}
}

func (r *row) setGrey(level, alpha *line) {
	pix, to := r.pix, r.to
	for i := r.from; i < to; i++ {
		p, a := texelAt(pix, i), share(alpha[i], 255)
		g := share(level[i], float64(a))
		p[0], p[1], p[2], p[3] = g, g, g, a
	}
}

func (r *row) setEmission(strength *line) {
	pix, to := r.pix, r.to
	for i := r.from; i < to; i++ {
		p, a := texelAt(pix, i), share(emissionGain*strength[i], 255)
		g := round(emissionLevel(strength[i]) * float64(a))
		p[0], p[1], p[2], p[3] = g, g, g, a
	}
}
