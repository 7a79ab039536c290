package collide

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/sweep"
)

// This file sweeps the sprites that have a radius. A solid offers a ball its convex pieces, and the ball finds the first that it
// touches. The solid then sweeps the centre as it does any leg, which catches a centre that starts right on the surface.

// A ball is the leg of a sprite that has a radius, and the first hit on it so far.
type ball struct {
	from, way wide
	radius    float64
	// share is how far along the leg the hit is, or 1 if there is none.
	share  float64
	normal wide
	// room is the distance from the start to the nearest piece, if that is less than the radius.
	room float64
}

// leastRoom is the least distance from a solid that gives a reliable normal.
const leastRoom = program.Skin / 4

// sweepBall sweeps a row's leg as a ball, whose radius it limits to largest. offer has it meet each piece that is near.
// It is passed by value, since a pointer to it would escape to the heap.
func sweepBall(legs *sweep.Legs, row int, largest float64, offer func(ball) ball) {
	from, way := legAt(legs, row)
	radius := min(float64(legs.Radius[row]), largest)
	if radius < leastRoom || way == (wide{}) {
		return
	}
	b := offer(ball{from: from, way: way, radius: radius, share: 1, room: radius})
	if b.room < leastRoom {
		return
	}
	if b.share < 1 && b.room < radius {
		// A ball that starts sunk in a floor would catch on the edges of the floor's other pieces. So it is swept at the size
		// that fits.
		b = offer(ball{from: from, way: way, radius: b.room, share: 1, room: b.room})
	}
	if b.share < 1 {
		legs.HitSunk(row, from.along(way, b.share).narrow(), b.normal.narrow(), float32(radius-b.radius))
	}
}

// mostAdvances limits the search for a hit. A face needs one advance and an edge about five. Only a graze needs more.
const mostAdvances = 24

// meet sweeps the ball against a convex piece, which is given by its nearest point to any other. The ball advances to the plane
// that touches the piece at that point, again and again. The piece is wholly behind each such plane, so no advance goes too far.
func (b *ball) meet(nearest func(wide) wide) {
	share := 0.0
	for advance := 0; ; advance++ {
		at := b.from.along(b.way, share)
		offset := at.sub(nearest(at))
		distance := offset.length()
		if advance == 0 && distance < b.room {
			b.room = distance
		}
		closing := -offset.dot(b.way) / distance
		if !(closing > 0) {
			return
		}
		gap := distance - b.radius
		if gap <= float64(1e-9*b.radius) || advance == mostAdvances {
			b.share, b.normal = share, offset.over(distance)
			return
		}
		if share += gap / closing; !(share < b.share) {
			return
		}
	}
}

// meetPlane sweeps a row's leg as a ball against a plane. It misses if its centre starts further behind than depth.
func meetPlane(legs *sweep.Legs, row int, point, normal wide, depth float64) {
	from, way := legAt(legs, row)
	above, closing := from.sub(point).dot(normal), -way.dot(normal)
	if gap := above - float64(legs.Radius[row]); closing > 0 && gap < closing && above >= -depth {
		at := from.along(way, max(gap, 0)/closing)
		if gap > 0 {
			// Rounding leaves a very long leg's hit off the plane.
			at = at.along(normal, float64(legs.Radius[row])-at.sub(point).dot(normal))
		}
		legs.HitSunk(row, at.narrow(), normal.narrow(), float32(max(-gap, 0)))
	}
}

// mostCells limits a ball's radius on a grid, in cells, which bounds the time to sweep it.
const mostCells = 32

// A track is a ball's leg along one axis of a grid of count cells. It is measured in cells.
type track struct {
	start, way, radius float64
	count              int
}

func (b *ball) track(start, way, density float64, count int) track {
	return track{float64(start * density), float64(way * density), float64(b.radius * density), count}
}

// first returns the rearmost cell that the ball covers at a share of its leg, and the step from each cell to the next.
func (t *track) first(share float64) (cell, step int) {
	at := t.start + float64(t.way*share)
	if t.way < 0 {
		return min(cellOf(at+t.radius, t.count), t.count-1), -1
	}
	return max(cellOf(at-t.radius, t.count), 0), 1
}

// over returns the shares of the leg between which the ball covers a cell. For a cell that it never reaches, enter is endless.
func (t *track) over(cell int) (enter, leave float64) {
	before, after := float64(cell)-t.radius-t.start, float64(cell+1)+t.radius-t.start
	switch {
	case uint(cell) >= uint(t.count) || t.way == 0 && before > 0:
		return endless, endless
	case t.way > 0:
		return before / t.way, after / t.way
	case t.way < 0:
		return after / t.way, before / t.way
	}
	return math.Inf(-1), math.Inf(1)
}

// visitCells visits the cells of a grid that the ball passes over, as far as its hit.
func (b *ball) visitCells(columns, rows track, visit func(column, row int)) {
	for column, across := columns.first(0); ; column += across {
		enter, leave := columns.over(column)
		if enter > b.share {
			return
		}
		for row, along := rows.first(max(enter, 0)); ; row += along {
			if reached, _ := rows.over(row); reached > min(leave, b.share) {
				break
			}
			visit(column, row)
		}
	}
}
