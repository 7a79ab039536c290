package ebitenanime

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"
)

// batchQuads is the most quads in one DrawTrianglesShader call. It is small enough that the vertices stay in the cache while
// Ebitengine copies them twice. Ebitengine then merges consecutive calls into one draw call.
const batchQuads = 256

var quadIndices = func() (indices []uint16) {
	for i := uint16(0); i < 4*batchQuads; i += 4 {
		indices = append(indices, i, i+1, i+2, i+2, i+1, i+3)
	}
	return indices
}()

var subtract = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOne,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationReverseSubtract, BlendOperationAlpha: ebiten.BlendOperationAdd,
}

// A batch gathers quads for DrawTrianglesShader.
type batch struct {
	vertices         [4 * batchQuads]ebiten.Vertex
	count            int
	shader           *ebiten.Shader
	dst, atlas, lent *ebiten.Image
	subtracting      bool
	// merging says that the next flush is part of the same draw call as the last.
	merging bool
	calls   int
}

func (b *batch) begin(dst, atlas *ebiten.Image) { b.dst, b.atlas = dst, atlas }

func (b *batch) end() {
	b.split()
	b.dst, b.atlas, b.lent = nil, nil, nil
}

// next returns the four vertices to fill for a quad with that material.
func (b *batch) next(dm *drawMaterial) *[4]ebiten.Vertex {
	if b.count == len(b.vertices) || dm.subtracts != b.subtracting || dm.lent != nil && dm.lent != b.lent {
		b.prepare(dm)
	}
	b.count += 4
	return (*[4]ebiten.Vertex)(b.vertices[b.count-4:])
}

func (b *batch) prepare(dm *drawMaterial) {
	if dm.subtracts != b.subtracting {
		b.split()
		b.subtracting = dm.subtracts
	}
	if dm.lent != nil && dm.lent != b.lent {
		if b.lent != nil || b.merging {
			b.split()
		}
		b.lent = dm.lent
	}
	if b.count == len(b.vertices) {
		b.flush()
	}
}

func (b *batch) split() {
	b.flush()
	b.merging = false
}

func (b *batch) flush() {
	if b.count == 0 {
		return
	}
	// Ebitengine binds nothing for a nil image, so the shader's sampler would stay on whatever its texture unit last held.
	// If that were dst, WebGL would see a feedback loop and draw nothing. So image 2 is never nil, even when it isn't read.
	// Image 0, which the shader has no sampler for, is left nil, because Ebitengine
	// would otherwise convert every vertex into that image's coordinates, twice.
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{nil, b.atlas, cmp.Or(b.lent, b.atlas)}, Blend: ebiten.BlendSourceOver}
	if b.subtracting {
		options.Blend = subtract
	}
	b.dst.DrawTrianglesShader(b.vertices[:b.count], quadIndices[:b.count/4*6], b.shader, &options)
	if !b.merging {
		b.calls++
	}
	b.count, b.merging = 0, true
}
