package ebitenanime

import "github.com/anime/anime/internal/asset/material"

// features says what the shader does for a shaded material. It must fit in 24 bits.
type features uint32

const (
	isMesh features = 1 << iota
	isRibbon
	isTiledRibbon
	isSolid
	distorts
	isLit
	crossfades
	tiles
	masked
	warps
	fills
	ramped
	erodes
	hasRim
	hasShader

	// The rest cost too little to be left out of a program.

	// hasAxes says that the sprite's record has the directions in which its image runs, rather than its angle.
	hasAxes
	hasGlow
	blooms
	wrapsAcross
	wrapsDown
	nearestTexel
	maskWrapsAcross
	maskWrapsDown
	maskNearest

	everyFeature  = 2*maskNearest - 1
	cheapFeatures = everyFeature &^ (hasAxes - 1)
)

func when(condition bool, f features) features {
	if condition {
		return f
	}
	return 0
}

// isShaded reports whether a material's sprites need records. Any other sprite is plain, and its vertices say all there is to say.
func isShaded(m *material.Material, sheet *material.Sheet) bool {
	// A plain sprite reads a lent image as it lies, so it can't turn a frame upright, or filter across the seam between two repeats.
	needsCopy := sheet.Lent.Packing != nil || sheet.Lent.Texture != nil && m.Ribbon && m.Tiled
	return m.Shading != material.Shading{} || m.Mesh != nil || m.Solid || m.Distort != 0 || needsCopy
}

// featuresOf returns a material's features, except those that say how its images are sampled.
func featuresOf(m *material.Material) features {
	s := &m.Shading
	return when(m.Mesh != nil, isMesh) | when(m.Ribbon, isRibbon) | when(m.Ribbon && m.Tiled, isTiledRibbon) | when(m.Solid, isSolid) |
		when(m.Distort != 0, distorts) | when(s.Lit != 0, isLit) | when(m.Crossfade != 0, crossfades) | when(s.Tiling != material.Tiling{}, tiles) |
		when(s.Masked, masked) | when(s.Masked && s.Warp != 0, warps) | when(s.Fill, fills) | when(s.Ramped, ramped) | when(s.Erodes, erodes) |
		when(s.Rim != 0, hasRim) | when(s.HasShader, hasShader) | when(m.Oriented || m.Ribbon, hasAxes) |
		when(m.Brightness() != 1, hasGlow) | when(m.Brightness() > 1, blooms)
}
