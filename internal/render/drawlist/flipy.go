package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// FlipY says whether the game's Y axis is the opposite of the engine's, which always points up.
//
// A draw list is wholly in the engine's coordinates, its camera included, so a renderer that uses that camera flips nothing.
// Only the positions and the matrix that are handed to the game go through these methods. They subtract from 0
// rather than negate, so that a Y of 0 doesn't become −0.
type FlipY bool

// Points converts a quad's corners to the game's coordinates.
func (f FlipY) Points(points *[4]mgl32.Vec3) {
	if f {
		for i := range points {
			points[i][1] = 0 - points[i][1]
		}
	}
}

// Corners converts the positions of vertices to the game's coordinates.
func (f FlipY) Corners(corners []Corner) {
	if f {
		for i := range corners {
			corners[i].Position[1] = 0 - corners[i].Position[1]
		}
	}
}

// Matrix converts a matrix that takes the engine's points into one that takes the game's.
func (f FlipY) Matrix(m mgl32.Mat4) mgl32.Mat4 {
	if f {
		m.SetCol(1, mgl32.Vec4{}.Sub(m.Col(1)))
	}
	return m
}

// Vec converts a point or a direction, either way.
func (f FlipY) Vec(v affine.Vec) affine.Vec {
	if f {
		v.Y = 0 - v.Y
	}
	return v
}
