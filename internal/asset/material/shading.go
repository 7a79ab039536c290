package material

import "math"

// Shading says how a material's image becomes a colour. Its zero value shows the image as it is, and lets the fog take it.
// Package shade has the formulas.
type Shading struct {
	// Lit is the share of the colour that takes the scene's light, from 0 to 1. A solid material takes it in full.
	Lit float32
	// Unfogged is the share of the fog that the sprite escapes: 1 minus the fog field.
	Unfogged float32
	// Erodes says that the sprite's alpha eats the image and doesn't fade it, over a band as wide as Band.
	Erodes bool
	Band   float32
	// Edge is the band's colour, not premultiplied. Its alpha says how much it shows.
	Edge [4]float32
	// Tiling slides and repeats the image.
	Tiling Tiling
	// Masked says that Mask indexes the draw list's sheets, for a second image. That sheet has one frame.
	Masked     bool
	Mask       int
	MaskTiling Tiling
	// Warp, unless 0, makes the mask shift the image by up to so many of its widths, and do nothing else.
	Warp float32
	// Ramped says that Ramp indexes the draw list's sheets, for a gradient of RampSize × 1 texels. That sheet is never lent.
	// It is marked Nearest only so that it has no mip levels: see shade.Images for how to read it.
	Ramped bool
	Ramp   int
	// Fill replaces the image's colour with white.
	Fill bool
	// Rim, unless 0, fades a mesh by how squarely it faces the viewer.
	Rim float32
	// HasShader says that Shader is the number of one of the game's functions, which may not be bound.
	HasShader bool
	Shader    int
}

// RampSize is how many texels a ramp has. The first is for a brightness of 0, and the last for 1.
const RampSize = 256

// UsesAge reports whether drawing needs the sprite's age.
func (s *Shading) UsesAge() bool {
	return s.Tiling.Scroll != [2]float32{} || s.MaskTiling.Scroll != [2]float32{} || s.HasShader
}

// Tiles reports whether the image or the mask slides or repeats.
func (s *Shading) Tiles() bool { return s.Tiling != Tiling{} || s.MaskTiling != Tiling{} }

// Tiling slides and repeats an image. Its zero value does neither.
type Tiling struct {
	// Scroll is how many of its own widths the image slides to the right on each tick, and how many of its heights it slides up.
	Scroll [2]float32
	// Extra is how many times the image repeats across and down, minus 1.
	Extra [2]float32
}

// Times returns how many times the image repeats along an axis, which is 0 for across and 1 for down.
func (t *Tiling) Times(axis int) float32 { return 1 + t.Extra[axis] }

// Wraps reports whether the image wraps round within its frame along an axis. Otherwise its edge is clamped.
func (t *Tiling) Wraps(axis int) bool { return t.Scroll[axis] != 0 || t.Extra[axis] != 0 }

// Rate returns how much Offset changes along an axis on each tick.
func (t *Tiling) Rate(axis int) float64 {
	// To slide the image right, U falls. V runs down the image, so to slide it up, V rises.
	return float64(t.Scroll[axis]) * float64(2*axis-1)
}

// Offset returns what to add to a texture coordinate, after multiplying it by Times, for a sprite of some age in ticks.
// Whole repeats are left out, so each number is from 0 to 1.
func (t *Tiling) Offset(ticks float64) [2]float32 {
	u, v := ticks*t.Rate(0), ticks*t.Rate(1)
	return [2]float32{float32(u - math.Floor(u)), float32(v - math.Floor(v))}
}
