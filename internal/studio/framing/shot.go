// Package framing finds a camera that shows an effect, whatever its units, by running it ahead.
package framing

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// FieldOfView is the vertical angle, in radians, that [Shot.Distance] is meant for.
const FieldOfView = 35 * math.Pi / 180

// A Shot is a camera on the +Z side of an effect that was started at the origin.
type Shot struct {
	// Center is the point looked at, from Distance away and Pitch radians above the level.
	Center          mgl32.Vec3
	Distance, Pitch float32
	// Lo and Hi bound the effect, a few strays aside.
	Lo, Hi mgl32.Vec3
	// Flat is set for an effect that keeps to one XY plane. It is seen face on, with no perspective.
	Flat bool
	// Tilt is a flat shot's View.Tilt. The Y of Center, Lo and Hi is then as it is drawn.
	Tilt float32
	// PixelArt is set for a flat effect that is all drawn with filter nearest.
	PixelArt bool
	// Seen is false if nothing was visible. The shot is then of a unit cube.
	Seen bool
	// Ticks is the last tick after which the effect was alive, or the last tick that was run if it outlived them all.
	Ticks int
	// Fullest is a tick that shows about the most, or 0 if none shows anything.
	Fullest int
}

// View returns the camera for a picture of that size.
func (s Shot) View(size image.Point) anime.View {
	sin, cos := math.Sincos(float64(s.Pitch))
	center, back := s.Center, mgl32.Vec3{0, float32(sin), float32(cos)}
	aspect := float32(size.X) / float32(size.Y)
	view := anime.View{Tilt: s.Tilt, Projection: mgl32.Perspective(FieldOfView, aspect, s.Distance/100, s.Distance*100)}
	if s.Flat {
		half := s.halfHeight()
		if zoom := float32(size.Y) / (2 * half); s.PixelArt && zoom >= 1 {
			// With a whole number of pixels to the unit, every texel has the same size.
			half = float32(size.Y) / (2 * float32(int(zoom)))
			center = mgl32.Vec3{mgl32.Round(center.X(), 0), mgl32.Round(center.Y(), 0), center.Z()}
			view.PixelSnap = size
		} else {
			center = s.overPixels(size, 1/zoom)
		}
		view.Projection = mgl32.Ortho(-half*aspect, half*aspect, -half, half, -farthest, farthest)
	}
	eye := center.Add(back.Mul(s.Distance))
	view.View = mgl32.HomogRotate3DX(s.Pitch).Mul4(mgl32.Translate3D(-eye.X(), -eye.Y(), -eye.Z()))
	return view
}

// overPixels returns Center, moved by half a pixel if the effect is so thin that it could fall between the two rows or
// columns in the middle of the picture, and cover neither. pixel is a pixel's side in world units.
func (s Shot) overPixels(size image.Point, pixel float32) mgl32.Vec3 {
	center := s.Center
	for axis, pixels := range [2]int{size.X, size.Y} {
		if pixels%2 == 0 && s.Hi[axis]-s.Lo[axis] < 2*pixel {
			center[axis] += pixel / 2
		}
	}
	return center
}

// halfHeight is half of what the picture spans at Center, in world units.
func (s Shot) halfHeight() float32 { return s.Distance * float32(math.Tan(FieldOfView/2)) }
