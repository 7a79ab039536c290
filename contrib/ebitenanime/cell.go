package ebitenanime

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
)

// A sheetKey is a sprite sheet. If it is tiled, filtering wraps from the bottom of each of its cells to the top.
type sheetKey struct {
	material.Sheet
	tiled bool
}

// A sheet is a sprite sheet, with the place in the atlas of each of its cells and chains.
type sheet struct {
	sheetKey
	lent *ebiten.Image
	// size is the size of one frame. levels is how many different widths and heights a frame can be halved to.
	size, levels image.Point
	spots        []runs.Spot
	chainLayout  mipmap.Layout
	chains       []chain
	// opaque means nothing until the sheet is examined.
	used, examined, opaque bool
}

func newSheet(of sheetKey) *sheet {
	s := &sheet{sheetKey: of, size: of.Cell(0).Size()}
	s.levels = image.Pt(levels(s.size.X), levels(s.size.Y))
	if s.lent, _ = of.Lent.Texture.(*ebiten.Image); s.lent != nil {
		s.size, s.levels = material.Cell(of.Lent.Area, of.Columns, of.Rows, 0).Size(), image.Pt(2, 1)
		if of.Lent.Packing != nil {
			s.size = of.Lent.Packing.Size
		}
	}
	s.chainLayout = chainLayoutOf(s.size, s.Nearest)
	return s
}

// isOpaque reports whether the sheet is known to have no transparency.
func (s *sheet) isOpaque() bool {
	if !s.examined {
		s.examined, s.opaque = true, s.lent == nil && s.Image.SubImage(s.Area()).(*image.RGBA).Opaque()
	}
	return s.opaque
}

func sourceOf(s *runs.Spot, marks point) source {
	return source{float32(s.Left), float32(s.Top), float32(s.Right), float32(s.Bottom), marks}
}

// A cell is one frame of a sheet at one size: its width is halved across times, and its height down times.
//
// For a plain sprite, a frame of an image that the game has lent is not copied to the atlas. Its cell only says where in that image it is: see writeLocator.
// For such a cell, across is 0 if the frame fades into the sheet's first frame, and 1 if it fades into the following one.
type cell struct {
	sheet               *sheet
	frame, across, down int
}

func (c cell) spot() *runs.Spot {
	return &c.sheet.spots[(c.frame*c.sheet.levels.X+c.across)*c.sheet.levels.Y+c.down]
}

func (c cell) size() image.Point {
	if c.sheet.lent != nil {
		return image.Pt(3, 1)
	}
	return image.Pt(halved(c.sheet.size.X, c.across), halved(c.sheet.size.Y, c.down))
}

// shrunk reports whether the cell is smaller than its frame, so that painting it means averaging pixels.
func (c cell) shrunk() bool { return c.sheet.lent == nil && c.across+c.down > 0 }

// paint draws the cell into dst, which is one pixel larger on every side. That border repeats
// the cell's edge, so that filtering never picks up a neighbouring cell.
func (c cell) paint(dst *image.RGBA, s *shrinker, roughly bool) {
	inner := dst.Rect.Inset(1)
	if c.sheet.lent != nil {
		c.writeLocator(dst.Pix[dst.PixOffset(1, 1):])
	} else {
		s.shrink(dst, inner, c.sheet.Image, c.sheet.Cell(c.frame), roughly)
	}
	row := func(y int) []byte { return dst.Pix[y*dst.Stride:][:dst.Stride] }
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		pixels := row(y)
		copy(pixels[:4], pixels[4:])
		copy(pixels[len(pixels)-4:], pixels[len(pixels)-8:])
	}
	above, below := 1, inner.Max.Y-1
	if c.sheet.tiled {
		above, below = below, above
	}
	copy(row(0), row(above))
	copy(row(inner.Max.Y), row(below))
}

// writeLocator writes the three pixels that locate a frame in a lent image, since a vertex has no room for these numbers.
// They hold the frame's size, its top left corner, and the top left corner of the frame that it fades into.
func (c cell) writeLocator(pixels []byte) {
	s := c.sheet
	frame, next := s.lentFrame(c.frame).Area, s.lentFrame(c.across*(c.frame+1)).Area
	for i, p := range [...]image.Point{frame.Size(), frame.Min, next.Min} {
		binary.LittleEndian.PutUint32(pixels[4*i:], pair(p.X, p.Y))
	}
}
