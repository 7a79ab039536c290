// Package shelf packs rectangles into the square layers of a texture atlas. Rectangles stand side by side in rows, which are called shelves.
package shelf

import "image"

// A Spot is the top left corner of a rectangle, and the layer that it is on.
type Spot struct {
	image.Point
	Layer int
}

// A Packer places rectangles, and never moves or frees one. Nothing fits the zero Packer.
type Packer struct {
	side    int
	shelves []shelf
	filled  []int // for each layer, the height that its shelves take
}

type shelf struct {
	next   Spot
	height int
}

// NewPacker returns a packer with no layers yet.
func NewPacker(side int) Packer { return Packer{side: side} }

// Side returns a layer's width and height.
func (p *Packer) Side() int { return p.side }

// Layers returns the number of layers in use.
func (p *Packer) Layers() int { return len(p.filled) }

// Fits reports whether a size fits an empty layer.
func (p *Packer) Fits(size image.Point) bool { return size.X <= p.side && size.Y <= p.side }

// Place finds room for a rectangle, on a new layer if it must. The size must be one that Fits.
func (p *Packer) Place(size image.Point) Spot {
	s := p.shelfFor(size)
	if s == nil {
		p.filled = append(p.filled, 0)
		s = p.addShelf(len(p.filled)-1, size.Y)
	}
	at := s.next
	s.next.X += size.X
	return at
}

// TryPlace is like Place, but never adds a second layer. It returns false if there is no room.
func (p *Packer) TryPlace(size image.Point) (Spot, bool) {
	if !p.Fits(size) || p.Layers() > 0 && p.shelfFor(size) == nil {
		return Spot{}, false
	}
	return p.Place(size), true
}

// Enlarge gives every layer a longer side. No rectangle moves.
func (p *Packer) Enlarge(side int) { p.side = side }

// shelfFor returns a shelf with room for a size, or nil if no layer has room.
// It picks a shelf that is twice as high as needed, or more, only when the alternative is a new layer.
func (p *Packer) shelfFor(size image.Point) *shelf {
	if s := p.withRoom(size, 2*size.Y-1); s != nil {
		return s
	}
	for layer, filled := range p.filled {
		if filled+size.Y <= p.side {
			return p.addShelf(layer, size.Y)
		}
	}
	return p.withRoom(size, p.side)
}

func (p *Packer) withRoom(size image.Point, maxHeight int) *shelf {
	for i := range p.shelves {
		s := &p.shelves[i]
		if size.Y <= s.height && s.height <= maxHeight && s.next.X+size.X <= p.side {
			return s
		}
	}
	return nil
}

func (p *Packer) addShelf(layer, height int) *shelf {
	start := Spot{image.Pt(0, p.filled[layer]), layer}
	p.shelves = append(p.shelves, shelf{start, height})
	p.filled[layer] += height
	return &p.shelves[len(p.shelves)-1]
}
