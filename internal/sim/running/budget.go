package running

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/share"
)

// Budget decides whether an effect is entitled to more sprites, from the priorities and sizes of all effects.
type Budget struct {
	set   *Set
	ranks []rank
}

// A rank holds the totals of the effects that have one priority.
// Priority 0 has no rank, because its totals are what the others leave of the world's.
type rank struct {
	priority int32
	// members counts the effects, holders counts those of them that have sprites, and live counts the sprites.
	members, holders, live int
}

func (b *Budget) join(fx *Effect, priority int32) {
	i := slices.IndexFunc(b.ranks, func(r rank) bool { return r.priority == priority })
	if i < 0 {
		i = slices.IndexFunc(b.ranks, func(r rank) bool { return r.members == 0 })
	}
	if i < 0 {
		i, b.ranks = len(b.ranks), append(b.ranks, rank{})
	}
	b.ranks[i].priority, fx.rank = priority, uint32(i+1)
	b.ranks[i].members++
}

func (b *Budget) priorityOf(fx *Effect) int32 {
	if fx.rank == 0 {
		return 0
	}
	return b.ranks[fx.rank-1].priority
}

// Exceeds reports whether more sprites would take the world over its budget, and also take the effect over its share.
func (b *Budget) Exceeds(fx *Effect, more, budget int) bool {
	return b.set.Stats.Live+more > budget && !b.entitled(b.priorityOf(fx), int(fx.live)+more, more, 0, budget)
}

// HasRoom reports whether a new effect would have a share of the budget.
func (b *Budget) HasRoom(priority int32, budget int) bool {
	return b.set.Stats.Live < budget || b.entitled(priority, 1, 1, 1, budget)
}

// entitled reports whether an effect with a priority may have a number of sprites. Of those sprites, more are
// not in the totals yet. joining is 1 if the effect itself is not in the totals yet, and otherwise 0.
func (b *Budget) entitled(priority int32, sprites, more, joining, budget int) bool {
	var equals rank
	rest := rank{holders: b.set.Stats.Effects - b.set.Stats.Asleep, live: b.set.Stats.Live}
	weigh := func(r rank) {
		if r.priority > priority {
			budget -= r.live
		} else if r.priority == priority {
			equals = r
		}
	}
	for _, r := range b.ranks {
		rest.holders, rest.live = rest.holders-r.holders, rest.live-r.live
		weigh(r)
	}
	weigh(rest)
	return equals.live+more <= budget || sprites <= budget/max(equals.holders+joining, 1)
}

// Claim returns an effect's claim. It first adds an empty one if the effect has none.
func (b *Budget) Claim(claims *share.Claims, slot uint32) *share.Claim {
	if claim := claims.Find(slot); claim != nil {
		return claim
	}
	fx := b.set.At(slot)
	return claims.Add(share.Claim{Effect: b.set.Entity(slot), Priority: b.priorityOf(fx), Turn: program.ChildKey(fx.Key + b.set.Tick)})
}

// ClaimHoldings gives a claim to each effect that has sprites, and records there how many it holds.
func (b *Budget) ClaimHoldings(claims *share.Claims) {
	for slot, fx := range b.set.slots.All {
		if fx.live > 0 {
			b.Claim(claims, slot).Held = int(fx.live)
		}
	}
}

// count updates the totals of an effect's rank, after the effect has gained or lost some sprites.
func (b *Budget) count(fx *Effect, sprites int) {
	r := &b.ranks[fx.rank-1]
	r.live += sprites
	r.holders += min(int(fx.live), 1) - min(int(fx.live)-sprites, 1)
}

func (b *Budget) leave(fx *Effect) { b.ranks[fx.rank-1].members-- }

func (b *Budget) copyFrom(o *Budget) { b.ranks = reuse.Copy(b.ranks, o.ranks) }
