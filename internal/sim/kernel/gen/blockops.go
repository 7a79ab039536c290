package main

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/program"
)

// These are the lanes that Progress writes. All are 0 for a row that the command leaves alone.
const (
	// progressWeight is the fraction of the whole command that this iteration does. progressShare is its fraction of what was left.
	progressWeight = iota
	progressShare
	// progressBefore and progressAfter are the fractions that are left to do before and after this iteration.
	progressBefore
	progressAfter
)

// blockOpKernels run the commands that can't be folded into a delta. Those with a progress parameter take the columns that
// Progress wrote.
func blockOpKernels() []*kernel {
	return []*kernel{
		define("Phases", "writes each row's wait with the index of its kernel loop in place of its delta's, and finds the rows that are in such a loop.", func(k *kernel) {
			out, waits, inLoop, delta := k.scratch("out"), k.scratch("waits"), k.rowSet("inLoop"), k.operand("delta")
			loop := delta.float(program.KernelLoopLane)
			out.set(0, waits.int(0).masked(1<<32-components.OneTick).or(loop.truncate()))
			inLoop.flag(loop.positive())
		}),
		define("Progress", "works out how much of a command this iteration of its loop does. The bits of waits from shift up count the\n"+
			"iterations that are left, with this one. count is 1 over the number of them all, and curve is a program.Ease's.", progress),
		define("Activate", "does the work of Progress for a command that has no ~, which needs to know only the rows that it applies to.", func(k *kernel) {
			out, curve := k.scratch("out"), k.operand("curve")
			out.set(progressBefore, curve.float(3))
		}),
		define("Fill", "sets every row of a column to the number that has the given bits.", func(k *kernel) {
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
		define("ArriveLane", "takes one column this iteration's share of the way to an operand.", func(k *kernel) {
			x, scale, progress, to := k.columns("x"), k.columns("scale"), k.scratch("progress"), k.operand("to")
			x.set(0, arrived(x.float(0), to.float(0).times(scale.float(0)), progress))
		}),
		define("MoveLane", "adds this iteration's part of an operand to one column, and to moved.", func(k *kernel) {
			x, moved, scale, progress, by := k.columns("x"), k.scratch("moved"), k.columns("scale"), k.scratch("progress"), k.operand("by")
			on, move := active(progress), by.float(0).times(scale.float(0)).times(progress.float(progressWeight))
			addIf(on, x, 0, move)
			addIf(on, moved, 0, move)
		}),
		define("PlaceLane", "is like ArriveLane, but measures the operand from the anchor, and also adds the change to moved.", func(k *kernel) {
			x, moved, anchor, scale := k.columns("x"), k.scratch("moved"), k.columns("anchor"), k.columns("scale")
			progress, to := k.scratch("progress"), k.operand("to")
			old := x.float(0)
			now := arrived(old, anchor.float(0).plus(to.float(0).times(scale.float(0))), progress)
			x.set(0, now)
			addIf(active(progress), moved, 0, now.minus(old))
		}),
		define("ScaleLane", "multiplies one column by this iteration's part of a factor.", scaleLane),
		define("TurnHue", "turns the hue by this iteration's part of an angle.", turnHue),
		define("CutColor", "copies the chosen channels of the colour to the previous colour, in the rows that a block op with no ~ has set.\nThe change is then drawn at once, and not blended between ticks.", func(k *kernel) {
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

// addIf adds x in the rows where on holds. The other rows keep their exact bits, even the sign of a zero.
func addIf(on Mask, columns *param, lane int, x Float) {
	old := columns.float(lane)
	columns.set(lane, on.choose(old.plus(x), old))
}

func arrived(from, to Float, progress *param) Float {
	share := progress.float(progressShare)
	return share.equal(from.k.number(1)).choose(to, active(progress).choose(towards(from, to, share), from))
}

// toDo returns the fraction of a command that is left to do before and after an iteration. left counts the iterations that
// remain, with this one, and perIteration is 1 over the number of them all.
func toDo(left, perIteration Float, curve *param) (before, after Float) {
	a, b, c := curve.float(0), curve.float(1), curve.float(2)
	at := func(u Float) Float { return u.times(c).plus(b).times(u).plus(a).times(u) }
	return at(left.times(perIteration)).plus(curve.float(3)), at(left.offset(-1).times(perIteration))
}

func progress(k *kernel) {
	out, left, shift, count, curve := k.scratch("out"), k.scratch("waits"), k.whole("shift"), k.columns("count"), k.operand("curve")
	before, after := toDo(left.int(0).rightBy(shift).toFloat(), count.float(0), curve)
	weight := before.minus(after)
	out.set(progressWeight, weight)
	out.set(progressShare, before.positive().choose(weight.over(before), k.number(0)))
	out.set(progressBefore, before)
	out.set(progressAfter, after)
}

func scaleLane(k *kernel) {
	x, progress, by := k.columns("x"), k.scratch("progress"), k.operand("by")
	whole, one := by.float(0), k.number(1)
	// The factor is never exactly 0, so that a size that is scaled through 0 can come out on the other side.
	soFar := func(toDo Float) Float {
		factor := whole.minus(whole.offset(-1).times(toDo))
		return factor.abs().less(k.number(1e-9)).choose(k.number(1e-9), factor)
	}
	before, after := progress.float(progressBefore), progress.float(progressAfter)
	factor := after.positive().choose(soFar(after), whole).over(before.less(one).choose(soFar(before), one))
	old := x.float(0)
	x.set(0, before.positive().choose(tamed(old.times(factor)), old))
}

// turnHue keeps the greatest and least channel, which in HSV are the value and saturation.
func turnHue(k *kernel) {
	colors, progress, by := k.columns("color"), k.scratch("progress"), k.operand("by")
	color := colors.vec()
	r, g, b := color[0], color[1], color[2]
	most := r.max(g).max(b)
	chroma := most.minus(r.min(g).min(b))
	on, isRed, isGreen := active(progress).and(chroma.positive()), r.equal(most), g.equal(most)
	past := isRed.choose(g.minus(b), isGreen.choose(b.minus(r), r.minus(g))).over(chroma)
	turns := by.float(0).times(progress.float(progressWeight)).over(k.number(360))
	sixths := past.plus(isRed.choose(k.number(0), isGreen.choose(k.number(2), k.number(4)))).plus(turns.minus(turns.round()).scaled(6))
	for channel, own := range [...]float32{0, 2, 4} {
		// A channel is full within one sixth of its own hue, and empty from two sixths away.
		away := sixths.offset(-own)
		away = away.minus(away.scaled(1.0 / 6).round().scaled(6)).abs()
		turned := most.minus(chroma.times(away.offset(-1).max(k.number(0)).min(k.number(1))))
		colors.set(channel, on.choose(tamed(turned), color[channel]))
	}
}
