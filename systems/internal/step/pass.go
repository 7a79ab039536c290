// Package step runs one tick of each sprite: its script, then its physics, then its colour and size.
//
// A round steps its sprites one generation at a time. [Pass.Advance] runs those that were already alive, and [Pass.RunBirths] then
// runs the children that they started, and their children in turn. Workers share each generation. A worker changes only the blocks
// that it is given, and queues everything else in an outbox.
package step

import (
	"slices"

	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/pool"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// Pass shares a tick among workers. Each takes a block through the script, physics and
// colour-and-scale passes before the next, so that a block is fetched from memory once.
type Pass struct {
	scene.Tables
	generation *outbox.Generation
	pool       *pool.Pool
	budget     int

	// maxWork is the game's limit on an effect's work. If it isn't above 0, the ledger applies the default rule instead.
	maxWork int64
	ledger  ledger
	// overworked is scratch space for slots, and anyEnded says that this round has ended an effect.
	overworked []uint32
	anyEnded   bool

	workers []*worker
	// All the rows of blocks run in this round, and only some of those of mixed.
	blocks, mixed []*store.Block
	// outboxes has one for each part of the last generation. Read in turn, they give the same order however the blocks were
	// divided, and whichever worker ran them.
	outboxes []outbox.Box
	// These closures are made once, so that running a generation allocates nothing.
	advancePart, birthsPart func(part, worker int)
}

// New returns a pass that runs the newborn of g. budget is the world's MaxSprites, and maxWork is its Config.MaxWork.
func New(t scene.Tables, g *outbox.Generation, workers *pool.Pool, budget int, maxWork int64) *Pass {
	p := &Pass{Tables: t, generation: g, pool: workers, budget: budget, maxWork: maxWork}
	p.ledger.spare.mostStarting = host.MostStartingWork(budget)
	p.advancePart = func(part, worker int) {
		whole := len(p.blocks)
		first, end := pool.Stretch(whole+len(p.mixed), part, len(p.outboxes))
		w := p.workers[worker]
		w.outbox = p.outboxes[part]
		w.advance(p.blocks[min(first, whole):min(end, whole)])
		w.advanceMixed(p.mixed[max(first-whole, 0):max(end-whole, 0)])
		p.outboxes[part] = w.outbox
	}
	p.birthsPart = func(part, worker int) {
		first, end := pool.Stretch(len(g.Jobs), part, len(p.outboxes))
		w := p.workers[worker]
		w.outbox = p.outboxes[part]
		for i := first; i < end; i++ {
			w.runBirths(&g.Jobs[i], &g.Jobs[min(i+1, end-1)])
		}
		p.outboxes[part] = w.outbox
	}
	return p
}

// Release gives back the memory of the workers and their outboxes.
func (p *Pass) Release() {
	p.workers, p.outboxes, p.overworked = nil, nil, nil
	p.ledger.bills, p.ledger.spent = sparse[bill]{}, sparse[int64]{}
}

// Advance runs a tick of the sprites that take part in a round, and returns how many rows their blocks have.
func (p *Pass) Advance(round store.Round) (outboxes []outbox.Box, rows int) {
	for b := range p.Sprites.Blocks {
		switch p.Effects.Clocks.Roster.Turnout(round, b.Columns.State) {
		case running.NoRows:
			continue
		case running.SomeRows:
			p.mixed = append(p.mixed, b)
		case running.AllRows:
			p.blocks = append(p.blocks, b)
		}
		rows += b.Len
	}
	p.restartMeters()
	p.share(p.advancePart, rows)
	p.blocks, p.mixed = p.blocks[:0], p.mixed[:0]
	return p.outboxes, rows
}

// Refused returns how many children, lights and events the workers' quotas kept out of the outboxes in the last generation.
func (p *Pass) Refused() (children, lights, events uint64) {
	for _, w := range p.workers {
		children += w.script.children.refused(p.Effects)
		lights += w.script.lights.refused(p.Effects)
		events += w.script.events.refused(p.Effects)
	}
	return children, lights, events
}

// BirthCost is about how many sprites can be stepped in the time that one is born.
const BirthCost = 12

// RunBirths runs the first tick of the generation's sprites.
func (p *Pass) RunBirths(born int) []outbox.Box {
	p.share(p.birthsPart, born*BirthCost)
	return p.outboxes
}

// share runs a task on as many workers as so many rows are worth, with an outbox for each part of it.
func (p *Pass) share(task func(part, worker int), rows int) {
	workers, parts := p.pool.Plan(rows)
	for len(p.workers) < workers {
		w := newWorker(p.Tables, p.generation)
		m := &w.script.meter
		m.fixed.limit = p.maxWork
		m.fixed.restart(0, p.Effects.Slots())
		m.account = account{ledger: &p.ledger, spare: spare{mostStarting: p.ledger.spare.mostStarting, share: host.SpareWork}}
		p.workers = append(p.workers, w)
	}
	for _, w := range p.workers {
		w.script.children.restart(p.budget)
		w.script.lights.restart(p.budget)
		w.script.events.restart(p.budget)
	}
	p.outboxes = p.outboxes[:cap(p.outboxes)]
	for len(p.outboxes) < parts {
		p.outboxes = slices.Clip(append(p.outboxes, outbox.New()))
	}
	p.outboxes = p.outboxes[:parts]
	p.pool.Run(parts, task)
}
