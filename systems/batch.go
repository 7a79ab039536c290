package systems

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/store"
)

// A Batch is some of a world's sprites, lent to a game's own system. The slices have
// one length, and index i in each is the same sprite. Positions and speeds are in world
// coordinates. Change their elements freely, but keep nothing after the system returns.
type Batch struct {
	Transforms []components.Transform
	Colors     []components.Color
	Sprites    []components.Sprite

	loan *loanState
}

// A loanState is the part of a loan that a Batch reads and writes. It points to little of the engine, because a game's linker
// may keep every exported method of every type that a Batch leads to.
type loanState struct {
	program *link.Program
	columns *store.Columns
	// count is how many sprites are on loan now, from the row first on.
	first, count   int
	killed, broken kernel.RowSet
}

// holds reports whether the batch is still on loan, and has a sprite i.
func (b Batch) holds(i int) bool { return b.loan != nil && i >= 0 && i < b.loan.count }

// Name returns the name of the animation that sprite i is an instance of.
func (b Batch) Name(i int) string {
	if !b.holds(i) {
		return ""
	}
	return b.loan.program.AnimationOf(b.loan.columns, b.loan.first+i).Name
}

// Kill removes sprite i once the batch has been through all the systems. It isn't drawn again, and runs no more of its script.
func (b Batch) Kill(i int) {
	if b.holds(i) {
		b.loan.killed.Add(i)
	}
}

// Break jumps sprite i out of its innermost loop: on its next tick, its script goes on after that loop's ")",
// whatever was left of its wait. It does nothing to a sprite that is in no loop.
func (b Batch) Break(i int) {
	if b.holds(i) {
		b.loan.broken.Add(i)
	}
}
