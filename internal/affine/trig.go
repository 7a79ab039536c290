package affine

import "math"

// SinCos returns the sine and cosine of an angle in degrees, to about 1e-11.
// Unlike package math it gives the same bits on every processor, because each
// product is converted, which forbids fusing it with the addition that follows.
func SinCos(degrees float32) (sin, cos float64) {
	quarters := math.RoundToEven(float64(degrees) * (1.0 / 90))
	x := float64((float64(degrees) - float64(quarters*90)) * (math.Pi / 180))
	x2 := float64(x * x)
	x4 := float64(x2 * x2)
	s := -1.0/6 + float64(x2*(1.0/120)) +
		float64(x4*(-1.0/5040+float64(x2*(1.0/362880))+float64(x4*(-1.0/39916800))))
	c := -1.0/2 + float64(x2*(1.0/24)) +
		float64(x4*(-1.0/720+float64(x2*(1.0/40320))+float64(x4*(-1.0/3628800+float64(x2*(1.0/479001600))))))
	s, c = x+float64(float64(x*x2)*s), 1+float64(x2*c)
	// This uses a table, because a branch on a random quadrant would be mispredicted.
	turns := [4]float64{s, c, -s, -c}
	return turns[int(quarters)&3], turns[(int(quarters)+1)&3]
}
