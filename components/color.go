package components

import (
	"github.com/anime/anime/ecs"
)

// Color multiplies a sprite's texture. In every channel 128 means 1.0.
// R, G and B go up to 255, and A to 128.
type Color struct{ R, G, B, A float32 }

// ColorColumns holds the colours of a block of sprites. The colour-and-scale pass updates them.
type ColorColumns struct {
	// Color has r, g, b and a.
	Color ecs.Column4
}
