// Package affine is the engine's geometry. It differs from mgl32 in two ways. Its vectors are structs, which Go keeps in
// registers, as it never does arrays. And it gives the same bits on every processor, because each product is wrapped in a
// conversion, which forbids a fused multiply-add.
package affine

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float32 }

// At returns the three floats at p as a Vec, in place.
func At[T ~[3]float32 | ~[4]float32](p *T) *Vec { return (*Vec)(unsafe.Pointer(p)) }

// Array returns v as an mgl32.Vec3.
func (v Vec) Array() mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scaled returns v × k.
func (v Vec) Scaled(k float32) Vec { return Vec{float32(v.X * k), float32(v.Y * k), float32(v.Z * k)} }

// Along returns v + step × k.
func (v Vec) Along(step Vec, k float32) Vec {
	return Vec{v.X + float32(step.X*k), v.Y + float32(step.Y*k), v.Z + float32(step.Z*k)}
}

// Dot returns v · w.
func (v Vec) Dot(w Vec) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) + float32(v.Z*w.Z) }

// wideDot returns v · w in a precision where products neither overflow nor vanish.
func (v Vec) wideDot(w Vec) float64 {
	return float64(float64(v.X)*float64(w.X)) + float64(float64(v.Y)*float64(w.Y)) + float64(float64(v.Z)*float64(w.Z))
}

// Length returns the length of v.
func (v Vec) Length() float32 { return float32(math.Sqrt(v.wideDot(v))) }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec) Unit() Vec {
	if length := v.Length(); length >= Least {
		return v.Scaled(1 / length)
	}
	return Vec{}
}

// Cross returns v × w.
func (v Vec) Cross(w Vec) Vec {
	return Vec{float32(v.Y*w.Z) - float32(v.Z*w.Y), float32(v.Z*w.X) - float32(v.X*w.Z), float32(v.X*w.Y) - float32(v.Y*w.X)}
}

// Least and Most bound the magnitude of the numbers in a sprite's state. One outside them would in time become subnormal
// or infinite.
const (
	Least = 1e-15
	Most  = 1e15
)

// Tame clamps x to a safe magnitude: it returns 0 if x is tiny or NaN, and ±1e15 at most.
func Tame(x float32) float32 {
	bits := math.Float32bits(x)
	size := bits &^ signBit
	if size > math.Float32bits(Most) {
		bits ^= size ^ math.Float32bits(Most)
	}
	// Zeros are common and come in no order, so this must not take a branch. The one comparison also catches a NaN.
	if size-math.Float32bits(Least) > infinityBits-math.Float32bits(Least) {
		bits = 0
	}
	return math.Float32frombits(bits)
}

// Tamed tames each coordinate.
func (v Vec) Tamed() Vec { return Vec{Tame(v.X), Tame(v.Y), Tame(v.Z)} }

// Limit is the largest number that a game may give in a matrix, a position or a scale.
const Limit = 1e9

// Usable reports whether every number is from -Limit to Limit. NaN is not.
func Usable(numbers ...float32) bool {
	var largest uint32
	for _, x := range numbers {
		largest = max(largest, math.Float32bits(x)<<1)
	}
	return largest <= math.Float32bits(Limit)<<1
}

// UsableFour is Usable for four numbers, which it keeps in registers.
func UsableFour(a, b, c, d float32) bool {
	return max(math.Float32bits(a)<<1, math.Float32bits(b)<<1, math.Float32bits(c)<<1, math.Float32bits(d)<<1) <= math.Float32bits(Limit)<<1
}
