package collide

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/sweep"
)

// This file cuts each ready-made solid into the convex pieces that a ball meets.

func (p *plane) sweepBalls(legs *sweep.Legs) {
	normal, point := widen(*affine.At(&p.table[0])), widen(*affine.At(&p.table[1]))
	remote := legs.Remote + math.Abs(float64(point.x*normal.x)) + math.Abs(float64(point.y*normal.y)) + math.Abs(float64(point.z*normal.z))
	for _, r := range legs.Rows() {
		if row := int(r); widen(legs.To.Vec(row)).sub(point).dot(normal) < float64(legs.Radius[row]) {
			meetPlane(legs, row, point, normal, leeway(widen(legs.From.Vec(row)), remote))
		}
	}
}

func (c *cuboid) sweepBall(legs *sweep.Legs, row int) {
	sweepBall(legs, row, endless, func(b ball) ball {
		b.meet(func(at wide) wide { return wideOf(c.nearest(at.array())) })
		return b
	})
}

func (s *sphere) sweepBall(legs *sweep.Legs, row int) {
	sweepBall(legs, row, endless, func(b ball) ball {
		b.meet(func(at wide) wide {
			offset := at.sub(s.center)
			if distance := offset.length(); distance > s.radius {
				return s.center.along(offset, s.radius/distance)
			}
			return at
		})
		return b
	})
}

func (t *tiles) sweepBall(legs *sweep.Legs, leg int) {
	sweepBall(legs, leg, mostCells*t.size, func(b ball) ball {
		start := b.from.sub(t.origin)
		b.visitCells(b.track(start.x, b.way.x, t.density, t.columns), b.track(start.y, b.way.y, t.density, t.rows), func(column, row int) {
			if !t.solid(column, row) {
				return
			}
			left, right := t.line(t.origin.x, column), t.line(t.origin.x, column+1)
			bottom, top := t.line(t.origin.y, row), t.line(t.origin.y, row+1)
			b.meet(func(at wide) wide { return wide{min(max(at.x, left), right), min(max(at.y, bottom), top), at.z} })
		})
		return b
	})
}

func (h *heightField) sweepBall(legs *sweep.Legs, leg int) {
	start := widen(legs.From.Vec(leg)).sub(h.origin)
	if height, over := h.heightOver(start); over && height <= 0 {
		return
	}
	sweepBall(legs, leg, mostCells*h.spacing, func(b ball) ball {
		b.visitCells(b.track(start.x, b.way.x, h.density, h.across), b.track(start.z, b.way.z, h.density, h.deep), func(column, row int) {
			h.offerSquare(&b, column, row)
		})
		return b
	})
}

// offerSquare has a ball meet a square's two triangles, and any cliffs under its sides.
func (h *heightField) offerSquare(b *ball, column, row int) {
	corner := func(column, row int) wide {
		return wide{float64(float64(column) * h.spacing), float64(h.heights[row*(h.across+1)+column]), float64(float64(row) * h.spacing)}.along(h.origin, 1)
	}
	corners := [4]wide{corner(column, row), corner(column+1, row), corner(column+1, row+1), corner(column, row+1)}
	lowest := b.from.y + min(float64(b.way.y*b.share), 0) - b.radius
	if lowest > max(corners[0].y, corners[1].y, corners[2].y, corners[3].y) {
		return
	}
	b.meetTriangle(corners[0], corners[1], corners[2])
	b.meetTriangle(corners[0], corners[2], corners[3])
	for side, isCliff := range [...]bool{row == 0, column == h.across-1, row == h.deep-1, column == 0} {
		if isCliff {
			// A cliff has no foot, so it is given one that is below the ball.
			p, q := corners[side], corners[(side+1)%4]
			foot := min(lowest, p.y, q.y) - h.spacing
			b.meetTriangle(p, q, wide{q.x, foot, q.z})
			b.meetTriangle(p, wide{q.x, foot, q.z}, wide{p.x, foot, p.z})
		}
	}
}

func (b *ball) meetTriangle(p, q, r wide) {
	corners, normal := [4]wide{p, q, r, p}, q.sub(p).cross(r.sub(p))
	b.meet(func(at wide) wide {
		nearest, least := at.along(normal, p.sub(at).dot(normal)/normal.dot(normal)), math.Inf(1)
		for i, start := range corners[:3] {
			side, offset := corners[i+1].sub(start), at.sub(start)
			if side.cross(offset).dot(normal) >= 0 {
				continue
			}
			// The point is beyond this side, so the nearest may be on it.
			onSide := start.along(side, min(max(offset.dot(side)/side.dot(side), 0), 1))
			if away := at.sub(onSide); away.dot(away) < least {
				nearest, least = onSide, away.dot(away)
			}
		}
		return nearest
	})
}
