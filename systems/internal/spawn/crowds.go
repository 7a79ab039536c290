package spawn

import "github.com/anime/anime/internal/sim/reuse"

// Scripts of one archetype share a table, so that a thousand scripts with a few sprites each still fill their blocks. But kernels
// run faster on a block that has program.Shortcuts, which a mixed block loses. So a script that starts many sprites at once, and
// so seems to have a crowd of them, gets a table to itself. Only the order of rows depends on that.

// A script has a crowd if the children that it starts in one generation will live for crowdTicks between them. No one child
// counts for more than mostTicks, so that a table is never made for very few.
const crowdTicks, fewestTicks, mostTicks = 1024, 4, 32

// findCrowds gives the births that belong to a crowd the archetype that is kept for it.
func (p *Pass) findCrowds() {
	for _, b := range p.births {
		if b.Count > 0 {
			p.ticksBorn = reuse.Cover(p.ticksBorn, b.CrowdID, 0)
			p.ticksBorn[b.CrowdID] += b.Count * min(max(int(b.Script.Shortest), fewestTicks), mostTicks)
		}
	}
	for _, b := range p.births {
		if b.Count > 0 && p.ticksBorn[b.CrowdID] >= crowdTicks {
			b.Kind.ArchetypeID = b.CrowdID
		}
	}
	for _, b := range p.births {
		if b.Count > 0 {
			p.ticksBorn[b.CrowdID] = 0
		}
	}
}
