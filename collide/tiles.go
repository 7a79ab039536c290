package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

// mostTiles limits a grid's columns and rows, which bounds the time to follow one leg. Far beyond it, a float32 couldn't
// tell one tile from the next.
const mostTiles = 1 << 20

type tiles struct {
	bounds
	origin wide
	// density is 1 / size.
	size, density float64
	columns, rows int
	solid         func(column, row int) bool
}

// Tiles returns a 2D game's map: a grid of squares in the XY plane, endless in Z. Tile (0, 0) reaches from origin
// to origin + (size, size); columns count along +X and rows along +Y. All around the grid is empty.
//
// solid is called only for tiles inside the grid, as sprites reach them, and on the goroutine that called Update. So the
// map may change at any time. The grid is never hit if solid is nil, if size isn't above 0, or if columns or rows is
// outside 1 to 2²⁰.
func Tiles(origin mgl32.Vec2, size float32, columns, rows int, solid func(column, row int) bool) Collider {
	if !affine.Usable(origin[0], origin[1], size) || size < affine.Least || solid == nil ||
		min(columns, rows) < 1 || max(columns, rows) > mostTiles {
		return All()
	}
	t := &tiles{columns: columns, rows: rows, solid: solid}
	t.place(wide{x: float64(origin[0]), y: float64(origin[1])}, float64(size))
	return t
}

func (t *tiles) place(origin wide, size float64) {
	t.origin, t.size, t.density = origin, size, 1/size
	lo, hi := origin, origin.along(wide{x: float64(t.columns), y: float64(t.rows)}, size)
	lo.z, hi.z = -endless, endless
	t.bounds = around(lo, hi)
}

func (t *tiles) Sweep(moves *Moves) {
	var list kernel.RowList
	legs := moves.legs()
	rows := t.near(legs, &list)
	for i := 0; legs.Radius != nil && i < len(rows); i++ {
		t.sweepBall(legs, int(rows[i]))
	}
	for _, row := range rows {
		t.sweepLeg(legs, int(row))
	}
}

func (t *tiles) isSolid(column, row int) bool {
	return uint(column) < uint(t.columns) && uint(row) < uint(t.rows) && t.solid(column, row)
}

func (t *tiles) sweepLeg(legs *sweep.Legs, leg int) {
	from, way := legAt(legs, leg)
	// x, y, dx and dy are measured in tiles.
	x, y := float64((from.x-t.origin.x)*t.density), float64((from.y-t.origin.y)*t.density)
	dx, dy := float64(way.x*t.density), float64(way.y*t.density)
	column, row := cellOf(x, t.columns), cellOf(y, t.rows)
	inside := t.isSolid(column, row)
	if inside {
		column, row, inside = t.wayOut(x, y, column, row, min(leeway(wide{x: from.x, y: from.y}, legs.Remote)/t.size, 0.25))
	} else if cellOf(x+dx, t.columns) == column && cellOf(y+dy, t.rows) == row {
		return
	}
	var across, up walk
	across.begin(x, dx, column, t.columns)
	up.begin(y, dy, row, t.rows)
	for {
		// Cross one grid line at a time, even at a corner, so that a sprite can't slip between two tiles that touch
		// diagonally.
		crossing := &across
		if up.next < across.next {
			crossing = &up
		}
		share := crossing.next
		if !(share < 1) {
			return
		}
		crossing.cross()
		wasInside := inside
		if inside = t.isSolid(across.cell, up.cell); !inside || wasInside {
			continue
		}
		point, normal := from.along(way, max(share, 0)), wide{}
		if crossing == &across {
			point.x, normal.x = t.face(t.origin.x, &across)
			point.y = t.clearOfEnds(point.y, t.origin.y, up.cell)
		} else {
			point.y, normal.y = t.face(t.origin.y, &up)
			point.x = t.clearOfEnds(point.x, t.origin.x, across.cell)
		}
		legs.Hit(leg, point.narrow(), normal.narrow())
		return
	}
}

// wayOut handles a leg that starts in a solid tile. It returns the nearest empty tile within reach or, if there is none,
// the solid tile and true.
func (t *tiles) wayOut(x, y float64, column, row int, reach float64) (outColumn, outRow int, inside bool) {
	sideX, depthX := nearerSide(x - float64(column))
	sideY, depthY := nearerSide(y - float64(row))
	byX := depthX <= reach && !t.isSolid(column+sideX, row)
	byY := depthY <= reach && !t.isSolid(column, row+sideY)
	switch {
	case byX && (!byY || depthX <= depthY):
		return column + sideX, row, false
	case byY:
		return column, row + sideY, false
	case max(depthX, depthY) <= reach && !t.isSolid(column+sideX, row+sideY):
		return column + sideX, row + sideY, false
	}
	return column, row, true
}

func nearerSide(share float64) (side int, depth float64) {
	if share < 0.5 {
		return -1, share
	}
	return 1, 1 - share
}

func (t *tiles) line(origin float64, n int) float64 { return origin + float64(float64(n)*t.size) }

// face returns the line that a walk has just crossed, and the normal that faces it.
func (t *tiles) face(origin float64, w *walk) (at, normal float64) {
	if w.way > 0 {
		return t.line(origin, w.cell), -1
	}
	return t.line(origin, w.cell+1), 1
}

// clearOfEnds keeps a hit a little way from both ends of the tile's face, so that rounding doesn't put it in the next
// tile.
func (t *tiles) clearOfEnds(at, origin float64, cell int) float64 {
	margin := min(skin(at), t.size/4)
	return min(max(at, t.line(origin, cell)+margin), t.line(origin, cell+1)-margin)
}
