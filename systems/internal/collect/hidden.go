package collect

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// A flagFilter finds the sprites whose effect has any of some flags. Its sieve holds those effects' slots.
type flagFilter struct {
	flags running.Flags
	sieve kernel.Sieve
}

func (p *picture) filter(flags running.Flags) flagFilter {
	f := flagFilter{flags: flags & p.flags}
	if f.flags != 0 {
		for slot, own := range p.Effects.Visibility.Flags {
			if own&f.flags != 0 {
				f.sieve.Add(uint32(slot))
			}
		}
	}
	return f
}

func (p *picture) makeFilters() {
	const hiding = running.Hidden | running.Unplaced | running.OutOfArea
	p.hidden, p.hiddenOrOwned, p.tinted = p.filter(hiding), p.filter(hiding|running.Owned), p.filter(running.Tinted)
}

// findHidden finds the rows of a block that the view leaves out, and whether any may be tinted.
func (p *packer) findHidden(j *packJob, next *store.Block) {
	p.rows = store.NewSpan(j.block, next)
	rows, hiding := &p.rows, &p.hidden
	if rows.Traits.Has(program.HiddenInFirstPerson) {
		hiding = &p.hiddenOrOwned
	}
	j.tinted = p.mayBeTinted()
	if hiding.flags != 0 {
		hiding.sieve.Find(rows.N, rows.Ints(&rows.Effect), &j.hidden)
		if flags := p.Effects.Visibility.Flags; len(flags) > kernel.SieveSize {
			for _, row := range j.hidden.List(rows.N, &p.list) {
				if flags[rows.Effect[row]]&hiding.flags == 0 {
					j.hidden.Remove(int(row))
				}
			}
		}
	}
	if p.Program.Unbound > 0 && rows.Traits.Has(program.UsesBinding) {
		for row := range rows.N {
			if p.Program.Missing[rows.Material(row)] {
				j.hidden.Add(row)
			}
		}
	}
	if p.layersByRow(rows.Columns) {
		p.hideOtherLayers(&j.hidden)
	}
	if p.AnyOutdated() {
		p.FindOutdated(j.block, &j.hidden, &p.list)
	}
	if p.view.Cull {
		p.cull(&j.hidden)
	}
	j.shown -= j.hidden.Count(rows.N)
	p.packEarly(j)
}

// shownRows lists the rows of the job's block that aren't hidden.
func (j *packJob) shownRows(list *kernel.RowList) []uint16 {
	if j.shown == j.block.Len {
		return scene.EveryRow[:j.shown]
	}
	var shown kernel.RowSet
	for i, hidden := range j.hidden {
		shown[i] = ^hidden
	}
	return shown.List(j.block.Len, list)
}
