package scene

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/store"
)

// A Preview shows the sprites as they will be once the game's latest calls have been reconciled, without changing them.
//
// Reconciling removes and moves rows, and the order of rows decides the order of births and events. If drawing reconciled,
// two games that made the same calls but drew at different moments would come apart. So only the simulation
// does. Until then a reader leaves out each row that is outdated, and finds a copy of it here unless it is to be removed.
type Preview struct {
	Tables
	changes Changes
	copies  store.Store
	list    kernel.RowList
}

// Refresh must be called before the sprites are read, whenever the game may have made a call.
func (p *Preview) Refresh() {
	p.changes.Reset()
	p.copies.Imitate(p.Sprites)
	anyStays := false
	for _, entity := range p.Effects.Changed {
		if fx := p.Effects.Get(entity); fx != nil && fx.HasRows() {
			p.changes.Add(entity.Index())
			anyStays = anyStays || !fx.Purge
		}
	}
	if !anyStays {
		return
	}
	for b := range p.Sprites.Everywhere {
		c, found := &b.Columns, p.changes.Candidates(b)
		for _, row := range found.List(b.Len, &p.list) {
			if fx := p.EffectOf(c, int(row)); p.Outdated(c, int(row)) && !fx.Purge {
				CopyAs(&p.copies, c, int(row), fx)
			}
		}
	}
}

// Blocks yields the store's blocks, and then those of the copies.
func (p *Preview) Blocks(yield func(*store.Block) bool) {
	for _, sprites := range [...]*store.Store{p.Sprites, &p.copies} {
		for b := range sprites.Everywhere {
			if !yield(b) {
				return
			}
		}
	}
}

// AnyOutdated reports whether some row may be outdated.
func (p *Preview) AnyOutdated() bool { return p.changes.Any() }

// Outdated reports whether a reader must leave a row out. A copy is never outdated.
func (p *Preview) Outdated(c *store.Columns, row int) bool {
	if !p.changes.Has(c.Effect[row]) {
		return false
	}
	fx := p.EffectOf(c, row)
	return fx.Purge || StateFor(c, fx) != c.State
}

// FindOutdated adds a block's outdated rows to a set. Several goroutines may call it at once, each with a list of its own.
func (p *Preview) FindOutdated(b *store.Block, outdated *kernel.RowSet, list *kernel.RowList) {
	found := p.changes.Candidates(b)
	for _, row := range found.List(b.Len, list) {
		if p.Outdated(&b.Columns, int(row)) {
			outdated.Add(int(row))
		}
	}
}
