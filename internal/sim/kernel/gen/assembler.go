package main

import (
	"fmt"
	"strings"
)

const (
	assemblyHeader = "//go:build !purego\n\n#include \"textflag.h\"\n"

	pageLaneBytes = 32
	// recordsAhead is how many bytes ahead records are prefetched. Unlike columns, they are contiguous from one block to the next.
	recordsAhead = 8192
)

// An assembler holds what is needed to write one kernel in Go's assembly, for any processor.
type assembler struct {
	strings.Builder
	k        *kernel
	offsets  map[*param]int
	pointers map[*param]string

	// The fields from here on describe the loop that is being written.
	registers *registerFile
	paged     bool
	// first is the vector's first row, within the group.
	first int
}

// newAssembler lays the arguments out, and writes the function's first line.
func newAssembler(k *kernel) *assembler {
	a, size := &assembler{k: k, offsets: map[*param]int{}, pointers: map[*param]string{}}, 8
	for _, p := range k.params {
		a.offsets[p] = (size + p.kind.align - 1) &^ (p.kind.align - 1)
		size = a.offsets[p] + p.kind.size
	}
	fmt.Fprintf(&a.Builder, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", k.name, size)
	return a
}

func (a *assembler) emit(instruction string, operands ...string) {
	fmt.Fprintln(&a.Builder, strings.TrimRight("\t"+instruction+" "+strings.Join(operands, ", "), " "))
}

func (a *assembler) label(name string) { fmt.Fprintf(&a.Builder, "\n%s:\n", name) }

// argument returns a parameter, or a field of it that lies at an offset.
func (a *assembler) argument(p *param, field string, offset int) string {
	return fmt.Sprintf("%s%s+%d(FP)", p.name, field, a.offsets[p]+offset)
}

// start returns the argument that points to a parameter's numbers.
func (a *assembler) start(p *param) string {
	if p.kind == columnsKind || p.kind == operandKind {
		return a.argument(p, "_start", 0)
	}
	return a.argument(p, "", 0)
}

// slots returns the argument that points to the column by which each row picks from an operand's page. At run time it is nil
// unless the operand is paged.
func (a *assembler) slots(p *param) string { return a.argument(p, "_slots_start", 8) }

// next returns the argument that holds the address to prefetch from, for some columns or for an operand's slots.
func (a *assembler) next(p *param) string {
	if p.kind == operandKind {
		return a.argument(p, "_slots_next", 16)
	}
	return a.argument(p, "_next", 8)
}

func (a *assembler) picked(n *node) bool { return a.paged && n.param.kind == operandKind }

// cellOffset returns the byte offset, from the start of the group, of one of the vector's rows in one lane of some columns.
func (a *assembler) cellOffset(lane uint32, row int) int {
	return int(lane)*columnBytes + 4*(a.first+row)
}

// recordOffset returns the byte offset, from the start of the group, of one of the Lanes in a row's record.
func (a *assembler) recordOffset(p *param, row int, lanes uint32) int {
	return 16 * ((a.first+row)*p.width + int(lanes))
}

// symbol returns the definition of some read-only data.
func symbol(name string, words []uint64) string {
	text := "\n"
	for i, word := range words {
		text += fmt.Sprintf("DATA %s<>+%d(SB)/8, $0x%016x\n", name, 8*i, word)
	}
	return text + fmt.Sprintf("GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, 8*len(words))
}
