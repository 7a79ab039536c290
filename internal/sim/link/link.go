// Package link copies the libraries that a world plays into one program, so that
// sprites can name their op, delta and material by index, with no pointer.
package link

import (
	"image"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/digest"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// A Link is where one library starts in the program.
type Link struct {
	Library *program.Library
	// FirstAnimation is the index in the program of the library's first animation.
	FirstAnimation uint32
	// HasSettings says that the world has made a setting for each of the library's parameters.
	HasSettings bool

	firstOp, firstDelta uint32
	// successor is a reloaded library that defines some of this one's names. The next Relink trims this one.
	successor *program.Library
	// exact is the copy of Library that WithExactColors has made, or nil.
	exact *program.Library
	// trimmed says that Library is not one that the game loaded, but only the part of one that was still playing.
	trimmed bool
	// unchecked says that a texture has been bound that may not hold the library's rects.
	unchecked bool
}

// A Binding is what one world adds to an animation.
type Binding struct {
	// Archetypes has one for each script.
	Archetypes []ArchetypeIDs
	// Materials has one for each blend mode that the animation's sprites can have.
	Materials [material.BlendCount]uint16
}

// ArchetypeIDs are the store's numbers for a script's archetype. Its sprites usually go in the table that they have Shared with all
// scripts of that archetype. A Crowd of them gets a table in which all rows have the script's program.Shortcuts.
type ArchetypeIDs struct{ Shared, Crowd uint32 }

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
	// linked finds a library's link. recent is the last one found, which usually saves the map lookup.
	linked     map[*program.Library]*Link
	recent     *Link
	sheetOf    map[program.Texture]int
	materialOf map[program.MaterialKey]uint16
	// loopTables are found by program.Archetype.Shapes.
	loopTables map[digest.Digest]*LoopTable
	images     map[int]image.Image
	meshes     map[int]*mesh.Mesh
	// groups numbers the animation names that have systems of their own. ungrouped says that some sprites have yet to be moved to their groups.
	groups    map[string]uint32
	ungrouped bool
	// keptOps, keptSheets and keptBytes are the numbers of ops, sheets and bytes of images after the last relink.
	keptOps, keptSheets, keptBytes int
	// imageBytes is the size of the images in heldImages, which are those of the sheets.
	imageBytes    int
	heldImages    map[*image.RGBA]bool
	anySuperseded bool
	// needs is scratch space, with an element for each animation.
	needs []need
	// markUse is the method mark. It is made once, so that a tick allocates nothing.
	markUse func(Use)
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
		heldImages: map[*image.RGBA]bool{}, markUse: p.mark, loopTables: map[digest.Digest]*LoopTable{},
	}
}

// Find returns a library's link, or nil if it has none.
func (p *Program) Find(library *program.Library) *Link {
	if p.recent == nil || p.recent.Library != library {
		p.recent = p.linked[library]
	}
	return p.recent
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
	l.FirstAnimation, l.firstOp, l.firstDelta = uint32(len(p.Animations)), uint32(len(p.Ops)), uint32(p.Deltas.Len())
	p.Append(l.Library)
	p.addLoops(l.firstOp)
	for i := range l.Library.Animations {
		p.Bindings = append(p.Bindings, p.bind(&l.Library.Animations[i]))
	}
	p.Revision++
	p.links, p.linked[l.Library], p.anySuperseded = append(p.links, l), l, p.anySuperseded || l.trimmed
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
		// A solid sprite's material has one blend mode whatever the script says, and that is the one that BlendOf gives.
		index := p.material(key)
		b.Materials[blend], b.Materials[key.Spec.Blend] = index, index
	}
	return b
}
