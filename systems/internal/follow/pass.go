// Package follow moves the sprites that have the field follow along with their parents, which it calls leaders.
//
// Nothing can name a sprite, so each leader has a place in a table, and its followers know that place. In each round the leaders
// write where they are, with the round's stamp. A follower keeps in its anchor where it last saw its leader, and moves by the
// difference. A place that lacks the stamp belongs to a leader that has gone. So the table holds nothing that outlasts a round.
package follow

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// A leader is laid out as kernel.Carry reads it.
type leader struct {
	position affine.Vec
	stamp    uint32
	motion   affine.Vec
	_        uint32
}

// Pass runs after a round's sprites have moved. A follower may lead others, so the engine takes one rank at a time.
type Pass struct {
	scene.Tables
	// world has the leaders in the world's coordinates, and local has those of Local effects in their effect's.
	world, local []leader
	stamp        uint32
	// spans are the rows that lead or follow in this round.
	spans   []span
	runners scene.Runners
}

type span struct {
	block *store.Block
	first int
}

// New returns a pass.
func New(t scene.Tables) *Pass { return &Pass{Tables: t} }

// Release gives back the memory that a flood of leaders has taken.
func (p *Pass) Release() { *p = Pass{Tables: p.Tables} }

// Begin starts a round in which every leader's place is below places. It returns the highest rank of any follower.
func (p *Pass) Begin(round store.Round, places int) (ranks uint8) {
	clear(p.spans)
	if p.spans = p.spans[:0]; !p.Program.Follows {
		return 0
	}
	if p.stamp++; p.stamp == 0 {
		p.stamp, p.world, p.local = 1, nil, nil
	}
	p.world, p.local = reuse.Cover(p.world, uint32(places-1), leader{}), reuse.Cover(p.local, uint32(places-1), leader{})
	for b := range p.Sprites.Blocks {
		if !b.Columns.Traits.Has(program.Leads | program.Follows) {
			continue
		}
		ranks = max(ranks, b.Columns.Rank)
		if first := p.runners.Gather(p.Tables, round, b); first < b.Len {
			p.spans = append(p.spans, span{b, first})
		}
	}
	return ranks
}

// Carry moves the followers of a rank. The sprites of all lower ranks must have finished their moves.
func (p *Pass) Carry(rank uint8) {
	for _, s := range p.spans {
		if c := &s.block.Columns; c.Rank == rank-1 && c.Traits.Has(program.Leads) {
			p.publish(c, s.first, s.block.Len)
		}
	}
	for i, s := range p.spans {
		if next := p.spans[min(i+1, len(p.spans)-1)]; s.block.Columns.Rank == rank {
			rows := store.NewTail(s.block, s.first, next.block, next.first)
			p.carry(&rows)
		}
	}
}

// AppendLit appends the blocks of followers that have lights, which must be told of the moves.
func (p *Pass) AppendLit(blocks []*store.Block) []*store.Block {
	for _, s := range p.spans {
		if traits := s.block.Columns.Traits; traits.Has(program.Follows) && traits.Has(program.LightFollowsContact) {
			blocks = append(blocks, s.block)
		}
	}
	return blocks
}

func (p *Pass) publish(c *store.Columns, first, end int) {
	places, motions, isLocal := c.Wholes(store.Family, store.OwnPlace), c.Motion(), c.Is(store.Local)
	for row := first; row < end; row++ {
		stored := leader{position: c.Position.Vec(row), stamp: p.stamp, motion: motions.Vec(row)}
		world := &p.world[places[row]]
		switch *world = stored; {
		case isLocal:
			p.local[places[row]] = stored
			world.position, world.motion = p.Effects.WorldPosition(c, row, stored.position), p.Effects.WorldMotion(c, row, stored.motion)
		case c.Traits.Has(program.LeadsAttached) && p.EffectOf(c, row).Local():
			stored.position, stored.motion = p.EffectOf(c, row).LocalMove(stored.position, stored.motion)
			p.local[places[row]] = stored
		}
	}
}

func (p *Pass) carry(rows *store.Span) {
	leaders := p.world
	if rows.Is(store.Local) {
		leaders = p.local
	}
	places, end := rows.Wholes(store.Family, store.LeaderPlace), rows.First+rows.N
	if starts := rows.Optional[store.Surface]; starts != nil {
		// A leader's jump is no motion, and so isn't swept against the collider. It moves the start of the follower's move instead.
		for row := rows.First; row < end; row++ {
			if l := &leaders[places[row]]; l.stamp == p.stamp {
				starts.AddVec(row, l.position.Sub(rows.Optional[store.Anchor].Vec(row)).Sub(l.motion))
			}
		}
	}
	clear(places[end : rows.First+kernel.RoundUp(rows.N)])
	kernel.Carry(rows.N, rows.Positions(), rows.Motions(), rows.Extra(store.Anchor), rows.Extra(store.Family).Lane(store.LeaderPlace),
		kernel.Records(&leaders[0]), math.MaxUint32, p.stamp)
}
