package collect

import (
	"slices"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// A packJob is one block's share of the list.
type packJob struct {
	block *store.Block
	// shown counts the rows that aren't in hidden. tinted says that some row's effect may have a tint.
	shown  int
	hidden kernel.RowSet
	tinted bool
	// early is 1 + the place in the early target that the block has been packed at, or 0.
	early int
	// first and firstPlane are where the block's instances and planes start in the list.
	first, firstPlane int
}

// A list holds its instances in these groups, in this order, so that a renderer finds each kind that needs special care at the
// front.
const (
	addingRibbonGroup = iota
	coveringRibbonGroup
	notPlainGroup
	subtractingGroup
	coveringGroup
	addingGroup
	groupCount
)

// plan makes a job for each block that is drawn, ordered by group, and returns how many of the first are ribbons'. Within a
// group the order is the opposite of the tick's, since the tick's last blocks are still in the cache.
func (p *Pass) plan() (ribbonJobs int) {
	p.jobs = p.jobs[:0]
	rows := 0
	p.picture.mayCover = false
	for b := range p.picture.Blocks {
		group := addingGroup
		switch traits := b.Columns.Traits; {
		case !traits.Has(program.Drawn) || b.Columns.Is(store.Waking) || b.Columns.Is(store.StandIn) && p.picture.Effects.Unsettled:
			continue
		case p.picture.leavesOutLayer(&b.Columns):
			continue
		case traits.Has(program.InRibbon):
			if group = addingRibbonGroup; traits.Has(program.Covers) {
				group = coveringRibbonGroup
			}
			ribbonJobs++
		case traits.Has(program.NotPlainQuad):
			group = notPlainGroup
		case traits.Has(program.Subtracts):
			group = subtractingGroup
		case traits.Has(program.Covers):
			group = coveringGroup
		}
		p.groups[group] = append(p.groups[group], b)
		rows += b.Len
		p.picture.mayCover = p.picture.mayCover || b.Columns.Traits.Has(program.Covers)
	}
	for i, group := range &p.groups {
		for _, b := range slices.Backward(group) {
			j := reuse.Grow(&p.jobs)
			*j = packJob{}
			j.block, j.shown = b, b.Len
		}
		p.groups[i] = group[:0]
	}
	var workers int
	workers, p.parts = p.pool.Plan(rows)
	for len(p.packers) < workers {
		p.packers = append(p.packers, newPacker(&p.picture))
	}
	return ribbonJobs
}

// layOut gives each job its place in the list. It returns the number of instances, and how many of the first may cover what is
// behind them.
func (p *Pass) layOut() (instances, covering int) {
	out, planes, notPlain, aged, soft, scaled := p.picture.out, 0, 0, 0, 0, false
	instances, out.Subtracting = p.picture.ribbons.heads, 0
	for i := range p.jobs {
		j := &p.jobs[i]
		j.first, j.firstPlane = instances, planes
		if j.shown == 0 {
			continue
		}
		instances += j.shown
		traits := j.block.Columns.Traits
		if traits.Has(program.Covers) {
			covering = instances
		}
		if traits.Has(program.Oriented) {
			planes += j.block.Len
		}
		if traits.Has(program.Subtracts) {
			out.Subtracting = instances
		}
		if traits.Has(program.NotPlainQuad) {
			notPlain = instances
		}
		if traits.Has(program.CountsTicks) {
			aged = instances
		}
		if traits.Has(program.Soft) {
			soft, scaled = instances, scaled || !j.block.Columns.UnitScale || j.block.Columns.Is(store.Local)
		}
	}
	if !scaled {
		soft = 0
	}
	out.SetNotPlainCount(notPlain)
	out.Scales, out.Ages = drawlist.Resize(out.Scales, soft), drawlist.Resize(out.Ages, aged)
	out.Planes = drawlist.Resize(out.Planes, planes)
	return instances, covering
}

// firstCovering returns the first instance that may cover what is behind it. The ribbons' heads don't count, since they draw
// nothing.
func (p *Pass) firstCovering() int {
	for i := range p.jobs {
		if j := &p.jobs[i]; j.block.Columns.Traits.Has(program.Covers) {
			return j.first
		}
	}
	return 0
}
