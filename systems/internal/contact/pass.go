// Package contact tests each tick's moves against the game's collider and against the sprites' targets, for !bounce, !land and the
// reach of !pull.
package contact

import (
	"github.com/anime/anime/collide"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/pool"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/sweep"
	"github.com/anime/anime/systems/internal/scene"
)

// Pass runs after a round's sprites have moved. It shortens the moves that meet the world or pass their target, and takes sprites
// out of the loops that a landing or a reach ends. It runs only once the store is consistent again, since a game's collider may
// call the world, or panic.
type Pass struct {
	scene.Tables
	pool *pool.Pool
	// Solids is the game's collider, and how it moves.
	Solids Solids
	// tick has what the workers share.
	tick contactTick
	// The rows that ran in this round are those of each block from the same entry of firsts on.
	blocks    []*store.Block
	firsts    []int
	runners   scene.Runners
	parts     int
	workers   []*contactWorker
	sweepPart func(part, worker int)
}

type contactTick struct {
	solids *Solids
	// pushing says that some solid moves during this round.
	pushing bool
	// firstNew is the serial number of the tick's first birth.
	firstNew uint32
}

// pushes reports whether a moving solid may push a block's sprites, even those that sit the round out.
func (t *contactTick) pushes(b *store.Block) bool {
	return t.pushing && b.Columns.Traits.Has(program.Collides)
}

// New returns a pass that has no collider yet.
func New(t scene.Tables, workers *pool.Pool) *Pass {
	p := &Pass{Tables: t, pool: workers}
	p.sweepPart = func(part, worker int) {
		first, end := pool.Stretch(len(p.blocks), part, p.parts)
		for i := first; i < end; i++ {
			p.workers[worker].run(p.blocks[i], p.firsts[i], p.blocks[min(i+1, end-1)])
		}
	}
	return p
}

// Begin starts a round. Sprites with a serial number of firstNew or more were born in it.
func (p *Pass) Begin(round store.Round, firstNew uint32) {
	p.tick = contactTick{&p.Solids, p.Solids.beginRound(round), firstNew}
}

// Run tests the moves of a round's sprites of one rank, and returns the blocks that it tested. The list lasts until the next call.
func (p *Pass) Run(round store.Round, rank uint8) []*store.Block {
	p.blocks, p.firsts = p.blocks[:0], p.firsts[:0]
	collider := p.Solids.whole
	wanted, rows := program.Reaches, 0
	if collider != nil {
		wanted |= program.Collides
	}
	for b := range p.Sprites.Blocks {
		if !b.Columns.Traits.Has(wanted) || b.Columns.Is(store.StandIn) || b.Columns.Rank != rank {
			continue
		}
		if first := p.runners.Gather(p.Tables, round, b); first < b.Len || p.tick.pushes(b) {
			p.blocks, p.firsts, rows = append(p.blocks, b), append(p.firsts, first), rows+b.Len
		}
	}
	if rows == 0 {
		return nil
	}
	if _, pure := collider.(sweep.PureCollider); collider != nil && !pure {
		// A game's own collider must be called on the game's goroutine. Claiming so little work makes the pool use only that one.
		rows = 1
	}
	var workers int
	workers, p.parts = p.pool.Plan(rows)
	for len(p.workers) < workers {
		p.workers = append(p.workers, newContactWorker(p.Tables, &p.tick))
	}
	p.pool.Run(p.parts, p.sweepPart)
	return p.blocks
}

type contactWorker struct {
	scene.Tables
	tick    *contactTick
	rows    store.Span
	moves   collide.Moves
	legs    *sweep.Legs
	list    kernel.RowList
	targets scene.TargetReader
	excerpt store.Excerpt
	*contactScratch
	// pushes is made when a solid first moves.
	pushes *pushScratch
}

func newContactWorker(t scene.Tables, tick *contactTick) *contactWorker {
	w := &contactWorker{Tables: t, tick: tick, contactScratch: new(contactScratch)}
	w.legs = (*sweep.Sealed)(&w.moves).Legs()
	w.legs.To, w.legs.Normal = &w.to, &w.normal
	for row := range w.skin {
		w.skin[row] = program.Skin
	}
	return w
}

// run takes a block whose rows before first sit the round out.
func (w *contactWorker) run(b *store.Block, first int, next *store.Block) {
	if first == 0 {
		w.testMoves(b, next)
		return
	}
	if w.tick.pushes(b) {
		w.rows = store.NewSpan(b, next)
		w.rows.N = first
		w.pushIdle()
	}
	if first < b.Len {
		// A collider numbers its moves from row 0.
		tail := w.excerpt.Of(b, first)
		w.testMoves(tail, tail)
		w.excerpt.WriteBack(b)
	}
}

func (w *contactWorker) testMoves(b, next *store.Block) {
	w.rows = store.NewSpan(b, next)
	rows := &w.rows
	var landed, near kernel.RowSet
	if rows.Traits.Has(program.Collides) && w.tick.solids.whole != nil && w.collide() {
		kernel.Landed(rows.N, rows.Extra(store.Surface), rows.Extra(store.Contact), &landed)
	}
	var targets *ecs.Column4
	if rows.Traits.Has(program.Reaches) {
		targets = w.targets.Read(w.Effects, rows.Columns, rows.N, rows.Indices(&rows.Effect))
		kernel.Near(rows.N, rows.Positions(), rows.Motions(), kernel.From(targets, 0), rows.Scales(), rows.Extra(store.Contact), &near)
	}
	for _, r := range near.List(rows.N, &w.list) {
		row := int(r)
		exits := w.Program.ExitsOf(rows.Columns, row)
		if exits.Reach == 0 || !w.reach(row, targets.Vec(row)) {
			continue
		}
		// The later exit is that of the outer loop, which wins.
		if landed.Has(row) && exits.Land >= exits.Reach {
			continue
		}
		landed.Remove(row)
		w.markDue(row, store.ReachBlock, 0)
		link.JumpOut(rows.Columns, row, exits.Reach)
	}
	for _, row := range landed.List(rows.N, &w.list) {
		w.markDue(int(row), store.HitBlock, store.AfterHit)
		link.JumpOut(rows.Columns, int(row), w.Program.ExitsOf(rows.Columns, int(row)).Land)
	}
}

// reach reports whether a sprite's move came within reach. It takes one that passed right through back to where it was nearest.
func (w *contactWorker) reach(row int, target affine.Vec) bool {
	c := w.rows.Columns
	offset, motion := c.Position.Vec(row).Sub(target), c.Motion().Vec(row)
	reach, square := float32(c.Optional[store.Contact][program.ContactReach][row]*c.Scale[row]), motion.Dot(motion)
	if offset.Length() <= reach {
		return true
	}
	back := motion.Scaled(-min(max(offset.Dot(motion)/square, 0), 1)).Tamed()
	if offset.Add(back).Length() > reach {
		return false
	}
	c.Position.AddVec(row, back)
	c.Motion().AddVec(row, back)
	return true
}
