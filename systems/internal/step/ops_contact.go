package step

import (
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file runs the ops that say how a sprite meets the world and its target. The contact pass acts on what they set.

// setContact sets some lanes of the contact to the op's operands.
func (v *vm) setContact(lanes uint8) {
	for lane := range lanesOf(lanes) {
		for i, row := range v.rows {
			v.c.Optional[store.Contact][lane][row] = v.operand(i, int(lane))
		}
	}
}

func (v *vm) clearContact(lanes uint8) {
	v.operands.Set(0, 0, 0, 0, program.NoReach)
	v.rowMask = 0
	v.setContact(lanes)
}
