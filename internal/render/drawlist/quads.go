package drawlist

import (
	"sync"
	"sync/atomic"
)

// A QuadRef identifies one quad of a picture, for a renderer that draws nothing but quads.
type QuadRef struct {
	Instance uint32
	// Piece is which of a ribbon segment's Pieces the quad belongs to. A piece of a tiled ribbon is
	// cut again wherever its image repeats, and Tile is which of those parts the quad is.
	Piece, Tile uint16
}

// A quadIndex lists a picture's quads. The first reader that needs it builds it, since drawing a whole frame with gpu never does.
type quadIndex struct {
	ready atomic.Bool
	mutex sync.Mutex
	refs  []QuadRef
	// ends holds, for each of the list's Groups, how many of refs there are up to its end.
	ends []int
	// tileLimit is the most quads that one piece of a tiled ribbon is cut into.
	tileLimit int
}

// Quads returns the quads in drawing order. The list's NotPlainCount must not be 0: if it is, each instance is simply one quad.
// Meshes and distorting sprites have no quads. Several goroutines may call it at once.
func (c *Contents) Quads() []QuadRef {
	if !c.quads.ready.Load() {
		c.indexQuads()
	}
	return c.quads.refs
}

func (c *Contents) indexQuads() {
	q := c.quads
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.ready.Load() {
		return
	}
	q.tileLimit = c.findTileLimit()
	refs, ends := q.refs[:0], q.ends[:0]
	for i := range c.Instances {
		index := uint32(i)
		if len(c.Order) > 0 {
			index = c.Order[i]
		}
		if int(index) < c.notPlainCount {
			refs = c.appendNotPlain(refs, index)
		} else {
			refs = append(refs, QuadRef{Instance: index})
		}
		for len(ends) < len(c.Groups) && c.Groups[len(ends)].End <= i+1 {
			ends = append(ends, len(refs))
		}
	}
	q.refs, q.ends = refs, ends
	q.ready.Store(true)
}

func (c *Contents) appendNotPlain(refs []QuadRef, index uint32) []QuadRef {
	in := &c.Instances[index]
	switch m := &c.Materials[in.Material]; {
	case m.Mesh != nil || m.Distort != 0:
	case !m.Ribbon:
		refs = append(refs, QuadRef{Instance: index})
	case c.HasSegment(in):
		for piece := range uint16(Pieces) {
			tiles := 1
			if m.Tiled {
				tiles = c.tiling(in, piece, c.quads.tileLimit).count
			}
			for tile := range uint16(tiles) {
				refs = append(refs, QuadRef{index, piece, tile})
			}
		}
	}
	return refs
}
