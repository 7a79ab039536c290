package link

import (
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// JumpOut ends a sprite's wait, so that on its next tick it goes on at one of that wait's program.Exits.
func JumpOut(c *store.Columns, row int, exit int32) {
	if exit == 0 {
		return
	}
	cursor := c.Cursor(row)
	cursor.PC, cursor.Laps = cursor.PC-1+uint32(exit), 0
	c.SetWait(row, c.Delta(row), 1)
	if c.Traits.Has(program.HasCauses) {
		c.Wholes(store.Causes, store.DueBlock)[row] |= store.LeavingLoop
	}
}

// ExitsOf returns the exits of the wait that a sprite is on.
func (p *Program) ExitsOf(c *store.Columns, row int) *program.Exits {
	return &p.Exits[c.Cursor(row).PC-1]
}

// WaitOf returns the op that a sprite is waiting on. It must have run a tick.
func (p *Program) WaitOf(c *store.Columns, row int) *program.Op { return &p.Ops[c.Cursor(row).PC-1] }

// AnimationOf returns the definition of a sprite that has run a tick.
func (p *Program) AnimationOf(c *store.Columns, row int) *program.Animation {
	return &p.Animations[p.WaitOf(c, row).Animation]
}

// ScriptOf returns the script of a sprite that has run a tick.
func (p *Program) ScriptOf(c *store.Columns, row int) *program.Script {
	a := p.AnimationOf(c, row)
	return &a.Scripts[a.ScriptAt(c.Cursor(row).PC-1)]
}

// BlendOf returns a sprite's blend mode.
func (p *Program) BlendOf(c *store.Columns, row int) material.Blend {
	if !c.Traits.Has(program.Drawn) {
		return material.Blend(c.Material(row))
	}
	return p.Materials[c.Material(row)].Blend
}
