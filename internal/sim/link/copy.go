package link

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// A Copy is which libraries a program holds.
type Copy struct {
	links []*Link
	// groups is how many groups the sprites had been sorted into.
	groups int
}

// Save copies the program.
func (p *Program) Save(to *Copy) {
	to.links = reuse.Copy(to.links, p.links)
	if to.groups = len(p.groups); p.ungrouped {
		to.groups = 0
	}
}

// Restore gives the ops, deltas and materials the numbers that they had when the copy was made. It may remove every sprite.
func (p *Program) Restore(from *Copy) {
	// The numbers depend only on the order of the libraries, so libraries that were added after the saved ones can stay.
	if len(p.links) < len(from.links) || !slices.Equal(p.links[:len(from.links)], from.links) {
		p.sprites.Clear()
		p.reset()
		shortcuts := map[program.Shortcuts]bool{}
		for _, l := range from.links {
			l.markShortcuts(shortcuts)
			p.add(l)
		}
		p.sprites.Forget(shortcuts)
	}
	p.ungrouped = p.ungrouped || from.groups != len(p.groups)
}

func (l *Link) markShortcuts(shortcuts map[program.Shortcuts]bool) {
	for i := range l.Library.Animations {
		for _, script := range l.Library.Animations[i].Scripts {
			shortcuts[script.Shortcuts] = true
		}
	}
}
