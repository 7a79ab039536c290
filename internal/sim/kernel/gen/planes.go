package main

import "github.com/anime/anime/internal/affine"

// handedLane is the fourth lane of a sprite's right vector. It is negative if the sprite's axes are mirrored.
const handedLane = 3

// planeKernels give oriented sprites their drawlist.Planes. Some choose the right and up vectors, and others rotate those by
// the angle.
func planeKernels() []*kernel {
	return []*kernel{
		define("Backward", "writes -Z, given X and Y.", func(k *kernel) {
			out, x, y := k.scratch("out"), k.columns("x"), k.columns("y")
			handed := x.int(handedLane)
			for axis, back := range y.vec().cross(x.vec()) {
				out.set(axis, back.flipped(handed))
			}
		}),
		define("FaceAboutAxis", "writes the right vector that is perpendicular to the up vector and to the line of sight.", func(k *kernel) {
			right, position, up, lens := k.scratch("right"), k.columns("position"), k.columns("up"), k.table("lens")
			setRight(right, lineOfSight(lens, position.vec()), up.vec(), lens)
		}),
		define("FaceEye", "writes the up vector that is perpendicular to the right vector and to the line of sight.", func(k *kernel) {
			up, position, right, lens := k.scratch("up"), k.scratch("position"), k.scratch("right"), k.table("lens")
			across := right.vec().cross(lineOfSight(lens, position.vec()))
			setUnit(up, across, across.dot(across), lens.uniform(lensRight, 3), lens.uniformVec(lensUp))
		}),
		define("Streamline", "writes axes whose up lies along the motion, and the size in world units, stretched by it.", streamline),
		define("SpinPlanes", "writes planes, turned by the angle from right toward up.", func(k *kernel) {
			out, rights, ups, angle := k.planes(), k.columns("x"), k.columns("y"), k.columns("degrees")
			sin, cos := sinCosOfAny(angle.float(0))
			var right, up Vec
			for axis := range 3 {
				a, b := rights.float(axis), ups.float(axis)
				right[axis], up[axis] = a.times(cos).plus(b.times(sin)), b.times(cos).minus(a.times(sin))
			}
			setPlane(out, right, up, rights.float(handedLane))
		}),
		define("SpinAboutUp", "writes planes, turned by the angle about up.", func(k *kernel) {
			out, rights, ups, angle := k.planes(), k.columns("x"), k.columns("y"), k.columns("degrees")
			sin, cos := sinCosOfAny(angle.float(0))
			right, up, handed := rights.vec(), ups.vec(), rights.float(handedLane)
			back := up.cross(right)
			sin = sin.flipped(handed.bits())
			for axis := range 3 {
				right[axis] = right[axis].times(cos).plus(back[axis].times(sin))
			}
			setPlane(out, right, up, handed)
		}),
		define("Tumble", "writes planes of X and Y, turned by the angle about a unit axis.", func(k *kernel) {
			out, axes, angle := k.planes(), k.columns("axis"), k.columns("degrees")
			sin, cos := sinCosOfAny(angle.float(0))
			a, rest := axes.vec(), k.number(1).minus(cos)
			x, y := a[0].times(rest), a[1].times(rest)
			right := Vec{x.times(a[0]).plus(cos), x.times(a[1]).plus(a[2].times(sin)), x.times(a[2]).minus(a[1].times(sin))}
			up := Vec{y.times(a[0]).minus(a[2].times(sin)), y.times(a[1]).plus(cos), y.times(a[2]).plus(a[0].times(sin))}
			setPlane(out, right, up, k.number(0))
		}),
		define("FindKnots", "adds to each row's ordinal the bits that a table has for its strip, and writes that to out. angles gets the same plus offset.", func(k *kernel) {
			angles, out, joints, bases, mask := k.scratch("angles"), k.scratch("out"), k.columns("indices"), k.table("bases"), k.whole("mask")
			offset := k.whole("offset")
			index := bases.gather(joints, mask)[0].bits().plus(joints.int(1))
			angles.set(0, index.plus(offset))
			out.set(0, index)
		}),
		define("Count", "fills a column with first and the whole numbers after it. ordinals counts from 0.", func(k *kernel) {
			out, ordinals, first := k.scratch("out"), k.scratch("serial"), k.whole("first")
			out.set(0, ordinals.int(0).plus(first))
		}),
	}
}

func (k *kernel) planes() *param { return k.records("out", 2).cold() }

func setPlane(out *param, right, up Vec, handed Float) {
	out.setRecord(right[0], right[1], right[2], handed, up[0], up[1], up[2], handed)
}

// sinCosOfAny takes an angle of any size. Wrapping a huge one leaves a rounding error of many turns, so it is wrapped twice.
func sinCosOfAny(degrees Float) (sin, cos Float) { return sinCos(wrapAngle(wrapAngle(degrees))) }

// setUnit writes v, normalised and multiplied by sign. square is v's squared length. If v has no direction, it writes instead.
func setUnit(out *param, v Vec, square, sign Float, instead Vec) {
	k := square.k
	some, gain := k.number(affine.Least*affine.Least).less(square).and(square.less(k.number(1e38))), sign.over(square.sqrt())
	for axis := range 3 {
		out.set(axis, some.choose(v[axis].times(gain), instead[axis]))
	}
}

func setRight(out *param, ray, up Vec, lens *param) {
	across := ray.cross(up)
	setUnit(out, across, across.dot(across), lens.uniform(lensRight, 3), lens.uniformVec(lensRight))
	out.set(handedLane, ray[0].k.number(0))
}

func streamline(k *kernel) {
	right, ups, outSize, motions := k.scratch("right"), k.scratch("up"), k.scratch("outSize"), k.columns("motion")
	size, scales, appearance := k.columns("size"), k.columns("scale"), k.operand("appearance").cold()
	motion, zero, one := motions.vec(), k.number(0), k.number(1)
	square := motion.dot(motion).min(k.number(1e37))
	setUnit(ups, motion, square, one, Vec{zero, one, zero})
	scale, stretch := scales.float(0), square.sqrt().times(appearance.float(0))
	height := size.float(1).times(scale)
	outSize.set(0, size.float(0).times(scale))
	outSize.set(1, height.plus(stretch.flipped(height.bits())))
	// The right vector is X, after the shortest rotation that takes +Y to up. That rotation is undefined only for straight down,
	// where any right vector will do.
	up := ups.vec()
	below := up[1].less(k.number(-0.9999))
	lean := up[0].over(up[1].offset(1))
	right.set(0, below.choose(k.number(-1), one.minus(up[0].times(lean))))
	right.set(1, below.choose(zero, zero.minus(up[0])))
	right.set(2, below.choose(zero, zero.minus(up[2].times(lean))))
	right.set(handedLane, zero)
}
