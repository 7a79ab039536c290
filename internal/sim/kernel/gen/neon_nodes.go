package main

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

func (a *neon) node(n *node) {
	switch n.form {
	case constant, uniform, part:
	case load:
		if a.picked(n) {
			page := a.invariant(source{param: n.param, number: n.number})
			a.registers.finish(n)
			a.lookUp(a.registers.define(n), page, a.picks)
		} else {
			a.emit("FMOVQ", a.cell(n.param, n.number, 0), whole(a.registers.define(n)))
		}
	case store:
		a.emit("FMOVQ", whole(a.held(n.args[0])), a.cell(n.param, n.number, 0))
	case flag:
		// Each vector's mask overwrites the bits from its first row up.
		a.shift("sli", a.flags[n.param], a.held(n.args[0]), a.first)
	case fetch:
		a.fetch(n)
	case emit:
		a.record(n.param, a.registers.transposeRecord(n, a.held, a.shuffles()))
	case arithmetic:
		if origin(n) == n {
			a.arithmetic(n)
		}
	}
	a.registers.finish(n)
}

// whole and pair name registers as loads and stores do.
func whole(register int) string     { return fmt.Sprint("F", register) }
func pair(first, second int) string { return fmt.Sprintf("(F%d, F%d)", first, second) }

func (a *neon) cell(p *param, lane uint32, row int) string {
	return at(a.cellOffset(lane, row), a.pointers[p])
}

// held returns the register that holds n.
func (a *neon) held(n *node) int {
	switch n = origin(n); n.form {
	case constant:
		return a.constant(n.number)
	case uniform:
		return a.invariant(source{param: n.param, number: n.number})
	default:
		return a.registers.of[n]
	}
}

// loadPicks turns each row's slot into the indexes of the four bytes that it takes from a lane of a page.
func (a *neon) loadPicks() {
	a.emit("FMOVQ", at(4*a.first, a.slotsPointer), whole(a.picks))
	a.instruction("and", a.picks, a.picks, a.constant(program.PageSize-1))
	a.instruction("mul", a.picks, a.picks, a.constant(0x04040404))
	a.instruction("orr", a.picks, a.picks, a.constant(0x03020100))
	a.registers.release(nil, nil)
}

// storeFlags turns the group's gathered masks into one bit for each row, and stores those bits in the row set.
func (a *neon) storeFlags() {
	for _, p := range a.k.params {
		if flags, ok := a.flags[p]; ok {
			a.instruction("and", flags, flags, a.invariant(source{bits: [4]uint32{0x1111, 0x2222, 0x4444, 0x8888}}))
			a.emit("VADDV", fmt.Sprintf("V%d.S4", flags), fmt.Sprint("V", flags))
			a.emit("VST1", fmt.Sprintf("V%d.H[0]", flags), "("+a.pointers[p]+")")
			a.registers.release(nil, nil)
		}
	}
}

func (a *neon) shuffles() [2]shuffle {
	zip := func(elements string) shuffle {
		return func(half, x, y, to int) { a.instruction(fmt.Sprintf("zip%d.%s", 1+half, elements), to, x, y) }
	}
	return [2]shuffle{zip("4s"), zip("2d")}
}

func (a *neon) fetch(n *node) {
	var rows [4]int
	for row := range rows {
		rows[row] = a.registers.take()
		if n.index == nil {
			a.emit("FMOVQ", at(a.recordOffset(n.param, row, n.number), a.pointers[n.param]), whole(rows[row]))
			continue
		}
		a.emit("MOVWU", a.cell(n.index, 0, row), neonScratch)
		a.emit("AND", a.pointers[n.mask], neonScratch)
		if n.param.width > 1 {
			a.emit("ADD", fmt.Sprintf("%s<<%d", neonScratch, 4+bits.TrailingZeros(uint(n.param.width))), a.pointers[n.param], neonScratch)
			a.emit("FMOVQ", at(16*int(n.number), neonScratch), whole(rows[row]))
			continue
		}
		a.loadEntry(rows[row], a.pointers[n.param], neonScratch)
	}
	if slices.ContainsFunc(a.k.nodes, func(p *node) bool { return p.form == part && p.args[0] == n && p.number > 0 }) {
		a.registers.transposeFetch(n, rows, a.shuffles())
		return
	}
	// Only the first number of each row is used, and moving those takes fewer instructions than a transpose.
	for row := 1; row < neonRows; row++ {
		a.emit("VMOV", fmt.Sprintf("V%d.S[0]", rows[row]), fmt.Sprintf("V%d.S[%d]", rows[0], row))
	}
	a.registers.defineParts(n, rows)
}

// record stores the sets of rows that transposeRecord has made, 32 bytes at a time.
func (a *neon) record(p *param, sets [][4]int) {
	for i := 0; i < neonRows*p.width; i += 2 {
		first, second := sets[0][i/p.width], sets[p.width-1][(i+1)/p.width]
		if offset := a.recordOffset(p, i/p.width, 0); p.streamed {
			a.storePastCache(first, second, a.pointers[p], offset)
		} else {
			a.emit("FSTPQ", pair(first, second), at(offset, a.pointers[p]))
		}
		a.registers.give(first, second)
	}
}
