package running

import (
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/share"
)

// Budget decides whether an effect is entitled to more sprites, from the priorities and sizes of all effects.
type Budget struct {
	set *Set
	// ranks has no rank for priority 0, whose totals are what the others leave of the world's.
	ranks ranks
	// spare is memory for dropUnusedRanks.
	spare []rank
}

func (b *Budget) join(fx *Effect, priority int32) {
	if len(b.ranks.list) > 2*b.set.Slots() {
		b.dropUnusedRanks()
	}
	fx.rank = b.ranks.numberOf(priority)
}

// dropUnusedRanks builds the ranks again, from the priorities that effects still have.
func (b *Budget) dropUnusedRanks() {
	old := b.ranks
	b.ranks, b.spare = ranks{list: b.spare[:0], stale: old.stale[:0]}, old.list
	for _, fx := range b.set.slots.All {
		if fx.rank != 0 {
			fx.rank = b.ranks.numberOf(old.at(fx.rank).priority)
			b.count(fx, int(fx.live))
		}
	}
}

func (b *Budget) priorityOf(fx *Effect) int32 {
	if fx.rank == 0 {
		return 0
	}
	return b.ranks.at(fx.rank).priority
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
	higher, equals := b.ranks.compare(priority)
	stats := &b.set.Stats
	unranked := totals{holders: stats.Effects - stats.Asleep - b.ranks.all.holders, live: stats.Live - b.ranks.all.live}
	if priority < 0 {
		higher += unranked.live
	} else if priority == 0 {
		equals = unranked
	}
	budget -= higher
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
	b.ranks.add(fx.rank, totals{holders: min(int(fx.live), 1) - min(int(fx.live)-sprites, 1), live: sprites})
}

func (b *Budget) copyFrom(o *Budget) { b.ranks.copyFrom(&o.ranks) }
