package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

type sphere struct {
	sweep.Pure
	bounds
	center wide
	radius float64
}

// Sphere returns a solid ball. In a 2D game it acts as a disc, if its centre is in the sprites' plane. It is never hit
// unless its radius is above 0.
func Sphere(center mgl32.Vec3, radius float32) Collider {
	if !usable(center, mgl32.Vec3{radius}) || radius < affine.Least {
		return All()
	}
	s := new(sphere)
	s.place(widen(*affine.At(&center)), float64(radius))
	return s
}

func (s *sphere) place(center wide, radius float64) {
	s.center, s.radius = center, radius
	s.bounds = around(center.along(wide{1, 1, 1}, -radius), center.along(wide{1, 1, 1}, radius))
}

func (s *sphere) Sweep(moves *Moves) {
	var list kernel.RowList
	legs := moves.legs()
	rows := s.near(legs, &list)
	for i := 0; legs.Radius != nil && i < len(rows); i++ {
		s.sweepBall(legs, int(rows[i]))
	}
	for _, row := range rows {
		s.sweepLeg(legs, int(row))
	}
}

func (s *sphere) sweepLeg(legs *sweep.Legs, row int) {
	from, way := legAt(legs, row)
	offset, square := from.sub(s.center), float64(s.radius*s.radius)
	closing := -offset.dot(way)
	if !(closing > 0) {
		return
	}
	if offset.dot(offset) > square {
		// Working back from the nearest approach loses less than the quadratic formula does on a long leg.
		pace := way.dot(way)
		nearest := offset.along(way, closing/pace)
		halfChord := square - nearest.dot(nearest)
		if halfChord <= 0 {
			return
		}
		back := math.Sqrt(halfChord / pace)
		if closing/pace-back >= 1 {
			return
		}
		offset = nearest.along(way, -back)
	} else if s.radius-offset.length() > min(leeway(from, legs.Remote), s.radius/2) {
		return
	}
	normal := offset.over(offset.length())
	legs.Hit(row, s.center.along(normal, s.radius).narrow(), normal.narrow())
}
