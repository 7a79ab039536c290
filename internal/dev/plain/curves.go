package plain

import (
	"math"

	"github.com/anime/anime/internal/lang/syntax"
)

// pass returns which pass, counted from 1, the sprite is on in the loop of a depth, and how many that makes in all.
func (s *sprite) pass(depth uint8) (pass, passes float64) {
	passes = s.steering.passes[depth]
	return passes - float64(s.loops[depth]), passes
}

// curveAt returns the value of the curve that picks an operand, on the present pass.
func (s *sprite) curveAt(o syntax.Operand) (value [4]float32, lanes int) {
	index, _ := o.Pick.Curve()
	curve := s.script.animation.Curves[index]
	return curve.At(s.steering.time), curve.Lanes
}

// along runs one pass of a command that follows a curve. x and y are the values of its curves.
func (s *sprite) along(c *command, x, y float32) {
	entry := s.steering.spreads[c.source]
	switch c.op {
	case syntax.OpScaleAlong:
		s.size = [2]float32{entry[0] * x, entry[1] * y}
	case syntax.OpAlphaAlong:
		s.color[3] = entry[3] * x
	case syntax.OpColorAlong:
		value, lanes := s.curveAt(c.action.Args[0])
		for lane := range lanes {
			s.color[lane] = entry[lane] * value[lane]
		}
	default:
		s.steering.pace = x
	}
}

// frameOnTheWay returns the frame that a ~frame shows when a share of its way is done.
func frameOnTheWay(from, to float32, share float64) uint16 {
	distance := math.Abs(float64(to - from))
	// The tolerance keeps a product such as 3 × 1/3 from falling short of a whole number.
	return uint16(float64(from) + math.Copysign(min(math.Floor(share*(distance+1)+1e-9), distance), float64(to-from)))
}
