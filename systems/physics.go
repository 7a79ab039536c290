package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// shift is how far the VM moved and turned a row.
type shift struct {
	row int
	by  program.Lanes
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
		c.addShift(s.row, s.by)
	}
	w.shifts = w.shifts[:0]
}

// The rest is the physics that doesn't fold into a step, and so runs in the VM.

func (v *vm) move(x, y, z float32) {
	v.t.Position[0] += x
	v.t.Position[1] += y
	v.t.Position[2] += z
	v.shift[0] += x
	v.shift[1] += y
	v.shift[2] += z
}

func (v *vm) accelerate(x, y, z, scale float32) {
	v.t.Speed[0] += float32(x * scale)
	v.t.Speed[1] += float32(y * scale)
	v.t.Speed[2] += float32(z * scale)
}

// anchor returns what P, Y and K measure from. Only sprites that need it
// after their opening commands carry one; until then it is still at hand.
func (v *vm) anchor() anchor {
	switch {
	case v.turned():
		return anchor{floor: (v.birthplace.floor - v.birthplace.origin[1]) / max(v.birth.scale, 1/affine.Limit)}
	case v.c.anchors != nil:
		return v.c.anchors[v.row]
	case v.birth != nil:
		return v.birthplace
	}
	return v.effect().home()
}

// direction returns the unit vector that O and B draw. In the plane, a is its angle from +Y
// and b its side, 0 or 1. In space, a is that angle's cosine and b the bearing.
func direction(a, b float32, flat bool) (x, y, z float32) {
	if flat {
		sin, cos := program.SinCos(a)
		return float32(sin) * (1 - (b + b)), float32(cos), 0
	}
	sin, cos := program.SinCos(b)
	across := math.Sqrt(math.Abs(1 - float64(float64(a)*float64(a))))
	return float32(across * cos), a, float32(across * sin)
}

// orbit works in float64, where repeating a turn for hours doesn't change the radius.
func (v *vm) orbit(degrees float32, flat bool) {
	sin, cos := program.SinCos(degrees)
	from, toward := 2, 0
	if flat {
		from, toward = 0, 1
	}
	turn := func(p *mgl32.Vec3, centre *mgl32.Vec3) {
		a, b := float64(p[from])-float64(centre[from]), float64(p[toward])-float64(centre[toward])
		p[from] = affine.Tame(float32(float64(a*cos) - float64(b*sin) + float64(centre[from])))
		p[toward] = affine.Tame(float32(float64(a*sin) + float64(b*cos) + float64(centre[toward])))
	}
	before, origin := v.t.Position, v.anchor().origin
	turn(&v.t.Position, &origin)
	turn(&v.t.Speed, &mgl32.Vec3{})
	v.shift[from] += v.t.Position[from] - before[from]
	v.shift[toward] += v.t.Position[toward] - before[toward]
}

func (v *vm) hitFloor(bounce, height float32) bool {
	floor := v.anchor().floor + float32(height*v.scale)
	if v.t.Position[1] >= floor {
		return false
	}
	v.shift[1] += floor - v.t.Position[1]
	v.t.Position[1] = floor
	if v.t.Speed[1] < 0 {
		v.t.Speed[1] = affine.Tame(v.t.Speed[1] * -bounce)
	}
	return true
}
