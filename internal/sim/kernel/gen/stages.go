package main

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/program"
)

// The lanes that Progress writes. All are 0 for a row that the command leaves alone.
const (
	// progressWeight is the part of the whole that this pass does, and progressShare its part of what was still to do.
	progressWeight = iota
	progressShare
	// progressBefore and progressAfter are what is still to do.
	progressBefore
	progressAfter
)

// stageKernels run the commands that don't fold. Each takes the columns that Progress wrote.
func stageKernels() []*kernel {
	return []*kernel{
		define("Phases", "writes each row's wait with its phase in place of its step, and finds the rows that are in a phase.", func(k *kernel) {
			out, waits, staged, look := k.scratch("out"), k.scratch("waits"), k.rowSet("staged"), k.operand("step")
			phase := look.float(program.KernelLoopLane)
			out.set(0, waits.int(0).masked(1<<32-components.OneTick).or(phase.truncate()))
			staged.flag(phase.positive())
		}),
		define("Progress", "works out how much of a command a pass does, given the passes left with it,\n"+
			"which are the bits of waits from shift up, 1 over their number, and a program.Ease's curve.", progress),
		define("Activate", "is Progress for a command that has no ~, and asks only which rows it is for.", func(k *kernel) {
			out, curve := k.scratch("out"), k.operand("curve")
			out.set(progressBefore, curve.float(3))
		}),
		define("Fill", "sets a column to the number with those bits.", func(k *kernel) {
			k.scratch("out").set(0, k.whole("bits"))
		}),
		define("Differ", "finds the rows whose value is not the one given.", func(k *kernel) {
			values, found, usual := k.columns("values"), k.rowSet("found"), k.whole("usual")
			found.flag(k.number(0).equal(k.number(0)).unless(values.int(0).equal(usual)))
		}),
		define("PickLane", "fills one column with the operand that each row's pick names, in a lane of a program.BlockOpTable.", func(k *kernel) {
			out, pick, table := k.scratch("out"), k.columns("pick"), k.operand("table")
			out.set(0, table.float(tableBase).plus(table.float(tableGain).times(pick.float(0))))
		}),
		define("ArriveLane", "takes one column a pass's share of the way to an operand.", func(k *kernel) {
			x, scale, progress, to := k.columns("x"), k.columns("scale"), k.scratch("progress"), k.operand("to")
			x.set(0, arrived(x.float(0), to.float(0).times(scale.float(0)), progress))
		}),
		define("MoveLane", "adds a pass's part of an operand to one column, and to moved.", func(k *kernel) {
			x, moved, scale, progress, by := k.columns("x"), k.scratch("moved"), k.columns("scale"), k.scratch("progress"), k.operand("by")
			on, step := active(progress), by.float(0).times(scale.float(0)).times(progress.float(progressWeight))
			addIf(on, x, 0, step)
			addIf(on, moved, 0, step)
		}),
		define("PlaceLane", "is ArriveLane, measured from the anchor, that also adds to moved.", func(k *kernel) {
			x, moved, anchor, scale := k.columns("x"), k.scratch("moved"), k.columns("anchor"), k.columns("scale")
			progress, to := k.scratch("progress"), k.operand("to")
			old := x.float(0)
			now := arrived(old, anchor.float(0).plus(to.float(0).times(scale.float(0))), progress)
			x.set(0, now)
			addIf(active(progress), moved, 0, now.minus(old))
		}),
		define("ScaleLane", "multiplies one column by a pass's part of a factor.", scaleLane),
		define("CutColor", "makes some bytes of the previous colour those of the colour, for the rows that a stage with no ~ has set.", func(k *kernel) {
			previous, color, channels, curve := k.columns("previous"), k.scratch("color"), k.whole("channels"), k.operand("curve")
			before := previous.int(0)
			now := packColor(func(channel int) Float { return clamped(color.float(channel), ceilings[channel]) })
			previous.set(0, curve.float(3).positive().chooseInt(before.xor(before.xor(now).and(channels)), before))
		}),
		define("CubeRoot", "takes the cube root of a column of numbers from 0 to 1.", func(k *kernel) {
			x := k.scratch("x")
			cube := x.float(0).max(k.number(1e-9))
			square := cube.sqrt()
			root := square.times(square.sqrt()).sqrt()
			for range 4 {
				root = root.scaled(2.0 / 3).plus(cube.over(root.times(root)).scaled(1.0 / 3))
			}
			x.set(0, root.min(k.number(1)))
		}),
	}
}

func active(progress *param) Mask { return progress.float(progressBefore).positive() }

// addIf keeps even the sign of a zero in the other rows.
func addIf(on Mask, columns *param, lane int, x Float) {
	old := columns.float(lane)
	columns.set(lane, on.choose(old.plus(x), old))
}

func arrived(from, to Float, progress *param) Float {
	share := progress.float(progressShare)
	return share.equal(from.k.number(1)).choose(to, active(progress).choose(towards(from, to, share), from))
}

// toDo returns how much of a command is still to do, before and after a pass that is so many from the end. pass is 1 over their number.
func toDo(left, pass Float, curve *param) (before, after Float) {
	a, b, c := curve.float(0), curve.float(1), curve.float(2)
	at := func(u Float) Float { return u.times(c).plus(b).times(u).plus(a).times(u) }
	return at(left.times(pass)).plus(curve.float(3)), at(left.offset(-1).times(pass))
}

func progress(k *kernel) {
	out, passes, shift, count, curve := k.scratch("out"), k.scratch("waits"), k.whole("shift"), k.columns("count"), k.operand("curve")
	before, after := toDo(passes.int(0).rightBy(shift).toFloat(), count.float(0), curve)
	weight := before.minus(after)
	out.set(progressWeight, weight)
	out.set(progressShare, before.positive().choose(weight.over(before), k.number(0)))
	out.set(progressBefore, before)
	out.set(progressAfter, after)
}

func scaleLane(k *kernel) {
	x, progress, by := k.columns("x"), k.scratch("progress"), k.operand("by")
	whole, one := by.float(0), k.number(1)
	// A size that passes through 0 must keep a trace of itself, to come out on the other side.
	soFar := func(toDo Float) Float {
		factor := whole.minus(whole.offset(-1).times(toDo))
		return factor.abs().less(k.number(1e-9)).choose(k.number(1e-9), factor)
	}
	before, after := progress.float(progressBefore), progress.float(progressAfter)
	factor := after.positive().choose(soFar(after), whole).over(before.less(one).choose(soFar(before), one))
	old := x.float(0)
	x.set(0, before.positive().choose(tamed(old.times(factor)), old))
}
