package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// draw returns a number from 0 up to 1.
func (s *sprite) draw() float32 {
	s.rng += program.Stride
	return program.Bits(s.rng) * program.Unit
}

func (s *sprite) even(o syntax.Operand) float32 {
	if o.Lo == o.Hi {
		return o.Lo
	}
	if o.Pick != syntax.Chance {
		return s.picked(o)
	}
	return o.Lo + (o.Hi-o.Lo)*s.draw()
}

func (s *sprite) whole(o syntax.Operand) int {
	if o.Lo == o.Hi {
		return int(o.Lo)
	}
	if o.Pick != syntax.Chance {
		value := float64(s.picked(o))
		if o.Pick >= syntax.FirstCurve {
			// The engine works a curve out in another way, so a half may round either way.
			s.effect.world.watchGap(float32(math.Abs(value-math.Floor(value)-0.5) + 1e-9))
		}
		return int(math.Round(value))
	}
	return int(o.Lo + s.toward(o.Hi-o.Lo+1))
}

// toward draws a whole number from 0 toward bound.
func (s *sprite) toward(bound float32) float32 {
	if bound == 0 {
		return 0
	}
	return float32(int32(bound * s.draw()))
}

// operands draws a command's numbers. For O and B they are the length, then the direction.
func (s *sprite) operands(c *syntax.Action) (x, y, z, a float32) {
	switch c.Op {
	case syntax.OpGravity:
		x, y, z = s.vector(c, 100)
	case syntax.OpSpeed:
		x, y, z = s.vector(c, 10)
	case syntax.OpPlace, syntax.OpMove:
		x, y, z = s.vector(c, 1)
	case syntax.OpAddColor, syntax.OpSetColor:
		return s.channels(c)
	case syntax.OpWait:
		x = float32(s.ticks(c))
	case syntax.OpFrame, syntax.OpLoop, syntax.OpBlend, syntax.OpEvent:
		x = float32(s.whole(c.Args[0]))
		if c.Form == syntax.Random {
			x = s.toward(float32(s.script.frames))
		}
	case syntax.OpOffset, syntax.OpBurst:
		x = s.even(c.Args[0])
		y, z, a = s.direction(c)
	case syntax.OpBall, syntax.OpDisc:
		x, y, z, a = s.within(c)
	case syntax.OpChild:
	default:
		x, y, z = s.even(c.Args[0]), s.even(c.Args[1]), s.even(c.Args[2])
		if c.N == 4 {
			a = s.even(c.Args[3])
		} else if c.N == 1 && (c.Op == syntax.OpSize || c.Op == syntax.OpScale || c.Op == syntax.OpSetSize || c.Op == syntax.OpScaleAlong) {
			y = x
		}
	}
	return x, y, z, a
}

func (s *sprite) ticks(c *syntax.Action) int {
	switch {
	case c.Form != syntax.Random:
		return s.whole(c.Args[0])
	case c.N == 0:
		return s.whole(syntax.Operand{Lo: 1, Hi: 16})
	}
	return int(s.toward(c.Args[0].Lo))
}

// vector returns the operands of P, M, S or G. A bare r reaches the starting width over divisor.
func (s *sprite) vector(c *syntax.Action, divisor float32) (x, y, z float32) {
	switch {
	case c.Form != syntax.Random:
		x, y, z = s.even(c.Args[0]), s.even(c.Args[1]), s.even(c.Args[2])
	case c.N == 0:
		reach := mgl32.Abs(s.script.animation.Width) / divisor
		o := syntax.Operand{Lo: -reach, Hi: reach}
		x, y, z = s.even(o), s.even(o), s.even(o)
	default:
		x, y, z = s.toward(c.Args[0].Lo), s.toward(c.Args[1].Lo), s.toward(c.Args[2].Lo)
	}
	return x, y, z
}

// channels returns the operands of V or C.
func (s *sprite) channels(c *syntax.Action) (r, g, b, alpha float32) {
	r = s.even(c.Args[0])
	g, b = r, r
	if c.N > 2 {
		g, b = s.even(c.Args[1]), s.even(c.Args[2])
	}
	if c.N%2 == 0 {
		alpha = s.even(c.Args[c.N-1])
	}
	return r, g, b, alpha
}

// direction draws the direction of an O or a B.
func (s *sprite) direction(c *syntax.Action) (x, y, z float32) {
	const radians = math.Pi / 180
	angle := syntax.Operand{Hi: 180}
	if c.N == 2 {
		angle = c.Args[1]
	}
	if s.script.animation.Flat {
		sin, cos := math.Sincos(float64(s.even(angle)) * radians)
		if s.toward(2) == 1 {
			sin = -sin
		}
		return float32(sin), float32(cos), 0
	}
	up, lowest := 1.0, -1.0
	if c.N == 2 {
		up, lowest = math.Cos(float64(angle.Lo)*radians), math.Cos(float64(angle.Hi)*radians)
	}
	if angle.Picked() {
		up = math.Cos(float64(s.picked(angle)) * radians)
	} else if !angle.Fixed() {
		up += (lowest - up) * float64(s.draw())
	}
	sin, cos := math.Sincos(2 * math.Pi * float64(s.draw()))
	across := math.Sqrt(1 - up*up)
	return float32(across * cos), float32(up), float32(across * sin)
}

// within draws a !ball or a !disc as an O: the length, then the direction.
func (s *sprite) within(c *syntax.Action) (length, x, y, z float32) {
	offset, dimensions := syntax.Action{N: 1}, 2.0
	switch {
	case s.script.animation.Flat:
	case c.Op == syntax.OpBall:
		dimensions = 3
	default:
		offset.N, offset.Args[1] = 2, syntax.Operand{Lo: 90, Hi: 90}
	}
	radius := s.even(c.Args[0])
	x, y, z = s.direction(&offset)
	return radius * float32(math.Pow(float64(s.draw()), 1/dimensions)), x, y, z
}
