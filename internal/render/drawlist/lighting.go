package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// Lighting is a picture's copy of the scene's light and fog, in the engine's coordinates. Every number in it is finite,
// and no colour is negative. Its zero value has neither light nor fog.
type Lighting struct {
	// Shines says that there is some light. Without any, lit does nothing and solid sprites have a light of their own.
	Shines       bool
	Ambient, Sun mgl32.Vec3
	// ToSun has length 1, or is zero for a sun that shines from every side.
	ToSun mgl32.Vec3
	Lamps Lamps
	Fog   Fog
}

// Fog says how much of a point the fog takes. There is none if Density and PerUnit are both 0.
type Fog struct {
	Color mgl32.Vec3
	// Density, unless 0, makes it exponential. Otherwise it is linear: it begins at Start, and grows by PerUnit.
	Density, Start, PerUnit float32
	// EyeDepth is the eye's place along Camera.Depth in an orthographic view, from which distances are measured.
	EyeDepth float32
}

// Any reports whether there is fog.
func (f *Fog) Any() bool { return f.Density != 0 || f.PerUnit != 0 }

// At returns how much the fog takes of what is at a point, from 0 to 1.
func (f *Fog) At(camera *Camera, point affine.Vec) float32 {
	distance := max(affine.At(&camera.Depth).Dot(point)+camera.Depth[3]-f.EyeDepth, 0)
	if camera.Perspective {
		distance = point.Sub(*affine.At(&camera.Eye)).Length()
	}
	if f.Density != 0 {
		return 1 - float32(math.Exp(float64(-f.Density*distance)))
	}
	return min(max((distance-f.Start)*f.PerUnit, 0), 1)
}
