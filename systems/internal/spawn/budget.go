package spawn

import (
	"cmp"
	"math"
	"slices"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/share"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// rationing shares a full budget among the effects: it cuts their births, and displaces the sprites of those that have more than their share.
type rationing struct {
	scene.Tables
	budget int

	claims     share.Claims
	byKey      []*outbox.Birth
	candidates []candidate
	blocks     []*store.Block
	// excess has how many sprites each claim must give up.
	excess []excess
}

type excess struct {
	sprites int
	// Only the sprites whose random key is at most cut become candidates, which spares sorting them all. found counts those.
	cut   uint32
	found int
}

// A candidate is a sprite that may be displaced.
type candidate struct {
	claim, key uint32
	block, row int32
}

// run lowers the counts of a generation's births to fit the budget. earlier lists the round's births before them.
func (r *rationing) run(births []*outbox.Birth, earlier []outbox.EffectCount, flooded bool) {
	r.claims.Reset()
	for _, b := range births {
		r.Effects.Budget.Claim(&r.claims, b.Effect).Wanted += b.Count
	}
	// Share stands in for the count of earlier births, until the claims are divided.
	for _, born := range earlier {
		if claim := r.claims.Find(born.Effect); claim != nil {
			claim.Share += int(born.Count)
		}
	}
	for i := range r.claims.List {
		claim := &r.claims.List[i]
		claim.Wanted = min(claim.Wanted, r.budget-claim.Share)
	}
	r.Effects.Budget.ClaimHoldings(&r.claims)
	r.claims.Divide(r.budget)
	r.displace()

	r.byKey = append(r.byKey[:0], births...)
	if !flooded {
		// The order of rows depends on what else is playing. This order doesn't.
		slices.SortFunc(r.byKey, func(a, b *outbox.Birth) int {
			if a.RNG != b.RNG {
				return cmp.Compare(a.RNG, b.RNG)
			}
			return cmp.Or(cmp.Compare(a.Origin.X, b.Origin.X), cmp.Compare(a.Origin.Y, b.Origin.Y), cmp.Compare(a.Origin.Z, b.Origin.Z))
		})
	}
	// Sprites that wait to be placed can't be displaced, so there may be less room than the shares add up to.
	room := max(r.budget-r.Effects.Stats.Live, 0)
	for _, b := range r.byKey {
		claim := r.claims.Find(b.Effect)
		count := min(b.Count, max(claim.Share-claim.Held, 0), room)
		r.Effects.Stats.Dropped += uint64(b.Count - count)
		b.Count, claim.Held, room = count, claim.Held+count, room-count
	}
	clear(r.byKey)
}

// displace thins each effect that has more than its share. It picks the sprites at random, so that the effect keeps its shape.
// Sprites that start others go last.
func (r *rationing) displace() {
	r.excess = r.excess[:0]
	searching := false
	for _, claim := range r.claims.List {
		over := max(claim.Held-claim.Share, 0)
		if over > 0 && claim.Share == 0 {
			r.Effects.Stats.Displaced += uint64(over)
			r.Effects.Sleep.Evict(claim.Effect)
			over = 0
		}
		likely := uint64(2*over+16) * parentKeys / uint64(claim.Held+1)
		r.excess, searching = append(r.excess, excess{sprites: over, cut: uint32(min(likely, math.MaxUint32))}), searching || over > 0
	}
	if !searching {
		return
	}
	for searching {
		r.findCandidates()
		searching = false
		for i := range r.excess {
			if e := &r.excess[i]; e.found < e.sprites && e.cut < math.MaxUint32 {
				e.cut, searching = math.MaxUint32, true
			}
			r.excess[i].found = 0
		}
	}
	slices.SortFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(a.key, b.key) })
	r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool {
		r.excess[c.claim].sprites--
		return r.excess[c.claim].sprites < 0
	})
	// The last rows go first, since a removal moves the block's last row into the gap.
	slices.SortFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(b.row, a.row) })
	for _, c := range r.candidates {
		store.Remove(r.blocks[c.block], int(c.row))
		r.Effects.Count(r.claims.List[c.claim].Effect.Index(), -1)
	}
	r.Effects.Stats.Displaced += uint64(len(r.candidates))
	clear(r.blocks)
}

// parentKeys is the least key of a sprite that may start others.
const parentKeys = 1 << 31

func (r *rationing) findCandidates() {
	r.candidates, r.blocks = r.candidates[:0], r.blocks[:0]
	for b := range r.Sprites.Everywhere {
		c := &b.Columns
		if c.Is(store.StandIn) {
			continue
		}
		for row, slot := range c.Effect[:b.Len] {
			place := r.claims.Place(slot)
			if place < 0 || r.excess[place].sprites == 0 {
				continue
			}
			e, key := &r.excess[place], program.ChildKey(c.RNG[row]+r.Effects.Tick)/2
			if key > e.cut || r.Effects.At(slot).Purge {
				continue
			}
			if r.Program.AnimationOf(c, row).Parent {
				key += parentKeys
			}
			if key <= e.cut {
				r.candidates = append(r.candidates, candidate{uint32(place), key, int32(len(r.blocks)), int32(row)})
				e.found++
			}
		}
		r.blocks = append(r.blocks, b)
	}
}
