package ebitenanime

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
)

// A sheet is a sprite sheet, with the place in the atlas of each of its cells.
type sheet struct {
	material.Sheet
	lent *ebiten.Image
	// size is the size of one frame. levels is how many different widths and heights a frame can be halved to.
	size, levels image.Point
	spots        []runs.Spot
	used         bool
}

func newSheet(of material.Sheet) *sheet {
	s := &sheet{Sheet: of, size: of.Cell(0).Size()}
	s.levels = image.Pt(levels(s.size.X), levels(s.size.Y))
	if s.lent, _ = of.Lent.Texture.(*ebiten.Image); s.lent != nil {
		s.levels = image.Pt(2, 1)
	}
	s.spots = make([]runs.Spot, s.Columns*s.Rows*s.levels.X*s.levels.Y)
	return s
}

func sourceOf(s *runs.Spot) source {
	return source{float32(s.Left), float32(s.Top), float32(s.Right), float32(s.Bottom), inAtlas}
}

// inAtlas is the value of source.next for a frame that is in the atlas and isn't fading into another. sprite.kage explains the encoding.
var inAtlas = point{0.25, 0.25}

// A cell is one frame of a sheet at one size: its width is halved across times, and its height down times.
//
// A frame of an image that the game has lent is not copied to the atlas. Its cell only says where in that image it is: see writeLocator.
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
	copy(row(0), row(1))
	copy(row(inner.Max.Y), row(inner.Max.Y-1))
}

// writeLocator writes the three pixels that locate a frame in a lent image, since a vertex has no room for these numbers.
// They hold the frame's size, its top left corner, and the top left corner of the frame that it fades into.
func (c cell) writeLocator(pixels []byte) {
	s := c.sheet
	area := s.Lent.Area.Sub(s.lent.Bounds().Min)
	frame, next := material.Cell(area, s.Columns, s.Rows, c.frame), material.Cell(area, s.Columns, s.Rows, c.across*(c.frame+1))
	for i, p := range [...]image.Point{frame.Size(), frame.Min, next.Min} {
		binary.LittleEndian.PutUint32(pixels[4*i:], uint32(p.X|p.Y<<16))
	}
}
