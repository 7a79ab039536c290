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
	Piece, Tile uint8
	// Where a ribbon tapers fast, each such part is cut Cuts times more, and Slice is which of the results the quad is.
	Slice, Cuts uint8
}

// A quadIndex lists a picture's quads. The first reader that needs it builds it, since drawing a whole frame with gpu never does.
type quadIndex struct {
	ready atomic.Bool
	mutex sync.Mutex
	refs  []QuadRef
	// ends holds, for each of the list's Groups, how many of refs there are up to its end.
	ends   []int
	meshes []MeshRef
	// tileLimit is the most quads that one piece of a tiled ribbon is cut into.
	tileLimit int
	// taperCuts is how many more times the picture's ribbons may be cut for their taper.
	taperCuts int
	// zoom is how far up in clip space one unit of the world reaches.
	zoom float32
}

// Quads returns the quads in drawing order. The list's NotPlainCount must not be 0: if it is, each instance is simply one quad.
// Meshes and distorting sprites have no quads, but a group that has a mesh which doesn't distort, and no quad, gets a blank one, which refers to
// that mesh. Without it no count of quads could tell the places before and after the group apart.
// Several goroutines may call it at once.
func (c *Contents) Quads() []QuadRef {
	if !c.quads.ready.Load() {
		c.indexQuads()
	}
	return c.quads.refs
}

// InstanceOfQuad returns the index of the instance that a quad belongs to.
func (c *Contents) InstanceOfQuad(quad int) int {
	switch {
	case c.notPlainCount > 0:
		return int(c.Quads()[quad].Instance)
	case len(c.Order) > 0:
		return int(c.Order[quad])
	}
	return quad
}

func (c *Contents) indexQuads() {
	q := c.quads
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.ready.Load() {
		return
	}
	q.tileLimit, q.taperCuts, q.zoom = c.findTileLimit(), SpareCuts, c.Camera.zoom()
	refs, ends := q.refs[:0], q.ends[:0]
	groupStart, mesh := 0, -1
	for i := range c.Instances {
		index := uint32(i)
		if len(c.Order) > 0 {
			index = c.Order[i]
		}
		if int(index) < c.notPlainCount {
			refs = c.appendNotPlain(refs, index)
			if m := &c.Materials[c.Instances[index].Material]; m.Mesh != nil && m.Distort == 0 {
				mesh = int(index)
			}
		} else {
			refs = append(refs, QuadRef{Instance: index})
		}
		for len(ends) < len(c.Groups) && c.Groups[len(ends)].End <= i+1 {
			if len(refs) == groupStart && mesh >= 0 {
				refs = append(refs, QuadRef{Instance: uint32(mesh)})
			}
			ends, groupStart, mesh = append(ends, len(refs)), len(refs), -1
		}
	}
	q.refs, q.ends = refs, ends
	c.indexMeshes()
	q.ready.Store(true)
}

func (c *Contents) appendNotPlain(refs []QuadRef, index uint32) []QuadRef {
	in := &c.Instances[index]
	switch m := &c.Materials[in.Material]; {
	case m.Mesh != nil || m.Distort != 0:
	case !m.Ribbon:
		refs = append(refs, QuadRef{Instance: index})
	case c.HasSegment(in):
		slices := c.slicesFor(in)
		for piece := range uint8(Pieces) {
			tiles := 1
			if m.Tiled {
				tiles = c.tiling(in, piece, c.quads.tileLimit).count
			}
			cuts := c.quads.takeTaperCuts(slices, tiles)
			for tile := range uint8(tiles) {
				for slice := range cuts + 1 {
					refs = append(refs, QuadRef{index, piece, tile, slice, cuts})
				}
			}
		}
	}
	return refs
}
