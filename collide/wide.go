package collide

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/sweep"
)

// wide is a float64 vector, which is precise enough to test a long move against a small solid. Each product is wrapped in
// a conversion, which forbids a fused multiply-add.
type wide struct{ x, y, z float64 }

func widen(v affine.Vec) wide { return wide{float64(v.X), float64(v.Y), float64(v.Z)} }

func wideOf(a [3]float64) wide { return wide{a[0], a[1], a[2]} }

func (v wide) narrow() affine.Vec {
	return affine.Vec{X: float32(v.x), Y: float32(v.y), Z: float32(v.z)}.Tamed()
}

func (v wide) array() [3]float64 { return [3]float64{v.x, v.y, v.z} }

func (v wide) sub(w wide) wide { return wide{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v wide) over(k float64) wide { return wide{v.x / k, v.y / k, v.z / k} }

func (v wide) along(step wide, k float64) wide {
	return wide{v.x + float64(step.x*k), v.y + float64(step.y*k), v.z + float64(step.z*k)}
}

func (v wide) dot(w wide) float64 { return float64(v.x*w.x) + float64(v.y*w.y) + float64(v.z*w.z) }

func (v wide) cross(w wide) wide {
	return wide{float64(v.y*w.z) - float64(v.z*w.y), float64(v.z*w.x) - float64(v.x*w.z), float64(v.x*w.y) - float64(v.y*w.x)}
}

func (v wide) length() float64 { return math.Sqrt(v.dot(v)) }

// legAt returns where a leg starts, and the vector from there to its end.
func legAt(legs *sweep.Legs, row int) (from, way wide) {
	from = widen(legs.From.Vec(row))
	return from, widen(legs.To.Vec(row)).sub(from)
}

// skin is how far short of a surface the engine stops a sprite, at a coordinate of that size.
func skin(coordinate float64) float64 {
	return program.Skin + float64(program.SkinShare*math.Abs(coordinate))
}

// leeway returns how deep inside a solid a leg may start and still count as outside. It grows with all three coordinates,
// because so does the skin by which a slanted neighbour may have pushed the sprite in.
// remote is as in sweep.Legs.
func leeway(start wide, remote float64) float64 {
	return float64(program.Leeway * skin(math.Abs(start.x)+math.Abs(start.y)+math.Abs(start.z)+remote))
}
