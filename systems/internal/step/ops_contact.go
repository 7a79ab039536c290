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
	v.setContact(lanes &^ program.EndsPace)
	if lanes&program.EndsPace != 0 {
		v.operands[0][0] = 1
		v.setPace()
	}
}

// setCauses makes an op's block, or its lack of one, the block of the contact that the op has set. next is the op after it.
func (v *vm) setCauses(op *program.Op, next uint32) {
	if !v.c.Traits.Has(program.HasCauses) || op.Lanes == 0 {
		return
	}
	blocks, block := v.c.Wholes(store.Causes, store.HitBlock), uint32(0)
	if op.Lanes == 1<<program.ContactReach {
		blocks = v.c.Wholes(store.Causes, store.ReachBlock)
	}
	if op.Jump != 0 {
		block = op.Target(next) - v.animation.Scripts[0].PC
	}
	for _, row := range v.rows {
		blocks[row] = block
	}
}
