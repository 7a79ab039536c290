package ebitenanime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/affine"
)

// Ebitengine has no depth buffer, so an image stands in for one. It holds the closeness of the nearest solid at each pixel, in 16 bits.
// Blending can keep the greater of two bytes, so that takes two passes: one finds the high byte, and the next the low byte among
// the pixels that have that high one. No order of triangles could show solids that cut into each other, or a sprite that cuts into one.
type depth struct {
	coarse, fine offscreen
	// image is the result, or nil if the picture has no solids.
	image *ebiten.Image
}

var keepGreater = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendOperationRGB: ebiten.BlendOperationMax,
	BlendFactorSourceAlpha: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne, BlendOperationAlpha: ebiten.BlendOperationMax,
}

// depthRange returns the uniform DepthRange, which spreads the 16 bits over the depths that the picture's solids in view reach.
func (r *Renderer) depthRange() mgl32.Vec2 {
	contents, s := r.call.contents, &r.screen
	near, far := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, solid := range r.picture.solids {
		in := &contents.Instances[solid.instance]
		m := &contents.Materials[in.Material]
		reach := m.Reach(in.Size[0], in.Size[1])
		if m.Ribbon {
			reach = contents.SegmentReach(in)
		}
		if at := s.depth.at(&in.Position); affine.Usable(at, reach) && !s.misses(&in.Position, reach) {
			near, far = min(near, at-reach), max(far, at+reach)
		}
	}
	if s.perspective {
		// A logarithm gives near and far solids the same precision for their size on screen.
		near, far = float32(math.Log2(float64(max(near, far/1e5)))), float32(math.Log2(float64(far)))
	}
	if !(near <= far) {
		return mgl32.Vec2{}
	}
	// A step finer than the depths' own rounding would have sprites at one depth flicker through each other.
	return mgl32.Vec2{far, 65534 / max(far-near, affine.Abs(far)/16, oneIf(s.perspective)/16, 1e-9)}
}

// drawDepth adds the batch's solids to the depth image.
func (r *Renderer) drawDepth() {
	d, bounds := &r.depth, r.call.dst.Bounds()
	coarse, fine := d.coarse.covering(bounds), d.fine.covering(bounds)
	draw := func(target *ebiten.Image, pass int32, blend ebiten.Blend, behind *ebiten.Image) {
		r.uniforms.setPass(pass, blending, 1, 1)
		for i := range r.batch.parts {
			if p := &r.batch.parts[i]; p.purpose != forColor {
				r.drawPart(target, p, blending, blend, behind)
			}
		}
	}
	if d.image == nil {
		coarse.Clear()
		fine.Clear()
	}
	draw(coarse, coarseDepthPass, keepGreater, nil)
	if d.image != nil {
		// An earlier batch's low bytes must not stay beside this one's high bytes.
		draw(fine, fineDepthPass, ebiten.BlendSourceOver, coarse)
	}
	draw(fine, fineDepthPass, keepGreater, coarse)
	d.image = fine
}
