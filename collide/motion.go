package collide

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/sweep"
)

// This file makes each ready-made collider a sweep.Solid, so that the engine can follow it from one SetCollider to the next.

// shiftedFirst shifts a pose whose only place is its first three numbers.
func shiftedFirst(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	pose[0] = wideOf(pose[0]).along(widen(offset), 1).array()
	return pose
}

// A plane's pose is its normal, and then its distance from the origin. The point that the game gave is no part of it, so a
// floor whose point follows the player drags nothing along.

func (p *plane) Pose() sweep.Pose {
	normal, point := widen(*affine.At(&p.table[0])), widen(*affine.At(&p.table[1]))
	return sweep.Pose{normal.array(), {normal.dot(point)}}
}

// leastAlignment is the cosine of the furthest that a plane can turn at once, which is 30°.
const leastAlignment = 0.866

func (p *plane) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	if _, same := old.(*plane); !same || widen(*affine.At(&p.table[0])).dot(wideOf(was[0])) < leastAlignment {
		return sweep.Unrelated
	}
	return sweep.Moves
}

func (*plane) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	pose[1][0] += wideOf(pose[0]).dot(widen(offset))
	return pose
}

// heightOver returns how far a point is in front of a plane, and the plane's unit normal.
func heightOver(pose *sweep.Pose, point wide) (height float64, normal wide) {
	normal = wideOf(pose[0])
	length := normal.length()
	return (normal.dot(point) - pose[1][0]) / length, normal.over(length)
}

func (*plane) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	at := widen(point)
	before, _ := heightOver(&stride.From, at)
	after, normal := heightOver(&stride.To, at)
	return at.along(normal, before-after).narrow()
}

func (p *plane) SweepAt(pose *sweep.Pose, legs *sweep.Sealed) {
	there := *p
	if *pose != p.Pose() {
		point := widen(*affine.At(&p.table[1]))
		height, normal := heightOver(pose, point)
		*affine.At(&there.table[0]), *affine.At(&there.table[1]) = normal.narrow(), point.along(normal, -height).narrow()
	}
	there.Sweep((*Moves)(legs))
}

// A box's pose is its least corner, and then its greatest.

func (b *box) Pose() sweep.Pose { return sweep.Pose{b.least, b.most} }

func (b *box) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	if _, same := old.(*box); !same {
		return sweep.Unrelated
	}
	var longest, longestBefore, travel, growth float64
	grows, shrinks := true, true
	for axis := range 3 {
		low, high := b.least[axis]-was[0][axis], b.most[axis]-was[1][axis]
		longest, longestBefore = max(longest, b.most[axis]-b.least[axis]), max(longestBefore, was[1][axis]-was[0][axis])
		travel, growth = max(travel, math.Abs(low), math.Abs(high)), max(growth, math.Abs(high-low))
		grows, shrinks = grows && low <= 0 && high >= 0, shrinks && low >= 0 && high <= 0
	}
	// A box that goes a whole length, give or take rounding, is the next block in a grid.
	if size := min(longest, longestBefore); grows || shrinks || travel < 0.99*size && growth < size/2 {
		return sweep.Moves
	}
	return sweep.Jumps
}

func (*box) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	pose[1] = wideOf(pose[1]).along(widen(offset), 1).array()
	return shiftedFirst(pose, offset)
}

func (*box) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	at, from, to := widen(point).array(), &stride.From, &stride.To
	for axis := range 3 {
		low, high := to[0][axis]-from[0][axis], to[1][axis]-from[1][axis]
		// Between two faces that move differently, a point goes with the nearer one more.
		switch {
		case at[axis] >= from[1][axis]:
			low = high
		case at[axis] > from[0][axis] && low != high:
			low += float64((high - low) * ((at[axis] - from[0][axis]) / (from[1][axis] - from[0][axis])))
		}
		at[axis] += low
	}
	return wideOf(at).narrow()
}

func (*box) BoundsAt(pose *sweep.Pose) (lo, hi affine.Vec) {
	var there box
	there.place(cuboid{pose[0], pose[1]}, 0)
	return there.lo, there.hi
}

func (*box) SweepAt(pose *sweep.Pose, legs *sweep.Sealed) {
	var there box
	there.place(cuboid{pose[0], pose[1]}, 0)
	there.Sweep((*Moves)(legs))
}

// A sphere's pose is its centre, and then its radius.

func (s *sphere) Pose() sweep.Pose { return sweep.Pose{s.center.array(), {s.radius}} }

func (s *sphere) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	if _, same := old.(*sphere); !same {
		return sweep.Unrelated
	}
	if s.center.sub(wideOf(was[0])).length() < s.radius+was[1][0] {
		return sweep.Moves
	}
	return sweep.Jumps
}

func (*sphere) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	return shiftedFirst(pose, offset)
}

func (*sphere) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	offset, stretch := widen(point).sub(wideOf(stride.From[0])), 1.0
	if before, after := stride.From[1][0], stride.To[1][0]; before != after {
		stretch += (after - before) / max(offset.length(), before)
	}
	return wideOf(stride.To[0]).along(offset, stretch).narrow()
}

func (*sphere) BoundsAt(pose *sweep.Pose) (lo, hi affine.Vec) {
	var there sphere
	there.place(wideOf(pose[0]), pose[1][0])
	return there.lo, there.hi
}

func (*sphere) SweepAt(pose *sweep.Pose, legs *sweep.Sealed) {
	var there sphere
	there.place(wideOf(pose[0]), pose[1][0])
	there.Sweep((*Moves)(legs))
}

// isRegridded reports whether a grid's origin has moved by whole cells. That is what a game does when it keeps a grid round
// the player, and fills it from a level that stands still.
func isRegridded(across, along, cell float64) bool {
	whole := func(cells float64) bool { return math.Abs(cells-math.Round(cells)) < 1e-3 }
	return max(math.Abs(across), math.Abs(along)) > cell/2 && whole(across/cell) && whole(along/cell)
}

// A tile map's pose is its origin, and then the size of a tile.

func (t *tiles) Pose() sweep.Pose { return sweep.Pose{t.origin.array(), {t.size}} }

func (t *tiles) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	if o, same := old.(*tiles); !same || o.columns != t.columns || o.rows != t.rows {
		return sweep.Unrelated
	}
	switch travel, size := t.origin.sub(wideOf(was[0])), was[1][0]; {
	case travel.length() >= float64(max(t.columns, t.rows))*size || math.Abs(t.size-size) >= min(t.size, size)/2:
		return sweep.Jumps
	case isRegridded(travel.x, travel.y, size):
		return sweep.Reshapes
	}
	return sweep.Moves
}

func (*tiles) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	return shiftedFirst(pose, affine.Vec{X: offset.X, Y: offset.Y})
}

func (t *tiles) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	at, origin, size := widen(point), wideOf(stride.To[0]), stride.To[1][0]
	if stride.Old != nil {
		// The map may or may not have moved with its grid. It has if a tile now covers the point.
		if cell := at.sub(origin).over(size); !t.isSolid(cellOf(cell.x, t.columns), cellOf(cell.y, t.rows)) {
			return point
		}
	}
	carried := origin.along(at.sub(wideOf(stride.From[0])), size/stride.From[1][0])
	return wide{carried.x, carried.y, at.z}.narrow()
}

func (t *tiles) SweepAt(pose *sweep.Pose, legs *sweep.Sealed) {
	there := *t
	there.place(wideOf(pose[0]), pose[1][0])
	there.Sweep((*Moves)(legs))
}

// A height field's pose is its origin.

func (h *heightField) Pose() sweep.Pose { return sweep.Pose{h.origin.array()} }

func (h *heightField) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	o, same := old.(*heightField)
	if !same {
		return sweep.Unrelated
	}
	switch travel := h.origin.sub(wideOf(was[0])); {
	case o == h:
	case math.Abs(travel.x) >= float64(h.across)*h.spacing || math.Abs(travel.z) >= float64(h.deep)*h.spacing:
		return sweep.Jumps
	case o.spacing != h.spacing || o.across != h.across || isRegridded(travel.x, travel.z, h.spacing) || !slices.Equal(o.heights, h.heights):
		return sweep.Reshapes
	}
	return sweep.Moves
}

func (*heightField) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	return shiftedFirst(pose, offset)
}

func (h *heightField) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	at, from, to := widen(point), wideOf(stride.From[0]), wideOf(stride.To[0])
	old, reshaped := stride.Old.(*heightField)
	if !reshaped {
		return at.along(to.sub(from), 1).narrow()
	}
	before, wasOver := old.heightOver(at.sub(from))
	after, isOver := h.heightOver(at.sub(to))
	if wasOver && isOver {
		at.y += before - after
	}
	return at.narrow()
}

// heightOver returns how far a point, measured from the origin, is above the terrain. It returns false beyond the edges.
func (h *heightField) heightOver(point wide) (height float64, over bool) {
	at := h.inSquares(point)
	if !(at.x >= 0 && at.x <= float64(h.across) && at.z >= 0 && at.z <= float64(h.deep)) {
		return 0, false
	}
	return h.triangle(min(int(at.x), h.across-1), min(int(at.z), h.deep-1), at).heightOf(at), true
}

func (h *heightField) SweepAt(pose *sweep.Pose, legs *sweep.Sealed) {
	there := *h
	there.place(wideOf(pose[0]))
	there.Sweep((*Moves)(legs))
}
