package affine

import "math"

const signBit, infinityBits = 1 << 31, 0x7f800000

// Abs is math.Abs for a float32. Unlike mgl32's, it takes no branch.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }
