package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// Corners writes the world positions of the top left, top right, bottom left and bottom right corners
// of an instance's image. For a ribbon use Sections instead, and for a mesh Placement.
//
// This is the definition of a sprite's quad, and all code that handles one sprite at a time calls it.
// Three loops that handle every sprite of a frame repeat it for speed, and a test holds each of them to it:
// expandSprites in this package, the shader sprite.vert, and addSprite in contrib/ebitenanime.
func (c *Contents) Corners(in *Instance, corners *[4]mgl32.Vec3) {
	m := &c.Materials[in.Material]
	right, up := *affine.At(&c.Camera.Right), *affine.At(&c.Camera.Up)
	if m.Oriented {
		plane := c.PlaneOf(in)
		right, up = *affine.At(&plane.Right), *affine.At(&plane.Up)
	} else if in.Angle != 0 {
		sin, cos := affine.SinCos(in.Angle)
		right, up = right.Scaled(float32(cos)).Along(up, float32(sin)), up.Scaled(float32(cos)).Along(right, -float32(sin))
	}
	right, up = right.Scaled(in.Size[0]/2), up.Scaled(in.Size[1]/2)
	centre := *affine.At(&in.Position)
	if m.Pivot != [2]float32{} {
		centre = centre.Along(right, -m.Pivot[0]).Along(up, -m.Pivot[1])
	}
	top, bottom := centre.Add(up), centre.Sub(up)
	*affine.At(&corners[0]), *affine.At(&corners[1]) = top.Sub(right), top.Add(right)
	*affine.At(&corners[2]), *affine.At(&corners[3]) = bottom.Sub(right), bottom.Add(right)
}
