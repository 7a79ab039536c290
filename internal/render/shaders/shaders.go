// Package shaders holds the sprite shaders. They keep to what GLSL 4.10 and GLSL ES 3.00 share,
// so that OpenGL 4.1 and WebGL 2 run the same source.
package shaders

import _ "embed"

// These start a shader in each language. GLSL ES gives the types named here too little precision by default, or no default at all.
const (
	OpenGL41 = "#version 410 core\n"
	WebGL2   = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp sampler2DArray;
`
)

// ItemsPerRow is how many items each row of a table holds. A table is a data texture that stores an array, row after row.
// An item is at most two texels, so a row fits the largest width that WebGL 2 guarantees.
const ItemsPerRow = 1024

// Features says what a program can draw. A program contains only the code of its features, so the others cost it nothing.
// With no features it is the plain program, which draws quads whose materials have only a sheet, a blend mode
// and an orientation, and which doesn't convert from sRGB.
type Features uint32

// These are the features. A program with any of them is called styled, and can also draw pivots and glow.
const (
	Pivots Features = 1 << iota
	Crossfade
	Soft
	Linear
	// With Ribbons a program draws ribbons as well as quads, and with Tiles those ribbons may be tiled.
	Ribbons
	Tiles
	// These are the parts of material.Shading and drawlist.Lighting. Without Lit, a solid takes no lamps. Screen limits the colour of that blend mode.
	Fog
	Lit
	Tiling
	Mask
	Erode
	Ramp
	Fill
	Rim
	Screen
	// Custom calls the game's function, whose source GameShader adds.
	Custom
	// A program with one of the following draws only sprites of that kind.
	Mesh
	Solid
	Distort
)

// names holds the name of each feature's GLSL macro, from the lowest bit up.
var names = [...]string{
	"PIVOTS", "CROSSFADE", "SOFT", "LINEAR", "RIBBONS", "TILES",
	"FOG", "LIT", "TILING", "MASK", "ERODE", "RAMP", "FILL", "RIM", "SCREEN", "CUSTOM", "MESH", "SOLID", "DISTORT",
}

// ReadsShadings reports whether a program reads the table of shadings.
func (f Features) ReadsShadings() bool { return f&(Lit|Tiling|Mask|Erode|Ramp|Rim) != 0 }

var (
	//go:embed common.glsl
	common string
	//go:embed layout.glsl
	layout string
	//go:embed lamps.glsl
	lamps string
	//go:embed shade.glsl
	shade string
	//go:embed tables.glsl
	tables string
	//go:embed level.glsl
	level string
	//go:embed trim.glsl
	trim string
	//go:embed ribbon.glsl
	ribbon string
	//go:embed sprite.vert
	spriteVertex string
	//go:embed sheet.glsl
	sheet string
	//go:embed host.glsl
	host string
	//go:embed plain.frag
	plainFragment string
	//go:embed styled.frag
	styledFragment string
)

// Sprite returns the source of the two shaders that draw sprites. Each starts with header.
func Sprite(header string, features Features) (vertex, fragment string) {
	if features == 0 {
		return header + level + layout + tables + trim + spriteVertex, header + level + sheet + plainFragment
	}
	header += "#define STYLED\n"
	for bit, name := range names {
		if features&(1<<bit) != 0 {
			header += "#define " + name + "\n"
		}
	}
	if features.ReadsShadings() {
		header += "#define SHADINGS\n"
	}
	header += layout + common + level
	return header + tables + trim + ribbon + lamps + spriteVertex, header + sheet + host + shade + styledFragment
}
