package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shade"
)

// A brush holds what is needed to colour the pixels of one sprite, as a fragment shader would. It is the sprite's shade.Images.
type brush struct {
	contents          *drawlist.Contents
	material          *material.Material
	frame, next, mask sampler
	ramp              *texture
	// fade is the next frame's share.
	fade float32
	// plain says that the sprite only tints its image and lays it on, so that blendPlainly can stand in for paint.
	plain      bool
	lay, cover float32
	// fragment is the pixel to paint. Whoever draws a shape fills it in.
	fragment shade.Fragment
}

// loadBrush readies the brush for the instance at an index.
func (r *Rasteriser) loadBrush(contents *drawlist.Contents, index int) {
	in := &contents.Instances[index]
	m, sheet := contents.MaterialOf(in)
	b, s := &r.brush, &m.Shading
	*b = brush{contents: contents, material: m, fragment: shade.Fragment{Color: contents.Color(in), Age: contents.AgeOf(index)}}

	repeats := m.Mesh != nil && r.meshRepeats(m.Mesh)
	newSampler := func(t *texture, tiling *material.Tiling) sampler {
		return sampler{
			texture: t, wraps: wrapping{repeats || tiling.Wraps(0), repeats || tiling.Wraps(1) || m.Ribbon && m.Tiled},
			texels: [2]float64{math.Abs(float64(tiling.Times(0))) * float64(t.layout.Cell.X), math.Abs(float64(tiling.Times(1))) * float64(t.layout.Cell.Y)},
		}
	}
	b.frame = newSampler(r.texture(*sheet), &s.Tiling)
	b.next = b.frame
	b.frame.frame, b.next.frame, b.fade = m.Frames(in.Frame)
	if s.Masked {
		b.mask = newSampler(r.texture(contents.Sheets[s.Mask]), &s.MaskTiling)
	}
	if s.Ramped {
		b.ramp = r.texture(contents.Sheets[s.Ramp])
	}

	b.plain = *s == material.Shading{} && passOf(m) == blended && m.Blend == m.Blend.Basic() && !contents.Lighting.Fog.Any()
	b.lay, b.cover = m.Blend.Strengths()
	if b.lay *= m.Brightness(); m.Blend == material.Sub {
		b.lay = -b.lay
	}
}

// needsLevels reports whether chooseLevels has yet to be called, or could choose differently.
func (b *brush) needsLevels() bool {
	return b.frame.fine.Empty() || b.frame.texture.layout.LastLevel > 0 || b.mask.texture != nil
}

// chooseLevels picks the mip levels to sample, given the most that u and v change from one pixel to the next.
func (b *brush) chooseLevels(across, down float64) {
	b.frame.chooseLevels(across, down)
	if b.fade > 0 {
		b.next.chooseLevels(across, down)
	}
	if b.mask.texture != nil {
		b.mask.chooseLevels(across, down)
	}
}

func (b *brush) sample(u, v float32) rgba {
	texel := b.frame.sample(u, v)
	if b.fade > 0 {
		texel = texel.mix(b.next.sample(u, v), b.fade)
	}
	return texel
}

// Image is part of shade.Images.
func (b *brush) Image(uv mgl32.Vec2) mgl32.Vec4 { return b.sample(uv[0], uv[1]).fractions() }

// Mask is part of shade.Images.
func (b *brush) Mask(uv mgl32.Vec2) mgl32.Vec4 { return b.mask.sample(uv[0], uv[1]).fractions() }

// Ramp is part of shade.Images.
func (b *brush) Ramp(brightness float32) mgl32.Vec4 {
	u := (brightness*(material.RampSize-1) + 0.5) / material.RampSize
	return filtered(b.ramp.levels, b.ramp.levels.Rect, u, 0.5, wrapping{}).fractions()
}

// lit reports whether the sprite takes light.
func (b *brush) lit() bool { return b.material.Solid || b.material.Shading.Lit != 0 }

// paint shades the brush's fragment, which is the pixel x, y of a quad, and blends it into the canvas.
func (b *brush) paint(c *canvas, q *quad, x, y int) {
	m, mode := b.material, b.material.Blend
	var shaded mgl32.Vec4
	if m.Distort != 0 {
		shift, cover := shade.Distortion(b.contents, m, &b.fragment, b)
		shaded, mode = c.sceneAt(x, y, shift).Mul(cover), material.Alpha
	} else {
		shaded = shade.Shade(b.contents, m, &b.fragment, b)
	}
	if shaded == (mgl32.Vec4{}) {
		return
	}
	if m.Solid {
		c.occupy(q, x, y)
	}
	// OpenGL limits a colour to 1 before it blends it into an 8-bit target.
	for i, value := range shaded {
		shaded[i] = lesser(value, 1)
	}
	pixel := c.pixel(x, y)
	for i, value := range shade.Blend(mode, shaded, texelAt(c.RGBA, x, y).fractions()) {
		pixel[i] = toByte(value * math.MaxUint8)
	}
}

// blendPlainly does what paint would for a plain brush, several times as fast.
func (b *brush) blendPlainly(pixel *[4]uint8, texel, tint rgba) {
	lay, alpha := b.lay*tint.a, texel.a*(b.cover*tint.a)
	keep := 1 - alpha/math.MaxUint8
	pixel[0] = toByte(float32(pixel[0])*keep + lesser(texel.r*tint.r, texel.a)*lay)
	pixel[1] = toByte(float32(pixel[1])*keep + lesser(texel.g*tint.g, texel.a)*lay)
	pixel[2] = toByte(float32(pixel[2])*keep + lesser(texel.b*tint.b, texel.a)*lay)
	pixel[3] = toByte(float32(pixel[3])*keep + alpha)
}

// lesser is like the built-in min, but faster because it takes no care over NaN and −0.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func toByte(v float32) uint8 { return uint8(max(int32(lesser(v, math.MaxUint8)+0.5), 0)) }
