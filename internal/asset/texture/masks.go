package texture

import "math"

// These textures are for masks. They are opaque, and tile both ways.

// paintNoise has clouds in red, and other clouds in green and blue, so that it can warp as well as mask.
// Its levels are spread about evenly, so that erosion eats it at a steady rate.
func paintNoise(c *cell, _ int) {
	var clouds [2]line
	c.rows(everywhere, func(r row) {
		for channel := range clouds {
			sum, base := &clouds[channel], &zeros
			for octave, weight := range [...]float64{1, 0.5, 0.24, 0.11, 0.05} {
				shift := random(octave, channel)
				r.addSwell(sum, base, weight, 0.5, shift, r.y/2+random(octave, channel+2), 4<<octave)
				base = sum
			}
		}
		for i := r.from; i < r.to; i++ {
			red, green := smoothstep(-0.9, 0.9, clouds[0][i]), smoothstep(-0.9, 0.9, clouds[1][i])
			texel{red, green, green, 1}.store(r.pix, i)
		}
	})
}

// paintCells is round bumps with dark creases between them. Eroding it opens the creases first, and leaves blobs.
func paintCells(c *cell, _ int) {
	const period = 6
	c.fill(func(x, y float64) texel {
		x, y = (x+1)*period/2, (y+1)*period/2
		nearest := 1.0
		for row := int(y) - 1; row <= int(y)+1; row++ {
			for column := int(x) - 1; column <= int(x)+1; column++ {
				site := (row+period)%period*period + (column+period)%period
				dx, dy := float64(column)+0.1+0.8*random(site, 5)-x, float64(row)+0.1+0.8*random(site, 6)-y
				nearest = min(nearest, dx*dx+dy*dy)
			}
		}
		return grey(smoothstep(0.85, -0.05, math.Sqrt(nearest)), 1)
	})
}
