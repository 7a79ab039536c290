package stage

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

const (
	// These are the tangents of half the vertical field of view.
	orbitLens, firstPersonLens = 0.36, 0.6
	restingPitch               = 0.3
	// margin is the room around the subject.
	margin = 1.12
)

// A Camera orbits a subject, at whatever distance makes it fill the picture.
type Camera struct {
	// Yaw and Pitch are in radians. Zoom multiplies the distance.
	Yaw, Pitch, Zoom float32
	// Offset is how far the point looked at lies from the subject's centre, in the subject's radii.
	Offset      mgl32.Vec3
	FirstPerson bool
}

// Reset puts the camera at its resting angle and zoom. Call it before using a zero Camera.
func (c *Camera) Reset() { c.Yaw, c.Pitch, c.Zoom, c.Offset = 0, restingPitch, 1, mgl32.Vec3{} }

// Orbit turns the camera by a drag, which is measured in window heights.
func (c *Camera) Orbit(drag mgl32.Vec2) {
	c.Yaw -= drag.X() * math.Pi
	c.Pitch = mgl32.Clamp(c.Pitch+drag.Y()*math.Pi, 0.02, 1.5)
}

// Pan moves the camera sideways, so that what it looks at follows a drag. The drag is in shares of the sides of the picture, and
// v is the camera's view.
func (c *Camera) Pan(s Subject, v anime.View, drag mgl32.Vec2) {
	if drag != (mgl32.Vec2{}) {
		focus := c.focus(s)
		moved := Slide(s, v, focus, Pin(v, focus).Add(drag))
		c.Offset = c.Offset.Add(focus.Sub(moved).Mul(1 / s.Radius()))
	}
}

func (c *Camera) focus(s Subject) mgl32.Vec3 { return s.Center.Add(c.Offset.Mul(s.Radius())) }

// ZoomIn moves nearer by notches of a mouse wheel.
func (c *Camera) ZoomIn(notches float64) {
	c.Zoom = mgl32.Clamp(c.Zoom*float32(math.Pow(0.88, notches)), 0.1, 8)
}

// View frames the subject in the part of the picture that the text leaves free.
func (c Camera) View(s Subject, size image.Point, free image.Rectangle) anime.View {
	aspect := float32(free.Dx()) / float32(free.Dy())
	half, radius, toFocus := s.Half.Mul(margin), s.Radius(), mgl32.Translate3D(c.focus(s).Mul(-1).Elem())
	v := anime.View{FirstPerson: c.FirstPerson, Tilt: s.Tilt}
	if s.Flat {
		height := max(half.Y(), half.X()/aspect) * c.Zoom
		v.View = toFocus
		v.Projection = mgl32.Ortho(-height*aspect, height*aspect, -height, height, -8*radius, 8*radius)
	} else {
		// The distance is fitted at the resting angle, so that it holds still during an orbit.
		reach := max(half.X(), half.Z())
		height := max(half.Y(), mgl32.Vec2{half.Y(), reach}.Dot(direction(restingPitch))*0.9)
		distance := (max(height, reach/aspect)/orbitLens + reach/3) * c.Zoom
		if s.Collides() {
			// A room is seen across its corner and fills its whole box, so the camera stands further back.
			distance *= 1.2
		}
		lens, pitch := float32(orbitLens), c.Pitch
		if c.FirstPerson {
			lens, pitch, distance = firstPersonLens, pitch/2, distance/2
		}
		eye := mgl32.Rotate3DY(c.Yaw + s.Room.Yaw).Mul3(mgl32.Rotate3DX(-pitch)).Mul3x1(mgl32.Vec3{0, 0, distance})
		v.View = mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}).Mul4(toFocus)
		near := distance / 50
		v.Projection = mgl32.Frustum(-near*lens*aspect, near*lens*aspect, -near*lens, near*lens, near, distance+100*radius)
	}
	v.Projection = into(free, size).Mul4(v.Projection)
	return v
}

func direction(angle float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(math.Cos(angle)), float32(math.Sin(angle))}
}

// into returns the matrix that squeezes clip space into a part of the picture.
func into(part image.Rectangle, size image.Point) mgl32.Mat4 {
	width, height := float32(size.X), float32(size.Y)
	middle := part.Min.Add(part.Max)
	return mgl32.Translate3D(float32(middle.X)/width-1, 1-float32(middle.Y)/height, 0).
		Mul4(mgl32.Scale3D(float32(part.Dx())/width, float32(part.Dy())/height, 1))
}

// Locate returns the point of the picture at which a place in the world is shown, if it is shown.
func Locate(v anime.View, place mgl32.Vec3) (point mgl32.Vec2, visible bool) {
	clip := v.Projection.Mul4(v.View).Mul4x1(place.Vec4(1))
	if !(max(mgl32.Abs(clip.X()), mgl32.Abs(clip.Y())) < clip.W()) {
		return mgl32.Vec2{}, false
	}
	return mgl32.Vec2{(1 + clip.X()/clip.W()) / 2, (1 - clip.Y()/clip.W()) / 2}, true
}

// Pin is Locate for a marker that must stay in the picture. A place that is out of view is pinned to the edge that lies toward it.
func Pin(v anime.View, place mgl32.Vec3) mgl32.Vec2 {
	clip := v.Projection.Mul4(v.View).Mul4x1(place.Vec4(1))
	reach := max(mgl32.Abs(clip.X()), mgl32.Abs(clip.Y()), clip.W())
	if !(reach > 0 && reach < math.MaxFloat32) {
		// The place is straight behind the eye.
		return mgl32.Vec2{0.5, 1}
	}
	return mgl32.Vec2{(1 + clip.X()/reach) / 2, (1 - clip.Y()/reach) / 2}
}

// Slide moves a place in the world so that it is under a point of the picture, and keeps its distance from the camera.
// A place that is behind the camera, or too near or far to be drawn, is brought to the subject's distance.
func Slide(s Subject, v anime.View, place mgl32.Vec3, point mgl32.Vec2) mgl32.Vec3 {
	toClip := v.Projection.Mul4(v.View)
	depth := mgl32.TransformCoordinate(place, toClip).Z()
	if !(mgl32.Abs(depth) < 1) {
		depth = mgl32.Clamp(mgl32.TransformCoordinate(s.Center, toClip).Z(), -0.99, 0.999)
	}
	moved := mgl32.TransformCoordinate(mgl32.Vec3{2*point.X() - 1, 1 - 2*point.Y(), depth}, toClip.Inv())
	if s.Flat {
		// Rounding mustn't pull a 2D effect out of its plane.
		moved[2] = place.Z()
	}
	return moved
}

// Pick returns where to start a copy of the subject so that it stands at a point of the picture, given from (0,0) at the top
// left to (1,1). For a point in the sky, the copy hangs as far away as the subject is.
func Pick(s Subject, v anime.View, point mgl32.Vec2) mgl32.Vec3 {
	toClip := v.Projection.Mul4(v.View)
	at := func(depth float32) mgl32.Vec3 {
		return mgl32.TransformCoordinate(mgl32.Vec3{2*point.X() - 1, 1 - 2*point.Y(), depth}, toClip.Inv())
	}
	if s.Flat {
		return at(0).Vec2().Vec3(0)
	}
	near, far := at(-1), at(1)
	if near.Y() > s.Floor() && far.Y() < s.Floor() {
		ray := far.Sub(near)
		hit := near.Add(ray.Mul((s.Floor() - near.Y()) / ray.Y()))
		return mgl32.Vec3{hit.X(), 0, hit.Z()}
	}
	return Slide(s, v, s.Center, point)
}
