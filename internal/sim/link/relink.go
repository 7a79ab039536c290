package link

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

// A world keeps libraries that have stopped playing, until it holds this much more than it needs.
const spareOps, spareSheets, spareBytes = 1 << 16, 256, 32 << 20

// NeedsRelink reports whether Relink should be called before a library is added.
func (p *Program) NeedsRelink(library *program.Library) bool {
	return len(p.Ops) > 2*p.keptOps+spareOps || len(p.Sheets) > 2*p.keptSheets+spareSheets || p.imageBytes > 2*p.keptBytes+spareBytes || !p.fits(library)
}

// Supersede says that a library has been reloaded. The next Relink trims each other library that has one of its names.
func (p *Program) Supersede(successor *program.Library) {
	names := indexByName(successor)
	for _, l := range p.links {
		for i := 0; i < len(l.Library.Animations) && l.Library != successor; i++ {
			if _, shared := names[l.Library.Animations[i].Name]; shared {
				l.successor, p.anySuperseded = successor, true
				break
			}
		}
	}
}

// HoldsOldLibrary reports whether Relink would let go of some library that a Reload has superseded.
func (p *Program) HoldsOldLibrary(users Users) bool {
	if !p.anySuperseded {
		return false
	}
	// A library that was superseded from inside a tick has yet to be trimmed.
	spent := func(l *Link) bool { return l.successor != nil || l.trimmed && !p.isNeeded(l) }
	// Usually an effect is playing each library, which saves reading the sprites.
	if p.markUses(users, true); !slices.ContainsFunc(p.links, spent) {
		return false
	}
	p.markSprites(users, true)
	return slices.ContainsFunc(p.links, spent)
}

// A move says where Relink has put one animation.
type move struct {
	link      *Link
	animation uint32
	// pages has the place in its new library of each page of deltas in its old one, or is nil if they are the same.
	pages    []uint32
	oldDelta uint32
	// ops is how far its ops have moved in the program.
	ops uint32
}

// Relink lets go of the libraries that nothing is playing, trims those that have been superseded, and renumbers the sprites and
// the uses to match. No row moves and no sprite changes its behaviour, so when it is called makes no difference to the simulation.
func (p *Program) Relink(users Users) {
	p.findNeeds(users, true)
	if old := *p; slices.ContainsFunc(old.links, func(l *Link) bool { return l.successor != nil || !p.isNeeded(l) }) {
		p.reset()
		moves, shortcuts := make([]move, len(old.Animations)), map[program.Shortcuts]bool{}
		firsts := map[*Link]uint32{}
		for _, l := range old.links {
			if firsts[l] = l.FirstAnimation; old.isNeeded(l) {
				p.keep(&old, l, moves[l.FirstAnimation:]).markShortcuts(shortcuts)
			}
			l.successor = nil
		}
		users.Uses(func(u Use) {
			m := &moves[firsts[*u.Link]+*u.Animation]
			*u.Link, *u.Animation = m.link, m.animation
		})
		p.renumber(&old, moves)
		p.sprites.Forget(shortcuts)
	}
	p.keptOps, p.keptSheets, p.keptBytes = len(p.Ops), len(p.Sheets), p.imageBytes
}

// keep links one of an old program's libraries again, and fills in the moves of its animations.
func (p *Program) keep(old *Program, l *Link, moves []move) (kept *Link) {
	// Adding a link changes its numbers.
	before := *l
	var part trimming
	if kept = l; l.successor != nil {
		part = trim(l.Library, old.needsOf(l), l.successor)
		kept = &Link{Library: part.library, trimmed: true}
	}
	p.add(kept)
	for i := range before.Library.Animations {
		animation := uint32(i)
		if kept != l {
			animation = part.animations[i]
		}
		if animation != dropped {
			ops := p.Animations[kept.FirstAnimation+animation].Scripts[0].PC - old.Animations[int(before.FirstAnimation)+i].Scripts[0].PC
			moves[i] = move{kept, animation, part.pages, before.firstDelta, ops}
		}
	}
	return kept
}

func (p *Program) renumber(old *Program, moves []move) {
	for b := range p.sprites.Blocks {
		c := &b.Columns
		for row := range b.Len {
			m, blend := &moves[old.WaitOf(c, row).Animation], old.BlendOf(c, row)
			// A sprite that is leaving its loop no longer has the delta of the op that it is at.
			delta := c.Delta(row) - m.oldDelta
			if m.pages != nil {
				delta = m.pages[delta/program.PageSize] + delta%program.PageSize
			}
			c.Cursor(row).PC += m.ops
			c.SetWait(row, m.link.firstDelta+delta, c.Ticks(row))
			c.SetImage(row, c.Frame(row), p.Bindings[m.link.FirstAnimation+m.animation].Materials[blend])
		}
	}
}
