package main

import (
	"math"
	"slices"
)

func (a *neon) arithmetic(n *node) {
	var args []int
	for _, arg := range n.args {
		args = append(args, a.held(arg))
	}
	switch n.op {
	case minOp, maxOp:
		a.extreme(n, args[0], args[1])
	case lessOp, unlessOp:
		a.compute(n.op.neon, n, args[1], args[0])
	case leftOp, rightOp:
		a.registers.finish(n)
		a.shift(n.op.neon, a.registers.define(n), args[0], int(n.number))
	case rightByOp:
		// The instruction shifts left, by the signed low byte of the count.
		count := a.registers.temporary()
		a.instruction("umin", count, args[1], a.constant(32))
		a.instruction("neg", count, count)
		a.compute(n.op.neon, n, args[0], count)
	case selectOp:
		a.choose(n, args[2], args[1], args[0])
	case bytesOp:
		a.bytes(n, args)
	default:
		a.compute(n.op.neon, n, args...)
	}
}

// compute writes an instruction that defines n.
func (a *neon) compute(name string, n *node, args ...int) {
	a.registers.finish(n)
	a.instruction(name, a.registers.define(n), args...)
}

// choose writes a select. NEON has one that overwrites each of the three arguments, so it uses one whose argument is no longer
// needed.
func (a *neon) choose(n *node, mask, yes, no int) {
	a.registers.finish(n)
	switch {
	case a.registers.defineOver(n, mask):
		a.instruction("bsl", mask, yes, no)
	case a.registers.defineOver(n, no):
		a.instruction("bit", no, yes, mask)
	case a.registers.defineOver(n, yes):
		a.instruction("bif", yes, no, mask)
	default:
		to := a.registers.define(n)
		a.move(to, mask)
		a.instruction("bsl", to, yes, no)
	}
}

// extreme writes a min or a max. Ours must give y for a NaN or a tie, so in general it takes a comparison and a select.
func (a *neon) extreme(n *node, x, y int) {
	if fitsOneInstruction(n) {
		a.compute(n.op.neon, n, x, y)
		return
	}
	mask := a.registers.temporary()
	if n.op == minOp {
		a.instruction("fcmgt", mask, y, x)
	} else {
		a.instruction("fcmgt", mask, x, y)
	}
	a.choose(n, mask, x, y)
}

// fitsOneInstruction reports whether fminnm or fmaxnm gives the same bits as our min or max for every input. Those
// instructions ignore a NaN on either side, but only a quiet one, and they order -0 below 0.
func fitsOneInstruction(n *node) bool {
	x, y := origin(n.args[0]), origin(n.args[1])
	losingZero := uint32(0)
	if n.op == maxOp {
		losingZero = signBit
	}
	return isNumber(y) && y.number != losingZero && isQuiet(x)
}

func isNumber(n *node) bool {
	return n.form == constant && !math.IsNaN(float64(math.Float32frombits(n.number)))
}

// isQuiet reports whether n is sure not to be a signalling NaN, which only memory and bitwise operations give.
func isQuiet(n *node) bool {
	if n.op == minOp || n.op == maxOp {
		return isNumber(origin(n.args[1]))
	}
	return slices.Contains([]*op{addOp, subOp, mulOp, divOp, sqrtOp, convertOp}, n.op)
}

// bytes writes the equivalent of kernel.PackColor. Red and blue share a vector as 16-bit numbers, and so do green and alpha.
func (a *neon) bytes(n *node, channels []int) {
	halves, upper := [2]int{a.registers.temporary(), a.registers.temporary()}, a.registers.temporary()
	rounder, most := a.constant(math.Float32bits(1<<23)), a.constant(255<<16|255)
	for i, half := range halves {
		a.instruction("fadd", half, channels[i], rounder)
		a.instruction("fadd", upper, channels[i+2], rounder)
		a.instruction("trn1.8h", half, half, upper)
		a.instruction("umin.8h", half, half, most)
	}
	a.compute("trn1.16b", n, halves[0], halves[1])
}
