package main

// ownerKernels apply what each row's effect adds to it: its tint, and its frame.
func ownerKernels() []*kernel {
	return []*kernel{
		define("RewindAndTint", "does the work of RewindColor and of Tint in one loop.", func(k *kernel) {
			out, color, previous, lag := k.scratch("out"), k.columns("color"), k.columns("previous"), k.scratch("lag")
			indices, tints, mask := k.columns("indices"), k.table("tints"), k.whole("mask")
			packed, back := previous.int(0), lag.float(0)
			for channel, tint := range tints.gather(indices, mask) {
				out.set(channel, channelInRange(rewoundChannel(color, channel, packed, back), channel).times(tint).min(k.number(ceilings[channel])))
			}
		}),
		define("LeaveFrames", "writes each point in the world, given it in the Frame that its masked index names.\n"+
			"It also writes that frame's Scale and Flip.", func(k *kernel) {
			out, scale, flip, points := k.scratch("out"), k.scratch("scale"), k.scratch("flip"), k.columns("position")
			frames := k.frames()
			out.setVec(frames.point(points))
			rest := frames.lanes(3)
			scale.set(0, rest[frameScale])
			flip.set(0, rest[frameFlip])
		}),
		define("LeaveFramesTamed", "writes each point in the world, tamed, and then its frame's Scale.", func(k *kernel) {
			out, points := k.scratch("out"), k.columns("position")
			frames := k.frames()
			out.setTamed(frames.point(points))
			out.set(3, frames.lanes(3)[frameScale])
		}),
		define("TurnToWorld", "writes each vector in the world, tamed, given it on its frame's axes.", func(k *kernel) {
			out, vectors := k.scratch("out"), k.columns("motion")
			turned, _ := k.frames().vector(vectors)
			out.setTamed(turned)
		}),
		define("EnterFrames", "converts points in the world to their frames' coordinates, in place. A frame that is squashed flat gives 0.", func(k *kernel) {
			points, frames := k.scratch("position"), k.frames()
			last := frames.lanes(2)
			points.setVec(points.vec().minus(Vec{last[1], last[2], last[3]}))
			frames.undo(points, last[0])
		}),
		define("TurnToFrames", "is like EnterFrames for vectors, which it first multiplies by their fourth lane.", func(k *kernel) {
			vectors, frames := k.scratch("motion"), k.frames()
			scale := vectors.float(3)
			for axis := range 3 {
				vectors.set(axis, vectors.float(axis).times(scale))
			}
			frames.undo(vectors, frames.lanes(2)[0])
		}),
		define("Mirror", "writes the size and the angle, with the width and the angle negated where flip is negative.", func(k *kernel) {
			outSize, outAngle, size, angle := k.scratch("outSize"), k.scratch("outAngle"), k.columns("size"), k.columns("degrees")
			flip := k.scratch("flip").int(0)
			outSize.set(0, size.float(0).flipped(flip))
			outSize.set(1, size.float(1))
			outAngle.set(0, angle.float(0).flipped(flip))
		}),
		define("WidenSpheres", "takes radii to the world: it multiplies each by scale, and adds perMotion times the length of the motion.", func(k *kernel) {
			radii, scale, motion, perMotion := k.scratch("radii"), k.scratch("scale"), k.scratch("motion").vec(), k.whole("lag").asFloat()
			radii.set(0, radii.float(0).times(scale.float(0)).plus(motion.dot(motion).sqrt().times(perMotion)))
		}),
	}
}

// A frameTable is an array of kernel.Frame, and the column that says which of them each row has.
// The first three of a frame's four Lanes hold its X, Y and Z axes and then its origin, without gaps.
type frameTable struct {
	table, indices *param
	mask           Int
}

// These are in a frame's last Lanes.
const frameScale, frameFlip = 0, 2

func (k *kernel) frames() frameTable {
	return frameTable{indices: k.columns("indices"), table: k.wideTable("frames", 4), mask: k.whole("mask")}
}

func (f frameTable) lanes(which int) [4]Float { return f.table.gatherLanes(f.indices, f.mask, which) }

// vector gives the same bits as affine.Axes.Apply. It uses up each of the frame's Lanes before it
// fetches the next, because AVX2 hasn't the registers to hold them all.
func (f frameTable) vector(vectors *param) (turned, origin Vec) {
	first, x := f.lanes(0), vectors.float(0)
	turned = Vec{first[0].times(x), first[1].times(x), first[2].times(x)}
	second := f.lanes(1)
	turned = turned.along(Vec{first[3], second[0], second[1]}, vectors.float(1))
	third := f.lanes(2)
	return turned.along(Vec{second[2], second[3], third[0]}, vectors.float(2)), Vec{third[1], third[2], third[3]}
}

// point gives the same bits as affine.Frame.Point.
func (f frameTable) point(points *param) Vec {
	turned, origin := f.vector(points)
	return Vec{turned[0].plus(origin[0]), turned[1].plus(origin[1]), turned[2].plus(origin[2])}
}

// undo multiplies vectors, in place, by the inverse of their frames' axes. zz is the last number of the Z axis.
func (f frameTable) undo(vectors *param, zz Float) {
	k := zz.k
	first, second := f.lanes(0), f.lanes(1)
	x, y, z := Vec{first[0], first[1], first[2]}, Vec{first[3], second[0], second[1]}, Vec{second[2], second[3], zz}
	// The gain comes before the dot product, which could otherwise overflow in a frame that is huge.
	solve := func(cofactors Vec, gain Float) Float {
		sum := cofactors[0].times(gain).times(vectors.float(0))
		sum = sum.plus(cofactors[1].times(gain).times(vectors.float(1)))
		return sum.plus(cofactors[2].times(gain).times(vectors.float(2)))
	}
	across := y.cross(z)
	determinant := x.dot(across)
	gain := determinant.equal(k.number(0)).choose(determinant, k.number(1).over(determinant))
	alongX := solve(across, gain)
	alongY := solve(z.cross(x), gain)
	vectors.setTamed(Vec{alongX, alongY, solve(x.cross(y), gain)})
}

func (p *param) setVec(v Vec) {
	for axis, x := range v {
		p.set(axis, x)
	}
}

func (p *param) setTamed(v Vec) {
	for axis, x := range v {
		p.set(axis, tamed(x))
	}
}
