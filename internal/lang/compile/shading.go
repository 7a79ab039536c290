package compile

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// shadingOf returns an animation's shading, given the rest of its material. It leaves out what would have no effect.
func shadingOf(a *syntax.Animation, m *material.Material) material.Shading {
	from := &a.Shading
	s := material.Shading{Unfogged: 1 - from.Fog, Erodes: from.Erodes, Tiling: tilingOf(from.Tiling)}
	if from.Erodes {
		s.Band, s.Edge = flushed(from.Erode), from.Edge
	}
	if from.Mask.Texture.Kind != syntax.NoAsset {
		s.Masked, s.MaskTiling, s.Warp = true, tilingOf(from.Mask.Tiling), flushed(from.Mask.Warp)
	}
	if a.HasMesh() {
		s.Rim = flushed(from.Rim)
	}
	if m.Distort != 0 {
		return s
	}
	if !m.Solid {
		s.Lit = flushed(from.Lit)
	}
	s.Ramped, s.Fill, s.HasShader, s.Shader = from.Ramp != nil, from.Fill, from.HasShader, from.Shader
	return s
}

func tilingOf(t syntax.Tiling) material.Tiling {
	return material.Tiling{Scroll: [2]float32{flushed(t.Scroll[0]), flushed(t.Scroll[1])}, Extra: [2]float32{t.Times[0] - 1, t.Times[1] - 1}}
}

// ramps holds each different row of texels that a library's ramps have, so that equal ones share their memory.
type ramps map[string]string

// wholeMaterialOf is materialOf with the mask and the ramp.
func (r ramps) wholeMaterialOf(a *syntax.Animation) program.MaterialSpec {
	spec := materialOf(a)
	spec.Extra = r.extraTextures(a, &spec.Shading)
	return spec
}

func (r ramps) extraTextures(a *syntax.Animation, s *material.Shading) *program.ExtraTextures {
	if !s.Masked && !s.Ramped {
		return nil
	}
	extra := new(program.ExtraTextures)
	if mask := &a.Shading.Mask.Texture; s.Masked {
		extra.Mask = program.Texture{Image: mask.Image, Number: mask.Number, Columns: 1, Rows: 1, Nearest: a.Nearest}
	}
	if s.Ramped {
		extra.Ramp = program.Texture{Ramp: r.pixels(a.Shading.Ramp), Columns: 1, Rows: 1, Nearest: true}
	}
	return extra
}

// pixels returns a gradient as a row of premultiplied texels.
func (r ramps) pixels(gradient *syntax.Curve) string {
	var pixels [4 * material.RampSize]byte
	for i := range material.RampSize {
		color := gradient.At(float32(i) / (material.RampSize - 1))
		alpha := float32(1)
		if gradient.Lanes == 4 {
			alpha = min(max(color[3], 0), 1)
		}
		for channel, value := range [...]float32{color[0], color[1], color[2], 1} {
			pixels[4*i+channel] = byte(float32(min(max(value, 0), 1)*alpha*255) + 0.5)
		}
	}
	row, known := r[string(pixels[:])]
	if !known {
		row = string(pixels[:])
		r[row] = row
	}
	return row
}

// exactColors says of each animation whether its colour may come from a hex colour, which the 129 levels of an ordinary instance
// can't hold. Drawing the finer levels costs a little, so the others are spared it.
func exactColors(animations []*syntax.Animation) []bool {
	exact := make([]bool, len(animations))
	var mark func(index int)
	mark = func(index int) {
		exact[index] = true
		for _, child := range animations[index].Children {
			if animations[child.Index].Tint && !exact[child.Index] {
				mark(child.Index)
			}
		}
	}
	for index, a := range animations {
		if !exact[index] && namesFineColor(a) {
			mark(index)
		}
	}
	return exact
}

func namesFineColor(a *syntax.Animation) bool {
	fine := func(x float32) bool { return float64(x) != math.Floor(float64(x)) }
	setsFine := func(c *syntax.Command) bool {
		return c.Op == syntax.OpSetColor && slices.ContainsFunc(c.Args[:], func(o syntax.Operand) bool { return fine(o.Lo) || fine(o.Hi) })
	}
	return slices.ContainsFunc(a.Scripts, func(s syntax.Script) bool { return s.Has(setsFine) }) ||
		slices.ContainsFunc(a.Curves, func(c *syntax.Curve) bool { return c.Lanes > 1 }) ||
		slices.ContainsFunc(a.Params, func(use syntax.ParamUse) bool { return a.Declared[use.Index].Kind == syntax.ColorParam })
}
