package drawlist

import (
	"math"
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
}

// Quads returns the quads in drawing order. The list's ComplexCount must not be 0: if it is, each instance is simply one quad.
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
	refs, ends := q.refs[:0], q.ends[:0]
	for i := range c.Instances {
		index := uint32(i)
		if len(c.Order) > 0 {
			index = c.Order[i]
		}
		if int(index) < c.complexCount {
			refs = c.appendComplex(refs, index)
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

func (c *Contents) appendComplex(refs []QuadRef, index uint32) []QuadRef {
	in := &c.Instances[index]
	switch m := &c.Materials[in.Material]; {
	case m.Mesh != nil || m.Distort != 0:
	case !m.Ribbon:
		refs = append(refs, QuadRef{Instance: index})
	case c.HasSegment(in):
		for piece := range uint16(Pieces) {
			tiles := 1
			if m.Tiled {
				tiles = c.tiling(in, piece).count
			}
			for tile := range uint16(tiles) {
				refs = append(refs, QuadRef{index, piece, tile})
			}
		}
	}
	return refs
}

// mostTiles is how many times the image can repeat along one piece. If it should repeat more often, each repeat is drawn longer.
const mostTiles = 64

// A tiling is the range of Along that a piece covers, shifted by whole repeats so that low is from 0 to 1.
// backward says that Along falls from the piece's older end to its newer, and count is how many quads the piece is cut into.
type tiling struct {
	low, high float32
	backward  bool
	count     int
}

func (c *Contents) tiling(in *Instance, piece uint16) tiling {
	knots := c.Knots[in.Index():]
	from := mix(knots[0].Along, knots[1].Along, float32(piece)/Pieces)
	to := mix(knots[0].Along, knots[1].Along, float32(piece+1)/Pieces)
	whole := float32(math.Floor(float64(min(from, to))))
	t := tiling{low: min(from, to) - whole, high: min(max(from, to)-whole, mostTiles), backward: to < from, count: 1}
	if t.high > 1 {
		t.count = int(math.Ceil(float64(t.high)))
	}
	return t
}

// Ends returns the older and the newer end of a ribbon's quad, given the Sections of its instance. The Along of each is from 0 to 1.
func (c *Contents) Ends(ref QuadRef, sections *[Pieces + 1]Section) (older, newer Section) {
	in := &c.Instances[ref.Instance]
	from, to := &sections[ref.Piece], &sections[ref.Piece+1]
	if !c.Materials[in.Material].Tiled {
		older, newer = *from, *to
		older.Along, newer.Along = min(max(from.Along, 0), 1), min(max(to.Along, 0), 1)
		return older, newer
	}
	t, tile := c.tiling(in, ref.Piece), float32(ref.Tile)
	if t.backward {
		from, to = to, from
	}
	older, newer = *from, *to
	if ref.Tile > 0 {
		older = between(from, to, (tile-t.low)/(t.high-t.low))
	}
	if int(ref.Tile)+1 < t.count {
		newer = between(from, to, (tile+1-t.low)/(t.high-t.low))
	}
	older.Along, newer.Along = max(t.low-tile, 0), min(t.high-tile, 1)
	if t.backward {
		return newer, older
	}
	return older, newer
}

func between(a, b *Section, t float32) (s Section) {
	for i := range s.Left {
		s.Left[i], s.Right[i] = mix(a.Left[i], b.Left[i], t), mix(a.Right[i], b.Right[i], t)
	}
	for i := range s.Color {
		s.Color[i] = mix(a.Color[i], b.Color[i], t)
	}
	return s
}
