package texture

import "math"

// saturate has no branch, since Go's wasm takes each through a jump table.
func saturate(v float64) float64 { return 0.5*(math.Abs(v)-math.Abs(v-1)) + 0.5 }
