package texture

import "math"

// saturate clamps v to the range from 0 to 1. It avoids branches, since Go's wasm sends each one through a jump table.
func saturate(v float64) float64 { return 0.5*(math.Abs(v)-math.Abs(v-1)) + 0.5 }
