package systems

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// shift is how far the VM moved and turned a row.
type shift struct {
	row  int
	by   affine.Vec
	turn float32
}

// applyPhysics is the physics pass, over the rows of a block from first on.
func (w *worker) applyPhysics(c *columns, rows *kernel.Rows, first int, needs program.Ref) {
	kernel.Physics(rows, needs)
	switch {
	case needs&program.NeedMove != 0:
		c.shifted = true
	case c.shifted:
		clear(c.shifts[first:])
		c.shifted = first > 0
	}
	for _, s := range w.shifts {
		*c.shift(s.row), c.shifted = c.shift(s.row).Add(s.by), true
		c.shifts[s.row][3] += s.turn
	}
	w.shifts = w.shifts[:0]
}

// The rest is the physics that doesn't fold into a step, and so runs in the VM.

func (v *vm) move(by affine.Vec) { *v.position, v.shift = v.position.Add(by), v.shift.Add(by) }

// anchor returns what P, Y and K measure from. Only sprites that need it
// after their opening commands carry one; until then it is still at hand.
func (v *vm) anchor() anchor {
	switch {
	case v.turned():
		return anchor{floor: (v.birthplace.floor - v.birthplace.origin.Y) / max(v.birth.scale, 1/affine.Limit)}
	case v.c.anchors != nil:
		return v.c.anchors[v.row]
	case v.birth != nil:
		return v.birthplace
	}
	return v.effect().home()
}

// direction returns the unit vector that O and B draw. In the plane, a is its angle from +Y
// and b its side, 0 or 1. In space, a is that angle's cosine and b the bearing.
func direction(a, b float32, flat bool) affine.Vec {
	if flat {
		sin, cos := program.SinCos(a)
		return affine.Vec{X: float32(float32(sin) * (1 - (b + b))), Y: float32(cos)}
	}
	sin, cos := program.SinCos(b)
	across := math.Sqrt(math.Abs(1 - float64(float64(a)*float64(a))))
	return affine.Vec{X: float32(across * cos), Y: a, Z: float32(across * sin)}
}

// orbit works in float64, where repeating a turn for hours doesn't change the radius.
func (v *vm) orbit(degrees float32, flat bool) {
	sin, cos := program.SinCos(degrees)
	turn := func(from, toward *float32, fromCentre, towardCentre float32) {
		a, b := float64(*from)-float64(fromCentre), float64(*toward)-float64(towardCentre)
		*from = affine.Tame(float32(float64(a*cos) - float64(b*sin) + float64(fromCentre)))
		*toward = affine.Tame(float32(float64(a*sin) + float64(b*cos) + float64(towardCentre)))
	}
	before, origin := *v.position, v.anchor().origin
	if flat {
		turn(&v.position.X, &v.position.Y, origin.X, origin.Y)
		turn(&v.speed.X, &v.speed.Y, 0, 0)
	} else {
		turn(&v.position.Z, &v.position.X, origin.Z, origin.X)
		turn(&v.speed.Z, &v.speed.X, 0, 0)
	}
	v.shift = v.shift.Add(v.position.Sub(before))
}

func (v *vm) hitFloor(bounce, height float32) bool {
	floor := v.anchor().floor + float32(height*v.scale)
	if v.position.Y >= floor {
		return false
	}
	v.shift.Y += floor - v.position.Y
	if v.position.Y = floor; v.speed.Y < 0 {
		v.speed.Y = affine.Tame(v.speed.Y * -bounce)
	}
	return true
}
