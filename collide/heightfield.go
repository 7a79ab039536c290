package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/sweep"
)

type heightField struct {
	sweep.Pure
	bounds
	origin wide
	// density is 1 / spacing.
	spacing, density float64
	// across and deep are the numbers of squares along X and Z. Each is one fewer than the number of points.
	across, deep int
	heights      []float32
	highest      float32
	// steepest is the greatest ratio, over all triangles, of a point's vertical depth to its depth along the normal.
	steepest float64
}

// HeightField returns terrain over the XZ plane, from a copy of its heights. The point of a column and a row is at
// origin + (column × spacing, heights[row × columns + column], row × spacing). Each square is two triangles,
// which share the diagonal from its point (column, row) to (column + 1, row + 1).
//
// Everything under the triangles is solid, so the terrain's edges are cliffs. It is never hit unless spacing is above 0,
// and heights holds two or more whole rows of two or more columns.
func HeightField(origin mgl32.Vec3, spacing float32, columns int, heights []float32) Collider {
	if !usable(origin, mgl32.Vec3{spacing}) || !affine.Usable(heights...) || spacing < affine.Least ||
		columns < 2 || len(heights)/columns < 2 || len(heights)%columns != 0 {
		return All()
	}
	h := &heightField{
		spacing: float64(spacing), density: 1 / float64(spacing),
		across: columns - 1, deep: len(heights)/columns - 1, heights: slices.Clone(heights), highest: slices.Max(heights),
	}
	for row := range h.deep {
		for column := range h.across {
			for _, half := range [2]float64{0.25, 0.75} {
				under := h.triangle(column, row, wide{x: float64(column) + half, z: float64(row) + 0.5})
				h.steepest = max(h.steepest, h.upward(under).length())
			}
		}
	}
	h.place(widen(*affine.At(&origin)))
	return h
}

func (h *heightField) place(origin wide) {
	lo, hi := origin, origin.along(wide{x: float64(h.across), z: float64(h.deep)}, h.spacing)
	lo.y, hi.y = -endless, origin.y+float64(h.highest)
	h.origin, h.bounds = origin, around(lo, hi)
}

func (h *heightField) Sweep(moves *Moves) {
	var list kernel.RowList
	legs := moves.legs()
	rows := h.near(legs, &list)
	for i := 0; legs.Radius != nil && i < len(rows); i++ {
		h.sweepBall(legs, int(rows[i]))
	}
	for _, row := range rows {
		from, way := legAt(legs, int(row))
		start, step := h.inSquares(from.sub(h.origin)), h.inSquares(way)
		if h.clears(start, start.along(step, 1)) {
			continue
		}
		if point, normal, hit := h.meet(start, step, leeway(from, legs.Remote)); hit {
			point = wide{float64(point.x * h.spacing), point.y, float64(point.z * h.spacing)}
			legs.Hit(int(row), h.origin.along(point, 1).narrow(), normal.narrow())
		}
	}
}

// inSquares converts a vector to grid coordinates, in which x and z count squares and y is unchanged.
func (h *heightField) inSquares(v wide) wide {
	return wide{float64(v.x * h.density), v.y, float64(v.z * h.density)}
}

// corners returns a square's heights: at its first point, one along x, one along z, and one along both.
func (h *heightField) corners(column, row int) (first, alongX, alongZ, last float32) {
	i := row*(h.across+1) + column
	return h.heights[i], h.heights[i+1], h.heights[i+h.across+1], h.heights[i+h.across+2]
}

// clears reports whether a leg stays within one square and above all four of its corners, as most legs do.
func (h *heightField) clears(start, end wide) bool {
	column, row := cellOf(start.x, h.across), cellOf(start.z, h.deep)
	if column != cellOf(end.x, h.across) || row != cellOf(end.z, h.deep) || uint(column) >= uint(h.across) || uint(row) >= uint(h.deep) {
		return false
	}
	a, b, c, d := h.corners(column, row)
	low := min(start.y, end.y)
	return low > float64(a) && low > float64(b) && low > float64(c) && low > float64(d)
}

// meet returns where a leg first enters the terrain. The leg and the point are in grid coordinates.
func (h *heightField) meet(start, step wide, leeway float64) (point, normal wide, hit bool) {
	enterX, leaveX := overSpan(start.x, step.x, h.across)
	enterZ, leaveZ := overSpan(start.z, step.z, h.deep)
	t, end := max(enterX, enterZ, 0), min(leaveX, leaveZ, 1)
	if !(t < end) {
		return point, normal, false
	}
	first := start.along(step, t)
	first.x, first.z = min(max(first.x, 0), float64(h.across)), min(max(first.z, 0), float64(h.deep))
	column, row := min(int(first.x), h.across-1), min(int(first.z), h.deep-1)
	// depth is how far under the surface a start may be and still count as outside. A point that is barely behind a steep
	// triangle may be well under a level one next to it, and a very long leg has more rounding error.
	depth := float64(leeway*h.steepest) + float64(1e-15*math.Abs(step.y))
	under := h.triangle(column, row, first)
	if height := under.heightOf(first); height < -depth {
		if point, normal, hit = h.cliff(first, step, enterX > enterZ, t > 0, leeway); hit {
			return point, normal, true
		}
	} else if height < 0 && t == 0 && step.y < 0 && -height > float64(leeway/program.Leeway/2*h.upward(under).length()) {
		// In a narrow pit, lifting a sprite off one side pushes it further behind the others. Straight up always leads
		// out.
		return wide{first.x, first.y - height, first.z}, wide{y: 1}, true
	}

	var across, deep walk
	across.begin(start.x, step.x, column, h.across)
	deep.begin(start.z, step.z, row, h.deep)
	for uint(across.cell) < uint(h.across) && uint(deep.cell) < uint(h.deep) {
		out := max(min(across.next, deep.next, end), t)
		// If the leg is parallel to the diagonal, this is infinite or NaN.
		diagonal := ((start.z - float64(deep.cell)) - (start.x - float64(across.cell))) / (step.x - step.z)
		for _, until := range [2]float64{diagonal, out} {
			if !(until > t && until <= out) {
				continue
			}
			if point, normal, hit = h.pierce(across.cell, deep.cell, start.along(step, t), start.along(step, until), depth); hit {
				return point, normal, true
			}
			t = until
		}
		switch {
		case t >= end:
			return point, normal, false
		case across.next < deep.next:
			across.cross()
		default:
			deep.cross()
		}
	}
	return point, normal, false
}

// overSpan returns the fractions of a leg between which one of its coordinates is in the range from 0 to length.
func overSpan(start, step float64, length int) (enter, leave float64) {
	switch {
	case step > 0:
		return -start / step, (float64(length) - start) / step
	case step < 0:
		return (float64(length) - start) / step, -start / step
	case start >= 0 && start <= float64(length):
		return -endless, endless
	}
	return endless, -endless
}

// cliff returns the hit on the terrain's edge, for a leg that is underground at its first point within the grid. A leg
// that starts at that point hits only if it is barely behind the edge.
func (h *heightField) cliff(first, step wide, byX, arrived bool, leeway float64) (point, normal wide, hit bool) {
	edge := func(at, step float64, length int) (line, out float64, near bool) {
		line, out = 0, -1
		if step < 0 {
			line, out = float64(length), 1
		}
		return line, out, step != 0 && math.Abs(at-line) <= min(leeway/h.spacing, 0.25)
	}
	x, outX, nearX := edge(first.x, step.x, h.across)
	z, outZ, nearZ := edge(first.z, step.z, h.deep)
	if arrived {
		nearX, nearZ = byX, true
	}
	if nearX {
		return wide{x, first.y, first.z}, wide{x: outX}, true
	}
	return wide{first.x, first.y, z}, wide{z: outZ}, nearZ
}

// A triangle is a plane through a point, which rises by riseX and riseZ over one square.
type triangle struct {
	point        wide
	riseX, riseZ float64
}

// triangle returns the half of a square that is under a point.
func (h *heightField) triangle(column, row int, at wide) triangle {
	first, alongX, alongZ, last := h.corners(column, row)
	point := wide{float64(column), float64(first), float64(row)}
	if at.x-point.x > at.z-point.z {
		return triangle{point, float64(alongX) - point.y, float64(last) - float64(alongX)}
	}
	return triangle{point, float64(last) - float64(alongZ), float64(alongZ) - point.y}
}

func (t triangle) heightOf(at wide) float64 { return at.sub(t.point).dot(wide{-t.riseX, 1, -t.riseZ}) }

// upward returns a triangle's normal in the world, with a y of 1.
func (h *heightField) upward(t triangle) wide {
	return h.inSquares(wide{-t.riseX, 1, -t.riseZ})
}

// pierce tests a piece of a leg that lies over a single triangle. Every piece may start as much as depth under the
// surface, so that no sprite slips through the seam between two triangles.
func (h *heightField) pierce(column, row int, from, to wide, depth float64) (point, normal wide, hit bool) {
	way := to.sub(from)
	under := h.triangle(column, row, from.along(way, 0.5))
	above, below := under.heightOf(from), under.heightOf(to)
	if !(below < 0 && below < above && above >= -depth) {
		return point, normal, false
	}
	normal = h.upward(under)
	length := normal.length()
	normal, point = normal.over(length), from.along(way, max(above/(above-below), 0))
	return point.along(h.inSquares(normal), -under.heightOf(point)/length), normal, true
}
