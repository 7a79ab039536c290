package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// A pass is what the sprites of one draw call must have in common.
type pass struct {
	texture  *texture
	mesh     *mesh.Mesh
	equation uint32
	kind     shaders.Features
}

// A run is one draw call: a stretch of the order.
type run struct {
	pass
	first, count int
}

// The top byte of an entry in the order is a ribbon's piece, or one of these for a mesh.
const (
	partShift  = 24
	backFaces  = 1 << partShift
	frontFaces = 2 << partShift
)

// longestHold is how many sprites are looked at, to see if a mesh can wait for the next. More would cost more than a draw call.
const longestHold = 4096

// A plan cuts a frame into draw calls.
//
// A frame with special sprites gets an order of the plan's own. In that a ribbon's sprite is an entry for each of its
// pieces, so that every entry of a call is four vertices, and a ribbon makes no other sprite dearer.
type plan struct {
	runs  []run
	order []uint32
	// early is how many of runs, from the first, are of distorting and solid sprites. The rest follow each other in the order.
	early int
	// groupEnds has where each of the frame's groups ends in the plan's own order, if it was made for ranges.
	groupEnds []int

	// These are make's scratch space. The last of runs is open, and has no count yet.
	atlas                    *atlas
	distorting, solid, light batches
	// lit is where on screen the meshes in light are.
	lit coverage
	// heldUntil is the place in the frame's order at which they are drawn in any case.
	heldUntil int
	later     []run
}

// orderOf returns what the runs index. If it is empty, they index the instances.
func (p *plan) orderOf(contents *drawlist.Contents) []uint32 {
	if contents.Special() > 0 {
		return p.order
	}
	return contents.Order
}

func (p *plan) reset() {
	clear(p.runs) // which lets go of their meshes
	p.runs, p.order, p.early, p.groupEnds = p.runs[:0], p.order[:0], 0, p.groupEnds[:0]
}

// make fills a plan that has been reset.
func (p *plan) make(contents *drawlist.Contents, atlas *atlas, hasScene, forRanges bool) {
	p.atlas = atlas
	// Only instances below this index can need another pass, so the rest are never read.
	usualFrom := max(contents.Subtracting, contents.Special())
	if !atlas.allShared() {
		usualFrom = len(contents.Instances)
	}
	if contents.Special() > 0 {
		p.rearrange(contents, usualFrom, hasScene, forRanges)
	} else {
		p.split(contents, usualFrom)
	}
}

func (p *plan) usual() pass { return pass{texture: &p.atlas.shared, equation: gl.FUNC_ADD} }

func (p *plan) passFor(m *material.Material) pass {
	next := pass{p.atlas.textures[m.Sheet], m.Mesh, gl.FUNC_ADD, kindOf(m)}
	if m.Blend == material.Sub && m.Distort == 0 {
		next.equation = gl.FUNC_REVERSE_SUBTRACT
	}
	return next
}

// enter makes the entry at a place, which is the next, part of a run of a pass.
func (p *plan) enter(next pass, at int) {
	if len(p.runs) == 0 || p.runs[len(p.runs)-1].pass != next {
		p.end(at)
		p.runs = append(p.runs, run{pass: next, first: at})
	}
}

func (p *plan) end(at int) {
	if len(p.runs) > 0 {
		last := &p.runs[len(p.runs)-1]
		last.count = at - last.first
	}
}

// split cuts the frame's own order.
func (p *plan) split(contents *drawlist.Contents, usualFrom int) {
	count := len(contents.Instances)
	for i := 0; i < count; {
		if end := usualUntil(contents, i, count, usualFrom); end > i {
			p.enter(p.usual(), i)
			i = end
		} else {
			p.enter(p.passFor(&contents.Materials[contents.At(i).Material]), i)
			i++
		}
	}
	p.end(count)
}

// usualUntil returns the first place in the order, from one on, whose instance is below usualFrom, or else to.
func usualUntil(contents *drawlist.Contents, from, to, usualFrom int) int {
	if len(contents.Order) == 0 || usualFrom == 0 {
		if from < usualFrom {
			return from
		}
		return to
	}
	for i, index := range contents.Order[from:to] {
		if int(index) < usualFrom {
			return from + i
		}
	}
	return to
}

// rearrange draws distortion first, because the scene that it shows would wipe out any sprite drawn before it.
// Solid sprites are next, and the depth buffer sorts the rest against them. Meshes that only add light can be drawn
// at any time before something covers them, so they are held back until then, to be drawn together.
func (p *plan) rearrange(contents *drawlist.Contents, usualFrom int, hasScene, forRanges bool) {
	p.order = slices.Grow(p.order, len(contents.Instances)+(drawlist.Pieces-1)*len(contents.Knots))
	p.lit.aim(&contents.Camera)
	from := 0
	if forRanges {
		// The game may draw after any group, so no mesh is held past one's end.
		for _, group := range contents.Groups {
			p.arrange(contents, from, group.End, usualFrom, hasScene)
			from, p.groupEnds = group.End, append(p.groupEnds, len(p.order))
		}
	}
	p.arrange(contents, from, len(contents.Instances), usualFrom, hasScene)
	p.end(len(p.order))

	p.later, p.runs = append(p.later[:0], p.runs...), p.runs[:0]
	p.flush(&p.distorting)
	p.flush(&p.solid)
	p.end(len(p.order))
	p.early, p.runs = len(p.runs), append(p.runs, p.later...)
	clear(p.later)
}

// arrange takes a stretch of the frame's order.
func (p *plan) arrange(contents *drawlist.Contents, from, to, usualFrom int, hasScene bool) {
	for i := from; i < to; {
		end := usualUntil(contents, i, to, usualFrom)
		if end == i {
			p.add(contents, i, hasScene)
			i++
			continue
		}
		// An unsorted frame has nothing that covers.
		if len(p.light) > 0 && len(contents.Order) > 0 {
			free := i + p.lit.clearFor(contents, contents.Order[i:min(end, max(p.heldUntil, i))])
			p.addUsual(contents, i, free)
			if i = free; i < end {
				p.flushLight()
			}
		}
		p.addUsual(contents, i, end)
		i = end
	}
	p.flushLight()
}

func (p *plan) addUsual(contents *drawlist.Contents, from, to int) {
	if from == to {
		return
	}
	p.enter(p.usual(), len(p.order))
	if len(contents.Order) > 0 {
		p.order = append(p.order, contents.Order[from:to]...)
		return
	}
	for i := from; i < to; i++ {
		p.order = append(p.order, uint32(i))
	}
}

func (p *plan) add(contents *drawlist.Contents, place int, hasScene bool) {
	index := uint32(place)
	if len(contents.Order) > 0 {
		index = contents.Order[place]
	}
	in := &contents.Instances[index]
	m := &contents.Materials[in.Material]
	switch next := p.passFor(m); {
	case m.Ribbon && !contents.Joined(in), m.Distort != 0 && !hasScene:
	case m.Distort != 0:
		p.distorting.add(next, m, index)
	case m.Solid:
		p.solid.add(next, m, index)
	case m.Mesh != nil && !m.Blend.Covers():
		p.light.add(next, m, index)
		if len(contents.Order) > 0 {
			p.lit.add(contents, in, m)
			p.heldUntil = place + longestHold
		}
	default:
		if len(p.light) > 0 && m.Blend.Covers() && (place >= p.heldUntil || p.lit.meets(contents, in, m)) {
			p.flushLight()
		}
		p.enter(next, len(p.order))
		p.order = appendEntries(p.order, m, index)
	}
}

func appendEntries(order []uint32, m *material.Material, index uint32) []uint32 {
	switch {
	case m.Ribbon:
		for piece := range uint32(drawlist.Pieces) {
			order = append(order, index|piece<<partShift)
		}
		return order
	case m.Mesh != nil && !m.Solid && (m.Blend.Covers() || m.Distort != 0):
		// This sorts the faces of a convex mesh.
		return append(order, index|backFaces, index|frontFaces)
	default:
		return append(order, index)
	}
}

func (p *plan) flushLight() {
	p.flush(&p.light)
	p.lit.clear()
}

// flush moves batches to the end of the order.
func (p *plan) flush(b *batches) {
	for i := range *b {
		batch := &(*b)[i]
		p.enter(batch.pass, len(p.order))
		p.order = append(p.order, batch.entries...)
		batch.pass, batch.entries = pass{}, batch.entries[:0]
	}
	*b = (*b)[:0]
}
