package program

import "github.com/anime/anime/internal/asset/material"

// A MaterialKey is a material before its sheet and any numbered mesh have been looked up.
type MaterialKey struct {
	Spec    MaterialSpec
	Texture Texture
}

// Materials yields the key for each blend mode that the animation's sprites can be drawn with.
func (a *Animation) Materials(yield func(material.Blend, MaterialKey) bool) {
	for blend := range material.BlendCount {
		key := MaterialKey{a.Material, a.Texture}
		if key.Spec.Blend = blend; a.Material.Solid {
			key.Spec.Blend = material.Alpha
		}
		if a.Drawn && a.Blends>>blend&1 != 0 && !yield(blend, key) {
			return
		}
	}
}
