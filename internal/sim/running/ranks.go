package running

import (
	"github.com/anime/anime/internal/sim/reuse"
)

// totals count some effects' sprites, and how many of those effects hold any.
type totals struct{ holders, live int }

// A rank holds the totals of the effects that have one priority.
type rank struct {
	priority int32
	totals
	// children are the numbers of the two ranks below it in the tree, or 0.
	children [2]uint32
	// summed is the value of live that the tree's sums include. sum is that of the rank and of all those below it.
	summed, sum int
	// stale says that it is in ranks.stale.
	stale bool
}

// ranks finds the rank of a priority, and counts the sprites of all higher priorities, in at most 32 steps each.
//
// It is a digital search tree: the way down from the root follows a priority's bits, highest first. So it needs no
// balancing, and all the ranks to the right of the way to a priority are higher. A rank's number is 1 + its index.
type ranks struct {
	list []rank
	// stale lists the ranks whose sprites have changed since the sums were brought up to date.
	// Sprites come and go all the time, but only a full world needs the sums.
	stale []uint32
	all   totals
}

// path returns a priority's bits, changed so that their order as an unsigned number is that of the priorities.
func path(priority int32) uint32 { return uint32(priority) ^ 1<<31 }

func (rs *ranks) root() uint32 { return uint32(min(len(rs.list), 1)) }

func (rs *ranks) at(number uint32) *rank { return &rs.list[number-1] }

// numberOf returns the number of a priority's rank, which it adds if there is none.
func (rs *ranks) numberOf(priority int32) uint32 {
	added := uint32(len(rs.list) + 1)
	for number, way := rs.root(), path(priority); number != 0; way <<= 1 {
		r := rs.at(number)
		if r.priority == priority {
			return number
		}
		if number = r.children[way>>31]; number == 0 {
			r.children[way>>31] = added
		}
	}
	rs.list = append(rs.list, rank{priority: priority})
	return added
}

// add changes the totals of a rank.
func (rs *ranks) add(number uint32, change totals) {
	r := rs.at(number)
	r.holders, r.live = r.holders+change.holders, r.live+change.live
	rs.all.holders, rs.all.live = rs.all.holders+change.holders, rs.all.live+change.live
	if !r.stale {
		r.stale, rs.stale = true, append(rs.stale, number)
	}
}

func (rs *ranks) updateSums() {
	for _, changed := range rs.stale {
		r := rs.at(changed)
		for number, way := rs.root(), path(r.priority); number != changed; way <<= 1 {
			rs.at(number).sum += r.live - r.summed
			number = rs.at(number).children[way>>31]
		}
		r.sum, r.summed, r.stale = r.sum+r.live-r.summed, r.live, false
	}
	rs.stale = rs.stale[:0]
}

// compare returns how many sprites have a higher priority, and the totals of the effects with the same one.
func (rs *ranks) compare(priority int32) (higher int, same totals) {
	rs.updateSums()
	for number, way := rs.root(), path(priority); number != 0; way <<= 1 {
		r := rs.at(number)
		if r.priority > priority {
			higher += r.live
		} else if r.priority == priority {
			same = r.totals
		}
		if right := r.children[1]; right != 0 && way>>31 == 0 {
			higher += rs.at(right).sum
		}
		number = r.children[way>>31]
	}
	return higher, same
}

func (rs *ranks) copyFrom(o *ranks) {
	rs.list, rs.stale, rs.all = reuse.Copy(rs.list, o.list), reuse.Copy(rs.stale, o.stale), o.all
}
