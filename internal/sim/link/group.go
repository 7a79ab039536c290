package link

import (
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// Group returns the number of the group that the animations with a name are stored in, apart
// from all others. It takes effect with the next Regroup.
func (p *Program) Group(name string) uint32 {
	if p.groups[name] == 0 {
		p.groups[name], p.ungrouped = uint32(len(p.groups)+1), true
	}
	return p.groups[name]
}

func (p *Program) archetypeOf(a *program.Animation, script int) ArchetypeIDs {
	archetype := a.Scripts[script].Archetype
	if archetype.Group = p.groups[a.Name]; archetype.Group != 0 {
		archetype.Traits |= program.SeenBySystems
	}
	shared := p.sprites.ArchetypeID(archetype)
	archetype.Crowd = a.Scripts[script].Shortcuts
	return ArchetypeIDs{shared, p.sprites.ArchetypeID(archetype)}
}

// Regroup moves the sprites that are not yet in their groups. It must not be called during a tick.
func (p *Program) Regroup() {
	if !p.ungrouped {
		return
	}
	p.ungrouped = false
	p.Revision++
	for i := range p.Bindings {
		for script := range p.Bindings[i].Archetypes {
			p.Bindings[i].Archetypes[script] = p.archetypeOf(&p.Animations[i], script)
		}
	}
	for b := range p.sprites.Blocks {
		c := &b.Columns
		for row := b.Len - 1; row >= 0 && c.Group == 0; row-- {
			animation := p.WaitOf(c, row).Animation
			if a := &p.Animations[animation]; p.groups[a.Name] != 0 {
				p.sprites.Promote(c, row, p.Bindings[animation].Archetypes[a.ScriptAt(c.Cursor(row).PC-1)].Shared, &p.Deltas)
				store.Remove(b, row)
			}
		}
	}
	p.sprites.Tidy()
}
