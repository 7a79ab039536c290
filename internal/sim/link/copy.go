package link

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// A Copy is which libraries a program holds, and how many users each has.
type Copy struct {
	links []*Link
	users []int
	// groups counts those that the sprites were in.
	groups int
}

// Save copies the program.
func (p *Program) Save(to *Copy) {
	to.links, to.users = reuse.Copy(to.links, p.links), to.users[:0]
	if to.groups = len(p.groups); p.ungrouped {
		to.groups = 0
	}
	for _, l := range p.links {
		to.users = append(to.users, l.Users)
	}
}

// Restore numbers the ops, steps and materials as they were for a copy. It may remove every sprite.
func (p *Program) Restore(from *Copy) {
	// Numbers only follow from the order of the libraries, so later ones do no harm.
	if len(p.links) < len(from.links) || !slices.Equal(p.links[:len(from.links)], from.links) {
		p.sprites.Clear()
		p.reset()
		stages := map[*program.BlockOps]bool{}
		for _, l := range from.links {
			l.markBlockOps(stages)
			p.add(l)
		}
		p.sprites.Forget(stages)
	}
	p.ungrouped = p.ungrouped || from.groups != len(p.groups)
	for i, l := range p.links {
		if l.Users = 0; i < len(from.users) {
			l.Users = from.users[i]
		}
	}
}

func (l *Link) markBlockOps(stages map[*program.BlockOps]bool) {
	for i := range l.Library.Animations {
		for _, script := range l.Library.Animations[i].Scripts {
			stages[script.Archetype.BlockOps] = true
		}
	}
}
