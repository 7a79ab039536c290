package gpu

import (
	"math/bits"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// A drawState is what the sprites of one draw call must have in common.
type drawState struct {
	texture, mask *texture
	mesh          *mesh.Mesh
	// shader is nil unless kind has shaders.Custom.
	shader   *gameShader
	function blendFunction
	equation uint32
	kind     shaders.Features
}

// A run is one draw call, which draws count consecutive entries of the order.
type run struct {
	drawState
	first, count int
	// A range may start or end inside a ribbon's segment. Its run is then that one entry, without so many pieces at each end.
	skippedBefore, skippedAfter int
}

// The top two bits of an entry in the order say which part of the instance to draw. For a ribbon they are the
// number of the first piece, and for a mesh they are 0 (all faces) or one of these.
const (
	partShift  = 30
	backFaces  = 1 << partShift
	frontFaces = 2 << partShift
)

// longestHold is how many sprites are checked for overlap while additive meshes are held back to be drawn together.
// Checking more would cost more than the draw call that it might save.
const longestHold = 4096

// A plan divides a frame into draw calls.
//
// If some sprites aren't plain quads, the plan builds an order of its own, in which solid and distorting sprites and meshes may have moved.
// Most sprites, ribbons included, are drawn in the default state, and runs of those are copied from the frame's order without being read.
type plan struct {
	// boxes says that every entry has four vertices: see suitsBoxes. It is set before make.
	boxes bool
	runs  []run
	order []uint32
	// The first early of runs draw the distorting and solid sprites. The remaining runs are consecutive in the order.
	early int
	// groupEnds holds where each of the frame's groups ends in the plan's own order. It is filled only for DrawUpTo.
	groupEnds []int

	// The remaining fields are scratch space for make. While it works, the last of runs has no count yet.
	atlas    *atlas
	programs *programs
	// usual is the default state.
	usual drawState
	// special has a bit for each instance, which is set if it needs another state than the default, or several entries. It is empty if none does.
	special []uint64
	// needs holds what classify has found out about each material.
	needs []need
	// states holds the state of each material whose need is special.
	states                      []drawState
	distorting, solid, additive batches
	// additiveArea is where on screen the meshes that are held back in additive lie.
	additiveArea coverage
	// heldUntil is the position in the frame's order after which those meshes stop being checked for overlap, and are drawn.
	heldUntil int
	later     []run
}

// orderOf returns the order that the runs refer to. If it is empty, they refer directly to the instances.
func (p *plan) orderOf(contents *drawlist.Contents) []uint32 {
	if contents.NotPlainCount() > 0 {
		return p.order
	}
	return contents.Order
}

func (p *plan) reset() {
	// This lets their meshes be garbage collected.
	clear(p.runs)
	for index, need := range p.needs {
		if need == needsSpecial {
			p.states[index] = drawState{}
		}
	}
	p.runs, p.order, p.early, p.groupEnds = p.runs[:0], p.order[:0], 0, p.groupEnds[:0]
}

// make fills a plan that has been reset.
func (p *plan) make(contents *drawlist.Contents, atlas *atlas, programs *programs, hasScene, forRanges bool) {
	p.atlas, p.programs = atlas, programs
	p.usual = drawState{texture: &atlas.shared, mask: &atlas.shared, function: laying, equation: gl.FUNC_ADD}
	p.classify(contents)
	if contents.NotPlainCount() > 0 {
		p.rearrange(contents, hasScene, forRanges)
	} else {
		p.split(contents)
	}
}

// A need says whether a material's instances are special.
type need uint8

const (
	unknownNeed need = iota
	needsDefault
	needsSpecial
)

// needOf also notes the state of a material that is special.
func (p *plan) needOf(contents *drawlist.Contents, index uint16) need {
	m := &contents.Materials[index]
	if state := p.stateFor(m); state != p.usual || p.boxes && m.Ribbon {
		p.states[index] = state
		return needsSpecial
	}
	return needsDefault
}

// classify fills special. It reads the instances as they lie in memory, which is far faster than reading them in drawing order.
func (p *plan) classify(contents *drawlist.Contents) {
	count := max(contents.Subtracting, contents.NotPlainCount())
	if !p.atlas.allShared() {
		count = len(contents.Instances)
	}
	p.needs = slices.Grow(p.needs[:0], len(contents.Materials))[:len(contents.Materials)]
	clear(p.needs)
	p.states = slices.Grow(p.states[:0], len(p.needs))[:len(p.needs)]
	p.special = p.special[:0]
	needs, instances := p.needs, contents.Instances[:count]
	for i := range instances {
		m := instances[i].Material
		if needs[m] == needsDefault {
			continue
		}
		if needs[m] == unknownNeed {
			needs[m] = p.needOf(contents, m)
		}
		if needs[m] == needsSpecial {
			if len(p.special) == 0 {
				words := (len(contents.Instances) + 63) / 64
				p.special = slices.Grow(p.special, words)[:words]
				clear(p.special)
			}
			p.special[i/64] |= 1 << (i % 64)
		}
	}
}

func (p *plan) stateFor(m *material.Material) drawState {
	next := p.usual
	next.texture, next.mesh = p.atlas.textures[m.Sheet], m.Mesh
	next.kind, next.shader = p.programs.kindOf(m)
	if m.Shading.Masked {
		next.mask = p.atlas.textures[m.Shading.Mask]
	}
	switch {
	case m.Distort != 0:
	case m.Blend == material.Sub:
		next.equation = gl.FUNC_REVERSE_SUBTRACT
	case m.Blend == material.Screen:
		next.function = screening
	case m.Blend == material.Multiply:
		next.function = multiplying
	}
	return next
}

// enter says that the entry at position at needs the state next. It starts a new run if the current one has another state.
func (p *plan) enter(next *drawState, at int) {
	if len(p.runs) == 0 || p.runs[len(p.runs)-1].drawState != *next {
		p.end(at)
		p.runs = append(p.runs, run{drawState: *next, first: at})
	}
}

func (p *plan) end(at int) {
	if len(p.runs) > 0 {
		last := &p.runs[len(p.runs)-1]
		last.count = at - last.first
	}
}

// split divides the frame's own order into runs, for a frame that has only plain quads.
func (p *plan) split(contents *drawlist.Contents) {
	count := len(contents.Instances)
	for i := 0; i < count; {
		if end := p.defaultUntil(contents, i, count); end > i {
			p.enter(&p.usual, i)
			i = end
		} else {
			p.enter(&p.states[contents.At(i).Material], i)
			i++
		}
	}
	p.end(count)
}

// defaultUntil returns the first position in the order, between from and to, whose instance is special.
// If there is none, it returns to.
func (p *plan) defaultUntil(contents *drawlist.Contents, from, to int) int {
	special := p.special
	switch {
	case len(special) == 0:
	case len(contents.Order) == 0:
		for i := from; i < to; i += 64 - i%64 {
			if rest := special[i/64] >> (i % 64); rest != 0 {
				return min(i+bits.TrailingZeros64(rest), to)
			}
		}
	default:
		for i, index := range contents.Order[from:to] {
			if special[index/64]&(1<<(index%64)) != 0 {
				return from + i
			}
		}
	}
	return to
}

// rearrange builds the plan's own order. Distorting sprites come first, because the copy of the scene that they show would
// wipe out any sprite drawn before them. Solid sprites come next, and the depth buffer sorts the rest against them.
// Additive meshes may be drawn at any time before something covers them, so they are held back until then and drawn together.
func (p *plan) rearrange(contents *drawlist.Contents, hasScene, forRanges bool) {
	p.order = slices.Grow(p.order, len(contents.Instances))
	p.additiveArea.setCamera(&contents.Camera)
	from := 0
	if forRanges {
		// The game may draw after any group, so no mesh is held past one's end.
		for _, group := range contents.Groups {
			p.arrange(contents, from, group.End, hasScene)
			from, p.groupEnds = group.End, append(p.groupEnds, len(p.order))
		}
	}
	p.arrange(contents, from, len(contents.Instances), hasScene)
	p.end(len(p.order))

	p.later, p.runs = append(p.later[:0], p.runs...), p.runs[:0]
	p.flush(&p.distorting)
	p.flush(&p.solid)
	p.end(len(p.order))
	p.early, p.runs = len(p.runs), append(p.runs, p.later...)
	clear(p.later)
}

// arrange adds the frame's sprites at positions from up to to in its order.
func (p *plan) arrange(contents *drawlist.Contents, from, to int, hasScene bool) {
	for i := from; i < to; {
		end := p.defaultUntil(contents, i, to)
		if end == i {
			p.add(contents, i, hasScene)
			i++
			continue
		}
		// In an unsorted frame no sprite covers another, so there is nothing to check.
		if len(p.additive) > 0 && len(contents.Order) > 0 {
			free := i + p.additiveArea.clearFor(contents, contents.Order[i:min(end, max(p.heldUntil, i))])
			p.addDefault(contents, i, free)
			if i = free; i < end {
				p.flushAdditive()
			}
		}
		p.addDefault(contents, i, end)
		i = end
	}
	p.flushAdditive()
}

func (p *plan) addDefault(contents *drawlist.Contents, from, to int) {
	if from == to {
		return
	}
	p.enter(&p.usual, len(p.order))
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
	switch next := &p.states[in.Material]; {
	case m.Ribbon && !contents.HasSegment(in), m.Distort != 0 && !hasScene:
	case m.Distort != 0:
		p.distorting.add(next, m, index, p.boxes)
	case m.Solid:
		p.solid.add(next, m, index, p.boxes)
	case m.Mesh != nil && !m.Blend.Covers():
		p.additive.add(next, m, index, p.boxes)
		if len(contents.Order) > 0 {
			p.additiveArea.add(contents, in, m)
			p.heldUntil = place + longestHold
		}
	default:
		if len(p.additive) > 0 && m.Blend.Covers() && (place >= p.heldUntil || p.additiveArea.meets(contents, in, m)) {
			p.flushAdditive()
		}
		p.enter(next, len(p.order))
		p.order = appendEntries(p.order, m, index, p.boxes)
	}
}

func appendEntries(order []uint32, m *material.Material, index uint32, boxes bool) []uint32 {
	if m.Ribbon && boxes {
		for piece := range uint32(drawlist.Pieces) {
			order = append(order, index|piece<<partShift)
		}
		return order
	}
	if m.Mesh != nil && !m.Solid && (m.Blend.Covers() || m.Distort != 0) {
		// Drawing the back faces first puts the faces of a convex mesh in the right order.
		return append(order, index|backFaces, index|frontFaces)
	}
	return append(order, index)
}

func (p *plan) flushAdditive() {
	p.flush(&p.additive)
	p.additiveArea.clear()
}

// flush moves batches to the end of the order.
func (p *plan) flush(b *batches) {
	for i := range *b {
		batch := &(*b)[i]
		p.enter(&batch.drawState, len(p.order))
		p.order = append(p.order, batch.entries...)
		batch.drawState, batch.entries = drawState{}, batch.entries[:0]
	}
	*b = (*b)[:0]
}
