package components

import (
	"math"

	"github.com/anime/anime/ecs"
)

// Sprite is the size and frame that a sprite is drawn with.
type Sprite struct {
	// Width and Height are the full size in the script's units. A negative one mirrors.
	Width, Height float32
	// Frame is a whole number, counted from 0.
	Frame float32
	// Scale is the world units in one of the script's. Changes to it are ignored.
	Scale float32
}

// SpriteColumns holds the sizes and images of a block of sprites. The colour-and-scale pass updates them.
type SpriteColumns struct {
	// Size is the width and height in the script's units.
	Size [2]ecs.Column
	// Scale is how many of the units that the sprite is stored in make one of the script's.
	Scale ecs.Column
	// Image packs the frame into its lower half, and the index of the material into its upper half.
	Image ecs.IntColumn
}

// PackImage returns a value for the Image column.
func PackImage(frame uint32, material uint16) uint32 { return uint32(material)<<16 | frame }

// Frame returns the frame of its sheet that a row shows.
func (c *SpriteColumns) Frame(row int) uint32 { return c.Image[row] & math.MaxUint16 }

// Material returns the index of a row's material.
func (c *SpriteColumns) Material(row int) uint16 { return uint16(c.Image[row] >> 16) }

// SetImage sets a row's frame and material.
func (c *SpriteColumns) SetImage(row int, frame uint32, material uint16) {
	c.Image[row] = PackImage(frame, material)
}
