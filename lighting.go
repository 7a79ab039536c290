package anime

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// Lighting is a scene's light and fog, for [View.Lighting]. Its zero value has neither.
//
// The light falls on sprites that have lit or solid. If Ambient and Sun are both zero and Lights is empty, there is none:
// lit does nothing, and solid sprites have a light of their own. So give a pitch-dark scene a tiny Ambient.
//
// A number that is NaN counts as 0, and so does a negative colour or density. A light with a NaN in its position is left out.
type Lighting struct {
	// Ambient and Sun are colours, in which 1 leaves a sprite as it is. They add up.
	Ambient, Sun mgl32.Vec3
	// SunDirection points toward the sun, and may have any length. If it is zero, the sun shines from every side.
	SunDirection mgl32.Vec3
	// Lights may hold any number of the game's own lamps, and of those from [World.Lights]. Each gives
	// Color × (1 − (distance/Radius)²)². A sprite takes those that reach it, and the 8 brightest if more do.
	Lights []Light
	// FogColor is what sprites that cover the background mix toward. Those that add, subtract, screen or multiply fade away instead.
	FogColor mgl32.Vec3
	// The fog grows evenly from none at FogStart to all at FogEnd, by distance from the eye. If FogDensity is above 0, the fog is
	// 1 − e^(−FogDensity × distance) instead. With neither a density nor a FogEnd beyond FogStart, there is no fog.
	FogStart, FogEnd, FogDensity float32
}

// copyTo replaces the lighting of a picture whose camera is set. l may be nil.
func (l *Lighting) copyTo(contents *drawlist.Contents, view *mgl32.Mat4) {
	to := &contents.Lighting
	to.Lamps.Reset()
	if *to = (drawlist.Lighting{Lamps: to.Lamps}); l == nil {
		return
	}
	toEngine := func(v *mgl32.Vec3) affine.Vec { return contents.FlipY.Vec(affine.At(v).Tamed()) }
	to.Ambient, to.Sun, to.ToSun = lightColor(l.Ambient), lightColor(l.Sun), toEngine(&l.SunDirection).Unit().Array()
	to.Shines = to.Ambient != mgl32.Vec3{} || to.Sun != mgl32.Vec3{} || len(l.Lights) > 0
	for i := range l.Lights {
		if light := &l.Lights[i]; affine.Usable(light.Position[:]...) {
			to.Lamps.Add(toEngine(&light.Position).Array(), lightColor(light.Color), affine.Tame(light.Radius))
		}
	}
	to.Lamps.Index()

	fog := &to.Fog
	fog.Color, fog.Density, fog.Start = lightColor(l.FogColor), max(affine.Tame(l.FogDensity), 0), affine.Tame(l.FogStart)
	if depth := affine.Tame(l.FogEnd) - fog.Start; depth > 0 && fog.Density == 0 {
		fog.PerUnit = affine.Tame(1 / depth)
	}
	if camera := &contents.Camera; fog.Any() && !camera.Perspective {
		row := func(i int) affine.Vec { return affine.Vec{X: view[i], Y: view[i+4], Z: view[i+8]} }
		eye := affine.Meet(row(0), row(1), row(2), affine.Vec{X: -view[12], Y: -view[13], Z: -view[14]}).Array()
		fog.EyeDepth = affine.Tame(affine.At(&camera.Depth).Dot(toEngine(&eye)) + camera.Depth[3])
	}
}

// lightColor limits a colour to what a floating-point target can hold, even in linear light.
func lightColor(color mgl32.Vec3) mgl32.Vec3 {
	const brightest = 64
	for i, channel := range color {
		color[i] = min(max(affine.Tame(channel), 0), brightest)
	}
	return color
}
