package main

import (
	"cmp"
	"fmt"
)

// avx512 is the instruction set of the AVX-512 form, which has separate registers for masks.
type avx512 struct{}

func (avx512) rows() int                            { return 16 }
func (avx512) vector(register int) string           { return fmt.Sprint("Z", register) }
func (avx512) broadcasts() bool                     { return true }
func (avx512) newRegisters(k *kernel) *registerFile { return newRegisterFile(k, 32, 7) }

// pick loads the page's eight deltas into both halves of a vector, since the permutation reads a fourth bit of each slot.
func (avx512) pick(a *x86, lane, to string) {
	a.emit("VBROADCASTF32X8", lane, to)
	a.emit("VPERMPS", to, a.vector(slotsRegister), to)
}

func (avx512) arithmetic(a *x86, n *node) {
	if instruction := cmp.Or(n.op.avx512, n.op.avx2); n.op == selectOp {
		a.compute(instruction, n, n.args[1], n.args[0], n.args[2])
	} else {
		a.plain(instruction, n)
	}
}

func (avx512) flag(a *x86, n *node) {
	a.emit("KMOVW", a.inRegister(n.args[0]), "("+a.pointers[n.param]+")")
}

func (avx512) insert(a *x86, part int, source string, register int) {
	a.emit("VINSERTF32X4", fmt.Sprint("$", part), source, a.vector(register), a.vector(register))
}

// record transposes again, 16 bytes at a time, which puts whole records side by side.
func (avx512) record(a *x86, p *param, sets [][4]int) {
	if len(sets) == 2 {
		first, second := sets[0], sets[1]
		sets = [][4]int{{first[0], second[0], first[1], second[1]}, {first[2], second[2], first[3], second[3]}}
	}
	for i, set := range sets {
		sets[i] = a.registers.transpose(set, func() { a.registers.give(set[:]...) },
			[2]shuffle{a.shuffle("VSHUFF32X4 $0x44,", "VSHUFF32X4 $0xee,"), a.shuffle("VSHUFF32X4 $0x88,", "VSHUFF32X4 $0xdd,")})
	}
	for row := 0; row < a.rows(); row += 4 / p.width {
		register := sets[row%4/2][row/4]
		if p.streamed {
			// A non-temporal store must be aligned to its size. Records are aligned only to 32 bytes, so each half is stored alone.
			half := fmt.Sprint("Y", register)
			a.emit("VMOVNTPS", half, a.recordAt(p, row, 0))
			a.emit("VEXTRACTF32X8", "$1", a.vector(register), half)
			a.emit("VMOVNTPS", half, a.recordAt(p, row+1, 0))
		} else {
			a.emit("VMOVUPS", a.vector(register), a.recordAt(p, row, 0))
		}
		a.registers.give(register)
	}
}
