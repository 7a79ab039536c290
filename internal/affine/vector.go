// Package affine is the engine's geometry. Unlike mgl32 it gives the same bits on every
// processor, because each product is converted, which forbids a fused multiply-add.
package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Scaled returns v × k.
func Scaled(v mgl32.Vec3, k float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * k), float32(v[1] * k), float32(v[2] * k)}
}

// Along returns v + step × k.
func Along(v, step mgl32.Vec3, k float32) mgl32.Vec3 {
	return mgl32.Vec3{v[0] + float32(step[0]*k), v[1] + float32(step[1]*k), v[2] + float32(step[2]*k)}
}

// Dot returns a · b, in a precision where squares neither overflow nor vanish.
func Dot(a, b mgl32.Vec3) float64 {
	return float64(float64(a[0])*float64(b[0])) + float64(float64(a[1])*float64(b[1])) + float64(float64(a[2])*float64(b[2]))
}

// Length returns the length of v.
func Length(v mgl32.Vec3) float32 { return float32(math.Sqrt(Dot(v, v))) }

// Unit returns v at length 1, or zero if it has no direction.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := Length(v); length >= least {
		return Scaled(v, 1/length)
	}
	return mgl32.Vec3{}
}

func cross(a, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

// Sizes outside these would in time make a sprite's state subnormal or infinite.
const least, most = 1e-15, 1e15

// Tame returns x held to a safe size: 0 if it is tiny or NaN, and ±1e15 at most.
func Tame(x float32) float32 {
	switch size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31)); {
	case size > most:
		return float32(math.Copysign(most, float64(x)))
	case size >= least:
		return x
	}
	return 0
}

// Tamed tames each coordinate.
func Tamed(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{Tame(v[0]), Tame(v[1]), Tame(v[2])} }

// Limit is the largest number that a host may give in a matrix, a position or a scale.
const Limit = 1e9

// Usable reports whether every number is within Limit, which no NaN is.
func Usable(numbers ...float32) bool {
	for _, x := range numbers {
		if !(x >= -Limit && x <= Limit) {
			return false
		}
	}
	return true
}
