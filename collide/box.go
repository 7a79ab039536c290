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
	least, most [3]float64
}

// Box returns an axis-aligned box. min and max are opposite corners, in either order. The box may be flat: a wall of no
// thickness stops sprites from both sides, and a rectangle in XY stops the sprites that move in its plane.
func Box(min, max mgl32.Vec3) Collider {
	if !usable(min, max) {
		return All()
	}
	b := new(box)
	for axis := range 3 {
		b.least[axis], b.most[axis] = thickened(float64(min[axis]), float64(max[axis]))
	}
	b.bounds = around(wide{b.least[0], b.least[1], b.least[2]}, wide{b.most[0], b.most[1], b.most[2]})
	return b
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
	for _, row := range b.near(legs, &list) {
		b.sweepLeg(legs, int(row))
	}
}

func (b *box) sweepLeg(legs *sweep.Legs, row int) {
	from, way := legAt(legs, row)
	start, step := from.array(), way.array()
	enter, leave, face := math.Inf(-1), math.Inf(1), 0
	for axis := range 3 {
		first, last := b.least[axis]-start[axis], b.most[axis]-start[axis]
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
		if face, entering = b.justEntered(from, way); !entering {
			return
		}
	}
	point, normal := from.along(way, max(enter, 0)).array(), [3]float64{}
	for axis := range 3 {
		point[axis] = min(max(point[axis], b.least[axis]), b.most[axis])
	}
	if step[face] > 0 {
		point[face], normal[face] = b.least[face], -1
	} else {
		point[face], normal[face] = b.most[face], 1
	}
	legs.Hit(row, wide{point[0], point[1], point[2]}.narrow(), wide{normal[0], normal[1], normal[2]}.narrow())
}

// justEntered handles a leg that starts inside the box. If the start is barely behind a face and the leg heads further in,
// it returns that face's axis and true.
func (b *box) justEntered(from, way wide) (face int, entering bool) {
	start, step, nearest := from.array(), way.array(), leeway(from)
	for axis := range 3 {
		depth, inward := start[axis]-b.least[axis], step[axis] > 0
		if other := b.most[axis] - start[axis]; other < depth {
			depth, inward = other, step[axis] < 0
		}
		// 2D sprites move in the middle of a flat box, so the middle doesn't count as behind either of its large faces.
		if depth < nearest && depth <= (b.most[axis]-b.least[axis])/4 {
			nearest, face, entering = depth, axis, inward
		}
	}
	return face, entering
}
