package link

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

// A world keeps libraries that have stopped playing, until it holds this much more than it needs.
const spareOps, spareSheets = 1 << 16, 256

// NeedsRelink reports whether Relink should be called before a library is added.
func (p *Program) NeedsRelink(library *program.Library) bool {
	return len(p.Ops) > 2*p.keptOps+spareOps || len(p.Sheets) > 2*p.keptSheets+spareSheets || !p.fits(library)
}

// Relink lets go of the libraries that have no users, and renumbers the sprites to match.
func (p *Program) Relink() {
	if old := *p; slices.ContainsFunc(old.links, func(l *Link) bool { return l.Users == 0 }) {
		p.reset()
		// moved has how far each old animation's ops have moved.
		moved, blockOps := make([]uint32, len(old.Animations)), map[*program.BlockOps]bool{}
		for _, l := range old.links {
			if l.Users == 0 {
				continue
			}
			for i := range l.Library.Animations {
				moved[int(l.FirstAnimation)+i] = uint32(len(p.Ops)) - l.firstOp
			}
			l.markBlockOps(blockOps)
			p.add(l)
		}
		p.renumber(&old, moved)
		p.sprites.Forget(blockOps)
	}
	p.keptOps, p.keptSheets = len(p.Ops), len(p.Sheets)
}

func (p *Program) renumber(old *Program, moved []uint32) {
	for b := range p.sprites.Blocks {
		c := &b.Columns
		for row := range b.Len {
			blend := old.BlendOf(c, row)
			c.Cursor(row).PC += moved[old.WaitOf(c, row).Animation]
			wait := p.WaitOf(c, row)
			c.SetWait(row, wait.Delta, c.Ticks(row))
			c.SetImage(row, c.Frame(row), p.Bindings[wait.Animation].Materials[blend])
		}
	}
}
