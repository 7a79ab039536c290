// Package link copies the libraries that a world plays into one program, so that
// sprites can name their op, step and material by index, with no pointer.
package link

import (
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// A Link is where one library starts in the program.
type Link struct {
	Library *program.Library
	// FirstAnimation is what the library's animations count from.
	FirstAnimation uint32
	// Users keep the library linked.
	Users int
	// Slots is how many effects' slots have room for its parameters.
	Slots int

	firstOp uint32
}

// A Binding is what one world adds to an animation.
type Binding struct {
	// Archetypes has the store's number for each script's.
	Archetypes []uint32
	// Materials has one for each blend mode that the animation's sprites can have.
	Materials [material.BlendCount]uint16
}

// A Program is the libraries that a world plays.
type Program struct {
	program.Library
	// Bindings has one for each animation.
	Bindings []Binding
	// Materials and Sheets are shared with collected frames, so their elements never change.
	Materials []material.Material
	Sheets    []material.Sheet
	// Missing marks the materials whose image or mesh isn't bound, and Unbound counts them.
	Missing []bool
	Unbound int
	// Revision changes whenever Bindings or Materials do.
	Revision uint64

	sprites *store.Store
	links   []*Link
	// linked finds a library's link, and recent usually spares asking it.
	linked     map[*program.Library]*Link
	recent     *Link
	sheetOf    map[program.Texture]int
	materialOf map[program.MaterialKey]uint16
	images     map[int]image.Image
	meshes     map[int]*mesh.Mesh
	// groups numbers the names that have systems of their own. ungrouped says that the sprites don't show it yet.
	groups    map[string]uint32
	ungrouped bool
	// keptOps and keptSheets are the sizes after the last relink.
	keptOps, keptSheets int
}

// New returns an empty program for the sprites of a store.
func New(sprites *store.Store) *Program {
	p := &Program{sprites: sprites, images: map[int]image.Image{}, meshes: map[int]*mesh.Mesh{}, groups: map[string]uint32{}}
	p.reset()
	return p
}

func (p *Program) reset() {
	*p = Program{
		sprites: p.sprites, images: p.images, meshes: p.meshes, groups: p.groups, ungrouped: p.ungrouped, Revision: p.Revision + 1,
		linked: map[*program.Library]*Link{}, sheetOf: map[program.Texture]int{}, materialOf: map[program.MaterialKey]uint16{},
	}
}

// Find returns a library's link, or nil if it has none.
func (p *Program) Find(library *program.Library) *Link {
	if p.recent == nil || p.recent.Library != library {
		p.recent = p.linked[library]
	}
	return p.recent
}

// A world keeps libraries that have stopped playing, until it holds this much more than it needs.
const spareOps, spareSheets = 1 << 16, 256

// NeedsRelink reports whether it is time to Relink, before adding a library.
func (p *Program) NeedsRelink(library *program.Library) bool {
	return len(p.Ops) > 2*p.keptOps+spareOps || len(p.Sheets) > 2*p.keptSheets+spareSheets || !p.fits(library)
}

// Add links a new library.
func (p *Program) Add(library *program.Library) (*Link, error) {
	if !p.fits(library) {
		return nil, errLimit
	}
	if err := checkRects(library, p.images); err != nil {
		return nil, err
	}
	l := &Link{Library: library}
	p.add(l)
	return l, nil
}

func (p *Program) add(l *Link) {
	l.FirstAnimation, l.firstOp = uint32(len(p.Animations)), uint32(len(p.Ops))
	p.Append(l.Library)
	for i := range l.Library.Animations {
		p.Bindings = append(p.Bindings, p.bind(&l.Library.Animations[i]))
	}
	p.Revision++
	p.links, p.linked[l.Library] = append(p.links, l), l
}

func (p *Program) bind(a *program.Animation) (b Binding) {
	for script := range a.Scripts {
		b.Archetypes = append(b.Archetypes, p.archetypeOf(a, script))
	}
	if !a.Drawn {
		// It needs no material, but a trace still shows its blend mode.
		for blend := range material.BlendCount {
			b.Materials[blend] = uint16(blend)
		}
	}
	for blend, key := range a.Materials {
		b.Materials[blend] = p.material(key)
	}
	return b
}

// Relink lets go of the libraries that have no users, and renumbers the sprites to match.
func (p *Program) Relink() {
	if old := *p; slices.ContainsFunc(old.links, func(l *Link) bool { return l.Users == 0 }) {
		p.reset()
		// moved has how far each old animation's ops have moved.
		moved, stages := make([]uint32, len(old.Animations)), map[*program.BlockOps]bool{}
		for _, l := range old.links {
			if l.Users == 0 {
				continue
			}
			for i := range l.Library.Animations {
				moved[int(l.FirstAnimation)+i] = uint32(len(p.Ops)) - l.firstOp
			}
			l.markBlockOps(stages)
			p.add(l)
		}
		p.renumber(&old, moved)
		p.sprites.Forget(stages)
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

// JumpOut ends a sprite's wait, so that on its next tick it goes on at one of that wait's program.Exits.
func JumpOut(c *store.Columns, row int, exit int32) {
	if cursor := c.Cursor(row); exit != 0 {
		cursor.PC, cursor.Laps = cursor.PC-1+uint32(exit), 0
		c.SetWait(row, c.Delta(row), 1)
	}
}

// ExitsOf returns those of the wait that a sprite is on.
func (p *Program) ExitsOf(c *store.Columns, row int) *program.Exits {
	return &p.Exits[c.Cursor(row).PC-1]
}

// WaitOf returns the op that a sprite is waiting on. It must have run a tick.
func (p *Program) WaitOf(c *store.Columns, row int) *program.Op { return &p.Ops[c.Cursor(row).PC-1] }

// AnimationOf returns the definition of a sprite that has run a tick.
func (p *Program) AnimationOf(c *store.Columns, row int) *program.Animation {
	return &p.Animations[p.WaitOf(c, row).Animation]
}

// BlendOf returns a sprite's blend mode.
func (p *Program) BlendOf(c *store.Columns, row int) material.Blend {
	if !c.Traits.Has(program.Drawn) {
		return material.Blend(c.Material(row))
	}
	return p.Materials[c.Material(row)].Blend
}
