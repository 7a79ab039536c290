package gpu

import (
	"fmt"
	"strings"

	"github.com/anime/anime/internal/render/shaders"
)

// A gameShader is a function of the game's, and the programs that call it.
type gameShader struct {
	// source is what shaders.GameShader made of it.
	source string
	linked programSet
}

// BindShader gives the renderer the GLSL function for the animations whose shader is number:
//
//	vec4 shade(vec4 color, vec2 uv, float age, vec3 position)
//
// It is called for each pixel, after the light and before the fog, and returns the colour to use. Neither colour is premultiplied,
// and both are sRGB values even with [Options.Linear]. uv runs from 0,0 at the sprite's top left to 1,1, before any scroll.
// age is in ticks, and position is in the world. The source has no #version line and no uniforms, and may define other functions and constants.
//
// An error has the source's own line numbers. After one, or with an empty source, the number is unbound, and its sprites are drawn without a function.
// A frame from [Renderer.Upload] must be uploaded again.
func (r *Renderer) BindShader(number int, source string) error {
	if err := r.usable(); err != nil {
		return err
	}
	r.ranges.reset()
	if err := r.programs.bind(number, source); err != nil {
		return fmt.Errorf("gpu: shader %d: %s", number, shaders.GameLog(strings.TrimPrefix(err.Error(), "gpu: ")))
	}
	return nil
}

func (p *programs) bind(number int, source string) error {
	if old := p.bound[number]; old != nil {
		old.linked.free()
		delete(p.bound, number)
	}
	p.kinds = p.kinds[:0] // They are found again for the next draw.
	if source == "" {
		return nil
	}
	if line := shaders.UniformLine(source); line != 0 {
		return fmt.Errorf("line %d: nothing can set a uniform: use a constant, or the sprite's colour", line)
	}
	shader := &gameShader{shaders.GameShader(source), programSet{}}
	err := p.linkWith(shader, shaders.Custom)
	if err == nil {
		p.bound[number] = shader
	}
	return err
}
