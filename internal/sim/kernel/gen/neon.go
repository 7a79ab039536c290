package main

import (
	"fmt"
	"log"
	"slices"
)

const (
	neonRows    = 4
	neonVectors = 32

	// R0 counts the rows that are left, R1 is a scratch register, and R2 points to the constants.
	rowsLeft, neonScratch, constantsPointer = "R0", "R1", "R2"

	// The next block would crowd this one out of the L1 cache, so it is prefetched into L2.
	neonPrefetch = "PLDL2KEEP"
	// mostPrefetchOffset is the largest offset that a prefetch instruction can encode.
	mostPrefetchOffset = 32760
)

// R18 belongs to the system on Darwin, Windows and Android, R27 to the assembler, and those above it to Go's runtime.
var neonPointers = []string{
	"R3", "R4", "R5", "R6", "R7", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", "R16", "R17",
	"R19", "R20", "R21", "R22", "R23", "R24", "R25", "R26",
}

// A neon writes one kernel's form for arm64, where every processor has NEON.
// An address there is a register and an offset, so each pointer moves on after each group.
type neon struct {
	*assembler
	constants *[][4]uint32
	// free are the pointer registers that the loop hasn't used yet. strides advance the used ones after each group.
	free    []string
	strides []stride
	// In a loop with a paged operand, slotsPointer points to the slots, and picks is the vector that says which bytes of a page
	// each row takes.
	slotsPointer string
	picks        int
	// ahead are the pointers to prefetch from.
	ahead map[*param]string
	// flags has, for each row set, the register in which a group's masks are gathered.
	flags      map[*param]int
	invariants []*invariant
}

type stride struct {
	pointer string
	bytes   int
}

func neonFile(kernels []*kernel) string {
	text, constants := assemblyHeader, [][4]uint32{}
	for _, k := range kernels {
		a := neon{assembler: newAssembler(k), constants: &constants}
		a.function()
		text += a.String()
	}
	var words []uint64
	for _, c := range constants {
		words = append(words, uint64(c[1])<<32|uint64(c[0]), uint64(c[3])<<32|uint64(c[2]))
	}
	return text + symbol("constants", words)
}

func (a *neon) function() {
	a.emit("MOVD", "n+0(FP)", rowsLeft)
	a.emit("MOVD", "$constants<>(SB)", constantsPointer)
	if p := a.k.operandParam(); p != nil {
		a.emit("MOVD", a.slots(p), neonScratch)
		a.emit("CBZ", neonScratch, "expanded")
		a.hoistedLoop("paged", true)
		a.label("expanded")
	}
	a.hoistedLoop("columns", false)
}

// hoistedLoop writes the loop twice. The first draft shows which values are the same on every iteration, and how many
// registers are spare to keep them in.
func (a *neon) hoistedLoop(label string, paged bool) {
	draft := neon{assembler: newAssembler(a.k), constants: a.constants}
	draft.loop(label, paged)
	a.invariants = hoist(draft.invariants, draft.registers.peak)
	a.loop(label, paged)
}

// loop writes a loop that takes a group of rows on each iteration, which is a cache line of each column, and then returns.
func (a *neon) loop(label string, paged bool) {
	a.paged, a.registers = paged, newRegisterFile(a.k, neonVectors, 0)
	a.loadPointers()
	a.loadHoisted()
	a.flags = map[*param]int{}
	for _, p := range a.k.params {
		if p.kind == rowSetKind {
			a.flags[p] = a.registers.take()
		}
	}
	if paged {
		a.picks = a.registers.take()
	}

	a.label(label)
	a.prefetch()
	for a.first = 0; a.first < group; a.first += neonRows {
		if a.first == group/2 {
			a.emit("CMP", fmt.Sprint("$", a.first), rowsLeft)
			a.emit("BLE", label+"End")
		}
		if paged {
			a.loadPicks()
		}
		for _, n := range a.k.nodes {
			a.node(n)
		}
	}
	a.label(label + "End")
	a.storeFlags()
	for _, s := range a.strides {
		a.emit("ADD", fmt.Sprint("$", s.bytes), s.pointer)
	}
	a.emit("SUBS", fmt.Sprint("$", group), rowsLeft)
	a.emit("BGT", label)
	a.emit("RET")
}

// loadPointers loads the arguments that the loop uses.
func (a *neon) loadPointers() {
	a.free, a.strides, a.ahead = neonPointers, nil, map[*param]string{}
	for _, p := range a.k.params {
		if !slices.ContainsFunc(a.k.nodes, func(n *node) bool { return n.param == p || n.index == p || n.mask == p }) {
			continue
		}
		switch {
		case p.kind == wholeKind:
			a.pointers[p] = a.pointer("MOVWU", a.start(p), 0)
		case p.kind == tableKind:
			a.pointers[p] = a.pointer("MOVD", a.start(p), 0)
		case p.kind == rowSetKind:
			a.pointers[p] = a.pointer("MOVD", a.start(p), group/8)
		case p.kind == recordsKind:
			a.pointers[p] = a.pointer("MOVD", a.start(p), 16*p.width*group)
		case p.kind == operandKind && a.paged:
			a.pointers[p] = a.pointer("MOVD", a.start(p), 0)
			a.slotsPointer = a.pointer("MOVD", a.slots(p), 4*group)
		default:
			a.pointers[p] = a.pointer("MOVD", a.start(p), 4*group)
		}
		if p.needsPrefetch() && (p.kind == columnsKind || p.kind == operandKind && a.paged) {
			a.ahead[p] = a.pointer("MOVD", a.next(p), 4*group)
		}
	}
}

// pointer loads an argument into a register, which moves on by so many bytes after each group.
func (a *neon) pointer(instruction, argument string, bytes int) (register string) {
	if len(a.free) == 0 {
		log.Fatalf("%s has too many parameters", a.k.name)
	}
	register, a.free = a.free[0], a.free[1:]
	a.emit(instruction, argument, register)
	if bytes > 0 {
		a.strides = append(a.strides, stride{register, bytes})
	}
	return register
}

// prefetch writes the instructions that prefetch the same rows of the next block.
func (a *neon) prefetch() {
	for _, p := range a.k.params {
		switch pointer := a.ahead[p]; {
		case p.kind == recordsKind && p.needsPrefetch():
			for line := range 4 * p.width {
				a.emit("PRFM", at(recordsAhead+64*line, a.pointers[p]), neonPrefetch)
			}
		case pointer == "":
		case p.kind == operandKind:
			a.emit("PRFM", at(0, pointer), neonPrefetch)
		default:
			passed := 0
			for _, lane := range p.lanes() {
				offset := int(lane) * columnBytes
				if offset-passed > mostPrefetchOffset {
					a.emit("ADD", fmt.Sprint("$", offset-passed), pointer, neonScratch)
					pointer, passed = neonScratch, offset
				}
				a.emit("PRFM", at(offset-passed, pointer), neonPrefetch)
			}
		}
	}
}

func at(offset int, pointer string) string { return fmt.Sprintf("%d(%s)", offset, pointer) }
