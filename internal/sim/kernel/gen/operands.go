package main

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
)

func operandKernels() []*kernel {
	return []*kernel{
		define("Lookup", "copies the entry of a table that each row's masked index names into four columns.", func(k *kernel) {
			out, indices, table, mask := k.scratch("out"), k.columns("indices"), k.table("table"), k.whole("mask")
			for lane, x := range table.gather(indices, mask) {
				out.set(lane, x)
			}
		}),
		define("Expand", "copies an operand into four columns.", func(k *kernel) {
			out, delta := k.scratch("out"), k.operand("delta")
			for lane := range 4 {
				out.set(lane, delta.float(lane))
			}
		}),
		define("DrawLane", "fills one column from each row's program.Random.", func(k *kernel) {
			out, rng, noise := k.scratch("out"), k.scratch("rng"), k.operand("noise")
			out.set(0, drawn([4]Float{noise.float(0), noise.float(1), noise.float(2), noise.float(3)}, rng.int(0)))
		}),
		define("Draw", "fills four columns from four program.Randoms.", func(k *kernel) {
			out, rng, table := k.scratch("out"), k.scratch("rng"), k.table("table")
			state := rng.int(0)
			for lane := range 4 {
				out.set(lane, drawn([4]Float{table.uniform(lane, 0), table.uniform(lane, 1), table.uniform(lane, 2), table.uniform(lane, 3)}, state))
			}
		}),
		define("Advance", "moves each row's generator past its delta's draws.", func(k *kernel) {
			rng, delta := k.columns("rng"), k.operand("delta")
			rng.set(0, rng.int(0).plus(delta.int(0)))
		}),
		define("SinCos", "writes the sine and cosine of angles in degrees.", func(k *kernel) {
			out, degrees := k.scratch("out"), k.scratch("degrees")
			sin, cos := sinCosOfAny(degrees.float(0))
			out.set(0, sin)
			out.set(1, cos)
		}),
		define("Direction", "writes unit vectors, given the cosine of their angle from +Y and their bearing.", func(k *kernel) {
			out, polar := k.scratch("out"), k.scratch("polar")
			up := polar.float(0)
			sin, cos := sinCos(polar.float(1))
			across := k.number(1).minus(up).times(up.offset(1)).abs().sqrt()
			out.set(0, across.times(cos))
			out.set(1, up)
			out.set(2, across.times(sin))
		}),
		define("FlatDirection", "writes unit vectors in the XY plane, given their angle from +Y and their side, 0 or 1.", func(k *kernel) {
			out, polar := k.scratch("out"), k.scratch("polar")
			sin, cos := sinCos(polar.float(0))
			out.set(0, sin.times(polar.float(1).scaled(-2).offset(1)))
			out.set(1, cos)
			out.set(2, k.number(0))
		}),
	}
}

// drawn returns the random number that a program.Random describes.
func drawn(noise [4]Float, rng Int) Float {
	return noise[0].plus(randomPart(noise[1], noise[2], noise[3].bits(), rng))
}

func randomPart(span, gain Float, offset, rng Int) Float {
	return gain.times(span.times(mix(rng.plus(offset)).right(8).toFloat()).truncate().toFloat())
}

func mix(x Int) Int {
	x = x.xor(x.right(16)).times(x.k.bits(program.MixA))
	return x.xor(x.right(15)).times(x.k.bits(program.MixB))
}

// sinCos is good to a unit in the last place or two, and exact at right angles.
func sinCos(degrees Float) (sin, cos Float) {
	quarters := degrees.scaled(1.0 / 90).round()
	x := degrees.minus(quarters.scaled(90)).scaled(math.Pi / 180)
	x2 := x.times(x)
	s := x.times(x2.polynomial(1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	c := x2.polynomial(1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	// Adding 1.5 × 2²³ leaves the whole number in the low bits.
	quadrant := quarters.offset(3 << 22).bits()
	odd := quadrant.has(1)
	return odd.choose(c, s).flipped(quadrant.left(30)), odd.choose(s, c).flipped(quadrant.plus(x.k.bits(1)).left(30))
}
