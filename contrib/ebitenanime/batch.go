package ebitenanime

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/asset/material"
)

const (
	// partQuads is the most quads in one DrawTrianglesShader call. It is small enough that the vertices stay in the cache while
	// Ebitengine copies them twice. Ebitengine then merges consecutive calls into one draw call.
	partQuads = 512
	// A mesh may make a call this long, so that its triangles can share their vertices.
	partVertices = 1 << 14
)

var quadIndices = func() (indices []uint16) {
	for i := uint16(0); i < 4*partQuads; i += 4 {
		indices = append(indices, i, i+1, i+2, i+2, i+1, i+3)
	}
	return indices
}()

// The kinds of sprite that can't share a draw call.
const (
	blending runs.Kind = 1 + iota
	subtracting
	screening
	multiplying
	distorting
)

func kindOf(m *material.Material) runs.Kind {
	switch {
	case m.Distort != 0:
		return distorting
	case m.Blend == material.Sub:
		return subtracting
	case m.Blend == material.Screen:
		return screening
	case m.Blend == material.Multiply:
		return multiplying
	}
	return blending
}

// A drawState is what the sprites of one draw call have in common. A sprite that has no use for a lent image or for
// a shader of the game's can be drawn with any.
type drawState struct {
	kind   runs.Kind
	lent   *ebiten.Image
	shader *gameShader
}

// serves reports whether a sprite that needs some state can be drawn in this one.
func (s *drawState) serves(needs *drawState) bool {
	return s.kind == needs.kind && (needs.lent == nil || needs.lent == s.lent) && (needs.shader == nil || needs.shader == s.shader)
}

// A purpose says what triangles are drawn for.
type purpose uint8

const (
	forColor purpose = iota
	forDepth
	forBoth
)

// A part is the triangles of one DrawTrianglesShader call. If it has no indices, it is nothing but quads.
type part struct {
	drawState
	purpose                purpose
	firstVertex, endVertex int
	firstIndex, endIndex   int
}

// A batch gathers triangles until they are submitted.
type batch struct {
	// The first count of vertices are filled. The open part can take quads until count reaches limit.
	vertices     []ebiten.Vertex
	count, limit int
	// indices covers the vertices before indexed. Those after it are quads.
	indices []uint16
	indexed int
	parts   []part
	open    part
}

// reset empties the batch, and keeps the open part's state.
func (b *batch) reset() {
	clear(b.parts)
	b.count, b.indices, b.parts = 0, b.indices[:0], b.parts[:0]
	b.startPart()
}

func (b *batch) startPart() {
	b.open.firstVertex, b.open.firstIndex, b.indexed, b.limit = b.count, len(b.indices), b.count, b.count+4*partQuads
	b.reserve(4 * partQuads)
}

func (b *batch) reserve(vertices int) {
	if b.count+vertices > len(b.vertices) {
		b.vertices = slices.Grow(b.vertices[:b.count], max(vertices, b.count))
		b.vertices = b.vertices[:cap(b.vertices)]
	}
}

// endPart closes the open part, unless it is empty, and opens another in the same state.
func (b *batch) endPart() {
	if b.count == b.open.firstVertex {
		return
	}
	if len(b.indices) > b.open.firstIndex {
		b.indexQuads()
	}
	b.open.endVertex, b.open.endIndex = b.count, len(b.indices)
	b.parts = append(b.parts, b.open)
	b.startPart()
}

func (b *batch) indexQuads() {
	for ; b.indexed < b.count; b.indexed += 4 {
		i := uint16(b.indexed - b.open.firstVertex)
		b.indices = append(b.indices, i, i+1, i+2, i+2, i+1, i+3)
	}
}

// addVertex adds a vertex for addIndex, and returns its index in vertices.
func (b *batch) addVertex() int {
	b.count++
	b.indexed = b.count
	return b.count - 1
}

// addIndex makes a vertex of the open part the next corner of a triangle.
func (b *batch) addIndex(vertex int) {
	b.indices = append(b.indices, uint16(vertex-b.open.firstVertex))
}

// triangles returns what to hand to Ebitengine for a part.
func (b *batch) triangles(p *part) ([]ebiten.Vertex, []uint16) {
	vertices := b.vertices[p.firstVertex:p.endVertex]
	if p.firstIndex == p.endIndex {
		return vertices, quadIndices[:len(vertices)/4*6]
	}
	return vertices, b.indices[p.firstIndex:p.endIndex]
}

// enter makes the open part one that can take a sprite with some needs.
func (r *Renderer) enter(needs *drawState) {
	open := &r.batch.open
	if open.serves(needs) {
		return
	}
	if open.kind != needs.kind || open.lent != nil && needs.lent != nil && open.lent != needs.lent ||
		open.shader != nil && needs.shader != nil && open.shader != needs.shader {
		r.endPart()
	}
	open.kind = needs.kind
	if needs.lent != nil {
		open.lent = needs.lent
	}
	if needs.shader != nil {
		open.shader = needs.shader
	}
}

// endPart closes the open part. It is submitted at once, while it is in the cache, unless something has to be done for all the parts together.
func (r *Renderer) endPart() {
	if r.batch.endPart(); !r.call.shades && !r.call.blooms {
		r.submit()
	}
}

// nextQuad returns the four vertices to fill for a quad with a material.
func (r *Renderer) nextQuad(dm *drawMaterial) *[4]ebiten.Vertex {
	b := &r.batch
	if b.count+4 > b.limit || !b.open.serves(&dm.needs) {
		r.prepareForQuad(dm)
	}
	b.count += 4
	return (*[4]ebiten.Vertex)(b.vertices[b.count-4:])
}

func (r *Renderer) prepareForQuad(dm *drawMaterial) {
	if r.enter(&dm.needs); r.batch.count+4 > r.batch.limit {
		r.endPart()
	}
}

// beginTriangles makes room in the open part for so many calls of addVertex.
func (r *Renderer) beginTriangles(vertices int) {
	b := &r.batch
	if b.count+vertices > b.open.firstVertex+partVertices {
		r.endPart()
	}
	b.indexQuads()
	b.reserve(vertices)
}
