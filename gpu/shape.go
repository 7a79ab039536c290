package gpu

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// An entry of the order is a triangle strip. Usually a sprite's is an octagon, and a ribbon segment's has a pair of vertices
// for each of its sections. A frame with ribbons draws that many vertices for every entry, so that both can share a draw call.
//
// In a frame of many tiny sprites, those vertices would cost more than the pixels that they save. Each entry is then a box,
// and a segment has an entry for each of its pieces.
const (
	boxVertices     = 4
	octagonVertices = 8
	segmentVertices = 2 * (drawlist.Pieces + 1)
)

const (
	// manySprites is where a frame's vertices begin to matter.
	manySprites = 1 << 14
	// tinyArea is in pixels. Cutting the corners off a sprite of this size saves about ten.
	tinyArea = 64
	// spritesPerKnot says how rare ribbons must be, since a segment has more vertices as boxes, and takes longer to plan.
	spritesPerKnot = 16
	areaSamples    = 128
)

// suitsBoxes reports whether a frame is better drawn as boxes. It estimates the sprites' mean area from a few of them.
func suitsBoxes(contents *drawlist.Contents, w *window) bool {
	count := len(contents.Instances)
	if count < manySprites || len(contents.Knots) > count/spritesPerKnot {
		return false
	}
	camera, viewport := &contents.Camera, float32(w.width*w.height)
	x, y, _, distance := camera.ViewProjection.Rows()
	// This is how many pixels a unit square covers, where w is 1.
	unit := affine.Abs(x.Vec3().Dot(camera.Right)*y.Vec3().Dot(camera.Up)) * viewport / 4
	var total float32
	for i := range areaSamples {
		in := &contents.Instances[(2*i+1)*(count/(2*areaSamples))]
		if w := distance.Dot(in.Position.Vec4(1)); w > 0 {
			total += min(affine.Abs(in.Size[0]*in.Size[1])*unit/(w*w), viewport)
		}
	}
	return total < tinyArea*areaSamples
}
