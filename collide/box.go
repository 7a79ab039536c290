package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/sweep"
)

type box struct {
	sweep.Pure
	bounds
	cuboid
	// thin says that somewhere it is thinner than a sprite's leeway.
	thin bool
}

// A cuboid is a box's least and greatest corners.
type cuboid struct{ least, most [3]float64 }

// Box returns an axis-aligned box. min and max are opposite corners, in either order. The box may be flat: a wall of no
// thickness stops sprites from both sides, and a rectangle in XY stops the sprites that move in its plane.
func Box(min, max mgl32.Vec3) Collider {
	if !usable(min, max) {
		return All()
	}
	var corners cuboid
	for axis := range 3 {
		corners.least[axis], corners.most[axis] = thickened(float64(min[axis]), float64(max[axis]))
	}
	b := new(box)
	b.place(corners, 0)
	return b
}

// place sets a box's corners. remote is that of the legs that it will be given.
func (b *box) place(corners cuboid, remote float64) {
	var farthest [3]float64
	for axis := range 3 {
		farthest[axis] = max(-corners.least[axis], corners.most[axis])
	}
	b.cuboid = corners
	thin := corners.padTo(leeway(wideOf(farthest), remote))
	b.bounds, b.thin = around(wideOf(corners.least), wideOf(corners.most)), thin != [3]bool{}
}

// padTo moves each face out until it is at least half from the middle, and returns the axes on which the box is thin.
func (c *cuboid) padTo(half float64) (thin [3]bool) {
	for axis := range 3 {
		middle := c.middle(axis)
		// The factor takes in a flat box that thickened has left a little thicker than this.
		if thin[axis] = c.most[axis]-middle <= float64(2.5*half); thin[axis] {
			c.least[axis], c.most[axis] = min(c.least[axis], middle-half), max(c.most[axis], middle+half)
		}
	}
	return thin
}

func (c *cuboid) middle(axis int) float64 { return float64((c.least[axis] + c.most[axis]) / 2) }

// nearest returns the point of the box that is nearest to another.
func (c *cuboid) nearest(point [3]float64) [3]float64 {
	for axis := range 3 {
		point[axis] = min(max(point[axis], c.least[axis]), c.most[axis])
	}
	return point
}

// thickened returns the coordinates of two opposite faces in order. It moves them apart if rounding could take a sprite
// from one to the other.
func thickened(a, b float64) (lo, hi float64) {
	middle := float64((a + b) / 2)
	half := float64(2 * program.Leeway * skin(middle))
	return float64(float32(min(a, b, middle-half))), float64(float32(max(a, b, middle+half)))
}

func (b *box) Sweep(moves *Moves) {
	var list kernel.RowList
	legs := moves.legs()
	if legs.Remote != 0 {
		b = &box{cuboid: b.cuboid}
		b.place(b.cuboid, legs.Remote)
	}
	rows := b.near(legs, &list)
	for i := 0; legs.Radius != nil && i < len(rows); i++ {
		b.sweepBall(legs, int(rows[i]))
	}
	for _, row := range rows {
		if !b.thin {
			b.sweepLeg(legs, int(row), [3]bool{})
			continue
		}
		// Being held off a slanted neighbour may push a sprite in by its leeway, which grows with all its coordinates. That must
		// never take it past the middle, so a thin box is thicker for a sprite that is far from the origin.
		padded := b.cuboid
		thin := padded.padTo(leeway(wideOf(b.nearest(widen(legs.From.Vec(int(row))).array())), legs.Remote))
		padded.sweepLeg(legs, int(row), thin)
	}
}

func (c *cuboid) sweepLeg(legs *sweep.Legs, row int, thin [3]bool) {
	from, way := legAt(legs, row)
	start, step := from.array(), way.array()
	enter, leave, face := math.Inf(-1), math.Inf(1), 0
	for axis := range 3 {
		first, last := c.least[axis]-start[axis], c.most[axis]-start[axis]
		if step[axis] == 0 {
			if first > 0 || last < 0 {
				return
			}
			continue
		}
		if step[axis] < 0 {
			first, last = last, first
		}
		if t := first / step[axis]; t > enter {
			enter, face = t, axis
		}
		leave = min(leave, last/step[axis])
	}
	if enter > leave || enter >= 1 || leave < 0 {
		return
	}
	if enter < 0 {
		var entering bool
		if face, entering = c.justEntered(from, way, leeway(from, legs.Remote), thin); !entering {
			return
		}
	}
	point, normal := c.nearest(from.along(way, max(enter, 0)).array()), [3]float64{}
	if step[face] > 0 {
		point[face], normal[face] = c.least[face], -1
	} else {
		point[face], normal[face] = c.most[face], 1
	}
	legs.Hit(row, wideOf(point).narrow(), wideOf(normal).narrow())
}

// justEntered handles a leg that starts inside the box. If the start is barely behind a face and the leg heads further in,
// it returns that face's axis and true.
func (c *cuboid) justEntered(from, way wide, nearest float64, thin [3]bool) (face int, entering bool) {
	start, step := from.array(), way.array()
	for axis := range 3 {
		// The thickness of a thin box is not the game's, so a start within it is outside, unless it is in the very middle.
		middle := c.middle(axis)
		if off := start[axis] - middle; thin[axis] && math.Abs(off) > skin(middle)/4 && float64(off*step[axis]) < 0 {
			return axis, true
		}
	}
	for axis := range 3 {
		depth, inward := start[axis]-c.least[axis], step[axis] > 0
		if other := c.most[axis] - start[axis]; other < depth {
			depth, inward = other, step[axis] < 0
		}
		// 2D sprites move in the middle of a flat box, so the middle doesn't count as behind either of its large faces.
		if depth < nearest && depth <= (c.most[axis]-c.least[axis])/4 {
			nearest, face, entering = depth, axis, inward
		}
	}
	return face, entering
}
