package collect

import (
	"unsafe"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// writeAges writes the ages of a block's instances. places has each row's instance, or is nil if they run on in order from the job's first.
func (p *packer) writeAges(j *packJob, places []uint32) {
	rows, scratch := &p.rows, &p.source.knots
	kernel.Ages(rows.N, kernel.At(&scratch[0]), rows.Ints(rows.TicksLived()), p.lags(0))
	ages := unsafe.Slice((*drawlist.Age)(&scratch[0]), rows.N)
	if places == nil {
		copy(p.out.Ages[j.first:], ages)
	}
	for row, place := range places {
		if place != drawlist.Separator {
			p.out.Ages[place] = ages[row]
		}
	}
}

// ageStrip gives all of a strip's instances one age, if they need it: see running.Effect.RibbonTicks.
func (p *picture) ageStrip(knots []drawlist.Knot) {
	c, row := p.ribbons.spriteOf(knots[0].Instance)
	if !c.Traits.Has(program.CountsTicks) {
		return
	}
	fraction := p.EffectOf(c, row).FractionAt(p.fraction)
	if c.Is(store.StandIn) {
		fraction = running.AtBirth
	}
	lived := c.TicksLived()[row]
	age := drawlist.Age(lived)*drawlist.AgePerTick - drawlist.Age(min(fraction.Lag, float32(lived))*drawlist.AgePerTick+0.5)
	for _, k := range knots {
		p.out.Ages[k.Instance] = age
	}
}
