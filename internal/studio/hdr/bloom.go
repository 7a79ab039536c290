package hdr

import (
	"image"
	"math"

	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
)

// The bloom is an even mix of blurs. The widest is like shrinking the picture to 2^widestOctave rows, and the finest to
// 2^finestOctave rows, so the bloom looks the same at any resolution.
const widestOctave, finestOctave = 3.5, 8.5

// A Bloom turns linear light into a picture: it spreads what is too bright to show, and maps the tones.
type Bloom struct {
	extract, shrink, grow, tone uint32
	vertexArray                 uint32
	// levels are each half the size of the one before.
	levels []*Canvas
}

// NewBloom links the programs, which last as long as the context.
func NewBloom() (b *Bloom, err error) {
	b = &Bloom{}
	for program, source := range map[*uint32]string{
		&b.extract: spillSource + extractSource, &b.shrink: shrinkSource, &b.grow: growSource, &b.tone: spillSource + toneSource,
	} {
		if *program, err = Link(CoverSource, source); err != nil {
			return nil, err
		}
	}
	gl.UseProgram(b.tone)
	gl.Uniform1i(glsl.Uniform(b.tone, "light"), 1)
	gl.GenVertexArrays(1, &b.vertexArray)
	return b, nil
}

// levelWeights returns each level's share of the bloom, for a picture of that height. They add up to 1.
func levelWeights(height int) (weights []float32) {
	for octave, left := math.Log2(float64(height)/2), 1.0; left > 0; octave-- {
		wider := min(max((octave-0.5-widestOctave)/(finestOctave-widestOctave), 0), 1)
		weights, left = append(weights, float32(left-wider)), wider
	}
	return weights
}

// Develop fills picture with the bloomed and tone-mapped light, and leaves it bound. The picture is opaque unless transparent
// is set.
func (b *Bloom) Develop(light, picture *Canvas, transparent bool) error {
	gl.Disable(gl.DEPTH_TEST)
	gl.BindVertexArray(b.vertexArray)
	weights := levelWeights(light.size.Y)
	from, program := light, b.extract
	for i := range weights {
		if i == len(b.levels) {
			b.levels = append(b.levels, NewCanvas(Light))
		}
		if err := b.levels[i].Use(from.size.Add(image.Pt(1, 1)).Div(2)); err != nil {
			return err
		}
		cover(program, from)
		from, program = b.levels[i], b.shrink
	}

	// Each level becomes the weighted mean of itself and all the wider ones.
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	var wider float32
	for i := len(weights) - 1; i > 0; i-- {
		wider += weights[i]
		gl.BlendColor(0, 0, 0, wider/(wider+weights[i-1]))
		b.levels[i-1].Bind()
		cover(b.grow, b.levels[i])
	}
	gl.Disable(gl.BLEND)

	if err := picture.Use(light.size); err != nil {
		return err
	}
	gl.ActiveTexture(gl.TEXTURE1)
	gl.BindTexture(gl.TEXTURE_2D, light.Color)
	gl.ActiveTexture(gl.TEXTURE0)
	var leastAlpha float32 = 1
	if transparent {
		leastAlpha = 0
	}
	gl.UseProgram(b.tone)
	gl.Uniform1f(glsl.Uniform(b.tone, "leastAlpha"), leastAlpha)
	cover(b.tone, b.levels[0])
	return nil
}

// cover runs a program over the bound canvas, with another as its first texture.
func cover(program uint32, from *Canvas) {
	gl.UseProgram(program)
	gl.BindTexture(gl.TEXTURE_2D, from.Color)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}
