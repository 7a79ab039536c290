package main

import "math"

// These are the indexes of kernel.Lens's entries, when it is read as a table.
const (
	lensRight = iota
	lensUp
	lensForward
	lensRay
	lensNear
	lensFar
)

func collectKernels() []*kernel {
	return []*kernel{
		define("RewindPosition", "writes where each row was, lag ticks ago.", rewind(3)),
		define("RewindAbove", "does the work of RewindPosition and then of KeepAbove in one loop.", func(k *kernel) {
			out, now, motion, lag, floor := k.scratch("out"), k.columns("now"), k.columns("motion"), k.scratch("lag"), k.columns("floor")
			point := rewoundPoint(now, motion, lag.float(0))
			point[1] = point[1].max(floor.float(floorLevel))
			out.setVec(point)
		}),
		define("RewindAngle", "is like RewindPosition, for one column.", rewind(1)),
		define("RewindSize", "writes the size as it was lag ticks ago, by blending it with the previous size.", func(k *kernel) {
			out, size, previous, lag := k.scratch("out"), k.columns("size"), k.columns("previous"), k.scratch("lag")
			for side := range 2 {
				out.set(side, rewoundSide(size.float(side), previous.float(side), lag.float(0)))
			}
		}),
		define("Ungrow", "writes the size as it was before a delta changed it.", func(k *kernel) {
			out, size, delta := k.scratch("out"), k.columns("size"), k.operand("delta").cold()
			out.set(0, size.float(0).minus(delta.float(0)))
			out.set(1, size.float(1).minus(delta.float(1)))
		}),
		define("RewindColor", "is like RewindSize, for the colour.", func(k *kernel) {
			out, color, previous, lag := k.scratch("out"), k.columns("color"), k.columns("previous"), k.scratch("lag")
			packed, back := previous.int(0), lag.float(0)
			for channel := range 4 {
				out.set(channel, channelInRange(rewoundChannel(color, channel, packed, back), channel))
			}
		}),
		define("AddAge", "moves tick fractions on by each row's age: their lag, capped lag and lead. The first moves only by share times that.", func(k *kernel) {
			fractions, age, share := k.scratch("out"), k.columns("age").float(0), k.whole("share").asFloat()
			fractions.set(0, fractions.float(0).minus(age.times(share)))
			fractions.set(1, fractions.float(1).minus(age))
			fractions.set(2, fractions.float(2).plus(age))
		}),
		define("FractionsByAge", "is like AddAge for rows that all start from one lag and lead, and that lag is at most 1.", func(k *kernel) {
			fractions, age, share := k.scratch("out"), k.columns("age").float(0), k.whole("share").asFloat()
			lag, lead := k.whole("lag").asFloat(), k.whole("lead").asFloat()
			fractions.set(0, lag.minus(age.times(share)))
			fractions.set(1, lag.minus(age))
			fractions.set(2, lead.plus(age))
		}),
		define("KeepAbove", "copies the position, lifted onto the floor if it is below.", func(k *kernel) {
			out, position, floor := k.scratch("out"), k.columns("position"), k.columns("floor")
			out.set(0, position.float(0))
			out.set(1, position.float(1).max(floor.float(floorLevel)))
			out.set(2, position.float(2))
		}),
		define("Tint", "writes the colour times the tint that each row's masked index names, clamped.", func(k *kernel) {
			out, color, indices, tints, mask := k.scratch("out"), k.columns("color"), k.columns("indices"), k.table("tints"), k.whole("mask")
			for channel, tint := range tints.gather(indices, mask) {
				out.set(channel, color.float(channel).times(tint).min(k.number(ceilings[channel])))
			}
		}),
		define("ProjectMotion", "writes each row's motion across its line of sight: leftward and upward, and then its whole length.", projectMotion),
		define("AlignToMotion", "writes the angle that lays each row's height along its projected motion,\n"+
			"and the size in world units, stretched by that motion.", alignToMotion),
		define("Raise", "brings each row nearer along its line of sight, and shrinks it to look the same.\n"+
			"It stops short of the near and far planes, so that raising never hides a sprite.", raise),
	}
}

func towards(from, to, fraction Float) Float { return from.plus(to.minus(from).times(fraction)) }

func rewound(now, motion, lag Float) Float { return now.minus(motion.times(lag)) }

// rewoundSide blends a width or a height with its previous one. A negative lag looks ahead, and must not take a shrinking sprite
// through nothing and out the other side.
func rewoundSide(now, previous, lag Float) Float {
	rewound := towards(now, previous, lag)
	return lag.negative().unless(rewound.times(now).positive()).choose(now.k.number(0), rewound)
}

func rewoundChannel(color *param, channel int, previous Int, lag Float) Float {
	return towards(color.float(channel), previous.right(8*channel).masked(255).toFloat(), lag)
}

// channelInRange clamps a rewound channel. Only a negative lag can take one out of range.
func channelInRange(x Float, channel int) Float {
	return x.max(x.k.number(0)).min(x.k.number([...]float32{256, 256, 256, 128}[channel]))
}

func rewind(lanes int) func(*kernel) {
	return func(k *kernel) {
		out, now, motion, lag := k.scratch("out"), k.columns("now"), k.columns("motion"), k.scratch("lag")
		back := lag.float(0)
		for lane := range lanes {
			out.set(lane, rewound(now.float(lane), motion.float(lane), back))
		}
	}
}

func lineOfSight(lens *param, point Vec) Vec {
	return lens.uniformVec(lensRay).along(point, lens.uniform(lensRay, 3))
}

// projectMotion and alignToMotion are separate kernels because the processor overlaps short loops better than one long one.
func projectMotion(k *kernel) {
	out, position, motions, lens := k.scratch("out"), k.columns("position"), k.columns("motion"), k.table("lens")
	ray, motion := lineOfSight(lens, position.vec()), motions.vec()
	forward, right, up := lens.uniformVec(lensForward), lens.uniformVec(lensRight), lens.uniformVec(lensUp)

	depth := ray.dot(forward)
	along := depth.positive().choose(motion.dot(forward).over(depth), k.number(0))
	out.set(0, ray.dot(right).times(along).minus(motion.dot(right)))
	out.set(1, motion.dot(up).minus(ray.dot(up).times(along)))
	out.set(2, motion.dot(motion).min(k.number(math.MaxFloat32)).sqrt())
}

func alignToMotion(k *kernel) {
	outAngle, outSize, projected := k.scratch("outAngle"), k.scratch("outSize"), k.scratch("projected")
	angle, size, scales, appearance := k.columns("angle"), k.columns("size"), k.columns("scale"), k.operand("appearance").cold()
	leftward, upward, length := projected.float(0), projected.float(1), projected.float(2)
	moving := length.scaled(1e-5).less(leftward.abs().plus(upward.abs()))
	outAngle.set(0, angle.float(0).plus(moving.choose(atan2Degrees(leftward, upward), k.number(0))))
	// Close beside the camera, perspective would exaggerate the motion, so the stretch is limited to its true length.
	stretch := leftward.times(leftward).plus(upward.times(upward)).sqrt().min(length).times(appearance.float(0))
	scale := scales.float(0)
	height := size.float(1).times(scale)
	outSize.set(0, size.float(0).times(scale))
	outSize.set(1, height.plus(height.negative().choose(k.number(0).minus(stretch), stretch)))
}

// atan2Degrees is math.Atan2 to within a hundredth of a degree.
func atan2Degrees(y, x Float) Float {
	k, a, b := x.k, y.abs(), x.abs()
	// Measured from 45°, the tangent stays within ±1, where an odd polynomial fits it.
	t := a.minus(b).over(a.plus(b))
	toPole := k.number(45).minus(t.times(t.times(t).polynomial(57.2881, -18.9251, 10.3222, -4.8791, 1.1943)))
	return k.number(90).minus(toPole.flipped(x.bits())).flipped(y.bits())
}

func raise(k *kernel) {
	out, outSize, position := k.scratch("out"), k.scratch("outSize"), k.columns("position")
	size, scale := k.columns("size"), k.columns("scale")
	appearance, lens := k.operand("appearance").cold(), k.table("lens")
	point := position.vec()
	ray := lineOfSight(lens, point)
	depth := ray.dot(lens.uniformVec(lensForward))
	// share is how much of the line of sight the sprite travels.
	share, inside := appearance.float(1).times(scale.float(0)).over(depth), k.number(1e-20).less(depth)
	for _, plane := range []int{lensNear, lensFar} {
		normal := lens.uniformVec(plane)
		room, closing := point.dot(normal).plus(lens.uniform(plane, 3)).scaled(0.99), ray.dot(normal)
		share, inside = room.less(share.times(closing)).choose(room.over(closing), share), inside.and(room.positive())
	}
	share = inside.choose(share, k.number(0))
	for axis := range 3 {
		out.set(axis, point[axis].minus(ray[axis].times(share)))
	}
	shrink := k.number(1).minus(share.times(lens.uniform(lensRay, 3)))
	outSize.set(0, size.float(0).times(shrink))
	outSize.set(1, size.float(1).times(shrink))
}
