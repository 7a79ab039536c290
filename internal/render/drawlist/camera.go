package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// Camera holds what a renderer needs to know about a view, in the engine's coordinates.
type Camera struct {
	ViewProjection mgl32.Mat4
	// Right and Up are the unit world directions that point right and up on screen.
	Right, Up mgl32.Vec3
	// Depth, dotted with (x, y, z, 1), is the distance away from the viewer in world units.
	Depth mgl32.Vec4
	// Eye is the viewer's position in a perspective view. In an orthographic view it is the unit direction of the view's rays.
	Eye         mgl32.Vec3
	Perspective bool
}

// NewCamera derives a camera from the product of the two matrices alone,
// so it doesn't matter which of them holds a flip or a zoom. A zero matrix stands for the identity.
func NewCamera(view, projection mgl32.Mat4) Camera {
	if view == (mgl32.Mat4{}) {
		view = mgl32.Ident4()
	}
	if projection == (mgl32.Mat4{}) {
		projection = mgl32.Ident4()
	}
	c := Camera{ViewProjection: affine.Product(&projection, &view)}
	m, depthRow := &c.ViewProjection, 2
	x, y, w := c.row(0), c.row(1), c.row(3)
	c.Perspective = w != affine.Vec{}
	if c.Perspective {
		depthRow = 3
		c.Eye = affine.Meet(x, y, w, affine.Vec{X: -m[12], Y: -m[13], Z: -m[15]}).Array()
	}
	forward, offset := direction(c.row(depthRow)), m[12+depthRow]/c.row(depthRow).Length()
	x, y = direction(x), direction(y)
	if forward == (affine.Vec{}) {
		forward, offset = direction(y.Cross(x)), 0
	}
	c.Depth = forward.Array().Vec4(offset)
	if !c.Perspective {
		c.Eye = forward.Array()
	}
	c.Right, c.Up = toward(y.Cross(forward), x), toward(x.Cross(forward), y)
	return c
}

// Ray returns the unit direction in which the camera sees a point.
func (c *Camera) Ray(point affine.Vec) affine.Vec {
	if c.Perspective {
		return direction(point.Sub(*affine.At(&c.Eye)))
	}
	return *affine.At(&c.Eye)
}

// Lean slants an orthographic view's rays, so that they rise by tilt for each unit along Z. It doesn't change how depth is measured.
func (c *Camera) Lean(tilt float32) {
	ray := *affine.At(&c.Eye)
	ray.Y += float32(ray.Z * tilt)
	c.Eye = direction(ray).Array()
}

// Handedness is 1 if right is forward × up, as in OpenGL's usual view, and -1 in a mirrored one.
func (c *Camera) Handedness() float32 {
	if affine.At(&c.Depth).Cross(*affine.At(&c.Up)).Dot(*affine.At(&c.Right)) < 0 {
		return -1
	}
	return 1
}

// zoom returns how much of clip space's height one unit of the world covers, before the division by w.
func (c *Camera) zoom() float32 {
	y, forward := c.row(1), *affine.At(&c.Depth)
	return y.Along(forward, -y.Dot(forward)).Length()
}

// row returns the first three numbers of a row of the matrix.
func (c *Camera) row(i int) affine.Vec {
	return affine.Vec{X: c.ViewProjection[i], Y: c.ViewProjection[i+4], Z: c.ViewProjection[i+8]}
}

// toward returns v at length 1, reversed if it points away from side.
func toward(v, side affine.Vec) mgl32.Vec3 {
	if v.Dot(side) < 0 {
		v = v.Scaled(-1)
	}
	return direction(v).Array()
}

// direction returns v at length 1, or zero if v is zero. Unlike Vec.Unit it also takes
// very short vectors, such as those of a projection whose far plane is at infinity.
func direction(v affine.Vec) affine.Vec {
	if length := v.Length(); length > 0 {
		return affine.Vec{X: v.X / length, Y: v.Y / length, Z: v.Z / length}
	}
	return affine.Vec{}
}
