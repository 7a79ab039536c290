package link

import (
	"slices"
)

// A Use is a place outside the program that names an animation of a linked library. Relink may change both parts of it.
type Use struct {
	Link      **Link
	Animation *uint32
	// MaySleep says that it will ask for the animation's program.Life.
	MaySleep bool
	// Ended says that it belongs to an effect that has been killed.
	Ended bool
}

// Users are what plays a program's animations, apart from its sprites.
type Users interface {
	// Uses calls visit for each use.
	Uses(visit func(Use))
	// IsKilled reports whether the effect in a slot has been killed.
	IsKilled(slot uint32) bool
}

// A need says how much of an animation a world needs.
type need uint8

const (
	needsCode need = 1 << iota
	needsLife
)

func (p *Program) needsOf(l *Link) []need {
	return p.needs[l.FirstAnimation:][:len(l.Library.Animations)]
}

func (p *Program) isNeeded(l *Link) bool {
	return slices.ContainsFunc(p.needsOf(l), func(n need) bool { return n != 0 })
}

// findNeeds marks each animation that something names or is a sprite of, but not those that it may go on to start.
// Killed effects keep their sprites until the next tick, and count only if withKilled is set.
func (p *Program) findNeeds(users Users, withKilled bool) {
	p.markUses(users, withKilled)
	p.markSprites(users, withKilled)
}

func (p *Program) markUses(users Users, withKilled bool) {
	p.needs = slices.Grow(p.needs[:0], len(p.Animations))[:len(p.Animations)]
	clear(p.needs)
	if withKilled {
		users.Uses(p.markUse)
		return
	}
	users.Uses(func(u Use) {
		if !u.Ended {
			p.mark(u)
		}
	})
}

func (p *Program) mark(u Use) {
	n := &p.needs[(*u.Link).FirstAnimation+*u.Animation]
	if *n |= needsCode; u.MaySleep {
		*n |= needsLife
	}
}

func (p *Program) markSprites(users Users, withKilled bool) {
	for b := range p.sprites.Blocks {
		for row, slot := range b.Columns.Effect[:b.Len] {
			if withKilled || !users.IsKilled(slot) {
				p.needs[p.WaitOf(&b.Columns, row).Animation] |= needsCode
			}
		}
	}
}
