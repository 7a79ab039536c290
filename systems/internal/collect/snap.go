package collect

import (
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// snap puts the instances of a packed block on whole pixels. Those that have axes of their own only keep step with the rest.
func (p *packer) snap(j *packJob) {
	instances := p.target.instances[j.first:][:j.shown]
	switch {
	case p.rows.Traits.Has(program.Oriented):
		for i := range instances {
			p.grid.Shift(&instances[i])
		}
	case p.rows.Is(store.Local):
		for row, place := range p.findPlaces(j) {
			if place != drawlist.Separator {
				in := &p.target.instances[place]
				p.grid.Snap(in, p.out.Materials[in.Material].Pivot, &p.EffectOf(p.rows.Columns, row).DrawFrame().Origin)
			}
		}
	default:
		for i := range instances {
			p.grid.Snap(&instances[i], p.out.Materials[instances[i].Material].Pivot, nil)
		}
	}
}
