package ebitenanime

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Ebitengine's images stop at 1.0. So for the bloom, the sprites are drawn a second time into an image of their own, in which only
// those that glow give light, at 1/glowRange of their brightness. What is past 1.0 there is blurred, and added to the picture.
const glowRange = 255.0 / 32

// The bloom is an even mix of blurs. The widest is like shrinking the picture to 2^widestOctave rows, and the finest to
// 2^finestOctave rows, so the bloom looks the same at any resolution.
const widestOctave, finestOctave = 3.5, 8.5

// The steps of kage/bloom.kage.
const (
	extractStep = iota
	shrinkStep
	growStep
	addStep
)

type bloom struct {
	glow offscreen
	// gathered is the part of glow that this picture's sprites have been drawn to, or nil.
	gathered *ebiten.Image
	// levels are each half the size of the one before. A level's mixed is the weighted mean of its own light and that of all the wider ones.
	levels []bloomLevel

	step      [1]int32
	share     [1]float32
	variables map[string]any
}

type bloomLevel struct{ own, mixed offscreen }

// drawGlow draws the batch into the bloom's image.
func (r *Renderer) drawGlow() {
	b := &r.bloom
	if b.gathered == nil {
		b.gathered = b.glow.covering(r.call.dst.Bounds())
		b.gathered.Clear()
	}
	for i := range r.batch.parts {
		p := &r.batch.parts[i]
		kind, glowing, others := p.kind, float32(1/glowRange), float32(0)
		switch {
		case p.purpose == forDepth, kind == distorting:
			continue
		case kind == subtracting:
			others = glowing
		case kind == multiplying:
			glowing, others = 1, 1
		case kind == screening:
			kind = blending
		}
		r.uniforms.setPass(colorPass, kind, glowing, others)
		r.drawPart(b.gathered, p, kind, blends[kind], r.depth.image)
	}
}

// widerShare returns the share of the bloom that comes from a level and those wider than it, in a picture of some height.
func widerShare(level, height int) float32 {
	if level == 0 {
		return 1
	}
	octave := math.Log2(float64(height)) - float64(level)
	return float32(min(max((octave-0.5-widestOctave)/(finestOctave-widestOctave), 0), 1))
}

// addBloom spreads the light that has been gathered over the picture.
func (r *Renderer) addBloom(strength float32) {
	b, dst := &r.bloom, r.call.dst
	from, step, height := b.gathered, extractStep, dst.Bounds().Dy()
	count := 0
	for ; widerShare(count, height) > 0; count++ {
		if count == len(b.levels) {
			b.levels = append(b.levels, bloomLevel{})
		}
		own := b.levels[count].own.covering(image.Rectangle{Max: from.Bounds().Size().Add(image.Pt(1, 1)).Div(2)})
		r.runBloomStep(own, step, 0, 2, from, from)
		from, step = own, shrinkStep
	}
	for i := count - 2; i >= 0; i-- {
		own := b.levels[i].own.part
		mixed := b.levels[i].mixed.covering(own.Bounds())
		r.runBloomStep(mixed, growStep, widerShare(i+1, height)/widerShare(i, height), 0.5, from, own)
		from = mixed
	}
	r.runBloomStep(dst, addStep, strength, 0.5, from, from)
	r.stats.DrawCalls, r.stats.OffscreenCalls, b.gathered = r.stats.DrawCalls+1, r.stats.OffscreenCalls+2*count-1, nil
}

// runBloomStep covers a target. Each of its pixels spans scale pixels of from.
func (r *Renderer) runBloomStep(target *ebiten.Image, step int, share, scale float32, from, own *ebiten.Image) {
	b := &r.bloom
	if b.variables == nil {
		b.variables = map[string]any{"Step": b.step[:], "Share": b.share[:], "Range": float32(glowRange)}
	}
	b.step[0], b.share[0] = int32(step), share
	var vertices [4]ebiten.Vertex
	to, origin := target.Bounds(), from.Bounds().Min
	for i := range vertices {
		x, y := i%2*to.Dx(), i/2*to.Dy()
		vertices[i] = ebiten.Vertex{
			DstX: float32(to.Min.X + x), DstY: float32(to.Min.Y + y), SrcX: float32(origin.X) + scale*float32(x), SrcY: float32(origin.Y) + scale*float32(y),
		}
	}
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{from, own}, Uniforms: b.variables, Blend: ebiten.BlendCopy}
	if step == addStep {
		options.Blend = ebiten.BlendLighter
	}
	target.DrawTrianglesShader(vertices[:], quadIndices[:6], r.programs.bloom, &options)
}
