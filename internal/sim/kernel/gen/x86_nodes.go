package main

import (
	"fmt"
	"math/bits"
	"strings"
)

func (a *x86) node(n *node) {
	switch n.form {
	case constant, uniform, part:
	case load:
		if a.picked(n) {
			a.pick(a, fmt.Sprintf("%d(%s)", n.number*pageLaneBytes, a.pointers[n.param]), a.define(n))
		} else if !a.deferred(n) {
			a.emit("VMOVUPS", a.cell(n.param, n.number, 0), a.define(n))
		}
	case store:
		a.emit("VMOVUPS", a.inRegister(n.args[0]), a.cell(n.param, n.number, 0))
	case flag:
		a.flag(a, n)
		a.emit("ADDQ", fmt.Sprint("$", a.rows()/8), a.pointers[n.param])
	case fetch:
		a.fetch(n)
	case emit:
		a.record(a, n.param, a.registers.transposeRecord(n, a.held, a.numberShuffles()))
	case arithmetic:
		if n.op == bytesOp {
			a.bytes(n)
		} else if origin(n) == n {
			a.arithmetic(a, n)
		}
	}
	a.registers.finish(n)
}

func (a *x86) cell(p *param, lane uint32, row int) string {
	return fmt.Sprintf("%d(%s)(AX*1)", a.cellOffset(lane, row), a.pointers[p])
}

// recordAt returns a place in the record of one of the vector's rows.
func (a *x86) recordAt(p *param, row int, lanes uint32) string {
	return fmt.Sprintf("%d(%s)(AX*%d)", a.recordOffset(p, row, lanes), a.pointers[p], 4*p.width)
}

// deferred reports whether a value is read from memory where it is used, which spares an instruction or a register.
func (a *x86) deferred(n *node) bool {
	return n.form == constant || n.form == uniform || n.form == load && !a.picked(n) && a.k.readOnce(n)
}

func (a *x86) name(register int) string {
	if register >= firstMask {
		return fmt.Sprint("K", 1+register-firstMask)
	}
	return a.vector(register)
}

func (a *x86) define(n *node) string { return a.name(a.registers.define(n)) }

// address returns where a deferred value is.
func (a *x86) address(n *node) string {
	switch {
	case n.form == load:
		return a.cell(n.param, n.number, 0)
	case n.form == constant:
		a.constants[n.number] = true
		return fmt.Sprintf("c%08x<>(SB)", n.number)
	case n.param.kind == wholeKind:
		return a.argument(n.param, "", 0)
	}
	return fmt.Sprintf("%d(%s)", 4*n.number, a.pointers[n.param])
}

// held returns the register that holds n.
func (a *x86) held(n *node) int {
	n = origin(n)
	if !a.deferred(n) {
		return a.registers.of[n]
	}
	register, instruction := a.registers.temporary(), "VBROADCASTSS"
	if n.form == load {
		instruction = "VMOVUPS"
	}
	a.emit(instruction, a.address(n), a.vector(register))
	return register
}

func (a *x86) inRegister(n *node) string { return a.name(a.held(n)) }

// inMemory reports whether n can be an instruction's operand without being loaded first.
func (a *x86) inMemory(n *node) bool {
	n = origin(n)
	return a.deferred(n) && (n.form != uniform || a.broadcasts() && n.param.kind != wholeKind)
}

// compute writes an instruction that defines n. Only its first operand may be in memory.
func (a *x86) compute(instruction string, n, first *node, rest ...*node) {
	var source string
	switch first = origin(first); {
	case !a.inMemory(first):
		source = a.inRegister(first)
	case a.broadcasts() && first.form != load:
		name, immediate, _ := strings.Cut(instruction, " ")
		instruction, source = strings.TrimSpace(name+".BCST "+immediate), a.address(first)
	default:
		source = a.address(first)
	}
	operands := []string{source}
	for _, other := range rest {
		operands = append(operands, a.inRegister(other))
	}
	a.registers.finish(n)
	a.emit(instruction, append(operands, a.define(n))...)
}

// plain writes an operation that has the same operands in AVX2 and AVX-512, and at most another name.
func (a *x86) plain(instruction string, n *node) {
	switch {
	case n.op == leftOp || n.op == rightOp:
		shifted := a.inRegister(n.args[0])
		a.registers.finish(n)
		a.emit(instruction, fmt.Sprint("$", n.number), shifted, a.define(n))
	case len(n.args) == 1:
		a.compute(instruction, n, n.args[0])
	case n.op.commutes() && a.inMemory(n.args[0]):
		a.compute(instruction, n, n.args[0], n.args[1])
	default:
		a.compute(instruction, n, n.args[1], n.args[0])
	}
}

// bytes rounds four channels and packs them, with saturation.
func (a *x86) bytes(n *node) {
	var whole [4]string
	for i, channel := range n.args {
		var source string
		if channel.form == load && a.deferred(channel) {
			source = a.address(channel)
		} else {
			source = a.inRegister(channel)
		}
		whole[i] = a.vector(a.registers.temporary())
		a.emit("VCVTPS2DQ", source, whole[i])
	}
	a.emit("VPACKUSDW", whole[1], whole[0], whole[0])
	a.emit("VPACKUSDW", whole[3], whole[2], whole[2])
	a.emit("VPACKUSWB", whole[2], whole[0], whole[0])
	a.registers.finish(n)
	a.emit("VPSHUFB", "interleave<>(SB)", whole[0], a.define(n))
}

func (a *x86) shuffle(lower, upper string) shuffle {
	return func(half, x, y, to int) {
		a.emit([2]string{lower, upper}[half], a.vector(y), a.vector(x), a.vector(to))
	}
}

// numberShuffles transpose within each 16 bytes.
func (a *x86) numberShuffles() [2]shuffle {
	return [2]shuffle{a.shuffle("VUNPCKLPS", "VUNPCKHPS"), a.shuffle("VSHUFPS $0x44,", "VSHUFPS $0xee,")}
}

// fetch loads each row's four numbers together and transposes them, which beats the gather instruction.
func (a *x86) fetch(n *node) {
	source := func(row int) string {
		if n.index == nil {
			return a.recordAt(n.param, row, n.number)
		}
		a.emit("MOVL", a.cell(n.index, 0, row), "CX")
		a.emit("ANDL", a.argument(n.mask, "", 0), "CX")
		if n.param.width > 1 {
			a.emit("SHLQ", fmt.Sprint("$", bits.Len(uint(n.param.width))), "CX")
			return fmt.Sprintf("%d(%s)(CX*8)", 16*n.number, a.pointers[n.param])
		}
		a.emit("ADDL", "CX", "CX")
		return fmt.Sprintf("(%s)(CX*8)", a.pointers[n.param])
	}
	var rows [4]int
	for i := range rows {
		rows[i] = a.registers.take()
		a.emit("VMOVUPS", source(i), fmt.Sprint("X", rows[i]))
		for part := 1; part < a.rows()/4; part++ {
			a.insert(a, part, source(i+4*part), rows[i])
		}
	}
	a.registers.transposeFetch(n, rows, a.numberShuffles())
}
