// Package hdr has off-screen OpenGL pictures, and the bloom and tone mapping that turn linear light into a picture for a screen.
package hdr

import (
	_ "embed" // for the shaders

	"github.com/anime/anime/internal/render/glsl"
)

// Link builds a program from shaders that have no header. The fragment shader can use srgb.glsl's decoded, encoded and peak.
func Link(vertex, fragment string) (uint32, error) {
	return glsl.Link(glsl.Header()+vertex, glsl.Header()+srgbSource+fragment)
}

var (
	//go:embed shaders/srgb.glsl
	srgbSource string
	// CoverSource is a vertex shader whose three vertices cover the viewport.
	//go:embed shaders/cover.vert
	CoverSource string
	//go:embed shaders/spill.glsl
	spillSource string
	//go:embed shaders/extract.frag
	extractSource string
	//go:embed shaders/shrink.frag
	shrinkSource string
	//go:embed shaders/grow.frag
	growSource string
	//go:embed shaders/tone.frag
	toneSource string
)
