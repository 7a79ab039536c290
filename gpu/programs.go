package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// programs links a program for each set of features that a world needs. It looks at every material that the world
// can show, and not only at those in the frame, so that a game doesn't stall when its first ribbon appears.
type programs struct {
	header string
	// linked has the programs that call no function of the game's.
	linked programSet
	bound  map[int]*gameShader
	draws  int

	// used holds the features that any of materials needs, and kinds the distinct results of kindOf for them.
	materials []material.Material
	used      shaders.Features
	kinds     []kind
	// shared holds the features that every program of the current draw has, and all those that any has, ribbons apart.
	shared, all shaders.Features
	shines      bool
}

// A kind of sprite is one that needs a program of its own.
type kind struct {
	features shaders.Features
	shader   *gameShader
}

type programSet map[shaders.Features]*program

func (s programSet) free() {
	for _, linked := range s {
		gl.DeleteProgram(linked.id)
	}
}

func newPrograms(header string) programs {
	return programs{header: header, linked: programSet{}, bound: map[int]*gameShader{}}
}

// kindOf returns those of a material's features that need a draw call of their own, and its shader if that is bound.
func (p *programs) kindOf(m *material.Material) (features shaders.Features, shader *gameShader) {
	if m.Shading.HasShader {
		shader = p.bound[m.Shading.Shader]
	}
	return featureIf(m.Mesh != nil, shaders.Mesh) | featureIf(m.Solid, shaders.Solid) | featureIf(m.Distort != 0, shaders.Distort) |
		featureIf(shader != nil, shaders.Custom), shader
}

// featuresOf returns those of a material's features that it can share a draw call with.
func featuresOf(m *material.Material) shaders.Features {
	s := &m.Shading
	return featureIf(m.Pivot != [2]float32{} || m.Brightness() != 1, shaders.Pivots) |
		featureIf(m.Crossfade != 0, shaders.Crossfade) | featureIf(m.Soft != 0, shaders.Soft) |
		featureIf(m.Ribbon, shaders.Ribbons) | featureIf(m.Ribbon && m.Tiled, shaders.Tiles) |
		featureIf(s.Unfogged != 1, shaders.Fog) | featureIf(s.Lit != 0, shaders.Lit) | featureIf(s.Tiles(), shaders.Tiling) |
		featureIf(s.Masked, shaders.Mask) | featureIf(s.Erodes, shaders.Erode) | featureIf(s.Ramped, shaders.Ramp) |
		featureIf(s.Fill, shaders.Fill) | featureIf(s.Rim != 0, shaders.Rim) | featureIf(m.Blend == material.Screen, shaders.Screen)
}

func featureIf(condition bool, feature shaders.Features) shaders.Features {
	if condition {
		return feature
	}
	return 0
}

// prepare starts a draw. It links every program that featuresFor can ask for during that draw.
func (p *programs) prepare(contents *drawlist.Contents, options Options) error {
	if len(p.kinds) == 0 || !sameMaterials(p.materials, contents.Materials) {
		p.findFeatures(contents.Materials)
	}
	p.shines = contents.Lighting.Shines
	unwanted := shaders.Ribbons | shaders.Tiles | shaders.Rim |
		featureIf(options.Depth == 0, shaders.Soft) | featureIf(!contents.Lighting.Fog.Any(), shaders.Fog) | featureIf(!p.shines, shaders.Lit)
	p.shared, p.all = p.used&^unwanted|featureIf(options.Linear, shaders.Linear), 0
	for _, kind := range p.kinds {
		if kind.features&shaders.Distort != 0 && options.Scene == 0 {
			continue
		}
		p.all |= p.featuresFor(kind.features, false)
		for _, ribbons := range [...]bool{false, true} {
			if err := p.linkWith(kind.shader, p.featuresFor(kind.features, ribbons)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *programs) findFeatures(materials []material.Material) {
	p.materials, p.used, p.kinds = materials, 0, append(p.kinds[:0], kind{})
	for i := range materials {
		p.used |= featuresOf(&materials[i])
		if features, shader := p.kindOf(&materials[i]); !slices.Contains(p.kinds, kind{features, shader}) {
			p.kinds = append(p.kinds, kind{features, shader})
		}
	}
}

// featuresFor returns the features for a draw call of a kind. ribbons says whether the frame has any ribbons.
func (p *programs) featuresFor(kind shaders.Features, ribbons bool) shaders.Features {
	features := p.shared | kind | featureIf(p.shines && kind&shaders.Solid != 0, shaders.Lit)
	if kind&shaders.Mesh != 0 {
		return features | p.used&shaders.Rim
	}
	return features | p.used&featureIf(ribbons, shaders.Ribbons|shaders.Tiles)
}

// of returns the programs that call a shader, which may be nil.
func (p *programs) of(shader *gameShader) programSet {
	if shader == nil {
		return p.linked
	}
	return shader.linked
}

func (p *programs) link(features shaders.Features) error { return p.linkWith(nil, features) }

func (p *programs) linkWith(shader *gameShader, features shaders.Features) error {
	if p.of(shader)[features] != nil {
		return nil
	}
	vertex, fragment := shaders.Sprite(p.header, features)
	if shader != nil {
		fragment += shader.source
	}
	linked, err := newProgram(vertex, fragment)
	if err == nil {
		p.of(shader)[features] = &linked
	}
	return err
}

func (p *programs) free() {
	p.linked.free()
	for _, shader := range p.bound {
		shader.linked.free()
	}
}
