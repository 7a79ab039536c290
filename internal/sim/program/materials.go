package program

import (
	"image"

	"github.com/anime/anime/internal/asset/material"
)

// Texture is where an animation's pixels come from. Equal Textures share a sheet.
type Texture struct {
	// Image is nil for a numbered texture, and for a ramp.
	Image         *image.RGBA
	Number        int
	Rect          image.Rectangle
	Columns, Rows int
	Nearest       bool
	// Packing, unless nil, takes the place of Rect, Columns and Rows.
	Packing *material.Packing
	// Ramp, unless empty, is the pixels of a ramp. As a string, it makes equal ramps share a sheet.
	Ramp string
}

// A MaterialSpec is an animation's material, but for its sheets and its blend mode.
type MaterialSpec struct {
	material.Material
	// MeshNumbered says that its mesh is the one that the game binds to MeshNumber.
	MeshNumbered bool
	// Twinned says that the material is followed, in a world's list, by a copy that has ExactColor.
	Twinned    bool
	MeshNumber int
	// Extra is nil unless the material has a mask or a ramp. It is a pointer so that other animations stay small.
	Extra *ExtraTextures
}

// ExtraTextures are a material's mask and ramp. Its Shading says which of them it has.
type ExtraTextures struct{ Mask, Ramp Texture }

// A MaterialKey is a material before its sheet and any numbered mesh have been looked up.
type MaterialKey struct {
	// Spec.Extra is nil, so that keys compare by value.
	Spec    MaterialSpec
	Texture Texture
	ExtraTextures
}

// Count returns how many places the key takes in a world's list of materials.
func (k *MaterialKey) Count() int {
	if k.Spec.Twinned {
		return 2
	}
	return 1
}

// Materials yields the key for each blend mode that the animation's sprites can be drawn with.
func (a *Animation) Materials(yield func(material.Blend, MaterialKey) bool) {
	for blend := range material.BlendCount {
		if !a.Drawn || a.Blends>>blend&1 == 0 {
			continue
		}
		key := MaterialKey{Spec: a.Material, Texture: a.Texture}
		if extra := a.Material.Extra; extra != nil {
			key.Spec.Extra, key.ExtraTextures = nil, *extra
		}
		if key.Spec.Blend = blend; a.Material.Solid {
			key.Spec.Blend = material.Alpha
		}
		if !yield(blend, key) {
			return
		}
	}
}
