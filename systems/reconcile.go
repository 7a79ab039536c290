package systems

import (
	"slices"

	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// reconcilePass brings sprites into line with the records of the effects that have changed. It removes the sprites of a killed
// effect, ends the endless waits of a stopped one, and moves those whose state has changed to another table.
type reconcilePass struct {
	scene.Tables
	changes scene.Changes
	blocks  []*store.Block
	list    kernel.RowList
}

// run reports whether any effect's sprites were to be removed. With purgeOnly, it leaves all other changes for later.
func (p *reconcilePass) run(purgeOnly bool) (anyPurged bool) {
	p.changes.Reset()
	for _, entity := range p.Effects.Changed {
		if fx := p.Effects.Get(entity); fx != nil && fx.HasRows() && (fx.Purge || !purgeOnly) {
			p.changes.Add(entity.Index())
			anyPurged = anyPurged || fx.Purge
		}
	}
	if !p.changes.Any() {
		return false
	}
	// The blocks are listed first, because those that the moved rows go into need no visit.
	for b := range p.Sprites.Blocks {
		p.blocks = append(p.blocks, b)
	}
	for _, b := range p.blocks {
		p.reconcileBlock(b)
	}
	p.Sprites.Tidy()
	clear(p.blocks)
	p.blocks = p.blocks[:0]
	return anyPurged
}

func (p *reconcilePass) reconcileBlock(b *store.Block) {
	c := &b.Columns
	found := p.changes.Candidates(b)
	if found.Count(b.Len) == b.Len && p.handOver(b) {
		return
	}
	for _, r := range slices.Backward(found.List(b.Len, &p.list)) {
		row := int(r)
		if !p.changes.Has(c.Effect[row]) {
			continue
		}
		fx := p.EffectOf(c, row)
		if fx.Purge {
			store.Remove(b, row)
			continue
		}
		if fx.Stopped {
			if wait := p.Program.WaitOf(c, row); wait.Code == program.Hold && (wait.Stoppable || fx.Overdue) {
				c.SetWait(row, wait.Delta, 1)
			}
		}
		if scene.StateFor(c, fx) != c.State {
			scene.CopyAs(p.Sprites, c, row, fx)
			store.Remove(b, row)
		}
	}
}

// handOver moves a whole block to another table without copying it, if that is all that its rows need. It refuses a short
// block, which would leave that table mostly gaps.
func (p *reconcilePass) handOver(b *store.Block) bool {
	c := &b.Columns
	state, last := scene.StateFor(c, p.EffectOf(c, 0)), ^c.Effect[0]
	if (state^c.State)&store.Local != 0 || b.Len < store.BlockRows/16 {
		return false
	}
	for _, slot := range c.Effect[:b.Len] {
		if slot == last {
			continue
		}
		if fx := p.Effects.At(slot); fx.Purge || fx.Stopped || scene.StateFor(c, fx) != state {
			return false
		}
		last = slot
	}
	if state != c.State {
		p.Sprites.MoveBlock(b, state)
	}
	return true
}

// reconcile applies the changes that the game's calls have recorded. Only the simulation may call it: see scene.Preview.
func (e *Engine) reconcile() {
	if len(e.Effects.Changed) == 0 {
		return
	}
	if e.reconciler.run(false) {
		e.signals.DropPurged()
	}
	e.Effects.Reconciled()
}
