package compile

import (
	"fmt"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A folder combines a tick's instructions into one delta. Each lane's value x becomes x × a multiplier + a number that may be
// random.
type folder struct {
	animation *syntax.Animation
	delta     program.Delta
	// drag, keepColor, keepAlpha and keepFrame are the multipliers.
	drag, keepColor, keepAlpha, keepFrame float32
	orbit                                 float64
	// failed is set when no one delta does what the instructions do.
	failed bool
}

const (
	frameLane       = 2
	floorActionLane = 2
	angleLane       = 3
	alphaLane       = 3
)

// fold returns the delta that does what the instructions do, if there is one.
func fold(instructions []instruction, a *syntax.Animation) (program.Delta, bool) {
	f := folder{animation: a, drag: 1, keepColor: 1, keepAlpha: 1, keepFrame: 1}
	for i := range instructions {
		in := &instructions[i]
		// The kernels lift a sprite onto its floor after all its moves.
		if f.floorAction() == program.SetsFloor && in.movesVertically(a.Flat) {
			f.failed = true
		}
		if !in.isBlockOp {
			f.instruction(in)
		}
		f.delta.Draws += in.operands.Draws
	}
	return f.finish(), !f.failed
}

func (f *folder) instruction(in *instruction) {
	o := in.operands.Lanes[:]
	switch in.op.Code {
	case program.Nothing:
	case program.Advance:
		f.delta.Randoms[program.SizeField][frameLane].Base++
	case program.Frame:
		f.multiply(&f.keepFrame, f.delta.Randoms[program.SizeField][frameLane:][:1], 0)
		f.add(program.SizeField, frameLane, o[:1])
	case program.Size:
		f.add(program.SizeField, 0, o[:2])
	case program.Move:
		f.add(program.MoveField, 0, o[:3])
	case program.Rotate:
		f.add(program.MoveField, angleLane, o[:1])
	case program.Drag:
		f.multiply(&f.drag, f.delta.Randoms[program.SpeedField][:3], o[0].Base)
	case program.Speed:
		f.multiply(&f.drag, f.delta.Randoms[program.SpeedField][:3], 0)
		f.add(program.SpeedField, 0, o[:3])
	case program.Gravity:
		f.add(program.SpeedField, 0, o[:3])
	case program.SetColor:
		if in.op.Lanes&1 != 0 {
			f.multiply(&f.keepColor, f.delta.Randoms[program.ColorField][:alphaLane], 0)
		}
		if in.op.Lanes>>alphaLane != 0 {
			f.multiply(&f.keepAlpha, f.delta.Randoms[program.ColorField][alphaLane:], 0)
		}
		f.add(program.ColorField, 0, o)
	case program.AddColor:
		f.add(program.ColorField, 0, o)
	case program.Orbit:
		f.turn(float64(o[0].Base))
	case program.Bounce:
		f.add(program.FloorField, 0, o[:2])
		f.delta.Randoms[program.FloorField][floorActionLane].Base = program.SetsFloor
	case program.ClearFloor:
		f.delta.Randoms[program.FloorField][floorActionLane].Base = program.ClearsFloor
	default:
		panic(fmt.Sprintf("compile: op %d doesn't fold into a delta", in.op.Code))
	}
}

func (f *folder) floorAction() float32 {
	return f.delta.Randoms[program.FloorField][floorActionLane].Base
}

func (f *folder) multiply(keep *float32, lanes []program.Random, k float32) {
	*keep = flushed(*keep * k)
	for i := range lanes {
		lanes[i].Base = flushed(lanes[i].Base * k)
		lanes[i].Gain = float32(flushed(lanes[i].Gain*k/program.Unit) * program.Unit)
	}
}

// add adds operands to the lanes of a field, from first on. It fails if a lane would need two random draws.
func (f *folder) add(field program.Field, first int, operands []program.Random) {
	for i, o := range operands {
		lane := &f.delta.Randoms[field][first+i]
		lane.Base += o.Base
		if o.Varies() {
			f.failed = f.failed || lane.Gain != 0
			lane.Span, lane.Gain, lane.Offset = o.Span, o.Gain, o.Offset+f.delta.Draws*program.Stride
		}
	}
}

// turn folds an orbit. The kernels orbit first, so what has been added so far is turned here instead.
func (f *folder) turn(degrees float64) {
	f.orbit += degrees
	from, toward := program.OrbitAxes(f.animation.Flat)
	for _, field := range []program.Field{program.SpeedField, program.MoveField} {
		a, b := &f.delta.Randoms[field][from], &f.delta.Randoms[field][toward]
		f.failed = f.failed || a.Gain != 0 || b.Gain != 0
		x, y := program.NewShears(degrees).Turn(a.Base, b.Base)
		a.Base, b.Base = flushed(x), flushed(y)
	}
}

func (f *folder) finish() program.Delta {
	s, a := &f.delta, f.animation
	advance := &s.Randoms[program.SizeField][frameLane].Base
	*advance = float32(int(*advance) % a.Frames)
	for field, lanes := range s.Randoms {
		for lane, noise := range lanes {
			s.Fields[field][lane] = noise.Base
		}
	}
	s.Fields[program.SpeedField][3] = f.drag
	s.Fields[program.SizeField][3] = float32(a.Frames)
	if f.keepFrame == 0 {
		s.Fields[program.SizeField][3] = -float32(a.Frames)
	}
	shears := program.NewShears(f.orbit)
	s.Fields[program.OrbitField] = program.Lanes{shears.Sign, flushed(shears.Tangent), flushed(shears.Sine)}
	s.Fields[program.ColorModeField] = program.Lanes{f.keepColor, f.keepAlpha}
	if a.Wrap {
		s.Fields[program.ColorModeField][2] = 256
	}
	s.Fields[program.AppearanceField] = program.Lanes{flushed(a.Stretch), flushed(a.Raise)}
	return *s
}
