package ebitenanime

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
)

// keepingAlpha returns a blend that leaves the target's alpha as it is.
func keepingAlpha(source, target ebiten.BlendFactor, operation ebiten.BlendOperation) ebiten.Blend {
	return ebiten.Blend{
		BlendFactorSourceRGB: source, BlendFactorDestinationRGB: target, BlendOperationRGB: operation,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne, BlendOperationAlpha: ebiten.BlendOperationAdd,
	}
}

// blends repeats shade.Blend.
var blends = [...]ebiten.Blend{
	blending:    ebiten.BlendSourceOver,
	subtracting: keepingAlpha(ebiten.BlendFactorOne, ebiten.BlendFactorOne, ebiten.BlendOperationReverseSubtract),
	screening:   keepingAlpha(ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceColor, ebiten.BlendOperationAdd),
	multiplying: keepingAlpha(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha, ebiten.BlendOperationAdd),
	distorting:  ebiten.BlendSourceOver,
}

// submit hands the batch to Ebitengine, and empties it and the table.
func (r *Renderer) submit() {
	b := &r.batch
	if b.endPart(); len(b.parts) == 0 {
		r.table.empty()
		return
	}
	// An earlier part that needs no lent image or shader takes a later one's, so that Ebitengine can merge the two.
	for i := len(b.parts) - 1; i > 0; i-- {
		earlier, later := &b.parts[i-1], &b.parts[i]
		earlier.lent, earlier.shader = cmp.Or(earlier.lent, later.lent), cmp.Or(earlier.shader, later.shader)
	}
	if r.call.shades {
		r.copyLentFrames()
		r.table.upload()
		r.call.last = drawn{}
	}
	if slices.ContainsFunc(b.parts, func(p part) bool { return p.purpose != forColor }) {
		r.drawDepth()
	}
	for i := range b.parts {
		if p := &b.parts[i]; p.purpose != forDepth {
			r.drawColor(p)
		}
	}
	if r.call.blooms {
		r.drawGlow()
	}
	b.reset()
}

func (r *Renderer) drawColor(p *part) {
	r.uniforms.setPass(colorPass, p.kind, 1, 1)
	behind := r.depth.image
	if p.kind == distorting {
		r.uniforms.setPass(distortionPass, p.kind, 1, 1)
		behind = r.call.scene
	}
	r.drawPart(r.call.dst, p, p.kind, blends[p.kind], behind)
}

// drawn is enough of a DrawTrianglesShader call to tell whether Ebitengine merges it with the next.
type drawn struct {
	target *ebiten.Image
	blend  ebiten.Blend
	drawState
}

// drawPart draws a part as if it were of some kind. behind is image 3 of the shader, and may be nil.
func (r *Renderer) drawPart(target *ebiten.Image, p *part, kind runs.Kind, blend ebiten.Blend, behind *ebiten.Image) {
	program := r.programs.get(r.call.variant, p.shader)
	if program == nil {
		return
	}
	// Ebitengine binds nothing for a nil image, so the shader's sampler would stay on whatever its texture unit last held.
	// If that were the target, WebGL would see a feedback loop and draw nothing. So an image that has a sampler is never nil, even when it isn't read.
	atlas := r.atlas.image
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{nil, atlas, cmp.Or(p.lent, atlas), cmp.Or(behind, atlas)}, Blend: blend}
	if r.call.shades {
		options.Images[r.call.variant.tableImage()] = r.table.image
	}
	if r.call.variant.inScene {
		options.Uniforms = r.uniforms.byName
	}
	vertices, indices := r.batch.triangles(p)
	target.DrawTrianglesShader(vertices, indices, program, &options)

	if call := (drawn{target, blend, drawState{kind, p.lent, p.shader}}); call != r.call.last {
		if r.call.last = call; target == r.call.dst {
			r.stats.DrawCalls++
		} else {
			r.stats.OffscreenCalls++
		}
	}
}
