package compile

import (
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// An instruction is an op that has yet to be folded or emitted.
type instruction struct {
	op       program.Op
	operands operands
	// isBlockOp says that it runs as a block op, and so is left out of its tick's delta.
	isBlockOp bool
	// block is nil, or runs on the hit or the arrival that the op puts in force.
	block *syntax.Script
}

// translate returns a command's instruction. The emitter decides where it jumps.
func (s *scope) translate(c *syntax.Command) instruction {
	if !isSpread(c) {
		return s.translateAfresh(c)
	}
	if at, entered := s.spreadAt[c]; entered {
		return s.spreads[at]
	}
	// Looking ahead through a loop's body may meet the ~ of an inner one.
	return instruction{}
}

// translateAfresh translates a command as if it had no ~.
func (s *scope) translateAfresh(c *syntax.Command) instruction {
	in := instruction{op: program.Op{Flags: when(c.N == 2, program.HasOptional)}, operands: operands{scope: s}}
	a, o, args := s.animation, &in.operands, c.Args[:c.N]
	switch c.Op {
	case syntax.OpWait:
		in.op.Code = o.ticks(c)
	case syntax.OpLoop:
		in.op.Code = program.Loop
		o.whole(0, c.Args[0])
	case syntax.OpEndLoop:
		in.op.Code = program.Next
	case syntax.OpRestart:
		in.op.Code = program.Restart
	case syntax.OpEnd:
		in.op.Code = program.End
	case syntax.OpPlace:
		in.op.Code, in.op.Lanes = program.Place, 0b111
		o.vector(c, a.Width)
	case syntax.OpMove:
		in.op.Code = program.Move
		o.vector(c, a.Width)
	case syntax.OpSpeed:
		in.op.Code, in.op.Lanes = program.Speed, 0b111
		o.vector(c, a.Width/10)
	case syntax.OpGravity:
		in.op.Code = program.Gravity
		o.vector(c, a.Width/100)
	case syntax.OpDrag:
		in.op.Code = program.Drag
		o.each(args)
	case syntax.OpRotate:
		in.op.Code = program.Rotate
		o.each(args)
	case syntax.OpOrbit:
		if in.op.Code = program.Orbit; c.N > 1 {
			in.op.Code = program.Wheel
		}
		o.each(args)
	case syntax.OpFloor:
		in.op.Code = program.Bounce
		o.each(args)
	case syntax.OpOffset:
		in.op.Code = program.Offset
		in.polar(c, a.Flat)
	case syntax.OpBurst:
		in.op.Code = program.Burst
		in.polar(c, a.Flat)
	case syntax.OpFrame:
		in.op.Code = o.frame(c, a.Frames)
	case syntax.OpSize:
		in.op.Code = program.Size
		o.size(args)
	case syntax.OpBlend:
		in.op.Code = program.Blend
		o.whole(0, c.Args[0])
	case syntax.OpAddColor:
		in.op.Code = program.AddColor
		o.color(args)
	case syntax.OpSetColor:
		in.op.Code, in.op.Lanes = program.SetColor, 0b111
		if c.N%2 == 0 {
			in.op.Lanes |= 1 << alphaLane
		}
		o.color(args)
	case syntax.OpHue:
		in.op.Code = program.Hue
		o.each(args)
	case syntax.OpLight:
		in.op.Code = program.Light
		o.each(args)
	case syntax.OpEvent:
		in.op.Code = program.Event
		o.whole(0, c.Args[0])
	case syntax.OpChild:
		s.child(c, &in)
	case syntax.OpScale:
		in.op.Code = program.Scale
		o.size(args)
	case syntax.OpBall, syntax.OpDisc:
		in.scatter(c, a.Flat)
	case syntax.OpTurn:
		in.op.Code = program.Turn
		o.each(args)
	case syntax.OpAim:
		in.op.Code = program.Aim
	case syntax.OpNoise:
		in.op.Code = program.Noise
		o.each(args)
	case syntax.OpPull:
		in.op.Code = program.Pull
		o.even(0, c.Args[0])
		if c.Reaches() {
			in.op.Lanes = 1 << program.ContactReach
			o.even(program.ContactReach, c.Args[1])
		}
	case syntax.OpToward:
		in.op.Code = program.Toward
		o.each(args)
	case syntax.OpBounce:
		in.op.Code, in.op.Lanes, o.Lanes[program.ContactMode].Base = program.SetContact, 0b111, program.Bounces
		o.each(args)
	case syntax.OpLand:
		in.op.Code, in.op.Lanes, o.Lanes[program.ContactMode].Base = program.SetContact, 0b111, program.Stops
		// It keeps none of its speed.
		o.Lanes[program.ContactGrip].Base = 1
	case syntax.OpSetSize:
		in.op.Code, in.op.Lanes = program.SetSize, 0b11
		o.size(args)
	case syntax.OpAlpha:
		in.op.Code, in.op.Lanes = program.SetColor, 1<<alphaLane
		o.even(alphaLane, args[0])
		o.multiply(alphaLane, 128)
	case syntax.OpBox:
		in.op.Code = program.Box
		o.each(args)
	case syntax.OpOutline:
		in.op.Code = program.Outline
		o.each(args)
	case syntax.OpBrake:
		in.op.Code = program.Brake
		o.each(args)
	case syntax.OpLimit:
		in.op.Code = program.Limit
		o.each(args)
	case syntax.OpSwirl:
		in.op.Code = program.Swirl
		o.each(args)
	case syntax.OpTilt:
		in.op.Code = program.Tilt
		o.each(args)
	case syntax.OpChance:
		in.op.Code = program.Chance
		o.each(args)
	case syntax.OpUntil:
		// The loop that holds it does the listening.
		in.op.Code = program.Nothing
	case syntax.OpScaleAlong, syntax.OpAlphaAlong, syntax.OpColorAlong:
		in.along(c)
	case syntax.OpSpeedAlong:
		in.op.Code = program.Pace
		o.each(args)
	}
	if c.Op != syntax.OpUntil && c.RunsOnCause() {
		in.block = c.Block
	}
	return in
}

func (in *instruction) polar(c *syntax.Command, flat bool) {
	angle := anyAngle
	if c.N == 2 {
		angle = c.Args[1]
	}
	if angle.Picked() {
		in.op.Flags |= program.AngleInDegrees
	}
	in.operands.direction(c.Args[0], angle, flat)
}

// scatter translates a !ball, which with flat is a disc too, or a !disc.
func (in *instruction) scatter(c *syntax.Command, flat bool) {
	angle := anyAngle
	in.op.Code = program.Disc
	switch {
	case flat:
	case c.Op == syntax.OpBall:
		in.op.Code = program.Ball
	default:
		angle = syntax.Operand{Lo: 90, Hi: 90}
	}
	in.operands.direction(c.Args[0], angle, flat)
	in.operands.even(3, syntax.Operand{Hi: 1})
}

func (s *scope) child(c *syntax.Command, in *instruction) {
	o := &in.operands
	in.op.Code, in.op.Register, o.Child = program.Child, s.kept[c], uint32(s.animation.Children[c.Link].Index)
	in.op.Flags |= when(s.animation.Trail || c.Form == syntax.Rate, program.SpreadsChildren)
	o.whole(1, c.Args[1])
	if c.KeepsFraction() {
		_, most := c.Births()
		in.op.Code, o.Lanes[3].Base = program.ChildByFraction, float32(most)
		if o.even(0, c.Args[0]); c.Form == syntax.Rate {
			in.op.Code = program.ChildByRate
		}
		return
	}
	o.whole(0, c.Args[0])
	if c.ByDistance() {
		in.op.Code = program.ChildByDistance
		o.even(2, c.Args[2])
	}
}

// movesVertically reports whether an instruction that folds or is a block op can change the height.
func (in *instruction) movesVertically(flat bool) bool {
	switch in.op.Code {
	case program.Move:
		return in.operands.Lanes[1] != program.Random{}
	case program.Orbit:
		return flat
	default:
		return in.op.Code == program.Place || in.op.Code == program.Toward || in.op.Code == program.Wheel
	}
}
