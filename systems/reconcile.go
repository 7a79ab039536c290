package systems

import (
	"slices"

	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// reconcilePass brings the sprites of changed effects into line with them: it removes, wakes, or moves them to another table.
type reconcilePass struct {
	scene.Tables
	// marked has a bit for each changed effect's slot, and sieve holds those too.
	marked []uint64
	sieve  kernel.Sieve
	blocks []*store.Block
	list   kernel.RowList
}

// run reports whether any effect was purged. With purgeOnly, it does nothing else.
func (p *reconcilePass) run(purgeOnly bool) (anyPurged bool) {
	anyPlaced := false
	for _, entity := range p.Effects.Changed {
		fx, slot := p.Effects.Get(entity), entity.Index()
		if fx == nil || !fx.Purge && (purgeOnly || fx.Pending || fx.Asleep) {
			continue
		}
		p.marked = reuse.Cover(p.marked, slot/64, 0)
		p.marked[slot/64] |= 1 << (slot % 64)
		p.sieve.Add(slot)
		anyPlaced, anyPurged = true, anyPurged || fx.Purge
	}
	if !anyPlaced {
		return false
	}
	// The blocks that it fills need no sweeping.
	for b := range p.Sprites.Blocks {
		p.blocks = append(p.blocks, b)
	}
	for _, b := range p.blocks {
		p.reconcileBlock(b)
	}
	p.Sprites.Tidy()
	clear(p.marked)
	clear(p.blocks)
	p.sieve, p.blocks = kernel.Sieve{}, p.blocks[:0]
	return anyPurged
}

func (p *reconcilePass) isMarked(slot uint32) bool {
	return int(slot/64) < len(p.marked) && p.marked[slot/64]>>(slot%64)&1 != 0
}

func stateFor(c *store.Columns, fx *running.Effect) store.State {
	return fx.StateOf(c.Is(store.Attached)) | c.State&store.Mirrored
}

func (p *reconcilePass) reconcileBlock(b *store.Block) {
	c := &b.Columns
	var found kernel.RowSet
	p.sieve.Find(b.Len, kernel.At(&c.Effect[0]), &found)
	if found.Count(b.Len) == b.Len && p.handOver(b) {
		return
	}
	for _, r := range slices.Backward(found.List(b.Len, &p.list)) {
		row := int(r)
		if !p.isMarked(c.Effect[row]) {
			continue
		}
		fx := p.EffectOf(c, row)
		if fx.Purge {
			store.Remove(b, row)
			continue
		}
		if fx.Stopped {
			if wait := p.Program.WaitOf(c, row); wait.Code == program.Hold && wait.Stoppable {
				c.SetWait(row, wait.Delta, 1)
			}
		}
		state := stateFor(c, fx)
		if state == c.State {
			continue
		}
		to, toRow := p.Sprites.Move(c, row, state)
		if to.Is(store.Local) && !c.Is(store.Local) {
			fx.MakeLocal(to, toRow)
		}
		store.Remove(b, row)
	}
}

// handOver moves a whole block to another table, if that is all that its rows need. A short one would only leave a gap there.
func (p *reconcilePass) handOver(b *store.Block) bool {
	c := &b.Columns
	state, last := stateFor(c, p.EffectOf(c, 0)), ^c.Effect[0]
	if (state^c.State)&store.Local != 0 || b.Len < store.BlockRows/16 {
		return false
	}
	for _, slot := range c.Effect[:b.Len] {
		if slot == last {
			continue
		}
		if fx := p.Effects.At(slot); fx.Purge || fx.Stopped || stateFor(c, fx) != state {
			return false
		}
		last = slot
	}
	if state != c.State {
		p.Sprites.MoveBlock(b, state)
	}
	return true
}

// reconcileIfIdle applies changes before the sprites are read, unless the game is calling from inside a tick.
func (e *Engine) reconcileIfIdle() {
	if !e.busy {
		e.reconcile()
	}
}

// reconcile brings the sprites and lights of changed effects into line with them.
func (e *Engine) reconcile() {
	if len(e.Effects.Changed) == 0 {
		return
	}
	if e.reconciler.run(false) {
		e.signals.DropPurged()
	}
	e.Effects.Reconciled()
}
