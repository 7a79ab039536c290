package raster

import (
	"math"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// A brush holds what is needed to colour the pixels of one sprite, as a fragment shader would.
type brush struct {
	material      *material.Material
	texture       *texture
	frame, next   int
	fade, glow    float32
	lay, cover    float32 // how much colour is laid on, and how much background is hidden
	first, second sampler
	// With tiled, the image wraps round in v. With repeats, it wraps in both u and v.
	tiled, repeats bool
}

func (r *Rasteriser) brush(in *drawlist.Instance, m *material.Material, sheet *material.Sheet) *brush {
	b := &r.current
	*b = brush{material: m, texture: r.texture(*sheet), glow: m.Brightness(), tiled: m.Ribbon && m.Tiled}
	b.frame, b.next, b.fade = m.Frames(in.Frame)
	b.lay, b.cover = m.Blend.Strengths()
	return b
}

func colorOf(in *drawlist.Instance) rgba {
	return rgba{float32(in.Color[0]), float32(in.Color[1]), float32(in.Color[2]), float32(in.Color[3])}.times(1.0 / 128)
}

// chooseLevels picks the mip levels to sample, given the most that u and v change from one pixel to the next.
func (b *brush) chooseLevels(across, down float64) {
	layout := &b.texture.layout
	level := layout.Level(across*float64(layout.Cell.X), down*float64(layout.Cell.Y))
	b.first.chooseLevels(b.texture, b.frame, level)
	if b.fade > 0 {
		b.second.chooseLevels(b.texture, b.next, level)
	}
}

func (b *brush) sample(u, v float64) rgba {
	if b.repeats {
		u -= math.Floor(u)
	}
	if b.repeats || b.tiled {
		v -= math.Floor(v)
	}
	texel := b.first.sample(float32(u), float32(v), b.tiled)
	if b.fade > 0 {
		texel = texel.mix(b.second.sample(float32(u), float32(v), b.tiled), b.fade)
	}
	return texel
}

func (b *brush) fill(c *canvas, q *quad, tint rgba) {
	chosen := false
	for y := q.top; y < q.bottom; y++ {
		from, to := q.span(y)
		for x := from; x < to; x++ {
			if c.hides(q, x, y) {
				continue
			}
			if !chosen || q.foreshortened {
				b.chooseLevels(q.rates(x, y))
				chosen = true
			}
			if texel := b.sample(q.at(x, y)); texel.a > 0 {
				b.blend(c.pixel(x, y), texel, tint)
			}
		}
	}
}

func (b *brush) blend(pixel *[4]uint8, texel, tint rgba) {
	lay, alpha := b.lay*tint.a*b.glow, texel.a*(b.cover*tint.a)
	keep := 1 - alpha/math.MaxUint8
	if b.material.Blend == material.Sub {
		lay = -lay
	}
	pixel[0] = toByte(float32(pixel[0])*keep + lesser(texel.r*tint.r, texel.a)*lay)
	pixel[1] = toByte(float32(pixel[1])*keep + lesser(texel.g*tint.g, texel.a)*lay)
	pixel[2] = toByte(float32(pixel[2])*keep + lesser(texel.b*tint.b, texel.a)*lay)
	pixel[3] = toByte(float32(pixel[3])*keep + alpha)
}

// replace writes an opaque pixel.
func (b *brush) replace(pixel *[4]uint8, texel, tint rgba, light float32) {
	scale := light * b.glow * math.MaxUint8 / texel.a
	channel := func(value float32) uint8 { return toByte(lesser(value, texel.a) * scale) }
	*pixel = [4]uint8{channel(texel.r * tint.r), channel(texel.g * tint.g), channel(texel.b * tint.b), math.MaxUint8}
}

// lesser is like the built-in min, but faster because it takes no care over NaN and −0.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func toByte(v float32) uint8 { return uint8(max(int32(lesser(v, math.MaxUint8)+0.5), 0)) }
