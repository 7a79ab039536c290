package drawlist

import "math"

// mostTiles is how many times the image can repeat along one piece. If it should repeat more often, each repeat is drawn longer.
const mostTiles = 64

// SpareCuts caps the quads of a picture's tiled ribbons. Every piece may be cut once, so that an image which repeats
// no more than once in a piece is always exact. Beyond that, all the pieces together may be cut SpareCuts times.
const SpareCuts = 1 << 15

// findTileLimit returns the most quads that each piece may be cut into, for the picture to keep within SpareCuts.
// One limit for all means that only the pieces with the most repeats lose any, and that equal pieces lose equally.
func (c *Contents) findTileLimit() int {
	var piecesByCount [mostTiles + 1]int64
	for i := range c.Instances[:c.notPlainCount] {
		in := &c.Instances[i]
		if m := &c.Materials[in.Material]; !m.Ribbon || !m.Tiled || m.Distort != 0 || !c.HasSegment(in) {
			continue
		}
		for piece := range uint8(Pieces) {
			piecesByCount[c.tiling(in, piece, mostTiles).count]++
		}
	}
	var cuts int64
	for count := 3; count <= mostTiles; count++ {
		// Raising the limit to count adds one cut to each piece that has that many repeats or more.
		for _, pieces := range piecesByCount[count:] {
			cuts += pieces
		}
		if cuts > SpareCuts {
			return count - 1
		}
	}
	return mostTiles
}

// A tiling is the range of Along that a piece covers, shifted by whole repeats so that low is from 0 to 1.
// backward says that Along falls from the piece's older end to its newer, and count is how many quads the piece is cut into.
type tiling struct {
	low, high float32
	backward  bool
	count     int
}

// tiling returns how to cut a piece into at most limit quads.
func (c *Contents) tiling(in *Instance, piece uint8, limit int) tiling {
	knots := c.Knots[in.Index():]
	from := mix(knots[0].Along, knots[1].Along, float32(piece)/Pieces)
	to := mix(knots[0].Along, knots[1].Along, float32(piece+1)/Pieces)
	whole := float32(math.Floor(float64(min(from, to))))
	t := tiling{low: min(from, to) - whole, high: min(max(from, to)-whole, mostTiles), backward: to < from, count: 1}
	if t.high > 1 {
		t.count = int(math.Ceil(float64(t.high)))
	}
	// Leaving out only whole repeats keeps both ends at their places in the image, so that they still match the neighbouring pieces.
	if t.count > limit {
		t.high, t.count = t.high-float32(t.count-limit), limit
	}
	return t
}

// Ends returns the older and the newer end of a ribbon's quad, given the Sections of its instance. The Along of each is from 0 to 1.
func (c *Contents) Ends(ref *QuadRef, sections *[Pieces + 1]Section) (older, newer Section) {
	if ref.Cuts > 0 {
		return c.sliceEnds(ref, sections)
	}
	in := &c.Instances[ref.Instance]
	from, to := &sections[ref.Piece], &sections[ref.Piece+1]
	if !c.Materials[in.Material].Tiled {
		older, newer = *from, *to
		older.Along, newer.Along = min(max(from.Along, 0), 1), min(max(to.Along, 0), 1)
		return older, newer
	}
	t, tile := c.tiling(in, ref.Piece, c.quads.tileLimit), float32(ref.Tile)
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
	s.Along = mix(a.Along, b.Along, t)
	return s
}
