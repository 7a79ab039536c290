package ebitenanime

import (
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/shelf"
)

const (
	firstSide = 1024
	// Ebitengine panics on an image larger than the device allows, and phones may stop here.
	lastSide = 4096
	// A sheet is released after this many pictures without it, or twice that at most.
	keptFor = 256
	// ration is how many texels one picture averages before it leaves the rest for later ones.
	ration = 1 << 17
)

// A page is the one texture that sprites are drawn from. Cells are added as they are needed, on shelves.
type page struct {
	image    *ebiten.Image
	packer   shelf.Packer
	sheets   map[material.Sheet]*sheet
	pictures int
	// rough are the cells that were painted past a ration, and averaged is how much of this picture's is spent.
	rough    []cell
	averaged int
	scratch  []byte
	shrinker shrinker
}

func (p *page) sheet(of material.Sheet) *sheet {
	s := p.sheets[of]
	if s == nil {
		if p.sheets == nil {
			p.sheets = map[material.Sheet]*sheet{}
		}
		s = newSheet(of)
		p.sheets[of] = s
	}
	s.used = true
	return s
}

// hold gives a cell a spot, unless it is new and there is no room.
func (p *page) hold(c cell) bool {
	if c.spot().Right != 0 {
		return true
	}
	size := c.size()
	at, placed := p.packer.Squeeze(size.Add(image.Pt(2, 2)))
	if placed {
		*c.spot() = runs.Spot{Left: uint16(at.X + 1), Top: uint16(at.Y + 1), Right: uint16(at.X + 1 + size.X), Bottom: uint16(at.Y + 1 + size.Y)}
		p.upload(c)
	}
	return placed
}

func (p *page) upload(c cell) {
	roughly := c.shrunk() && p.averaged >= ration
	if roughly {
		p.rough = append(p.rough, c)
	} else if c.shrunk() {
		p.averaged += c.sheet.size.X * c.sheet.size.Y
	}
	s := c.spot()
	area := image.Rect(int(s.Left), int(s.Top), int(s.Right), int(s.Bottom)).Inset(-1)
	bytes := 4 * area.Dx() * area.Dy()
	p.scratch = slices.Grow(p.scratch[:0], bytes)[:bytes]
	c.paint(&image.RGBA{Pix: p.scratch, Stride: 4 * area.Dx(), Rect: image.Rectangle{Max: area.Size()}}, &p.shrinker, roughly)
	p.image.SubImage(area).(*ebiten.Image).WritePixels(p.scratch)
}

// refine starts a picture's ration, and spends up to half of it on the rough cells.
func (p *page) refine() {
	for p.averaged = 0; len(p.rough) > 0 && p.averaged < ration/2; p.rough = p.rough[1:] {
		p.upload(p.rough[0])
	}
}

// makeRoom enlarges the page, or empties it if it is as large as it may be.
func (p *page) makeRoom() {
	side, old := max(2*p.packer.Side(), firstSide), p.image
	if side > lastSide {
		for _, s := range p.sheets {
			clear(s.spots)
		}
		p.packer, p.rough = shelf.NewPacker(lastSide), nil
		return
	}
	// Unmanaged keeps it out of Ebitengine's own atlas, which would pad it past lastSide.
	p.image = ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
	p.packer.Enlarge(side)
	if old != nil {
		p.image.DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		old.Deallocate()
	}
}

// age is called once for each picture. When it returns true, each sheet must be asked for again to be kept.
func (p *page) age() bool {
	p.pictures++
	if p.pictures%keptFor != 0 {
		return false
	}
	p.rough, p.scratch = slices.DeleteFunc(slices.Clone(p.rough), func(c cell) bool { return !c.sheet.used }), nil
	maps.DeleteFunc(p.sheets, func(_ material.Sheet, s *sheet) bool { return !s.used })
	for _, s := range p.sheets {
		s.used = false
	}
	if len(p.sheets) == 0 {
		p.free()
	}
	return true
}

func (p *page) free() {
	if p.image != nil {
		p.image.Deallocate()
	}
	*p = page{}
}
