package gpu

import "image"

const pageSize = 2048

var pageArea = image.Pt(pageSize, pageSize)

// A spot is the top left corner of a rectangle on a page.
type spot struct {
	image.Point
	layer int
}

// A packer places rectangles on pages, side by side on shelves.
type packer struct {
	shelves []shelf
	filled  []int // for each page, the height that its shelves take
}

type shelf struct {
	next   spot
	height int
}

func fitsPage(size image.Point) bool { return size.X <= pageSize && size.Y <= pageSize }

func (p *packer) pages() int { return len(p.filled) }

// place finds room for a size that fits a page, on a new page if it must.
func (p *packer) place(size image.Point) spot {
	s := p.shelfFor(size)
	at := s.next
	s.next.X += size.X
	return at
}

func (p *packer) shelfFor(size image.Point) *shelf {
	for i := range p.shelves {
		if s := &p.shelves[i]; size.Y <= s.height && s.next.X+size.X <= pageSize {
			return s
		}
	}
	layer := 0
	for layer < len(p.filled) && p.filled[layer]+size.Y > pageSize {
		layer++
	}
	if layer == len(p.filled) {
		p.filled = append(p.filled, 0)
	}
	p.shelves = append(p.shelves, shelf{spot{image.Pt(0, p.filled[layer]), layer}, size.Y})
	p.filled[layer] += size.Y
	return &p.shelves[len(p.shelves)-1]
}
