package main

import (
	"fmt"
	"log"
	"strconv"
	"strings"
)

// Go's assembler lacks most of NEON's arithmetic, so those instructions are written as raw words. Each word has a comment with
// exactly what GNU objdump prints for it, and scripts/check-arm64-words checks that they agree.

// An encoding is an instruction's word with 0 for every register, and the arrangement of elements that it works on.
type encoding struct {
	word     uint32
	elements string
}

// If an instruction is used with several sizes of element, a suffix after a dot tells its encodings apart.
var encodings = map[string]encoding{
	"fadd": {0x4e20d400, "4s"}, "fsub": {0x4ea0d400, "4s"}, "fmul": {0x6e20dc00, "4s"}, "fdiv": {0x6e20fc00, "4s"},
	"fminnm": {0x4ea0c400, "4s"}, "fmaxnm": {0x4e20c400, "4s"}, "fcmgt": {0x6ea0e400, "4s"}, "fcmeq": {0x4e20e400, "4s"},
	"fsqrt": {0x6ea1f800, "4s"}, "frintn": {0x4e218800, "4s"}, "frintm": {0x4e219800, "4s"},
	"fcvtzs": {0x4ea1b800, "4s"}, "scvtf": {0x4e21d800, "4s"},

	"add": {0x4ea08400, "4s"}, "mul": {0x4ea09c00, "4s"}, "neg": {0x6ea0b800, "4s"}, "cmeq": {0x6ea08c00, "4s"},
	"smin": {0x4ea06c00, "4s"}, "smax": {0x4ea06400, "4s"}, "umin": {0x6ea06c00, "4s"}, "umin.8h": {0x6e606c00, "8h"},
	"shl": {0x4f005400, "4s"}, "sli": {0x6f005400, "4s"}, "ushr": {0x6f000400, "4s"}, "ushl": {0x6ea04400, "4s"},

	"and": {0x4e201c00, "16b"}, "bic": {0x4e601c00, "16b"}, "orr": {0x4ea01c00, "16b"}, "eor": {0x6e201c00, "16b"},
	"bsl": {0x6e601c00, "16b"}, "bit": {0x6ea01c00, "16b"}, "bif": {0x6ee01c00, "16b"},

	"zip1.4s": {0x4e803800, "4s"}, "zip2.4s": {0x4e807800, "4s"}, "zip1.2d": {0x4ec03800, "2d"}, "zip2.2d": {0x4ec07800, "2d"},
	"trn1.8h": {0x4e402800, "8h"}, "trn1.16b": {0x4e002800, "16b"},
}

func (a *neon) word(word uint32, text string) {
	a.emit("WORD", fmt.Sprintf("$0x%08x // %s", word, text))
}

// encode returns an instruction on vectors and its text. The destination comes first, as in Arm's manual.
func encode(name string, registers ...int) (word uint32, text string) {
	e, ok := encodings[name]
	if !ok {
		log.Fatalf("%q has no encoding", name)
	}
	var operands []string
	for i, register := range registers {
		e.word |= uint32(register) << [...]int{0, 5, 16}[i]
		operands = append(operands, fmt.Sprintf("v%d.%s", register, e.elements))
	}
	mnemonic, _, _ := strings.Cut(name, ".")
	return e.word, mnemonic + " " + strings.Join(operands, ", ")
}

func (a *neon) instruction(name string, to int, args ...int) {
	a.word(encode(name, append([]int{to}, args...)...))
}

func (a *neon) shift(name string, to, from, by int) {
	count := 32 + by
	if name == "ushr" {
		// There is no shift right by 0.
		if count = 64 - by; by == 0 {
			a.move(to, from)
			return
		}
	}
	word, text := encode(name, to, from)
	a.word(word|uint32(count)<<16, fmt.Sprintf("%s, #%d", text, by))
}

func (a *neon) move(to, from int) {
	if to != from {
		a.emit("VMOV", fmt.Sprintf("V%d.B16", from), fmt.Sprintf("V%d.B16", to))
	}
}

// lookUp picks bytes from table and the register after it.
func (a *neon) lookUp(to, table, picks int) {
	a.emit("VTBL", fmt.Sprintf("V%d.B16, [V%d.B16, V%d.B16], V%d.B16", picks, table, table+1, to))
}

// loadEntry loads the 16 bytes of a table that an index names.
func (a *neon) loadEntry(to int, table, index string) {
	base, scaled := registerNumber(table), registerNumber(index)
	a.word(0x3ce07800|scaled<<16|base<<5|uint32(to), fmt.Sprintf("ldr q%d, [x%d, x%d, lsl #4]", to, base, scaled))
}

// storePastCache writes a non-temporal store. On arm64 that is only a hint: unlike x86's, it is ordered like any other store,
// and needs no fence.
func (a *neon) storePastCache(first, second int, pointer string, offset int) {
	base := registerNumber(pointer)
	address := fmt.Sprint("x", base)
	if offset > 0 {
		address += fmt.Sprint(", #", offset)
	}
	a.word(0xac000000|uint32(offset/16<<15|second<<10|first)|base<<5, fmt.Sprintf("stnp q%d, q%d, [%s]", first, second, address))
}

func registerNumber(name string) uint32 {
	number, err := strconv.ParseUint(strings.TrimPrefix(name, "R"), 10, 5)
	if err != nil {
		log.Fatal(err)
	}
	return uint32(number)
}
