package step

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// cohortRows is the most sprites that run together: one for each bit of a subset.
const cohortRows = 64

// A subset has bit i set for a cohort's i-th row.
type subset = uint64

// vm runs a cohort: sprites of one block that are at the same op. It takes each op
// for all of them at once, so decoding is shared and every inner loop is short.
type vm struct {
	*scriptPass
	c              *store.Columns
	rows           []uint16
	animation      *program.Animation
	animationIndex uint32
	// rowMask is ANDed with a row's place in the cohort to find its operands. It is 0 if the op has the same operands for every
	// row.
	rowMask int
	// trips counts the times that the cohort has gone round a forever-loop on this tick.
	trips int
	// work counts the commands that each row has run and not been charged for.
	work int
	// birthCredit is how many more commands count as starting work because the rows are new.
	birthCredit int
	// busy says that the rows have run more than host.WorkPerSprite commands, and credited that their childCredit is valid.
	busy, credited bool
	// newborn lasts for the first tick, and opening until the opening commands have run.
	newborn, opening bool
	// onParentAxes says that the opening is running on the parent's axes. Meanwhile position
	// and speed are on those axes too, measured from the birthplace, and the scale is 1.
	onParentAxes bool
	// These say what has run on this tick: an O, a K, and an @ of a trail.
	aimed, floored, trailed bool
}

// mostTrips ends a sprite whose forever-loop fails to wait. The checker refuses
// such scripts; this keeps a gap in its reasoning from ever hanging a game.
const mostTrips = 1 << 21

// run runs ops from pc until one waits or ends the sprites.
func (v *vm) run(pc uint32) {
	if v.interpret(pc); v.work > 0 {
		v.charge()
	}
}

func (v *vm) interpret(pc uint32) {
	for ops := v.Program.Ops; ; {
		op := &ops[pc]
		pc++
		if v.work += op.Code.Work(); v.work >= checkEvery && v.check(op.Delta) {
			return
		}
		if op.Code.StartsChildren() && op.Stoppable && v.branch(v.stopped(), pc) {
			continue
		}
		if op.Operands != 0 && op.Code != program.Listen {
			v.draw(&v.Program.Operands[op.Operands])
		}
		if op.Ease != program.AtOnce && op.Code != program.Tilt {
			if !op.Code.Adds() {
				v.apply(op)
				continue
			}
			v.weighOperands(op)
		}

		// jumping is the rows that take the op's jump.
		var jumping subset
		switch op.Code {
		case program.Play, program.PlayFor, program.Hold, program.PlayLoop:
			if op.Code == program.PlayLoop && op.Has(program.SkipsFirstPass) && v.branch(v.onLastPass(op.Level), pc) {
				continue
			}
			v.wait(op, pc)
			if op.Jump == 0 || !v.branch(v.belowFloor()|v.givingUp(op), op.Target(pc)) {
				return
			}
			jumping = everyRow
		case program.End:
			v.end(op.Delta)
			return
		case program.Restart:
			if !v.branch(^v.stopped(), pc) {
				v.end(op.Delta)
				return
			}
		case program.Begin:
			// Until its first loop, a new sprite can run no more commands than its script has.
			v.newborn, v.opening, v.birthCredit = true, true, math.MaxInt32
		case program.EndOpening:
			v.endOpening()
		case program.Loop:
			v.enterLoop(op.Level)
			if op.Has(program.KeepsCount) {
				v.keepCount(op.Register)
			}
		case program.Next:
			v.birthCredit = min(v.birthCredit, host.WorkPerBirth)
			jumping = v.countDown(op.Level)
		case program.Forever:
			v.trips++
			if v.trips > mostTrips {
				v.end(op.Delta)
				return
			}
			jumping = everyRow
			if op.Stoppable {
				jumping = ^v.stopped()
			}
		case program.RestoreCount:
			v.restoreCount(op.Level)
		case program.Chance:
			jumping = v.unlucky()
		case program.Listen:
			if op.Has(program.LastListen) && v.listenOnEntry(pc-1) {
				return
			}
		case program.Return:
			return
		case program.Nothing:

		case program.Roll:
			v.roll(op.Immediate, op.Register)
		case program.Latch:
			v.latch(op.Lanes, op.Register)
		case program.Keep:
			v.keep(op)
		case program.MarkPath:
			if !op.Has(program.NewbornOnly) || v.newborn {
				v.markPaths(op.Register, op.Immediate)
			}

		case program.Place:
			v.place()
		case program.Move:
			v.move()
		case program.Speed:
			v.setSpeed()
		case program.Gravity:
			v.addSpeed()
		case program.Drag:
			v.drag()
		case program.Rotate:
			v.rotate(op.Has(program.HasOptional))
		case program.Orbit:
			v.orbit()
		case program.Offset:
			v.offset(op.Has(program.AngleInDegrees))
		case program.Burst:
			v.burst(op.Has(program.HasOptional), op.Has(program.AngleInDegrees))
		case program.Ball, program.Disc:
			v.spreadWithin(op.Code == program.Ball)
		case program.Turn, program.Aim, program.Noise, program.Toward, program.Scale, program.Hue,
			program.Brake, program.Limit, program.Swirl, program.Wheel, program.SpreadFrame:
			v.apply(op)
		case program.Pull:
			v.apply(op)
			v.setCauses(op, pc)
		case program.Box, program.Outline:
			v.spreadOver(op.Code == program.Box)
		case program.Tilt:
			v.tilt(op)
		case program.Pace:
			v.setPace()
		case program.SetContact:
			v.setContact(op.Lanes)
			v.setCauses(op, pc)
		case program.ClearContact:
			v.clearContact(op.Lanes)

		case program.Bounce:
			v.lift(false)
			v.setFloor(program.FloorBounces)
		case program.Land:
			jumping = v.lift(true) | v.givingUp(op)
			v.setFloor(0)
		case program.ArmLanding:
			v.setFloor(0)
		case program.ClearFloor:
			v.clearFloor()

		case program.Frame:
			v.setFrame()
		case program.Advance:
			v.advanceFrame()
		case program.Size:
			v.addSize()
		case program.Blend:
			v.setBlend()
		case program.AddColor:
			v.addColor()
		case program.SetColor:
			v.setColor(op.Lanes)
		case program.SetSize:
			v.setSize()
		case program.ScaleAlong:
			v.multiplyKept(op, v.c.Size[:])
		case program.ColorAlong:
			v.multiplyKept(op, v.changeColors()[:])

		case program.Light:
			v.queueLights()
		case program.Event:
			v.queueEvents()
		case program.Child, program.ChildByFraction, program.ChildByRate, program.ChildByDistance:
			v.queueChildren(op, pc)
		}
		if jumping != 0 && v.branch(jumping, op.Target(pc)) {
			pc = op.Target(pc)
		}
	}
}

// draw works out an op's operands for each row.
func (v *vm) draw(o *program.Operands) {
	if o.Draws == 0 {
		v.operands.Set(0, o.Lanes[0].Base, o.Lanes[1].Base, o.Lanes[2].Base, o.Lanes[3].Base)
		v.rowMask = 0
	} else {
		states, advance := &v.c.RNG, o.Draws*program.Stride
		for i, row := range v.rows {
			v.rng[i%cohortRows] = states[row]
			states[row] += advance
		}
		kernel.Draw(len(v.rows), kernel.From(v.operands, 0), kernel.At(&v.rng[0]), kernel.Records(&o.Lanes))
		v.rowMask = cohortRows - 1
	}
	if o.Picks != nil {
		v.pick(o)
	}
}

// operand returns one of the operands of the cohort's i-th row.
func (v *vm) operand(i, lane int) float32 { return v.operands[lane][i&v.rowMask&(cohortRows-1)] }

// vector returns the first three operands of the cohort's i-th row, in the row's stored units.
func (v *vm) vector(i, row int) affine.Vec {
	return v.operands.Vec(i & v.rowMask & (cohortRows - 1)).Scaled(v.c.Scale[row])
}

const everyRow = ^subset(0)

// branch reports whether all the rows take a branch to pc. If only some do,
// they leave the cohort, and run from there as one of their own.
func (v *vm) branch(taking subset, pc uint32) bool {
	all := everyRow >> (cohortRows - len(v.rows))
	taking &= all
	if taking != 0 && taking != all {
		other := v.split(taking)
		other.run(pc)
	}
	return taking == all
}

// split takes some rows out of the cohort, and returns them as another. Both cohorts keep their rows in order, so that taking
// out the rows of an overworked effect doesn't change the order in which the others queue children, lights and events.
func (v *vm) split(leaving subset) vm {
	var staying [cohortRows]uint16
	left, stayed := 0, 0
	for i, row := range v.rows {
		// Writing the row to both lists avoids a branch that can't be predicted.
		leaves := int(leaving >> (i % cohortRows) & 1)
		v.rows[left], staying[stayed%cohortRows] = row, row
		left, stayed = left+leaves, stayed+1-leaves
	}
	copy(v.rows[left:], staying[:])
	other := *v
	other.rows, v.rows = v.rows[:left], v.rows[left:]
	return other
}
