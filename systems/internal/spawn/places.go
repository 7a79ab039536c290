package spawn

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// places gives each leader a place in the table that its followers read. Sprites end in many ways, and a follower may outlive its
// leader, so places aren't given back. When enough new ones have been made, the pass finds those that no sprite names any more.
// Which place a leader has makes no difference to the simulation.
type places struct {
	// The places run from 1 to count, and free lists some that aren't in use.
	count int
	free  []uint32
	// limit is the count beyond which it pays to search for free ones.
	limit int
	// named is scratch space, by place.
	named []bool
	// given says that the world has ever had a leader.
	given bool
}

// give gives a place to each of a block's rows from first on.
func (ps *places) give(b *store.Block, first int) {
	own := b.Columns.Wholes(store.Family, store.OwnPlace)
	for row := first; row < b.Len; row++ {
		if last := len(ps.free) - 1; last >= 0 {
			own[row], ps.free = ps.free[last], ps.free[:last]
		} else {
			ps.count++
			own[row] = uint32(ps.count)
		}
	}
	ps.given = true
}

// tidy must be called only when every row has been filled in. The births are those whose children have yet to be given rows.
func (ps *places) tidy(sprites *store.Store, births []*outbox.Birth) {
	if len(ps.free) == 0 && ps.count > ps.limit {
		ps.findFree(sprites, births)
	}
}

func (ps *places) findFree(sprites *store.Store, births []*outbox.Birth) {
	if !ps.given {
		return
	}
	clear(ps.named)
	names, last := 0, uint32(0)
	name := func(place uint32) {
		ps.named = reuse.Cover(ps.named, place, false)
		ps.named[place], names, last = true, names+1, max(last, place)
	}
	for b := range sprites.Everywhere {
		for lane, trait := range [...]program.Traits{store.OwnPlace: program.Leads, store.LeaderPlace: program.Follows} {
			for row := 0; row < b.Len && b.Columns.Traits.Has(trait); row++ {
				name(b.Columns.Wholes(store.Family, lane)[row])
			}
		}
	}
	for _, b := range births {
		name(b.Leader)
	}
	ps.count, ps.free = int(last), ps.free[:0]
	for place := last; place > 0; place-- {
		if !ps.named[place] {
			ps.free = append(ps.free, place)
		}
	}
	// A search reads every name, so the next waits until leaders have been born in proportion to those.
	const fewest = 64
	ps.limit = ps.count - len(ps.free) + names/8 + fewest
}

func (ps *places) release(sprites *store.Store) {
	ps.findFree(sprites, nil)
	ps.named, ps.free = nil, slices.Concat(ps.free)
}
