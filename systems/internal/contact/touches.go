package contact

import "github.com/anime/anime/internal/affine"

// A touch is a surface that a sprite has met during this tick. Its point is where the sprite stopped, a skin away from it.
type touch struct {
	point, normal affine.Vec
	// part is the moving part that it belongs to, or none for a still one.
	part int
	// escaped says that the sprite was squeezed, and that this part lets it in.
	escaped bool
}

func (t *touch) heightOf(point affine.Vec) float32 { return point.Sub(t.point).Dot(t.normal) }

// touches are the surfaces that one sprite has met, in order. They keep a push from driving it into any of them.
type touches struct {
	list [mostPushedLegs]touch
	// count is the length of the list, and legs is the number of hits, some of which may have been on the same surface.
	count, legs int
}

// sameSurface is the cosine of the angle within which two hits on one moving part are on the same surface.
const sameSurface = 0.9999

// leastWedge is the square of the sine of the sharpest wedge, about 3°, that a sprite is pushed out of rather than squeezed in.
const leastWedge = 0.0025

// add records a hit, and returns its place in the list and whether it was there already.
func (ts *touches) add(t touch) (index int, again bool) {
	if ts.count == 0 {
		ts.legs = 0
	}
	ts.legs++
	for i := range ts.list[:ts.count] {
		if old := &ts.list[i]; t.part != none && old.part == t.part && old.normal.Dot(t.normal) > sameSurface {
			*old = t
			return i, true
		}
	}
	ts.list[ts.count] = t
	ts.count++
	return ts.count - 1, false
}

// still returns the number of hits on still solids.
func (ts *touches) still() (count int) {
	for i := range ts.list[:ts.count] {
		if ts.list[i].part == none {
			count++
		}
	}
	return count
}

// escapes reports whether a part has let the sprite in.
func (ts *touches) escapes(part int) bool {
	for i := range ts.list[:ts.count] {
		if ts.list[i].escaped && ts.list[i].part == part {
			return true
		}
	}
	return false
}

// blocker returns a surface that a point is behind, out of those that the one at an index must give way to: the still ones, and
// the moving ones that were met before it.
func (ts *touches) blocker(point affine.Vec, index int, skin float32) *touch {
	for i := range ts.list[:ts.count] {
		if t := &ts.list[i]; (t.part == none || i < index && !t.escaped) && t.heightOf(point) < -skin/2 {
			return t
		}
	}
	return nil
}

// clear slides a point along the surface at an index until it is behind no other. It returns false if the sprite is squeezed.
func (ts *touches) clear(point affine.Vec, index int, skin float32) (affine.Vec, bool) {
	normal := ts.list[index].normal
	second := ts.blocker(point, index, skin)
	if second == nil {
		return point, true
	}
	point, free := slideOut(point, second.normal.Along(normal, -second.normal.Dot(normal)), second)
	if third := ts.blocker(point, index, skin); free && third != nil {
		crease := normal.Cross(second.normal).Unit()
		point, free = slideOut(point, crease.Scaled(crease.Dot(third.normal)), third)
		free = free && ts.blocker(point, index, skin) == nil
	}
	return point, free
}

// slideOut moves a point onto a surface. way is the part of that surface's normal along which the point is free to go.
func slideOut(point, way affine.Vec, of *touch) (affine.Vec, bool) {
	square := way.Dot(way)
	if square < leastWedge {
		return point, false
	}
	return point.Along(way, -of.heightOf(point)/square), true
}
