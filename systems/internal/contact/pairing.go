package contact

import (
	"cmp"
	"slices"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/sim/sweep"
)

// none is the index of a part that isn't there.
const none = -1

// mostPasses limits the search for the best pairs. A list that keeps its order needs one pass.
const mostPasses = 8

// A pairing finds which part of the last collider each part of a new one follows on from. Parts have no names, and a game may
// add, remove and reorder them, so it goes by their kinds and poses.
type pairing struct {
	next []successor
	// taken marks the old parts that have not changed. olds and news are the indices of the rest, which pair up in order.
	taken      []bool
	olds, news []int
	// costs has the cost of each of those pairs, and expected the pose that each old part was heading for.
	costs    []cost
	expected []sweep.Pose
	// spare is storage for the next list of parts.
	spare []part
}

// A successor is a part of the new collider.
type successor struct {
	collider collide.Collider
	solid    sweep.Solid
	pose     sweep.Pose
	// old is the index of the part that it follows on from, or none.
	old    int
	change sweep.Change
}

func (g *pairing) pair(parts []part, whole collide.Collider) {
	g.next, g.taken, g.olds, g.news = g.next[:0], g.taken[:0], g.olds[:0], g.news[:0]
	g.list(whole)
	for range parts {
		g.taken = append(g.taken, false)
	}
	g.pairUnchanged(parts)
	for i := range parts {
		if !g.taken[i] && parts[i].solid != nil {
			g.olds = append(g.olds, i)
		}
	}
	if len(g.olds) > 0 && len(g.news) > 0 {
		g.pairChanged(parts)
	}
}

func (g *pairing) list(collider collide.Collider) {
	switch c := collider.(type) {
	case nil:
	case sweep.Group[collide.Collider]:
		for _, part := range c.Members().List {
			g.list(part)
		}
	case sweep.Solid:
		g.next = append(g.next, successor{collider, c, c.Pose(), none, sweep.Unrelated})
	default:
		g.next = append(g.next, successor{collider: collider, old: none, change: sweep.Unrelated})
	}
}

// pairUnchanged pairs the solids that are just where they were, and lists the other new ones.
func (g *pairing) pairUnchanged(parts []part) {
	// Each search starts after the last find, so that it is short when the order is kept.
	start := 0
	for i := range g.next {
		next := &g.next[i]
		for n := 0; n < len(parts) && next.old == none; n++ {
			j := (start + n) % len(parts)
			p := &parts[j]
			if g.taken[j] || p.target != next.pose || (p.solid == nil) != (next.solid == nil) {
				continue
			}
			if next.solid != nil {
				if next.change = next.solid.ChangeFrom(p.solid, &p.target); next.change == sweep.Unrelated && p.solid != next.solid {
					continue
				}
			}
			next.old, g.taken[j], start = j, true, j+1
		}
		if next.old == none && next.solid != nil {
			g.news = append(g.news, i)
		}
	}
}

// pairChanged starts with the solids paired in order, and swaps partners for as long as that makes for less motion.
func (g *pairing) pairChanged(parts []part) {
	for len(g.olds) < len(g.news) {
		g.olds = append(g.olds, none)
	}
	for len(g.news) < len(g.olds) {
		g.news = append(g.news, none)
	}
	olds, news := g.olds, g.news
	g.costs, g.expected = g.costs[:0], slices.Grow(g.expected[:0], len(parts))[:len(parts)]
	for i, old := range olds {
		if old != none {
			g.expected[old] = parts[old].pace.expected()
		}
		g.costs = append(g.costs, g.cost(parts, old, news[i]))
	}
	for pass, swapped := 0, true; swapped && pass < mostPasses; pass++ {
		swapped = false
		for a := range news {
			for b := range a {
				now := g.costs[a].plus(g.costs[b])
				if now.change == sweep.Moves && g.leastMoved(olds[a], news[b]) >= now.moved {
					continue
				}
				if forA, forB := g.cost(parts, olds[b], news[a]), g.cost(parts, olds[a], news[b]); forA.plus(forB).less(now) {
					olds[a], olds[b], g.costs[a], g.costs[b], swapped = olds[b], olds[a], forA, forB, true
				}
			}
		}
	}
	for i, index := range news {
		if change := g.costs[i].change; change != sweep.Unrelated {
			g.next[index].old, g.next[index].change = olds[i], change
		}
	}
}

// leastMoved is a lower bound on a pair's cost.moved, which is quick enough to try on every pair.
func (g *pairing) leastMoved(old, index int) (square float64) {
	for axis, was := range &g.expected[old][0] {
		miss := g.next[index].pose[0][axis] - was
		square += float64(miss * miss)
	}
	return square
}

// A cost is how unlikely a pair is, or several pairs together. The kind of change counts first, then the square of the distance
// moved, and last that of the distance jumped.
type cost struct {
	change        sweep.Change
	moved, jumped float64
}

func (c cost) plus(d cost) cost {
	return cost{c.change + d.change, c.moved + d.moved, c.jumped + d.jumped}
}

func (c cost) less(d cost) bool {
	return cmp.Or(cmp.Compare(c.change, d.change), cmp.Compare(c.moved, d.moved), cmp.Compare(c.jumped, d.jumped)) < 0
}

func (g *pairing) cost(parts []part, old, index int) cost {
	if old == none || index == none {
		return cost{change: sweep.Unrelated}
	}
	p, next := &parts[old], &g.next[index]
	change := next.solid.ChangeFrom(p.solid, &p.target)
	if change == sweep.Unrelated {
		return cost{change: change}
	}
	// A small, fast solid goes further than its size each time, but ends up where it was heading.
	if change == sweep.Jumps && next.solid.ChangeFrom(p.solid, &g.expected[old]) == sweep.Moves {
		change = sweep.Moves
	}
	miss := next.pose.Sub(g.expected[old])
	if change == sweep.Jumps {
		return cost{change: change, jumped: miss.Dot(miss)}
	}
	return cost{change: change, moved: miss.Dot(miss)}
}

// inPlace reports whether each of count old parts keeps its index.
func (g *pairing) inPlace(count int) bool {
	for i := range g.next {
		if g.next[i].old != i {
			return false
		}
	}
	return len(g.next) == count
}
