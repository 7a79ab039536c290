package ebitenanime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// addSegment adds the quads of the ribbon segment that refs starts with, and returns how many of refs it used.
//
// Most segments are so short or so straight on screen that one quad shows them as well as several. That quad takes the place of the segment's first.
func (r *Renderer) addSegment(dm *drawMaterial, in *drawlist.Instance, refs []drawlist.QuadRef) (count int) {
	for count < len(refs) && refs[count].Instance == refs[0].Instance {
		count++
	}
	contents := r.call.contents
	if in.Color[3] == 0 && contents.SegmentEnd(in).Color[3] == 0 || r.screen.missesSegment(contents, in) {
		return count
	}
	var older, newer drawlist.Section
	if r.isOneQuad(in, dm, &older, &newer) {
		if first := &refs[0]; first.Piece == 0 && first.Tile == 0 && first.Slice == 0 {
			r.addPiece(dm, in, first.Instance, &older, &newer)
		}
		return count
	}
	var sections [drawlist.Pieces + 1]drawlist.Section
	r.joints.Sections(contents, in, &sections)
	for i := range count {
		switch ref := &refs[i]; {
		case !dm.shaded:
			older, newer = contents.Ends(ref, &sections)
			r.addPiece(dm, in, ref.Instance, &older, &newer)
		case ref.Tile == 0 && ref.Slice == 0:
			// The shader repeats a shaded ribbon's image and keeps it straight, so a piece needs no cutting.
			r.addPiece(dm, in, ref.Instance, &sections[ref.Piece], &sections[ref.Piece+1])
		}
	}
	return count
}

// straightWithin is the tolerance, in pixels, for drawing a segment as one quad. No part of it then moves by more than half a pixel.
const straightWithin = 0.25

// isOneQuad reports whether a segment can be drawn as one quad, and if so writes its ends.
func (r *Renderer) isOneQuad(in *drawlist.Instance, dm *drawMaterial, older, newer *drawlist.Section) bool {
	contents, tolerance := r.call.contents, straightWithin*r.screen.pixel
	if dm.shaded && r.takesLight(dm) && len(contents.Lighting.Lamps.List) > 0 {
		// The lamps' light is taken at each section.
		return false
	}
	if r.screen.perspective {
		tolerance *= max(min(r.screen.depth.at(&in.Position), r.screen.depth.at(&contents.SegmentEnd(in).Position)), 0)
	}
	if !r.joints.Straight(contents, in, tolerance, older, newer) {
		return false
	}
	if dm.material.Tiled {
		repeats := wholeRepeats(older, newer)
		older.Along, newer.Along = older.Along-repeats, newer.Along-repeats
	}
	return dm.shaded || min(older.Along, newer.Along) >= 0 && max(older.Along, newer.Along) <= 1
}

func wholeRepeats(a, b *drawlist.Section) float32 {
	return float32(math.Floor(float64(min(a.Along, b.Along))))
}

func (r *Renderer) addPiece(dm *drawMaterial, in *drawlist.Instance, index uint32, older, newer *drawlist.Section) {
	edges := [2]edge{{color: newer.Color, down: 1 - newer.Along, breadth: 1}, {color: older.Color, down: 1 - older.Along, breadth: 1}}
	var pointer float32
	if dm.shaded {
		for i, s := range [2]*drawlist.Section{newer, older} {
			edges[i].breadth = affine.At(&s.Right).Sub(*affine.At(&s.Left)).Length()
			if dm.material.Tiled {
				// Leaving out the whole repeats keeps the coordinate small, so that it is interpolated more precisely.
				edges[i].down = 1 - (s.Along - wholeRepeats(older, newer))
			}
		}
		if r.takesLight(dm) {
			pointer = r.addPieceRecord(dm, in, index, [2]*drawlist.Section{older, newer})
		} else {
			_, pointer = r.addRecord(dm, in, index, offsetWord)
		}
	}
	r.addQuad(dm, in.Frame, pointer, &[4]mgl32.Vec3{newer.Left, newer.Right, older.Left, older.Right}, &edges)
}
