package contact

import "github.com/anime/anime/internal/affine"

// A touch is a surface that a sprite has met during this tick. Its point is where the sprite stopped, a skin away from it.
type touch struct {
	point, normal affine.Vec
	// part is the moving part that it belongs to, or none for a still one.
	part int
	// escaped says that the sprite was squeezed, and that this part lets it in.
	escaped bool
	// forgotten says that it no longer holds the sprite back.
	forgotten bool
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

// forgetOthersOf forgets the other surfaces of the part that has the one at an index.
func (ts *touches) forgetOthersOf(index int) {
	for i := range ts.list[:index] {
		if ts.list[i].part == ts.list[index].part {
			ts.list[i].forgotten = true
		}
	}
}

// holdsBack reports whether the surface at one index limits a push by that at another. The still ones do, and so do the moving
// ones that were met before it.
func (ts *touches) holdsBack(i, pusher int) bool {
	t := &ts.list[i]
	return t.part == none || i < pusher && !t.escaped && !t.forgotten
}

// allows reports whether a point is behind none of the surfaces that limit a push.
func (ts *touches) allows(point affine.Vec, pusher int, skin float32) bool {
	for i := range ts.count {
		if ts.holdsBack(i, pusher) && ts.list[i].heightOf(point) < -skin/2 {
			return false
		}
	}
	return true
}

// clear slides a point along the pusher's surface, as little as it can, until it is behind no other. That takes it to the crease
// with one of them, or to the corner with two. It returns false if there is no such place, so that the sprite is squeezed.
func (ts *touches) clear(point affine.Vec, pusher int, skin float32) (nearest affine.Vec, free bool) {
	if ts.allows(point, pusher, skin) {
		return point, true
	}
	try := func(place affine.Vec) {
		if ts.allows(place, pusher, skin) && (!free || place.Sub(point).Length() < nearest.Sub(point).Length()) {
			nearest, free = place, true
		}
	}
	normal := ts.list[pusher].normal
	for i := range ts.count {
		second := &ts.list[i]
		onCrease, meets := slideOut(point, second.normal.Along(normal, -second.normal.Dot(normal)), second)
		if !meets || !ts.holdsBack(i, pusher) {
			continue
		}
		try(onCrease)
		crease := normal.Cross(second.normal).Unit()
		for j := range i {
			third := &ts.list[j]
			if corner, meets := slideOut(onCrease, crease.Scaled(crease.Dot(third.normal)), third); meets && ts.holdsBack(j, pusher) {
				try(corner)
			}
		}
	}
	return nearest, free
}

// slideOut moves a point onto a surface. way is the part of that surface's normal along which the point is free to go.
func slideOut(point, way affine.Vec, of *touch) (affine.Vec, bool) {
	square := way.Dot(way)
	if square < leastWedge {
		return point, false
	}
	return point.Along(way, -of.heightOf(point)/square), true
}
