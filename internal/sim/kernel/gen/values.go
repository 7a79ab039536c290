package main

import (
	"math"
	"slices"
)

// An op is one arithmetic operation, as each form spells it.
type op struct {
	// avx2 is the instruction, with any immediate operand. avx512 is empty if it is the same. neon is a key of encodings. portable
	// is a Go expression, in which #0 stands for the first argument.
	avx2, avx512, neon, portable string
}

// The portable form wraps each product in float32(), which forbids Go to fuse it with an addition.
var (
	addOp   = &op{"VADDPS", "", "fadd", "#0 + #1"}
	subOp   = &op{"VSUBPS", "", "fsub", "#0 - #1"}
	mulOp   = &op{"VMULPS", "", "fmul", "float32(#0 * #1)"}
	divOp   = &op{"VDIVPS", "", "fdiv", "#0 / #1"}
	minOp   = &op{"VMINPS", "", "fminnm", "lesser(#0, #1)"}
	maxOp   = &op{"VMAXPS", "", "fmaxnm", "greater(#0, #1)"}
	sqrtOp  = &op{"VSQRTPS", "", "fsqrt", "float32(math.Sqrt(float64(#0)))"}
	roundOp = &op{"VROUNDPS $8,", "VRNDSCALEPS $8,", "frintn", "float32(math.RoundToEven(float64(#0)))"}
	floorOp = &op{"VROUNDPS $9,", "VRNDSCALEPS $9,", "frintm", "float32(math.Floor(float64(#0)))"}
	lessOp  = &op{"VCMPPS $17,", "", "fcmgt", "#0 < #1"}
	equalOp = &op{"VCMPPS $0,", "", "fcmeq", "#0 == #1"}

	truncateOp = &op{"VCVTTPS2DQ", "", "fcvtzs", "int32(#0)"}
	convertOp  = &op{"VCVTDQ2PS", "", "scvtf", "float32(#0)"}
	// These two only reinterpret bits, so they need no instruction in a vector register.
	bitsOp     = &op{"", "", "", "int32(math.Float32bits(#0))"}
	fromBitsOp = &op{"", "", "", "math.Float32frombits(uint32(#0))"}

	intAddOp   = &op{"VPADDD", "", "add", "#0 + #1"}
	intMulOp   = &op{"VPMULLD", "", "mul", "#0 * #1"}
	intMinOp   = &op{"VPMINSD", "", "smin", "min(#0, #1)"}
	intMaxOp   = &op{"VPMAXSD", "", "smax", "max(#0, #1)"}
	intEqualOp = &op{"VPCMPEQD", "", "cmeq", "#0 == #1"}
	andOp      = &op{"VPAND", "VPANDD", "and", "#0 & #1"}
	orOp       = &op{"VPOR", "VPORD", "orr", "#0 | #1"}
	xorOp      = &op{"VPXOR", "VPXORD", "eor", "#0 ^ #1"}
	leftOp     = &op{"VPSLLD", "", "shl", "#0 << #1"}
	rightOp    = &op{"VPSRLD", "", "ushr", "int32(uint32(#0) >> #1)"}

	rightByOp = &op{"VPSRLVD", "", "ushl", "int32(uint32(#0) >> uint32(#1))"}

	// bytesOp takes several instructions.
	bytesOp = &op{"bytes", "", "", "int32(channel(#0) | channel(#1)<<8 | channel(#2)<<16 | channel(#3)<<24)"}

	bothOp   = &op{"VPAND", "KANDW", "and", "#0 && #1"}
	eitherOp = &op{"VPOR", "KORW", "orr", "#0 || #1"}
	unlessOp = &op{"VPANDN", "KANDNW", "bic", "!#0 && #1"}
	selectOp = &op{"VBLENDVPS", "VBLENDMPS", "bsl", "choose(#2, #1, #0)"}
)

// commutes reports whether the arguments may be swapped. That can change which of two NaNs a sum gives, which doesn't matter.
func (o *op) commutes() bool {
	return slices.Contains([]*op{addOp, mulOp, equalOp, intAddOp, intMulOp, intMinOp, intMaxOp, intEqualOp, andOp, orOp, xorOp}, o)
}

type value interface{ source() *node }

func (n *node) source() *node { return n }

// Float, Int and Mask are a row's float32, int32 and bool.
type (
	Float struct{ *node }
	Int   struct{ *node }
	Mask  struct{ *node }
)

func (n *node) apply(o *op, result class, others ...*node) *node {
	return n.k.add(node{op: o, class: result, args: append([]*node{n}, others...)})
}

func (k *kernel) number(x float32) Float {
	return Float{k.add(node{form: constant, number: math.Float32bits(x)})}
}

func (k *kernel) bits(x uint32) Int {
	return Int{k.add(node{form: constant, class: intClass, number: x})}
}

func (a Float) plus(b Float) Float  { return Float{a.apply(addOp, floatClass, b.node)} }
func (a Float) minus(b Float) Float { return Float{a.apply(subOp, floatClass, b.node)} }
func (a Float) times(b Float) Float { return Float{a.apply(mulOp, floatClass, b.node)} }
func (a Float) over(b Float) Float  { return Float{a.apply(divOp, floatClass, b.node)} }

// min and max give b if either is NaN.
func (a Float) min(b Float) Float { return Float{a.apply(minOp, floatClass, b.node)} }
func (a Float) max(b Float) Float { return Float{a.apply(maxOp, floatClass, b.node)} }

func (a Float) sqrt() Float        { return Float{a.apply(sqrtOp, floatClass)} }
func (a Float) round() Float       { return Float{a.apply(roundOp, floatClass)} }
func (a Float) floor() Float       { return Float{a.apply(floorOp, floatClass)} }
func (a Float) less(b Float) Mask  { return Mask{a.apply(lessOp, maskClass, b.node)} }
func (a Float) equal(b Float) Mask { return Mask{a.apply(equalOp, maskClass, b.node)} }
func (a Float) bits() Int          { return Int{a.apply(bitsOp, intClass)} }

// truncate converts to an integer. The number must fit in one, since processors give different results if it doesn't.
func (a Float) truncate() Int { return Int{a.apply(truncateOp, intClass)} }

const signBit = 1 << 31

func (a Float) scaled(x float32) Float { return a.times(a.k.number(x)) }
func (a Float) offset(x float32) Float { return a.plus(a.k.number(x)) }
func (a Float) abs() Float             { return a.bits().masked(signBit - 1).asFloat() }
func (a Float) negative() Mask         { return a.less(a.k.number(0)) }
func (a Float) positive() Mask         { return a.k.number(0).less(a) }

// flipped returns a, negated where by has its sign bit set.
func (a Float) flipped(by Int) Float { return a.bits().xor(by.masked(signBit)).asFloat() }

// polynomial returns the sum of coefficients[i] × aⁱ.
func (a Float) polynomial(coefficients ...float32) Float {
	last := len(coefficients) - 1
	sum := a.scaled(coefficients[last]).offset(coefficients[last-1])
	for i := last - 2; i >= 0; i-- {
		sum = sum.times(a).offset(coefficients[i])
	}
	return sum
}

func (a Int) plus(b Int) Int      { return Int{a.apply(intAddOp, intClass, b.node)} }
func (a Int) times(b Int) Int     { return Int{a.apply(intMulOp, intClass, b.node)} }
func (a Int) min(b Int) Int       { return Int{a.apply(intMinOp, intClass, b.node)} }
func (a Int) max(b Int) Int       { return Int{a.apply(intMaxOp, intClass, b.node)} }
func (a Int) or(b Int) Int        { return Int{a.apply(orOp, intClass, b.node)} }
func (a Int) xor(b Int) Int       { return Int{a.apply(xorOp, intClass, b.node)} }
func (a Int) and(b Int) Int       { return Int{a.apply(andOp, intClass, b.node)} }
func (a Int) masked(m uint32) Int { return a.and(a.k.bits(m)) }
func (a Int) equal(b Int) Mask    { return Mask{a.apply(intEqualOp, maskClass, b.node)} }
func (a Int) has(bit uint32) Mask { return a.masked(bit).equal(a.k.bits(bit)) }
func (a Int) toFloat() Float      { return Float{a.apply(convertOp, floatClass)} }
func (a Int) asFloat() Float      { return Float{a.apply(fromBitsOp, floatClass)} }
func (a Int) left(by int) Int     { return a.shift(leftOp, by) }
func (a Int) right(by int) Int    { return a.shift(rightOp, by) }

func (a Int) rightBy(b Int) Int { return Int{a.apply(rightByOp, intClass, b.node)} }

func (a Int) shift(o *op, by int) Int {
	shifted := a.apply(o, intClass)
	shifted.number = uint32(by)
	return Int{shifted}
}

func (m Mask) and(other Mask) Mask    { return Mask{m.apply(bothOp, maskClass, other.node)} }
func (m Mask) or(other Mask) Mask     { return Mask{m.apply(eitherOp, maskClass, other.node)} }
func (m Mask) unless(other Mask) Mask { return Mask{other.apply(unlessOp, maskClass, m.node)} }

// choose returns yes where m holds, and no elsewhere.
func (m Mask) choose(yes, no Float) Float {
	return Float{no.apply(selectOp, floatClass, yes.node, m.node)}
}

func (m Mask) chooseInt(yes, no Int) Int { return Int{no.apply(selectOp, intClass, yes.node, m.node)} }

// A Vec is a point or a direction.
type Vec [3]Float

func (v Vec) dot(w Vec) Float {
	return v[0].times(w[0]).plus(v[1].times(w[1])).plus(v[2].times(w[2]))
}

func (v Vec) minus(w Vec) Vec { return Vec{v[0].minus(w[0]), v[1].minus(w[1]), v[2].minus(w[2])} }

func (v Vec) cross(w Vec) Vec {
	term := func(i, j int) Float { return v[i].times(w[j]).minus(v[j].times(w[i])) }
	return Vec{term(1, 2), term(2, 0), term(0, 1)}
}

// along returns v + direction × k.
func (v Vec) along(direction Vec, k Float) Vec {
	return Vec{v[0].plus(direction[0].times(k)), v[1].plus(direction[1].times(k)), v[2].plus(direction[2].times(k))}
}
