package ebitenanime

import (
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/render/shelf"
)

const (
	smallestSide = 1024
	// Ebitengine panics on an image larger than the device allows, and some phones allow no more than this.
	largestSide = 4096
	// A sheet is released once it has gone unused for between keptFor pictures and twice that many.
	keptFor = 256
	// averagingQuota is how many texels may be averaged to shrink cells during one picture. Any further cells are
	// shrunk roughly, by picking texels, and are redone during later pictures.
	averagingQuota = 1 << 17
)

// An atlas is the one texture that sprites are drawn from, apart from lent images. Cells and chains are added to it when they are first needed.
type atlas struct {
	image    *ebiten.Image
	packer   shelf.Packer
	sheets   map[sheetKey]*sheet
	pictures int
	// rough lists the cells that were shrunk roughly and are still to be redone. averaged is how much of this picture's averagingQuota is spent.
	rough    []cell
	averaged int
	scratch  []byte
	shrinker shrinker
	// toCopy lists the frames of lent images whose chains are still to be filled, and calls counts the calls of Draw.
	toCopy []cell
	calls  uint64
}

func (p *atlas) sheet(of sheetKey) *sheet {
	s := p.sheets[of]
	if s == nil {
		if p.sheets == nil {
			p.sheets = map[sheetKey]*sheet{}
		}
		s = newSheet(of)
		p.sheets[of] = s
	}
	s.used = true
	return s
}

// hold makes sure that a cell is in the atlas. It returns false if the cell is new and there is no room for it.
func (p *atlas) hold(c cell) bool {
	if c.spot().Right != 0 {
		return true
	}
	size := c.size()
	at, placed := p.packer.TryPlace(size.Add(image.Pt(2, 2)))
	if placed {
		*c.spot() = runs.Spot{Left: uint16(at.X + 1), Top: uint16(at.Y + 1), Right: uint16(at.X + 1 + size.X), Bottom: uint16(at.Y + 1 + size.Y)}
		p.upload(c)
	}
	return placed
}

func (p *atlas) upload(c cell) {
	roughly := c.shrunk() && p.averaged >= averagingQuota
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

// refine renews the averagingQuota for a new picture, and spends up to half of it on redoing rough cells.
func (p *atlas) refine() {
	for p.averaged = 0; len(p.rough) > 0 && p.averaged < averagingQuota/2; p.rough = p.rough[1:] {
		p.upload(p.rough[0])
	}
}

// makeRoom has the atlas make room, and first draws whatever it is about to lose.
func (r *Renderer) makeRoom() {
	if r.atlas.packer.Side() == largestSide {
		r.submit()
		r.table.empty()
		r.atlas.toCopy, r.call.last = nil, drawn{}
	}
	r.atlas.makeRoom()
}

// makeRoom enlarges the atlas, or empties it if it already has its largest size.
func (p *atlas) makeRoom() {
	side, old := max(2*p.packer.Side(), smallestSide), p.image
	if side > largestSide {
		for _, s := range p.sheets {
			clear(s.spots)
			clear(s.chains)
		}
		p.packer, p.rough = shelf.NewPacker(largestSide), nil
		return
	}
	p.image = newTexture(image.Rect(0, 0, side, side))
	p.packer.Enlarge(side)
	if old != nil {
		p.image.DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		old.Deallocate()
	}
}

// age releases unused sheets, and is called once for each picture. When it returns true, the caller must
// drop the sheets that it holds and ask for them again, since asking is what marks a sheet as used.
func (p *atlas) age() bool {
	p.pictures++
	if p.pictures%keptFor != 0 {
		return false
	}
	p.rough, p.scratch = slices.DeleteFunc(slices.Clone(p.rough), func(c cell) bool { return !c.sheet.used }), nil
	maps.DeleteFunc(p.sheets, func(_ sheetKey, s *sheet) bool { return !s.used })
	for _, s := range p.sheets {
		s.used = false
	}
	if len(p.sheets) == 0 {
		p.free()
	}
	return true
}

func (p *atlas) free() {
	if p.image != nil {
		p.image.Deallocate()
	}
	*p = atlas{}
}
