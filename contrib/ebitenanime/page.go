package ebitenanime

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"
)

const (
	firstSide = 1024
	// Ebitengine panics on an image larger than the device allows, and phones may stop here.
	lastSide = 4096
	// A cell is forgotten, and its sheet released, after this many draws without it, or twice that at most.
	keptFor = 256
)

// A cell is one frame of a sheet at one size. Kage shaders get no mip levels, so smaller sizes are cells too.
type cell struct {
	sheet  *image.RGBA
	source image.Rectangle
	size   image.Point
}

// padded has room for a copy of the cell's edge all round, which is what filtering meets outside it.
func (c cell) padded() image.Point { return c.size.Add(image.Pt(2, 2)) }

func (c cell) pixels() *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: c.padded()})
	inner := image.Rectangle{Max: c.size}.Add(image.Pt(1, 1))
	if c.size == c.source.Size() {
		draw.Draw(img, inner, c.sheet, c.source.Min, draw.Src)
	} else {
		draw.BiLinear.Scale(img, inner, c.sheet, c.source, draw.Src, nil)
	}
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		img.SetRGBA(0, y, img.RGBAAt(1, y))
		img.SetRGBA(inner.Max.X, y, img.RGBAAt(inner.Max.X-1, y))
	}
	row := func(y int) []byte { return img.Pix[y*img.Stride:][:img.Stride] }
	copy(row(0), row(1))
	copy(row(inner.Max.Y), row(inner.Max.Y-1))
	return img
}

// A page is the one texture that sprites are drawn from. Cells are added as they are needed, on shelves.
type page struct {
	image   *ebiten.Image
	side    int
	cells   map[cell]*placement
	shelves []shelf
	filled  int
	draws   int
}

type placement struct {
	corner image.Point
	used   bool
}

type shelf struct {
	next   image.Point
	height int
}

// find returns the cell's top left corner, or false if the cell is new and there is no room.
func (p *page) find(c cell) (image.Point, bool) {
	placed := p.cells[c]
	if placed == nil {
		area, ok := p.reserve(c.padded())
		if !ok {
			return image.Point{}, false
		}
		p.image.SubImage(area).(*ebiten.Image).WritePixels(c.pixels().Pix)
		placed = &placement{corner: area.Min.Add(image.Pt(1, 1))}
		p.cells[c] = placed
	}
	placed.used = true
	return placed.corner, true
}

func (p *page) reserve(size image.Point) (image.Rectangle, bool) {
	for i := range p.shelves {
		if s := &p.shelves[i]; size.Y <= s.height && s.height < 2*size.Y && s.next.X+size.X <= p.side {
			s.next.X += size.X
			return image.Rect(s.next.X-size.X, s.next.Y, s.next.X, s.next.Y+size.Y), true
		}
	}
	if size.X > p.side || p.filled+size.Y > p.side {
		return image.Rectangle{}, false
	}
	p.shelves = append(p.shelves, shelf{image.Pt(0, p.filled), size.Y})
	p.filled += size.Y
	return p.reserve(size)
}

// restart empties a page that has no room for a cell, and enlarges it if it can.
func (p *page) restart() {
	if p.side < lastSide {
		side := max(2*p.side, firstSide)
		p.free()
		// Unmanaged keeps it out of Ebitengine's own atlas, which would pad it past lastSide.
		p.side, p.image = side, ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.cells, p.shelves, p.filled = map[cell]*placement{}, nil, 0
}

// age is called once for each draw.
func (p *page) age() {
	if p.draws++; p.draws%keptFor != 0 {
		return
	}
	for c, placed := range p.cells {
		if !placed.used {
			delete(p.cells, c)
		}
		placed.used = false
	}
	if len(p.cells) == 0 {
		p.free()
	}
}

func (p *page) free() {
	if p.image != nil {
		p.image.Deallocate()
	}
	*p = page{}
}
