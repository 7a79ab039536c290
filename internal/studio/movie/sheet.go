package movie

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// Sheet lays one or more pictures of one size in a grid, row by row, and returns the fields that describe it.
func Sheet(pictures []*image.RGBA) (_ *image.NRGBA, fields string) {
	cell := pictures[0].Rect.Size()
	columns := int(math.Ceil(math.Sqrt(float64(len(pictures)))))
	rows := (len(pictures) + columns - 1) / columns
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y))
	for i, picture := range pictures {
		for y := range cell.Y {
			for x := range cell.X {
				sheet.SetNRGBA(i%columns*cell.X+x, i/columns*cell.Y+y, straight(picture.RGBAAt(x, y)))
			}
		}
	}
	return sheet, fmt.Sprintf("texdev %d,%d  n_anime %d", columns, rows, len(pictures))
}

// straight undoes premultiplying. A PNG can't hold light without alpha,
// so added light gets the least alpha that carries it.
func straight(c color.RGBA) color.NRGBA {
	alpha := int(max(c.R, c.G, c.B, c.A))
	if alpha == 0 {
		return color.NRGBA{}
	}
	divide := func(channel uint8) uint8 { return uint8((255*int(channel) + alpha/2) / alpha) }
	return color.NRGBA{divide(c.R), divide(c.G), divide(c.B), uint8(alpha)}
}
