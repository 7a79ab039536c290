package main

import "fmt"

// avx2 is the instruction set of the AVX2 form, which holds a mask in an ordinary vector register.
type avx2 struct{}

func (avx2) rows() int                            { return 8 }
func (avx2) vector(register int) string           { return fmt.Sprint("Y", register) }
func (avx2) broadcasts() bool                     { return false }
func (avx2) newRegisters(k *kernel) *registerFile { return newRegisterFile(k, 16, 0) }

func (avx2) pick(a *x86, lane, to string) { a.emit("VPERMPS", lane, a.vector(slotsRegister), to) }

func (avx2) arithmetic(a *x86, n *node) {
	if n.op == selectOp {
		a.compute(n.op.avx2+" "+a.inRegister(n.args[2])+",", n, n.args[1], n.args[0])
	} else {
		a.plain(n.op.avx2, n)
	}
}

func (avx2) flag(a *x86, n *node) {
	a.emit("VMOVMSKPS", a.inRegister(n.args[0]), "CX")
	a.emit("MOVB", "CX", "("+a.pointers[n.param]+")")
}

func (avx2) insert(a *x86, part int, source string, register int) {
	a.emit("VINSERTF128", fmt.Sprint("$", part), source, a.vector(register), a.vector(register))
}

func (avx2) record(a *x86, p *param, sets [][4]int) {
	store := "VMOVUPS"
	if p.streamed {
		store = "VMOVNTPS"
	}
	for row := range a.rows() {
		first, to := sets[0][row%4], a.recordAt(p, row, 0)
		switch {
		case len(sets) == 2:
			joined := a.registers.take()
			a.emit("VPERM2F128", [...]string{"$0x20", "$0x31"}[row/4], a.vector(sets[1][row%4]), a.vector(first), a.vector(joined))
			a.emit(store, a.vector(joined), to)
			a.registers.give(joined)
		case row < 4:
			a.emit("VMOVUPS", fmt.Sprint("X", first), to)
		default:
			a.emit("VEXTRACTF128", "$1", a.vector(first), to)
		}
	}
	for _, set := range sets {
		a.registers.give(set[:]...)
	}
}
