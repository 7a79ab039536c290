package program

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// A Wave is one of the shear waves whose sum is the field of !noise. It pushes at right angles to the direction in which it
// travels, so sprites neither bunch up nor thin out. Its height is p(¼ − p²), where p is its phase's distance from the nearest
// whole turn.
type Wave struct {
	// The phase, in turns, is Across · the point in eddies, + Pace × the field's age in renewals, + Start.
	Across      affine.Vec
	Pace, Start float32
	Push        affine.Vec
}

const (
	// NoisePeriod is after how many renewals the field repeats, which keeps its age precise.
	NoisePeriod = 256
	// FastestPace caps the pace. It is far beyond the point where one tick's field bears any likeness to the last one's.
	FastestPace = 100.3
)

// Waves returns the waves of the field, or of the flat one, which lies in XY. The RMS of their sum's length is 1.
func Waves(flat bool) []Wave {
	const (
		count       = 12
		goldenAngle = 137.50777
		// meanSquare is that of a wave's height.
		meanSquare = 1.0 / 840
	)
	waves := make([]Wave, count)
	for i := range waves {
		// Each property takes the waves in another order, so that none goes with another.
		spread := func(stride int) float32 { return (float32(i*stride%count) + 0.5) / count }
		across, push := waveAxes(spread(1), float32(float32(i)*goldenAngle), float32(float32(180*spread(7))+float32(i*180)), flat)
		// An eddy is half a wave across. Uneven lengths keep the pattern from repeating.
		length := 0.3 + float32(0.45*spread(5)) + float32(0.02*Die(0, uint32(i)))
		// Paces that are spread evenly up to half a turn leave no likeness after one renewal.
		pace := float32(math.Round(float64(spread(7))*NoisePeriod/2)) / NoisePeriod * float32(1-i/2%2*2)
		waves[i] = Wave{across.Scaled(length), pace, Die(1, uint32(i)), push.Scaled(float32(1 / math.Sqrt(count*meanSquare)))}
	}
	return waves
}

// waveAxes returns a direction that lies some share of the distance across half a sphere, or half a circle, and one at right
// angles to it.
func waveAxes(share, bearing, twist float32, flat bool) (across, push affine.Vec) {
	unit := func(degrees float32) (x, y float32) {
		sin, cos := affine.SinCos(degrees)
		return float32(cos), float32(sin)
	}
	if flat {
		x, y := unit(float32(180 * share))
		return affine.Vec{X: x, Y: y}, affine.Vec{X: -y, Y: x}
	}
	x, z := unit(bearing)
	level := float32(math.Sqrt(float64(1 - float32(share*share))))
	across, side := affine.Vec{X: float32(x * level), Y: share, Z: float32(z * level)}, affine.Vec{X: -z, Z: x}
	a, b := unit(twist)
	return across, side.Scaled(a).Along(across.Cross(side), b)
}
