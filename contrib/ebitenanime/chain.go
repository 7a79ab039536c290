package ebitenanime

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
)

// A chain is a frame and all its mip levels, in one area of the atlas. A shaded sprite picks among those for each pixel, as gpu does.
type chain struct {
	held bool
	// corner is the pair of its top left corner.
	corner uint32
	// copiedFor is the call of Draw for which the frame was last copied from a lent image.
	copiedFor uint64
}

func (c *chain) at() image.Point { return image.Pt(int(c.corner&0xffff), int(c.corner>>16)) }

// largestChain lets the atlas hold a frame, the next frame, a mask and a ramp at once.
const largestChain = largestSide/2 - 2

// chainLayoutOf returns the layout of a chain for a frame of some size, which it halves until the chain fits.
func chainLayoutOf(size image.Point, nearest bool) mipmap.Layout {
	for {
		layout := mipmap.LayoutOf(material.Sheet{Rect: image.Rectangle{Max: size}, Columns: 1, Rows: 1, Nearest: nearest})
		switch whole := layout.Size(); {
		case whole.X > largestChain:
			size.X = halved(size.X, 1)
		case whole.Y > largestChain:
			size.Y = halved(size.Y, 1)
		default:
			return layout
		}
	}
}

// holdChain makes sure that a frame's chain is in the atlas. It returns false if the chain is new and there is no room for it.
func (p *atlas) holdChain(s *sheet, frame int) bool {
	if frame < len(s.chains) && s.chains[frame].held && s.lent == nil {
		return true
	}
	return p.addChain(s, frame)
}

func (p *atlas) addChain(s *sheet, frame int) bool {
	if s.chains == nil {
		s.chains = make([]chain, s.Columns*s.Rows)
	}
	c := &s.chains[frame]
	if !c.held {
		// A ramp is read without clamping, with no weight on the row below it and the column after it.
		at, placed := p.packer.TryPlace(s.chainLayout.Size().Add(image.Pt(1, 1)))
		if !placed {
			return false
		}
		if *c = (chain{held: true, corner: pair(at.X, at.Y)}); s.lent == nil {
			p.uploadChain(s, frame)
		}
	}
	if s.lent != nil && c.copiedFor != p.calls {
		c.copiedFor, p.toCopy = p.calls, append(p.toCopy, cell{sheet: s, frame: frame})
	}
	return true
}

func (p *atlas) uploadChain(s *sheet, frame int) {
	alone := material.Sheet{Image: s.Image, Rect: s.Cell(frame), Columns: 1, Rows: 1, Nearest: s.Nearest}
	if size := s.chainLayout.Cell; size != s.size {
		smaller := image.NewRGBA(image.Rectangle{Max: size})
		p.shrinker.shrink(smaller, smaller.Rect, s.Image, alone.Rect, false)
		alone.Image, alone.Rect = smaller, smaller.Rect
	}
	levels := mipmap.BuildIn(p.scratch, alone)
	p.scratch = levels.Pix
	p.image.SubImage(levels.Rect.Add(s.chains[frame].at())).(*ebiten.Image).WritePixels(levels.Pix)
}
