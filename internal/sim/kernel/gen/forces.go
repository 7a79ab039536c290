package main

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
)

// forceKernels run the block ops that steer a sprite.
func forceKernels() []*kernel {
	return []*kernel{
		define("Damp", "multiplies the speed by a factor. Unlike Drag it takes any factor, and adds no push.", func(k *kernel) {
			speeds, progress, by := k.columns("speed"), k.scratch("progress"), k.operand("by")
			speed, factor := speeds.vec(), by.float(0)
			on := active(progress).unless(crawling(speed).unless(factor.equal(k.number(0)).or(k.number(1).less(factor.abs()))))
			for axis := range 3 {
				speeds.set(axis, on.choose(bounded(flushed(speed[axis].times(factor), program.LeastSpeed)), speed[axis]))
			}
		}),
		define("Brake", "takes an operand from the speed's length, down to 0.", resizeSpeed(func(length, by Float) Float {
			return length.minus(by).max(length.k.number(0))
		})),
		define("Limit", "cuts the speed's length down to an operand.", resizeSpeed(Float.min)),
		define("Swirl", "adds an operand's speed round the anchor, in the plane of two axes, from the first toward the second.", func(k *kernel) {
			speedA, speedB, a, b := k.columns("speedA"), k.columns("speedB"), k.columns("a"), k.columns("b")
			anchorA, anchorB, scale, progress, by := k.columns("anchorA"), k.columns("anchorB"), k.columns("scale"), k.scratch("progress"), k.operand("by")
			x, y := a.float(0).minus(anchorA.float(0)), b.float(0).minus(anchorB.float(0))
			square := x.times(x).plus(y.times(y))
			on, gain := active(progress).and(k.number(affine.Least).less(square)), by.float(0).times(scale.float(0)).over(square.sqrt())
			addIf(on, speedA, 0, k.number(0).minus(y).times(gain))
			addIf(on, speedB, 0, x.times(gain))
		}),
		define("TurnOf", "writes the affine.Turn of this iteration's part of an angle about an axis. An axis of no length gives no turn.", func(k *kernel) {
			out, progress, by := k.scratch("out"), k.scratch("progress"), k.operand("by")
			axis := Vec{by.float(1), by.float(2), by.float(3)}
			square := axis.dot(axis)
			on := k.number(affine.Least).less(square)
			sin, cos := sinCosOfAny(on.choose(by.float(0).times(progress.float(progressWeight)).scaled(0.5), k.number(0)))
			gain := on.choose(sin.over(square.sqrt()), k.number(0))
			for lane := range 3 {
				out.set(lane, by.float(1+lane).times(gain))
			}
			out.set(3, cos)
		}),
		define("TurnAbout", "turns three columns about a centre by what TurnOf wrote, and adds to moved.", func(k *kernel) {
			x, moved, centre, turn := k.columns("x"), k.scratch("moved"), k.columns("centre"), k.scratch("turn")
			axis := turn.vec()
			first := axis.cross(x.vec().minus(centre.vec()))
			for lane, half := range axis.cross(first).along(first, turn.float(3)) {
				x.set(lane, bounded(x.float(lane).plus(half.plus(half))))
				moved.set(lane, moved.float(lane).plus(half.plus(half)))
			}
		}),
		define("Shears", "writes the program.Shears of this iteration's part of an angle.", func(k *kernel) {
			out, progress, by := k.scratch("out"), k.scratch("progress"), k.operand("by")
			degrees := by.float(0).times(progress.float(progressWeight))
			halves := degrees.scaled(1.0 / 180).round()
			sin, cos := sinCos(degrees.minus(halves.scaled(180)))
			out.set(0, k.number(1).flipped(halves.offset(3<<22).bits().left(31)))
			out.set(1, sin.over(cos.offset(1)))
			out.set(2, sin)
		}),
		define("TurnPair", "turns two columns by Shears, from the first toward the second.", func(k *kernel) {
			from, toward, shears, progress := k.columns("from"), k.columns("toward"), k.scratch("shears"), k.scratch("progress")
			on, a, b := active(progress), from.float(0), toward.float(0)
			turned := sheared(a, b, shears.float(0), shears.float(1), shears.float(2))
			from.set(0, on.choose(turned[0], a))
			toward.set(0, on.choose(turned[1], b))
		}),
		define("Aim", "sets the angle so that the image's top points along the first two lanes of heading, and adds to moved.", func(k *kernel) {
			position, moved, heading, progress := k.columns("position"), k.scratch("moved"), k.columns("heading"), k.scratch("progress")
			x, y, old := heading.float(0), heading.float(1), position.float(angleLane)
			on, angle := active(progress).and(x.abs().plus(y.abs()).positive()), atan2Degrees(k.number(0).minus(x), y)
			position.set(angleLane, on.choose(angle, old))
			addIf(on, moved, angleLane, wrapAngle(angle.minus(old)))
		}),
		define("Pull", "adds an operand's speed toward each row's target.", func(k *kernel) {
			speed, position, targets, scale := k.columns("speed"), k.columns("position"), k.scratch("targets"), k.columns("scale")
			progress, by := k.scratch("progress"), k.operand("by")
			way := targets.vec().minus(position.vec())
			square := way.dot(way)
			on, gain := active(progress).and(k.number(affine.Least).less(square)), by.float(0).times(scale.float(0)).over(square.sqrt())
			for axis := range 3 {
				addIf(on, speed, axis, way[axis].times(gain))
			}
		}),
		define("Toward", "moves each row this iteration's part of a share of the way to its target, and adds to moved.", func(k *kernel) {
			position, moved, targets := k.columns("position"), k.scratch("moved"), k.scratch("targets")
			progress, by := k.scratch("progress"), k.operand("by")
			whole, before, one := by.float(0), progress.float(progressBefore), k.number(1)
			// The earlier iterations have already covered part of the way, so this one's share is taken of what is left.
			left := before.less(one).choose(one.minus(whole).plus(whole.times(before)), one)
			on, share := before.positive(), whole.times(progress.float(progressWeight)).over(left)
			for axis := range 3 {
				old, target := position.float(axis), targets.float(axis)
				now := on.choose(share.equal(one).choose(target, tamed(towards(old, target, share))), old)
				position.set(axis, now)
				addIf(on, moved, axis, now.minus(old))
			}
		}),
		define("NoisePoint", "writes each row's position in units of the noise's eddy size, and the age of its field, given the operands of a !noise.", noisePoint),
		define("Waves", "writes the noise field at each NoisePoint.", waves(false)),
		define("FlatWaves", "is like Waves, for the field that lies in XY.", waves(true)),
		define("Push", "adds a field times an operand to the speed.", func(k *kernel) {
			speed, field, scale, progress, by := k.columns("speed"), k.scratch("field"), k.scratch("scale"), k.scratch("progress"), k.operand("by")
			on, gain := active(progress), by.float(0).times(scale.float(0))
			for axis := range 3 {
				addIf(on, speed, axis, field.float(axis).times(gain))
			}
		}),
	}
}

// resizeSpeed returns a kernel that gives the speed a new length. A sprite at rest has no direction, and is left alone.
func resizeSpeed(resized func(length, by Float) Float) func(*kernel) {
	return func(k *kernel) {
		speeds, scale, progress, by := k.columns("speed"), k.columns("scale"), k.scratch("progress"), k.operand("by")
		speed := speeds.vec()
		length := speed.dot(speed).sqrt()
		on := active(progress).and(k.number(program.Slowest).less(length))
		factor := on.choose(resized(length, by.float(0).times(scale.float(0))).over(length), k.number(1))
		for axis := range 3 {
			speeds.set(axis, bounded(speed[axis].times(factor)))
		}
	}
}

func bounded(x Float) Float { return x.max(x.k.number(-affine.Most)).min(x.k.number(affine.Most)) }

// crawling reports whether a speed is so low that drag no longer acts on it.
func crawling(speed Vec) Mask {
	fastest := speed[0].abs().bits().max(speed[1].abs().bits()).max(speed[2].abs().bits()).asFloat()
	return fastest.less(fastest.k.number(program.Slowest))
}

// sheared rotates a pair of numbers by three shears. It must give the same bits as program.Shears.Turn.
func sheared(a, b, sign, tangent, sine Float) [2]Float {
	a = a.minus(b.times(tangent))
	b = b.plus(a.times(sine))
	return [2]Float{a.minus(b.times(tangent)).times(sign), b.times(sign)}
}

func noisePoint(k *kernel) {
	out, position, scale, tick, noise := k.scratch("out"), k.columns("position"), k.columns("scale"), k.scratch("ticks").int(0), k.operand("by")
	origin := k.table("origin").uniformVec(0)
	eddies := k.number(1).over(noise.float(1).times(scale.float(0)).max(k.number(affine.Least)))
	for axis := range 3 {
		out.set(axis, bounded(position.float(axis).minus(origin[axis]).times(eddies)))
	}
	// In fixed point, the age overflows just as the field repeats, and so is precise at any tick.
	const one = 1 << 32 / program.NoisePeriod
	pace := noise.float(2).max(k.number(0)).min(k.number(program.FastestPace)).scaled(one).truncate()
	out.set(3, pace.times(tick).right(8).toFloat().scaled(1.0/(one>>8)))
}

func waves(flat bool) func(*kernel) {
	return func(k *kernel) {
		out, points := k.scratch("out"), k.scratch("points")
		point, age, axes := points.vec(), points.float(3), 3
		if flat {
			axes = 2
		}
		sum := Vec{k.number(0), k.number(0), k.number(0)}
		for i, wave := range program.Waves(flat) {
			phase := age.scaled(wave.Pace).offset(wave.Start)
			for axis, across := range wave.Across.Array() {
				if axis < axes {
					phase = phase.plus(point[axis].scaled(across))
				}
			}
			p := phase.minus(phase.round())
			// This cubic is the height of the wave, negated.
			depth := p.times(p).offset(-0.25).times(p)
			for axis, push := range wave.Push.Array() {
				switch {
				case axis == axes:
				case i == 0:
					sum[axis] = depth.scaled(-push)
				default:
					sum[axis] = sum[axis].plus(depth.scaled(-push))
				}
			}
		}
		for axis, x := range sum {
			out.set(axis, x)
		}
	}
}
