package gpu

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// programs links a program for each set of features that a world needs. It looks at every material that the world
// can show, and not only at those in the frame, so that a game doesn't stall when its first ribbon appears.
type programs struct {
	header string
	linked map[shaders.Features]*program
	draws  int

	// used holds the features that any of materials needs, and kinds the distinct results of kindOf for them.
	materials []material.Material
	used      shaders.Features
	kinds     []shaders.Features
	// shared holds the features that every program of the current draw has.
	shared shaders.Features
}

func newPrograms(header string) programs {
	return programs{header: header, linked: map[shaders.Features]*program{}}
}

// kindOf returns those of a material's features that need a draw call of their own.
func kindOf(m *material.Material) shaders.Features {
	return featureIf(m.Mesh != nil, shaders.Mesh) | featureIf(m.Solid, shaders.Solid) | featureIf(m.Distort != 0, shaders.Distort)
}

func featureIf(condition bool, feature shaders.Features) shaders.Features {
	if condition {
		return feature
	}
	return 0
}

// prepare starts a draw. It links every program that featuresFor can ask for during that draw.
func (p *programs) prepare(materials []material.Material, options Options) error {
	if !sameMaterials(p.materials, materials) {
		p.findFeatures(materials)
	}
	p.shared = p.used&(shaders.Pivots|shaders.Crossfade|featureIf(options.Depth != 0, shaders.Soft)) | featureIf(options.Linear, shaders.Linear)
	for _, kind := range p.kinds {
		if kind&shaders.Distort != 0 && options.Scene == 0 {
			continue
		}
		for _, ribbons := range [...]bool{false, true} {
			if err := p.link(p.featuresFor(kind, ribbons)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *programs) findFeatures(materials []material.Material) {
	p.materials, p.used, p.kinds = materials, 0, append(p.kinds[:0], 0)
	for i := range materials {
		m := &materials[i]
		p.used |= featureIf(m.Pivot != [2]float32{} || m.Brightness() != 1, shaders.Pivots) |
			featureIf(m.Crossfade != 0, shaders.Crossfade) | featureIf(m.Soft != 0, shaders.Soft) |
			featureIf(m.Ribbon, shaders.Ribbons) | featureIf(m.Ribbon && m.Tiled, shaders.Tiles)
		if !slices.Contains(p.kinds, kindOf(m)) {
			p.kinds = append(p.kinds, kindOf(m))
		}
	}
}

// featuresFor returns the features for a draw call of a kind. ribbons says whether the frame has any ribbons.
func (p *programs) featuresFor(kind shaders.Features, ribbons bool) shaders.Features {
	return p.shared | kind | p.used&featureIf(ribbons && kind&shaders.Mesh == 0, shaders.Ribbons|shaders.Tiles)
}

func (p *programs) link(features shaders.Features) error {
	if p.linked[features] != nil {
		return nil
	}
	linked, err := newProgram(p.header, features)
	if err == nil {
		p.linked[features] = &linked
	}
	return err
}

func (p *programs) free() {
	for _, linked := range p.linked {
		gl.DeleteProgram(linked.id)
	}
}
