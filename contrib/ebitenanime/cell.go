package ebitenanime

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
)

// A sheet knows where on the page its cells are.
type sheet struct {
	material.Sheet
	lent *ebiten.Image
	// size is a frame's, and levels how many sizes its width and its height can have.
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
	return source{float32(s.Left), float32(s.Top), float32(s.Right), float32(s.Bottom), onPage}
}

// onPage is the way to the next frame for a cell that has none.
var onPage = point{0.25, 0.25}

// A cell is a frame whose width and height are each halved so many times.
//
// A frame of the game's own image stays there, and its cell only says where: see signpost.
// across is then 0 if it fades into the first frame, and 1 if into the one after it.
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

// shrunk reports whether painting the cell well takes more than a copy.
func (c cell) shrunk() bool { return c.sheet.lent == nil && c.across+c.down > 0 }

// paint fills dst, which is a pixel larger all round. That has a copy of the cell's edge, which is what filtering meets outside it.
func (c cell) paint(dst *image.RGBA, s *shrinker, roughly bool) {
	inner := dst.Rect.Inset(1)
	if c.sheet.lent != nil {
		c.signpost(dst.Pix[dst.PixOffset(1, 1):])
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

// signpost writes three pixels, for which a vertex has no room: the frame's size, its corner, and that of the frame it fades into.
func (c cell) signpost(pixels []byte) {
	s := c.sheet
	area := s.Lent.Area.Sub(s.lent.Bounds().Min)
	frame, next := material.Cell(area, s.Columns, s.Rows, c.frame), material.Cell(area, s.Columns, s.Rows, c.across*(c.frame+1))
	for i, p := range [...]image.Point{frame.Size(), frame.Min, next.Min} {
		binary.LittleEndian.PutUint32(pixels[4*i:], uint32(p.X|p.Y<<16))
	}
}
