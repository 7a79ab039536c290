package spawn

import (
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// Scripts of one archetype share a table, so that a thousand scripts with a few sprites each still fill their blocks. But kernels
// run faster on a block that has program.Shortcuts, which a mixed block loses. So a script that starts many sprites at once, and
// so seems to have a crowd of them, gets a table to itself. Only the order of rows depends on that.

// A script has a crowd if the children that it starts in one generation will live for crowdTicks between them. No one child
// counts for more than mostTicks, so that a table is never made for very few.
const crowdTicks, fewestTicks, mostTicks = 1024, 4, 32

// crowds adds up the lives that one generation starts.
type crowds struct {
	// ticks is by archetype, and started lists those whose sum isn't 0.
	ticks   []int
	started []uint32
}

func (c *crowds) reset() {
	for _, id := range c.started {
		c.ticks[id] = 0
	}
	c.started = c.started[:0]
}

// count takes a birth that has children.
func (c *crowds) count(b *outbox.Birth) {
	if int(b.CrowdID) >= len(c.ticks) {
		c.ticks = reuse.Cover(c.ticks, b.CrowdID, 0)
	}
	if c.ticks[b.CrowdID] == 0 {
		c.started = append(c.started, b.CrowdID)
	}
	c.ticks[b.CrowdID] += b.Count * min(max(int(b.Script.Shortest), fewestTicks), mostTicks)
}

// kindOf returns the kind of table for a birth, once all have been counted.
func (c *crowds) kindOf(b *outbox.Birth) store.Kind {
	if c.ticks[b.CrowdID] >= crowdTicks {
		return store.Kind{ArchetypeID: b.CrowdID, State: b.Kind.State}
	}
	return b.Kind
}
