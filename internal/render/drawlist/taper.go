package drawlist

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// A quad whose ends differ in width is drawn as two triangles that stretch the image differently. Where they meet, the image's
// centre line is bent aside by a quarter of that difference. gpu and raster correct that for each pixel. A renderer that has only
// quads can't, so its pieces are cut into slices that each taper less.
const (
	// mostBend is how far the line may be bent, as a share of the viewport's height. It is half a pixel in 1,080.
	mostBend   = 0.5 / 1080
	mostSlices = 8
)

// slicesFor returns how many slices each piece of an instance's segment needs.
func (c *Contents) slicesFor(in *Instance) int {
	next, m := c.SegmentEnd(in), &c.Camera.ViewProjection
	// Clip space is 2 high, and the difference in width is shared among the pieces.
	slices := affine.Abs(next.Size[0]-in.Size[0]) * c.quads.zoom / (2 * Pieces * 4 * mostBend)
	if c.Camera.Perspective {
		forward := c.Camera.row(3)
		slices /= max(forward.Dot(*affine.At(&in.Position)), forward.Dot(*affine.At(&next.Position))) + m[15]
	}
	if !(slices > 1) {
		return 1
	}
	return int(math.Ceil(float64(min(slices, mostSlices))))
}

// takeTaperCuts returns how many times to cut each tile of a piece that needs so many slices, or 0 once the picture has no cuts to spare.
func (q *quadIndex) takeTaperCuts(slices, tiles int) uint8 {
	if slices == 1 {
		return 0
	}
	// Only the first tile and the last can be short ones.
	cuts := (slices - 1) / max(tiles-2, 1)
	if cuts*tiles > q.taperCuts {
		return 0
	}
	q.taperCuts -= cuts * tiles
	return uint8(cuts)
}

// sliceEnds is Ends for one of several slices.
func (c *Contents) sliceEnds(ref *QuadRef, sections *[Pieces + 1]Section) (older, newer Section) {
	from, to := c.Ends(&QuadRef{Instance: ref.Instance, Piece: ref.Piece, Tile: ref.Tile}, sections)
	older, newer = from, to
	if ref.Slice > 0 {
		older = between(&from, &to, float32(ref.Slice)/float32(ref.Cuts+1))
	}
	if ref.Slice < ref.Cuts {
		newer = between(&from, &to, float32(ref.Slice+1)/float32(ref.Cuts+1))
	}
	return older, newer
}
