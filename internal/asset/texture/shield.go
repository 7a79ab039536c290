package texture

import "math"

// paintHex is a honeycomb that tiles both ways. Its cells are within about 1% of
// regular in an image twice as wide as high, and so round a sphere's equator.
func paintHex(c *cell, _ int) {
	// The walls fall on the same texels every three cells, and only the cells' charges differ.
	const columns, rows, repeat = 24, 14, 3
	var charges [rows + 1][columns + 1]float64
	for row := range charges {
		for column := range charges[row] {
			charge := random(row%rows*columns+column%columns, 4)
			charges[row][column] = 0.04 + 0.14*charge*charge*charge
		}
	}
	width := c.size.X * repeat / columns
	var shades [1024][4]byte
	for i := range shades {
		emission((float64(i)+0.5)/float64(len(shades)-1)*brightestHex).store(shades[i][:], 0)
	}
	c.rows(everywhere, func(r row) {
		v := (r.y + 1) / 2 * rows
		for i := range width {
			u := (r.x[i] + 1) / 2 * columns
			// The nearest centre is in the row above or the row below.
			depth, nearestRow, nearestColumn := -1.0, 0, 0
			for row := int(v); row <= int(v)+1; row++ {
				stagger := float64(row&1) / 2
				column := int(u - stagger + 0.5)
				dx, dy := math.Abs(u-stagger-float64(column)), math.Abs(v-float64(row))*sin60
				if inside := 0.5 + least(-dx, -dx/2-dy*sin60); inside > depth {
					depth, nearestRow, nearestColumn = inside, row, column
				}
			}
			wall, charge := 0.52*bell(depth, 0.028)+0.33*decay(math.Abs(depth)*9), charges[nearestRow][nearestColumn:]
			for k := range columns / repeat {
				*texelAt(r.pix, i+k*width) = shades[int((wall+charge[k*repeat])*(float64(len(shades)-1)/brightestHex))&(len(shades)-1)]
			}
		}
	})
}

const brightestHex = 0.52 + 0.33 + 0.04 + 0.14
