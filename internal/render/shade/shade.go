// Package shade defines how a sprite's image becomes a colour. shaders/shade.glsl and ebitenanime's Kage repeat it,
// and tests hold their pictures to its.
//
// Colours are sRGB values in which 1 is the full value. Only gpu has a way to work in linear light.
package shade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// Images reads the images of one sprite. Every texel is premultiplied, and runs from 0 to 1.
//
// Along an axis on which its material.Tiling wraps, an image repeats within its frame, and filtering blends its opposite edges.
// Along any other it is clamped, unless the material is a tiled ribbon or a mesh that drawlist.Repeats.
// The mip level comes from how Fragment.UV, multiplied by the Tiling's Times, changes from one pixel to the next.
// So neither wrapping nor warp changes it.
type Images interface {
	// Image reads the sprite's frame, mixed with the next if it crossfades.
	Image(uv mgl32.Vec2) mgl32.Vec4
	Mask(uv mgl32.Vec2) mgl32.Vec4
	// Ramp reads the ramp at brightness × (material.RampSize − 1), blending the two texels on either side.
	Ramp(brightness float32) mgl32.Vec4
}

// A Fragment is one pixel of a sprite.
type Fragment struct {
	// UV runs from 0,0 at the top left of the sprite to 1,1 at its bottom right. On a tiled ribbon it does so in each repeat,
	// and a mesh's are its own.
	UV mgl32.Vec2
	// Color is the sprite's: see drawlist.Contents.Color.
	Color    mgl32.Vec4
	Age      drawlist.Age
	Position affine.Vec
	// Normal has length 1, and is on the viewer's side. For a mesh it is the interpolated normal, reversed on a back face.
	// For a solid quad or ribbon it is the triangle's. For any other it comes from Ball. Only lit, solid and rim read it.
	Normal affine.Vec
	// Lamplight comes from drawlist.Lamps.At. Only lit and solid read it.
	Lamplight drawlist.Lamplight
}

// Ball returns the normal of a blended quad or ribbon, which is shaded as if it were round.
//
// For a quad, bulge is right × (2u − 1) + up × (1 − 2v), where right and up are the unit world directions in which its image runs,
// mirroring included, and front is the unit normal of its plane, on the viewer's side. For a ribbon, bulge is the unit
// direction from its Section's Left to its Right, times 2u − 1, and front is the opposite of Camera.Ray.
func Ball(bulge, front affine.Vec) affine.Vec {
	return bulge.Along(front, float32(math.Sqrt(float64(max(1-bulge.Dot(bulge), 0))))).Unit()
}

// Shade returns the colour of one pixel, premultiplied and ready for Blend. It is Surface and then Finish.
//
// A game's own shader function runs between those two. It takes and returns the surface's colour, which is not premultiplied.
// It is also given Fragment.UV, the age in ticks, and the position in the game's coordinates (see drawlist.FlipY). In GLSL it is
//
//	vec4 shade(vec4 color, vec2 uv, float age, vec3 position)
//
// Its result is clamped: r, g and b to 0 or more, and alpha from 0 to 1. A sprite whose own alpha is 0 is never drawn.
func Shade(scene *drawlist.Contents, m *material.Material, f *Fragment, images Images) mgl32.Vec4 {
	return Finish(scene, m, f, Surface(scene, m, f, images))
}

// Surface returns a pixel's colour before the fog, not premultiplied: the F and α of the blend modes' formulas.
func Surface(scene *drawlist.Contents, m *material.Material, f *Fragment, images Images) mgl32.Vec4 {
	s := &m.Shading
	texel, mask := sample(s, f, images)
	// Erosion reads the image's own alpha, so it is taken before a ramp can change it.
	pattern := texel[3]
	if s.Masked && s.Warp == 0 {
		pattern = mask
	}
	if s.Fill {
		texel = mgl32.Vec4{texel[3], texel[3], texel[3], texel[3]}
	}
	if s.Ramped {
		texel = images.Ramp(Brightness(texel)).Mul(texel[3])
	}

	alpha, edge := texel[3]*f.Color[3]*mask, float32(0)
	if s.Erodes {
		var left float32
		left, edge = erode(s, pattern, f.Color[3])
		alpha = texel[3] * left
	}
	if s.Rim != 0 {
		alpha *= rim(s.Rim, affine.Abs(f.Normal.Dot(scene.Camera.Ray(f.Position))))
	}

	color, light := mgl32.Vec4{3: alpha}, Light(&scene.Lighting, m, f)
	for i := range 3 {
		lit := min(texel[i]/max(texel[3], 1e-9)*f.Color[i], 1) * light[i]
		// The edge burns, so neither the sprite's colour nor the light changes it.
		color[i] = mix(lit, s.Edge[i], edge) * m.Brightness()
	}
	return color
}

// sample returns the image's texel, and the brightness of the mask. That is 1 if there is no mask, or if it warps.
func sample(s *material.Shading, f *Fragment, images Images) (texel mgl32.Vec4, mask float32) {
	uv, mask := tile(&s.Tiling, f), 1
	if s.Masked {
		second := images.Mask(tile(&s.MaskTiling, f))
		if s.Warp == 0 {
			mask = Brightness(second)
		} else {
			shift := Shift(second)
			uv = uv.Add(mgl32.Vec2{shift[0] * s.Warp, -shift[1] * s.Warp})
		}
	}
	return images.Image(uv), mask
}

func tile(t *material.Tiling, f *Fragment) mgl32.Vec2 {
	if *t == (material.Tiling{}) {
		return f.UV
	}
	offset := t.Offset(f.Age.Ticks())
	return mgl32.Vec2{f.UV[0]*t.Times(0) + offset[0], f.UV[1]*t.Times(1) + offset[1]}
}

// Brightness returns how bright a premultiplied texel is over black. So a grey image and a white one with alpha both serve.
func Brightness(texel mgl32.Vec4) float32 {
	return min(0.2126*texel[0]+0.7152*texel[1]+0.0722*texel[2], 1)
}

// Shift returns how far right and up a displacement map's texel says to look, each from -1 to 1.
func Shift(texel mgl32.Vec4) (shift mgl32.Vec2) {
	for i := range shift {
		shift[i] = min(max((texel[i]*255-texel[3]*128)/127, -texel[3]), texel[3])
	}
	return shift
}

// Distortion returns how far right and up a distorting sprite looks, in viewport heights, and how much of the shifted scene
// is laid over the real one. It fades by shifting less, since blending the two would show everything twice.
// Tiling, the mask, erosion, rim and the fog apply to it, and nothing else does. Its material has no fill, ramp or shader.
func Distortion(scene *drawlist.Contents, m *material.Material, f *Fragment, images Images) (shift mgl32.Vec2, cover float32) {
	texel, _ := sample(&m.Shading, f, images)
	alpha := Surface(scene, m, f, images)[3] * (1 - fogAt(scene, m, f))
	return Shift(texel).Mul(min(alpha/max(texel[3], 1e-9), 1) * m.Distort), min(8*alpha, 1)
}

// erode returns how much of a pixel is left, and the share of its colour that is the edge's. What is under 1 − alpha
// in the pattern is gone, and the band lies just above that. The band narrows to nothing as alpha nears 1, so a new sprite is whole.
func erode(s *material.Shading, pattern, alpha float32) (left, edge float32) {
	gone := 1 - alpha
	if gone <= 0 {
		return 1, 0
	}
	across := clamp((pattern - gone) / max(min(s.Band, gone), 1.0/512))
	// A plain band fades all the way across. One with an edge fades in its first quarter, and takes the image's colour in its last.
	return mix(across, min(4*across, 1), s.Edge[3]), min(4*(1-across), 1) * s.Edge[3]
}

func rim(k, facing float32) float32 {
	if k > 0 {
		facing = 1 - facing
	}
	return float32(math.Pow(float64(max(min(facing, 1), 1e-6)), float64(affine.Abs(k))))
}

// Finish applies the fog and the blend mode's strengths to a surface's colour, and premultiplies it.
// A solid pixel is cut out if the result's alpha is 0. Soft multiplies the whole result.
func Finish(scene *drawlist.Contents, m *material.Material, f *Fragment, surface mgl32.Vec4) mgl32.Vec4 {
	color, alpha, fog := surface.Vec3(), surface[3], fogAt(scene, m, f)
	if m.Solid {
		if alpha < 0.5 {
			return mgl32.Vec4{}
		}
		alpha = 1
	}
	if m.Blend.Hides() {
		color = color.Mul(1 - fog).Add(scene.Lighting.Fog.Color.Mul(fog))
	} else {
		alpha *= 1 - fog
	}
	lay, cover := m.Blend.Strengths()
	color = color.Mul(alpha * lay)
	if m.Blend == material.Screen {
		// More than 1 would darken what is behind.
		color = mgl32.Vec3{min(color[0], 1), min(color[1], 1), min(color[2], 1)}
	}
	return color.Vec4(alpha * cover)
}

func fogAt(scene *drawlist.Contents, m *material.Material, f *Fragment) float32 {
	if !scene.Lighting.Fog.Any() {
		return 0
	}
	return scene.Lighting.Fog.At(&scene.Camera, f.Position) * (1 - m.Shading.Unfogged)
}

// Blend returns the background after a result of Shade is laid on it. The modes that combine leave its alpha as it is.
func Blend(mode material.Blend, shaded, background mgl32.Vec4) mgl32.Vec4 {
	for i, b := range background {
		switch mode {
		case material.Sub:
			background[i] = b - shaded[i]
		case material.Screen: // ONE, ONE_MINUS_SRC_COLOR
			background[i] = shaded[i] + b*(1-shaded[i])
		case material.Multiply: // DST_COLOR, ONE_MINUS_SRC_ALPHA
			background[i] = shaded[i]*b + b*(1-shaded[3])
		default: // ONE, ONE_MINUS_SRC_ALPHA
			background[i] = shaded[i] + b*(1-shaded[3])
		}
	}
	return background
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }

func clamp(x float32) float32 { return min(max(x, 0), 1) }
