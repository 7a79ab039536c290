package main

import (
	"cmp"
	"fmt"
	"slices"
)

// An invariant is a value that is the same on every iteration of a loop. NEON can't take an operand from memory, so an
// invariant is kept in a register if one is spare.
type invariant struct {
	source
	uses int
	// register is the first of the registers that hold it, if it is hoisted out of the loop.
	register int
	hoisted  bool
}

// A source says where an invariant comes from. With no param it is a constant. Otherwise it is an integer argument, a number
// of a table, or a lane of a page.
type source struct {
	param  *param
	number uint32
	bits   [4]uint32
}

// size is how many adjacent registers it fills.
func (s source) size() int {
	if s.param != nil && s.param.kind == operandKind {
		return pageLaneBytes / 16
	}
	return 1
}

// hoist gives the registers from firstSpare on to the invariants that are used most.
func hoist(invariants []*invariant, firstSpare int) []*invariant {
	slices.SortStableFunc(invariants, func(a, b *invariant) int { return cmp.Compare(b.uses*a.size(), a.uses*b.size()) })
	top := neonVectors
	for _, v := range invariants {
		if top-v.size() >= firstSpare {
			top -= v.size()
			v.register, v.hoisted = top, true
		}
	}
	return invariants
}

func (a *neon) loadHoisted() {
	for _, v := range a.invariants {
		if v.hoisted {
			for i := range v.size() {
				a.registers.reserve(v.register + i)
			}
			a.loadInvariant(v.source, v.register)
		}
	}
}

// invariant returns a register that holds the source's value, at least until the current node is written.
func (a *neon) invariant(s source) int {
	i := slices.IndexFunc(a.invariants, func(v *invariant) bool { return v.source == s })
	if i < 0 {
		i, a.invariants = len(a.invariants), append(a.invariants, &invariant{source: s})
	}
	v := a.invariants[i]
	if v.hoisted {
		return v.register
	}
	v.uses++
	register := a.registers.temporaryRun(s.size())
	a.loadInvariant(s, register)
	return register
}

// constant returns a register with these bits for every row.
func (a *neon) constant(bits uint32) int {
	return a.invariant(source{bits: [4]uint32{bits, bits, bits, bits}})
}

func (a *neon) loadInvariant(s source, register int) {
	rows := fmt.Sprintf("V%d.S4", register)
	switch {
	case s.param == nil:
		if !slices.Contains(*a.constants, s.bits) {
			*a.constants = append(*a.constants, s.bits)
		}
		a.emit("FMOVQ", at(16*slices.Index(*a.constants, s.bits), constantsPointer), whole(register))
	case s.param.kind == wholeKind:
		a.emit("VDUP", a.pointers[s.param], rows)
	case s.param.kind == operandKind:
		a.emit("FLDPQ", at(int(s.number)*pageLaneBytes, a.pointers[s.param]), pair(register, register+1))
	default:
		a.emit("FMOVS", at(4*int(s.number), a.pointers[s.param]), whole(register))
		a.emit("VDUP", fmt.Sprintf("V%d.S[0]", register), rows)
	}
}
