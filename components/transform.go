package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
)

// Transform is where a sprite is and how it moves. Speed and Spin are per tick.
type Transform struct {
	Position mgl32.Vec3
	// Angle is in degrees, anticlockwise on screen.
	Angle float32
	Speed mgl32.Vec3
	Spin  float32
}

// TransformColumns holds the transforms of a block of sprites. The physics pass updates them.
type TransformColumns struct {
	// Position has x, y, z and the angle. Speed has what a tick adds to each of those, so its last lane is the spin.
	Position, Speed ecs.Column4
}

// AngleLane is the lane of Position that holds the angle, and of Speed that holds the spin.
const AngleLane = 3
