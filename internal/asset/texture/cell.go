package texture

import "image"

// A cell is one frame of a sheet. Painters see it as the square from -1 to 1,
// with y up, even if it isn't square.
type cell struct {
	sheet  *image.RGBA
	corner image.Point
	size   image.Point
}

// texelWidth is the distance between neighbouring texels of a row.
func (c *cell) texelWidth() float64 { return 2 / float64(c.size.X) }

func (c *cell) x(column int) float64 { return (float64(column)+0.5)*c.texelWidth() - 1 }
func (c *cell) y(row int) float64    { return 1 - (float64(row)+0.5)*(2/float64(c.size.Y)) }

func (c *cell) pix(row int) []byte {
	return c.sheet.Pix[c.sheet.PixOffset(c.corner.X, c.corner.Y+row):][:4*c.size.X]
}

// coverage is the antialiased alpha of a point that is depth inside an outline.
func (c *cell) coverage(depth float64) float64 { return saturate(depth*0.5*float64(c.size.X) + 0.5) }

// everywhere is a radius that takes in a cell's corners.
const everywhere = 2

// rows calls paint for each row of the cell, narrowed to the texels within radius of the centre.
func (c *cell) rows(radius float64, paint func(r row)) {
	var x line
	for i := range min(c.size.X, len(x)) {
		x[i] = c.x(i)
	}
	for i := range c.size.Y {
		r := row{to: min(c.size.X, len(x)), index: i, x: &x, y: c.y(i), pix: c.pix(i)}
		if r = r.inside(radius); r.from < r.to {
			paint(r)
		}
	}
}

// fill sets each texel to the value of shade at its centre. It is simpler than rows, and quick enough for a small image.
func (c *cell) fill(shade func(x, y float64) texel) {
	for row := range c.size.Y {
		pix, y := c.pix(row), c.y(row)
		for column := range c.size.X {
			shade(c.x(column), y).store(pix, column)
		}
	}
}

// fillMirrored is fill for an image that is the same in all four quarters. It shades only where x and y are positive.
func (c *cell) fillMirrored(shade func(x, y float64) texel) {
	for row := range c.size.Y / 2 {
		pix, y := c.pix(row), c.y(row)
		for column := c.size.X / 2; column < c.size.X; column++ {
			shade(c.x(column), y).store(pix, column)
			*texelAt(pix, c.size.X-1-column) = *texelAt(pix, column)
		}
		copy(c.pix(c.size.Y-1-row), pix)
	}
}
