package raster

import (
	"image"

	"github.com/anime/anime/internal/render/mipmap"
)

// rgba is a colour in floats. A texel's is premultiplied, and runs to 255.
type rgba struct{ r, g, b, a float32 }

func (c rgba) times(k float32) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a * k} }

func (c rgba) plus(d rgba) rgba { return rgba{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }

func (c rgba) mix(d rgba, k float32) rgba {
	return rgba{c.r + (d.r-c.r)*k, c.g + (d.g-c.g)*k, c.b + (d.b-c.b)*k, c.a + (d.a-c.a)*k}
}

type texture struct {
	layout  mipmap.Layout
	levels  *image.RGBA
	nearest bool
}

func (t *texture) texel(x, y int) rgba {
	p := (*[4]uint8)(t.levels.Pix[y*t.levels.Stride+4*x:])
	return rgba{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// sample returns a frame's filtered colour at u, v. If the frame is tiled, filtering wraps from its last row to its first.
func (t *texture) sample(frame image.Rectangle, u, v float32, tiled bool) rgba {
	x, y := u*float32(frame.Dx()), v*float32(frame.Dy())
	if t.nearest {
		return t.texel(frame.Min.X+within(int(x), frame.Dx()), frame.Min.Y+within(int(y), frame.Dy()))
	}
	// Counted from one texel before the frame, so that truncating rounds down.
	x, y = x+0.5, y+0.5
	column, row := int(x), int(y)
	left, right := frame.Min.X+within(column-1, frame.Dx()), frame.Min.X+within(column, frame.Dx())
	top, bottom := frame.Min.Y+within(row-1, frame.Dy()), frame.Min.Y+within(row, frame.Dy())
	if tiled && top == bottom {
		top, bottom = frame.Max.Y-1, frame.Min.Y
	}
	x, y = x-float32(column), y-float32(row)
	return t.texel(left, top).mix(t.texel(right, top), x).mix(t.texel(left, bottom).mix(t.texel(right, bottom), x), y)
}

func within(i, size int) int { return min(max(i, 0), size-1) }

// A sampler reads one frame between two of its mip levels.
type sampler struct {
	texture      *texture
	fine, coarse image.Rectangle
	coarseness   float32
}

func (s *sampler) chooseLevels(t *texture, frame int, level float64) {
	whole := within(int(level), t.layout.LastLevel+1)
	*s = sampler{t, t.layout.Frame(frame, whole), t.layout.Frame(frame, whole+1), float32(level - float64(whole))}
}

func (s *sampler) sample(u, v float32, tiled bool) rgba {
	texel := s.texture.sample(s.fine, u, v, tiled)
	if s.coarseness > 0 {
		texel = texel.mix(s.texture.sample(s.coarse, u, v, tiled), s.coarseness)
	}
	return texel
}
