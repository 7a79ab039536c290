package program

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// Shears are a rotation in a plane, done as three shears and perhaps a half turn. Shears preserve area however their numbers are
// rounded, so repeating a rotation for hours doesn't change the radius.
type Shears struct{ Sign, Tangent, Sine float32 }

// NewShears returns a turn from a plane's first axis toward its second.
func NewShears(degrees float64) Shears {
	halves := math.RoundToEven(degrees / 180)
	sin, cos := affine.SinCos(float32(degrees - float64(halves*180)))
	return Shears{float32(1 - 2*(int64(halves)&1)), float32(sin / (1 + cos)), float32(sin)}
}

// Turn turns a point about the origin.
func (s Shears) Turn(a, b float32) (float32, float32) {
	a -= float32(b * s.Tangent)
	b += float32(a * s.Sine)
	return float32((a - float32(b*s.Tangent)) * s.Sign), float32(b * s.Sign)
}

// OrbitAxes returns the axes of the plane that an orbit turns in.
func OrbitAxes(flat bool) (from, toward int) {
	if flat {
		return 0, 1
	}
	return 2, 0
}
