package drawlist

import (
	"math"
	"sync"
	"sync/atomic"
)

// A QuadRef names one quad of a picture that is spelled out in quads alone.
type QuadRef struct {
	Instance uint32
	// Piece is which of a ribbon's Pieces. A tiled one is cut again wherever its image repeats, and Tile is which part.
	Piece, Tile uint16
}

// A quadIndex is made by the first reader to need it, since a GPU renderer never does.
type quadIndex struct {
	ready atomic.Bool
	mutex sync.Mutex
	refs  []QuadRef
	// ends has how many of refs there are up to the end of each of the list's Groups.
	ends []int
}

// Quads returns the quads in drawing order, for a list whose Special is not 0; in any other, each instance is one.
// Meshes and distortion have none. Several goroutines may call it at once.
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
		if int(index) < c.special {
			refs = c.appendSpecial(refs, index)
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

func (c *Contents) appendSpecial(refs []QuadRef, index uint32) []QuadRef {
	in := &c.Instances[index]
	switch m := &c.Materials[in.Material]; {
	case m.Mesh != nil || m.Distort != 0:
	case !m.Ribbon:
		refs = append(refs, QuadRef{Instance: index})
	case c.Joined(in):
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

// mostTiles is how often a piece's image can repeat. Past that the repeats are longer.
const mostTiles = 64

// A tiling is the span of a piece in its image, moved to start in the first repeat.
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

// Ends returns the older and the newer end of a ribbon's quad, given its instance's Stretch. Their Along is from 0 to 1.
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
