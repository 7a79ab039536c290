package paint

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
)

// maxLights is the length of the arrays in lighting.glsl.
const maxLights = 12

// A setLight is a shot's light and fog in the set's own space, as the uniforms of lighting.glsl.
type setLight struct {
	linear, perspective  bool
	stone                float32
	ambient, sun, toSun  mgl32.Vec3
	count                int
	places               [maxLights]mgl32.Vec4
	colors               [maxLights]mgl32.Vec3
	toEye                mgl32.Mat4
	fogColor             mgl32.Vec3
	fogStart, fogPerUnit float32
}

func (s *set) lightOf(shot Shot, fromWorld mgl32.Mat4, linear bool) setLight {
	scene, unit := shot.View.Lighting, shot.Subject.Radius()
	lamps := s.strongest(scene.Lights)
	l := setLight{
		linear: linear, perspective: !shot.Subject.Flat, stone: shot.Weather.Palette().Stone,
		ambient: scene.Ambient, sun: scene.Sun, toSun: fromWorld.Mat3().Mul3x1(scene.SunDirection.Mul(unit)), count: len(lamps),
		fogColor: scene.FogColor, fogStart: scene.FogStart / unit,
	}
	for i, lamp := range lamps {
		l.places[i], l.colors[i] = mgl32.TransformCoordinate(lamp.Position, fromWorld).Vec4(lamp.Radius/unit), lamp.Color
		if linear {
			l.colors[i] = linearHue(lamp.Color)
		}
	}
	if depth := scene.FogEnd - scene.FogStart; depth > 0 {
		l.fogPerUnit = unit / depth
	}
	l.toEye = mgl32.Scale3D(1/unit, 1/unit, 1/unit).Mul4(shot.View.View).Mul4(placement(shot.Subject)).Mul4(mgl32.Scale3D(unit, unit, unit))
	return l
}

// send gives the light to a program that is in use.
func (l *setLight) send(program uint32) {
	gl.Uniform1i(glsl.Uniform(program, "linear"), boolean(l.linear))
	gl.Uniform1f(glsl.Uniform(program, "stone"), l.stone)
	gl.Uniform3fv(glsl.Uniform(program, "ambient"), 1, &l.ambient[0])
	gl.Uniform3fv(glsl.Uniform(program, "sun"), 1, &l.sun[0])
	gl.Uniform3fv(glsl.Uniform(program, "toSun"), 1, &l.toSun[0])
	gl.Uniform1i(glsl.Uniform(program, "lightCount"), int32(l.count))
	gl.Uniform4fv(glsl.Uniform(program, "lightPlaces"), maxLights, &l.places[0][0])
	gl.Uniform3fv(glsl.Uniform(program, "lightColors"), maxLights, &l.colors[0][0])
	gl.UniformMatrix4fv(glsl.Uniform(program, "toEye"), 1, false, &l.toEye[0])
	gl.Uniform1i(glsl.Uniform(program, "perspective"), boolean(l.perspective))
	gl.Uniform3fv(glsl.Uniform(program, "fogColor"), 1, &l.fogColor[0])
	gl.Uniform1f(glsl.Uniform(program, "fogStart"), l.fogStart)
	gl.Uniform1f(glsl.Uniform(program, "fogPerUnit"), l.fogPerUnit)
}

// strongest returns as many of the lights as the shaders take.
func (s *set) strongest(lights []anime.Light) []anime.Light {
	s.lights = append(s.lights[:0], lights...)
	slices.SortStableFunc(s.lights, func(a, b anime.Light) int {
		return cmp.Compare(b.Radius*b.Color.Len(), a.Radius*a.Color.Len())
	})
	return s.lights[:min(len(lights), maxLights)]
}

// linearHue deepens a light's hue, so that in linear light it looks as it does in sRGB values. It keeps the light's strength.
func linearHue(color mgl32.Vec3) mgl32.Vec3 {
	peak := max(max(color.Elem()), 1e-6)
	for i, channel := range color {
		color[i] = peak * float32(math.Pow(float64(max(channel, 0)/peak), 1.4))
	}
	return color
}
