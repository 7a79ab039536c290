package raster

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/mipmap"
)

// rgba is a colour in floats. A texel's is premultiplied, and runs to 255. Unlike an array, Go keeps it in registers.
type rgba struct{ r, g, b, a float32 }

func rgbaOf(v mgl32.Vec4) rgba { return rgba{v[0], v[1], v[2], v[3]} }

func (c rgba) array() mgl32.Vec4 { return mgl32.Vec4{c.r, c.g, c.b, c.a} }

// fractions returns a texel on the scale from 0 to 1.
func (c rgba) fractions() mgl32.Vec4 { return c.times(1.0 / math.MaxUint8).array() }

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

// wrapping says along which axes an image repeats. Along any other, its edge is clamped.
type wrapping struct{ across, down bool }

func texelAt(img *image.RGBA, x, y int) rgba {
	p := (*[4]uint8)(img.Pix[y*img.Stride+4*x:])
	return rgba{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// sample returns a frame's colour at u, v. Along an axis that wraps, the coordinate must be from 0 to 1.
func (t *texture) sample(frame image.Rectangle, u, v float32, wraps wrapping) rgba {
	if t.nearest {
		return texelAt(t.levels, frame.Min.X+within(int(u*float32(frame.Dx())), frame.Dx()), frame.Min.Y+within(int(v*float32(frame.Dy())), frame.Dy()))
	}
	return filtered(t.levels, frame, u, v, wraps)
}

// filtered blends the four texels of an area that are nearest to u, v.
func filtered(img *image.RGBA, area image.Rectangle, u, v float32, wraps wrapping) rgba {
	// Counted from one texel before the area, so that truncating rounds down.
	x, y := u*float32(area.Dx())+0.5, v*float32(area.Dy())+0.5
	column, row := int(x), int(y)
	left, right := area.Min.X+within(column-1, area.Dx()), area.Min.X+within(column, area.Dx())
	top, bottom := area.Min.Y+within(row-1, area.Dy()), area.Min.Y+within(row, area.Dy())
	if wraps.across && left == right {
		left, right = area.Max.X-1, area.Min.X
	}
	if wraps.down && top == bottom {
		top, bottom = area.Max.Y-1, area.Min.Y
	}
	x, y = x-float32(column), y-float32(row)
	return texelAt(img, left, top).mix(texelAt(img, right, top), x).mix(texelAt(img, left, bottom).mix(texelAt(img, right, bottom), x), y)
}

func within(i, size int) int { return min(max(i, 0), size-1) }

// A sampler reads one frame between two of its mip levels.
type sampler struct {
	texture *texture
	frame   int
	wraps   wrapping
	// texels is how many the sprite shows across and down: the frame's size, times how often it repeats.
	texels [2]float64

	// fine is the frame at level, and coarse is the frame at the next.
	level        int
	fine, coarse image.Rectangle
	coarseness   float32
}

// chooseLevels picks the mip levels to sample, given the most that the sprite's u and v change from one pixel to the next.
func (s *sampler) chooseLevels(across, down float64) {
	layout := &s.texture.layout
	level := layout.Level(across*s.texels[0], down*s.texels[1])
	whole := within(int(level), layout.LastLevel+1)
	if s.coarseness = float32(level - float64(whole)); whole != s.level || s.fine.Empty() {
		s.level, s.fine, s.coarse = whole, layout.Frame(s.frame, whole), layout.Frame(s.frame, whole+1)
	}
}

func (s *sampler) sample(u, v float32) rgba {
	if s.wraps.across {
		u = fraction(u)
	}
	if s.wraps.down {
		v = fraction(v)
	}
	texel := s.texture.sample(s.fine, u, v, s.wraps)
	if s.coarseness > 0 {
		texel = texel.mix(s.texture.sample(s.coarse, u, v, s.wraps), s.coarseness)
	}
	return texel
}

func fraction(x float32) float32 { return x - float32(math.Floor(float64(x))) }
