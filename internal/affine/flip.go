package affine

import "github.com/go-gl/mathgl/mgl32"

// YDown says that a game's Y axis points down. The engine's always points up, so every
// position, direction and matrix is flipped once as it comes in, and once as it goes out.
type YDown bool

// FlipY converts a vector from the game's coordinates to the engine's, or back.
func (down YDown) FlipY(v Vec) Vec {
	if down {
		// Subtracting from zero never gives a negative zero, as negating would.
		v.Y = 0 - v.Y
	}
	return v
}

// FlipMatrix converts a matrix in place. Both the points that it takes and those that it gives are flipped.
func (down YDown) FlipMatrix(m *mgl32.Mat4) {
	if down {
		for _, i := range [...]int{1, 4, 6, 9, 13} {
			m[i] = 0 - m[i]
		}
	}
}
