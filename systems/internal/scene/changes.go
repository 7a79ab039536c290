package scene

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// Changes finds the rows of the effects that have changed since their sprites were last reconciled.
type Changes struct {
	// marked has a bit for the slot of each such effect. The sieve holds them too, but can give false matches.
	marked []uint64
	sieve  kernel.Sieve
	any    bool
}

// Reset forgets all effects.
func (c *Changes) Reset() {
	if c.any {
		clear(c.marked)
		c.sieve, c.any = kernel.Sieve{}, false
	}
}

// Add marks the effect in a slot.
func (c *Changes) Add(slot uint32) {
	c.marked = reuse.Cover(c.marked, slot/64, 0)
	c.marked[slot/64] |= 1 << (slot % 64)
	c.sieve.Add(slot)
	c.any = true
}

// Any reports whether some effect is marked.
func (c *Changes) Any() bool { return c.any }

// Has reports whether the effect in a slot is marked.
func (c *Changes) Has(slot uint32) bool {
	return int(slot/64) < len(c.marked) && c.marked[slot/64]>>(slot%64)&1 != 0
}

// Candidates returns a block's rows that may belong to a marked effect. Has tells which really do.
func (c *Changes) Candidates(b *store.Block) (found kernel.RowSet) {
	c.sieve.Find(b.Len, kernel.At(&b.Columns.Effect[0]), &found)
	return found
}

// StateFor returns the state that a block's sprites of one effect are due to have.
func StateFor(c *store.Columns, fx *running.Effect) store.State {
	return fx.StateOf(c.Is(store.Attached)) | c.State&store.OwnBits
}

// CopyAs copies a row into a store, with the state that its effect now gives it. The old row stays.
func CopyAs(into *store.Store, c *store.Columns, row int, fx *running.Effect) {
	to, toRow := into.Move(c, row, StateFor(c, fx))
	if to.Is(store.Local) && !c.Is(store.Local) {
		fx.MakeLocal(to, toRow)
	}
}
