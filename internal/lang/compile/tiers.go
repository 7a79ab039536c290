package compile

import (
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// program/tiers.go says which codes each tier can run. This file adds the limits that depend on a command's operands.

// folds reports whether a delta can do what c does. A delta can't hold a ~, a $, a spin, or a
// random drag or orbit. Nor can it hold a drag above 1, since only the other tiers bound the speed.
func (e *emitter) folds(c *syntax.Command) bool {
	if c.Ease != syntax.AtOnce || c.Picked() {
		return false
	}
	switch first, code := c.Args[0], e.translate(c).op.Code; code {
	case program.Rotate:
		return c.N == 1
	case program.Drag:
		return first.Fixed() && first.Lo >= -1 && first.Lo <= 1
	case program.Orbit:
		return first.Fixed()
	case program.Bounce:
		return e.floors.fold && !c.Lands()
	default:
		return code.Runs(program.InDelta)
	}
}

// canBeBlockOp reports whether a block op can do what an instruction does. Only the VM can make a sprite jump to a place, or set its spin.
func (e *emitter) canBeBlockOp(in *instruction) bool {
	switch in.op.Code {
	case program.SetContact, program.Pull:
		// Nor can any other tier say which block a contact has.
		return in.op.Lanes == 0 || !e.archetype.Traits.Has(program.HasCauses)
	case program.Place:
		return in.op.Ease != program.AtOnce
	case program.Rotate:
		return !in.op.Has(program.HasOptional)
	default:
		return in.op.Code.Runs(program.InBlockOp)
	}
}
