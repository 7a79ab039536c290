// Package spawn gives new sprites their rows: an effect's first sprite, the children that scripts start, and the sprites that the
// game emits. It also keeps the number of sprites within the world's budget.
package spawn

import (
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// Pass keeps the count of sprites within the budget, and gives new ones their rows.
type Pass struct {
	scene.Tables
	budget     int
	births     []*outbox.Birth
	Generation outbox.Generation
	// root is scratch space for addRoot. The fields that it doesn't set stay zero.
	root      outbox.Birth
	rationing rationing
	crowds    crowds
	places    places
	// earlier lists the births of the round's earlier generations, and born counts their children.
	earlier []outbox.EffectCount
	born    int
	// serial is the serial number of the next sprite to be born, and FirstNew is that of this round's first child.
	serial, FirstNew uint32
	// rehearsals counts them, to tell one's strips from the next one's.
	rehearsals uint16
}

// New returns a pass that keeps a world to a budget of sprites.
func New(t scene.Tables, budget int) *Pass {
	return &Pass{Tables: t, budget: budget, rationing: rationing{Tables: t, budget: budget}}
}

// Release gives back the memory that a flood of births has taken.
func (p *Pass) Release() {
	p.births, p.earlier, p.Generation = nil, nil, outbox.Generation{}
	p.rationing = rationing{Tables: p.Tables, budget: p.budget}
	p.places.release(p.Sprites)
}

// NextSerial returns the serial number that the next sprite will have.
func (p *Pass) NextSerial() uint32 { return p.serial }

// Rewind takes the pass back to an earlier NextSerial.
func (p *Pass) Rewind(nextSerial uint32) { p.serial = nextSerial }

// Restore is Rewind for a store whose sprites have all been replaced.
func (p *Pass) Restore(nextSerial uint32) {
	p.serial = nextSerial
	p.places.findFree(p.Sprites, nil)
}

// LeaderPlaces returns a number that is above the place of every leader.
func (p *Pass) LeaderPlaces() int { return p.places.count + 1 }

// CountDeaths takes the sprites that the last generation removed off their effects' counts.
func (p *Pass) CountDeaths(outboxes []outbox.Box) {
	for i := range outboxes {
		box := &outboxes[i]
		for _, lost := range box.Deaths {
			p.Effects.Count(lost.Effect, -int(lost.Count))
		}
		box.Deaths = box.Deaths[:0]
	}
}

// BeginRound must be called before a round steps any sprite.
func (p *Pass) BeginRound() { p.FirstNew, p.earlier, p.born = p.serial, p.earlier[:0], 0 }

// Admit makes the births in the outboxes into the next generation, as far as the budget allows, and returns its size. refused is
// how many further children were kept out of the outboxes.
func (p *Pass) Admit(outboxes []outbox.Box, refused uint64) (born int) {
	g, stats := &p.Generation, &p.Effects.Stats
	g.Runs, g.Jobs = g.Runs[:0], g.Jobs[:0]
	children := p.gather(outboxes)
	if stats.Dropped += refused; max(stats.Live, p.born)+children > p.budget {
		p.rationing.run(p.births, p.earlier, refused > 0 || children > outbox.FloodSize(p.budget))
	}
	p.reserveSerials(min(children, p.budget))
	p.places.tidy(p.Sprites, p.births)
	for _, b := range p.births {
		if b.Count == 0 {
			if b.EndsStrip {
				p.Strips.End(&b.Ribbon.Origin, b.Ribbon.Strip)
			}
			continue
		}
		if b.Script.Archetype.Traits.Has(program.InRibbon) {
			p.extendStrip(b)
		}
		p.Effects.Count(b.Effect, b.Count)
		p.addRuns(b)
		p.earlier, born = append(p.earlier, outbox.EffectCount{Effect: b.Effect, Count: int32(b.Count)}), born+b.Count
	}
	p.born += born
	return born
}

// gather lists the births in the outboxes, but for those of killed effects, and returns the number of their children.
func (p *Pass) gather(outboxes []outbox.Box) (children int) {
	p.births, p.Generation.AnyAfterHit, p.Generation.AnyAdjusted = p.births[:0], false, false
	p.crowds.reset()
	for i := range outboxes {
		box := &outboxes[i]
		box.Admitted, box.Births = box.Births, box.Admitted[:0]
		for j := range box.Admitted {
			if b := &box.Admitted[j]; !p.Effects.IsKilled(b.Effect) {
				children, p.births = children+b.Count, append(p.births, b)
				p.Generation.AnyAfterHit = p.Generation.AnyAfterHit || b.AfterHit
				p.Generation.AnyAdjusted = p.Generation.AnyAdjusted || b.Adjusted
				if b.Count > 0 {
					p.crowds.count(b)
				}
			}
		}
	}
	return children
}

// addRuns gives a birth's children their rows, which may lie in several blocks.
func (p *Pass) addRuns(birth *outbox.Birth) {
	if birth.Thinning == 0 {
		p.addConsecutive(birth, 0, birth.Count)
		return
	}
	for first, left := 0, birth.Count; left > 0; {
		end := first
		for ; left > 0 && birth.Keeps(end); left-- {
			end++
		}
		p.addConsecutive(birth, first, end)
		first = end + 1
	}
}

// addConsecutive gives rows to a birth's children from one ordinal up to another.
func (p *Pass) addConsecutive(birth *outbox.Birth, ordinal, end int) {
	g := &p.Generation
	for ordinal < end {
		b, row := p.Sprites.Add(p.crowds.kindOf(birth), end-ordinal)
		if c := &b.Columns; c.Job == 0 {
			g.Jobs = append(g.Jobs, outbox.NewRows{Block: b, First: row, FirstRun: len(g.Runs), LastRun: len(g.Runs)})
			c.Job = int32(len(g.Jobs))
		} else {
			j := &g.Jobs[c.Job-1]
			g.Runs[j.LastRun].Next, j.LastRun = len(g.Runs), len(g.Runs)
		}
		if b.Columns.Traits.Has(program.Leads) {
			p.places.give(b, row)
		}
		added := b.Len - row
		r := reuse.Grow(&g.Runs)
		r.Birth, r.Ordinal, r.Row, r.Count, r.Serial = birth, ordinal, row, added, p.serial
		p.serial += uint32(added)
		ordinal += added
	}
}
