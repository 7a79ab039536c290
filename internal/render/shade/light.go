package shade

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// ownLight lights solid sprites in a scene that has no light.
var ownLight = drawlist.Lighting{Ambient: mgl32.Vec3{0.3, 0.3, 0.3}, Sun: mgl32.Vec3{0.7, 0.7, 0.7}, ToSun: mgl32.Vec3{0.36, 0.8, 0.48}}

// SolidLight returns the light that solid sprites take in a scene.
func SolidLight(scene *drawlist.Lighting) *drawlist.Lighting {
	if scene.Shines {
		return scene
	}
	return &ownLight
}

// Light returns what the light multiplies a pixel's colour by. It may be more than 1.
func Light(scene *drawlist.Lighting, m *material.Material, f *Fragment) mgl32.Vec3 {
	share := m.Shading.Lit
	switch {
	case m.Solid:
		scene, share = SolidLight(scene), 1
	case share == 0 || !scene.Shines:
		return mgl32.Vec3{1, 1, 1}
	}
	sun, lamps := wrapped(f.Normal, *affine.At(&scene.ToSun)), wrapped(f.Normal, *affine.At(&f.Lamplight.Toward))
	if m.Solid {
		// No light passes through a solid, so its far side darkens sooner.
		sun, lamps = sun*sun, lamps*lamps
	}
	var light mgl32.Vec3
	for i := range light {
		light[i] = mix(1, scene.Ambient[i]+scene.Sun[i]*sun+f.Lamplight.Color[i]*lamps, share)
	}
	return light
}

// wrapped returns the share of a light that a surface takes: all if it faces the light, half side-on, and none facing away.
// A shorter direction is a light that comes partly from every side.
func wrapped(normal, toLight affine.Vec) float32 {
	return 1 + (normal.Dot(toLight)-toLight.Length())/2
}
