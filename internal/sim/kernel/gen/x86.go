package main

import (
	"fmt"
	"log"
	"maps"
	"slices"
)

// An isa (instruction set architecture) holds what differs between the AVX2 and AVX-512 forms.
type isa interface {
	// rows returns how many rows a vector holds.
	rows() int
	vector(register int) string
	// broadcasts says that an instruction can read one number from memory for all rows.
	broadcasts() bool
	newRegisters(k *kernel) *registerFile
	// pick loads one lane of a page, by the slots in slotsRegister.
	pick(a *x86, lane, to string)
	arithmetic(a *x86, n *node)
	flag(a *x86, n *node)
	// insert loads 16 bytes into a quarter or half of a register.
	insert(a *x86, part int, source string, register int)
	// record stores one or two sets of four registers that transpose has made.
	record(a *x86, p *param, sets [][4]int)
}

// AX holds the row's byte offset in a column, and CX is a scratch register. BP and R15 are left to the frame pointer and the
// dynamic linker. The last is free only in a kernel that has no operand.
var pointerRegisters = []string{"BX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", slotsPointer}

const (
	slotsPointer  = "R14"
	slotsRegister = 15

	// The next block would crowd this one out of the L1 cache, so it is prefetched into L2.
	prefetch = "PREFETCHT1"
)

// An x86 writes one kernel's AVX2 and AVX-512 forms.
type x86 struct {
	*assembler
	constants map[uint32]bool
	// isa is that of the loop being written.
	isa
}

func x86File(kernels []*kernel) string {
	text, constants := assemblyHeader, map[uint32]bool{}
	for _, k := range kernels {
		a := x86{assembler: newAssembler(k), constants: constants}
		a.function()
		text += a.String()
	}
	// interleave shuffles four runs of four bytes.
	text += data("interleave", 0x0d0905010c080400, 0x0f0b07030e0a0602, 64)
	for _, bits := range slices.Sorted(maps.Keys(constants)) {
		twice := uint64(bits)<<32 | uint64(bits)
		text += data(fmt.Sprintf("c%08x", bits), twice, twice, 32)
	}
	return text
}

// data returns a symbol that repeats two words.
func data(name string, even, odd uint64, size int) string {
	return symbol(name, slices.Repeat([]uint64{even, odd}, size/16))
}

func (a *x86) function() {
	a.emit("CMPB", "·vectorRows(SB)", "$0")
	a.emit("JNE", "vector")
	a.emit("JMP", "·portable"+a.k.name+"(SB)")
	a.label("vector")
	a.loadPointers()
	a.emit("SHLQ", "$2", "n+0(FP)")
	a.emit("XORL", "AX", "AX")
	a.emit("CMPB", "·vectorRows(SB)", "$8")
	a.emit("JEQ", "avx2")
	a.loops("avx512", avx512{})
	a.loops("avx2", avx2{})
	a.label("done")
	if slices.ContainsFunc(a.k.params, func(p *param) bool { return p.streamed }) {
		a.emit("SFENCE")
	}
	a.emit("VZEROUPPER")
	a.emit("RET")
}

func (a *x86) loadPointers() {
	for _, p := range a.k.params {
		if p.kind == wholeKind {
			continue
		}
		if len(a.pointers) == len(pointerRegisters) || pointerRegisters[len(a.pointers)] == slotsPointer && a.k.operandParam() != nil {
			log.Fatalf("%s has too many parameters", a.k.name)
		}
		a.pointers[p] = pointerRegisters[len(a.pointers)]
		if p.kind == operandKind {
			a.emit("MOVQ", a.slots(p), slotsPointer)
		}
		a.emit("MOVQ", a.start(p), a.pointers[p])
	}
}

func (a *x86) loops(name string, set isa) {
	a.isa = set
	a.label(name)
	if a.k.operandParam() != nil {
		a.emit("TESTQ", slotsPointer, slotsPointer)
		a.emit("JEQ", name+"Columns")
		a.loop(name+"Paged", true)
	}
	a.loop(name+"Columns", false)
}

// loop writes a loop that takes a group of rows on each iteration, which is a cache line of each column.
func (a *x86) loop(label string, paged bool) {
	a.paged = paged
	a.label(label)
	a.prefetch()
	for a.first = 0; a.first < group; a.first += a.rows() {
		if a.first > 0 {
			a.emit("LEAQ", fmt.Sprintf("%d(AX)", 4*a.first), "CX")
			a.emit("CMPQ", "CX", "n+0(FP)")
			a.emit("JGE", "done")
		}
		a.registers = a.newRegisters(a.k)
		if paged {
			a.registers.reserve(slotsRegister)
			a.emit("VMOVUPS", fmt.Sprintf("%d(%s)(AX*1)", 4*a.first, slotsPointer), a.vector(slotsRegister))
		}
		for _, n := range a.k.nodes {
			a.node(n)
		}
	}
	a.emit("ADDQ", fmt.Sprint("$", 4*group), "AX")
	a.emit("CMPQ", "AX", "n+0(FP)")
	a.emit("JLT", label)
	a.emit("JMP", "done")
}

// prefetch writes the instructions that prefetch the same rows of the next block.
func (a *x86) prefetch() {
	for _, p := range a.k.params {
		switch {
		case !p.needsPrefetch():
		case p.kind == recordsKind:
			for line := range 4 * p.width {
				a.emit(prefetch, fmt.Sprintf("%d(%s)(AX*%d)", recordsAhead+64*line, a.pointers[p], 4*p.width))
			}
		case p.kind == operandKind:
			a.emit("MOVQ", a.next(p), "CX")
			a.emit(prefetch, "(CX)(AX*1)")
		default:
			a.emit("MOVQ", a.next(p), "CX")
			for _, lane := range p.lanes() {
				a.emit(prefetch, fmt.Sprintf("%d(CX)(AX*1)", lane*columnBytes))
			}
		}
	}
}
