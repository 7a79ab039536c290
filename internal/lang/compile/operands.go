package compile

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// operands builds an op's numbers lane by lane, numbering the draws as it goes.
type operands struct {
	program.Operands
	scope *scope
	// repeats has a bit for each lane that is a copy of the first.
	repeats uint8
}

// negligible is the size below which a constant counts as 0, so that no product is subnormal.
const negligible = 1e-12

// flushed returns x, or 0 if it is negligible.
func flushed(x float32) float32 {
	if x > -negligible && x < negligible {
		return 0
	}
	return x
}

func (o *operands) draw(lane int, span, gain float32) {
	o.Draws++
	noise := &o.Lanes[lane]
	noise.Span, noise.Gain, noise.Offset = span, gain, o.Draws*program.Stride
}

func (o *operands) pick(lane int) program.Pick {
	if o.Picks == nil {
		return program.Pick{}
	}
	return o.Picks[lane]
}

// picked sets a lane to the point of arg that its $ picks.
func (o *operands) picked(lane int, arg syntax.Operand, round bool) {
	first, second := arg.Ends()
	pick := program.Pick{Round: round}
	if die, ok := arg.Pick.Die(); ok {
		pick.Source, pick.Register = program.FromRegister, o.scope.dice[die]
	} else if param, ok := arg.Pick.Param(); ok {
		a := o.scope.animation
		pick.Source, pick.Param = program.FromParam, describeParam(&a.Declared[a.Params[param].Index], a.Params[param].Lane)
		if pick.Param.Itself = arg.Itself; arg.Itself {
			if first, second = 0, 1; arg.Reversed {
				second = -1
			}
		}
	} else if curve, ok := arg.Pick.Curve(); ok {
		pick = o.scope.pickByCurve(curve, 0)
		pick.Round = round
	} else {
		pick.Source, pick.Param = program.FromParam, program.Near
	}
	o.setPick(lane, program.Random{Base: flushed(first), Gain: flushed(second - first)}, pick)
}

func (o *operands) setPick(lane int, line program.Random, pick program.Pick) {
	if o.Picks == nil {
		o.Picks = new(program.Picks)
	}
	o.Lanes[lane], o.Picks[lane] = line, pick
}

// multiply scales a lane, however its number is chosen.
func (o *operands) multiply(lane int, k float32) {
	o.Lanes[lane].Base *= k
	o.Lanes[lane].Gain *= k
}

// repeat makes a lane a copy of the first.
func (o *operands) repeat(lane int) {
	o.Lanes[lane] = o.Lanes[0]
	o.repeats |= 1 << lane
	if o.Picks != nil {
		o.Picks[lane] = o.Picks[0]
	}
}

// even sets a lane to a number drawn evenly from arg.
func (o *operands) even(lane int, arg syntax.Operand) {
	if arg.Picked() {
		o.picked(lane, arg, false)
		return
	}
	o.Lanes[lane].Base = flushed(arg.Lo)
	if !arg.Fixed() {
		o.draw(lane, 1, float32(flushed(arg.Hi-arg.Lo)*program.Unit))
	}
}

// whole sets a lane to a whole number from arg, both ends included.
func (o *operands) whole(lane int, arg syntax.Operand) {
	if arg.Picked() {
		o.picked(lane, arg, true)
		return
	}
	o.Lanes[lane].Base = flushed(arg.Lo)
	if !arg.Fixed() {
		o.toward(lane, arg.Hi-arg.Lo+1)
	}
}

// toward adds to a lane a whole number from 0 toward bound, the bound excluded.
func (o *operands) toward(lane int, bound float32) {
	if bound != 0 {
		o.draw(lane, float32(bound*program.Unit), 1)
	}
}

func (o *operands) each(args []syntax.Operand) {
	for lane, arg := range args {
		o.even(lane, arg)
	}
}

func (o *operands) ticks(c *syntax.Command) program.Code {
	switch {
	case c.Form != syntax.Random:
		o.whole(0, c.Args[0])
	case c.N == 0:
		o.whole(0, syntax.Operand{Lo: 1, Hi: syntax.LongestBareWait})
	default:
		o.toward(0, c.Args[0].Lo)
	}
	return program.PlayFor
}

func (o *operands) frame(c *syntax.Command, frames int) program.Code {
	switch c.Form {
	case syntax.Next:
		return program.Advance
	case syntax.Random:
		o.toward(0, float32(frames))
	default:
		o.whole(0, c.Args[0])
	}
	return program.Frame
}

// vector sets three lanes. An r form with no operands is random from −reach to reach on each axis.
func (o *operands) vector(c *syntax.Command, reach float32) {
	for lane := range 3 {
		switch {
		case c.Form != syntax.Random:
			o.even(lane, c.Args[lane])
		case c.N == 0:
			o.even(lane, syntax.Operand{Lo: min(reach, -reach), Hi: max(reach, -reach)})
		default:
			o.toward(lane, c.Args[lane].Lo)
		}
	}
}

func (o *operands) size(args []syntax.Operand) {
	o.each(args)
	if len(args) == 1 {
		o.repeat(1)
	}
}

func (o *operands) color(args []syntax.Operand) {
	if len(args) > 2 {
		o.each(args)
		return
	}
	o.even(0, args[0])
	o.repeat(1)
	o.repeat(2)
	if len(args) == 2 {
		o.even(alphaLane, args[1])
	}
}

// anyAngle is the angle of an O or a B that gives none.
var anyAngle = syntax.Operand{Hi: 180}

// direction sets the lanes of an O or a B. The first is the length. In a flat animation, the others are the angle from +Y and the
// side. Otherwise they are that angle's cosine, which spreads directions evenly over the sphere, and the bearing. An angle that a
// $ picks stays in degrees.
func (o *operands) direction(length, angle syntax.Operand, flat bool) {
	o.even(0, length)
	if flat {
		o.even(1, angle)
		o.toward(2, 2)
		return
	}
	if angle.Picked() {
		o.even(1, angle)
		o.even(2, syntax.Operand{Hi: 360})
		return
	}
	_, from := affine.SinCos(angle.Lo)
	_, to := affine.SinCos(angle.Hi)
	o.Lanes[1].Base = flushed(float32(from))
	if !angle.Fixed() {
		o.draw(1, 1, float32(flushed(float32(to-from))*program.Unit))
	}
	o.even(2, syntax.Operand{Hi: 360})
}
