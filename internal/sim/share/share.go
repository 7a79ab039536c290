// Package share divides a limited number of things among effects: higher priorities first, and then equally.
package share

import (
	"cmp"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/reuse"
)

// A Claim is what one effect holds and wants.
type Claim struct {
	Effect   ecs.Entity
	Priority int32
	// Turn decides who gets what doesn't divide evenly. The lowest comes first.
	Turn uint32
	// The effect has Held, and wants Wanted more. Divide sets Share to how many it may have in all.
	Held, Wanted, Share int
}

func (c *Claim) whole() int { return c.Held + c.Wanted }

// Claims are all the claims on one kind of thing, such as sprites or lights. The zero value has none.
type Claims struct {
	List []Claim
	// places has, by slot, 1 + the index in List of the slot's claim, or 0 if it has none.
	places   []int32
	marginal []*Claim
}

// Reset forgets all claims.
func (c *Claims) Reset() {
	for i := range c.List {
		c.places[c.List[i].Effect.Index()] = 0
	}
	c.List = c.List[:0]
}

// Find returns a slot's claim, or nil. It is valid until the next Add.
func (c *Claims) Find(slot uint32) *Claim {
	if place := c.Place(slot); place >= 0 {
		return &c.List[place]
	}
	return nil
}

// Place returns where in List a slot's claim is, or -1.
func (c *Claims) Place(slot uint32) int {
	if int(slot) >= len(c.places) {
		return -1
	}
	return int(c.places[slot]) - 1
}

// Add adds the claim of a slot that has none.
func (c *Claims) Add(claim Claim) *Claim {
	c.places, c.List = reuse.Cover(c.places, claim.Effect.Index(), 0), append(c.List, claim)
	c.places[claim.Effect.Index()] = int32(len(c.List))
	return &c.List[len(c.List)-1]
}

// Divide sets each claim's Share of a capacity.
func (c *Claims) Divide(capacity int) {
	if len(c.List) == 0 {
		return
	}
	lowest, highest := int64(c.List[0].Priority), int64(c.List[0].Priority)
	for i := range c.List {
		lowest, highest = min(lowest, int64(c.List[i].Priority)), max(highest, int64(c.List[i].Priority))
	}
	// Search for the margin: the lowest priority for which the higher ones leave anything.
	for lowest < highest {
		if middle := (lowest + highest) >> 1; c.wholeAbove(int32(middle)) <= capacity {
			highest = middle
		} else {
			lowest = middle + 1
		}
	}
	margin := int32(lowest)
	c.marginal = c.marginal[:0]
	for i := range c.List {
		switch claim := &c.List[i]; {
		case claim.Priority > margin:
			claim.Share = claim.whole()
			capacity -= claim.Share
		case claim.Priority < margin:
			claim.Share = 0
		default:
			c.marginal = append(c.marginal, claim)
		}
	}
	divideEqually(c.marginal, capacity)
}

func (c *Claims) wholeAbove(priority int32) (sum int) {
	for i := range c.List {
		if c.List[i].Priority > priority {
			sum += c.List[i].whole()
		}
	}
	return sum
}

// divideEqually meets in full the claims that are below an equal share, and gives the others equal shares of what is left.
func divideEqually(claims []*Claim, capacity int) {
	for before := 0; len(claims) != before && len(claims) > 0; {
		before = len(claims)
		level, unmet := capacity/before, claims[:0]
		for _, claim := range claims {
			if claim.Share = min(claim.whole(), level); claim.whole() <= level {
				capacity -= claim.Share
			} else {
				unmet = append(unmet, claim)
			}
		}
		claims = unmet
	}
	if len(claims) == 0 || capacity%len(claims) == 0 {
		return
	}
	// The remainder goes first to the effects that already hold it, so that nothing is taken away only to be given back.
	lacks := func(claim *Claim) int { return min(max(claim.Share+1-claim.Held, 0), 1) }
	slices.SortFunc(claims, func(a, b *Claim) int {
		return cmp.Or(lacks(a)-lacks(b), cmp.Compare(a.Turn, b.Turn), a.Effect.Compare(b.Effect))
	})
	for _, claim := range claims[:capacity%len(claims)] {
		claim.Share++
	}
}
