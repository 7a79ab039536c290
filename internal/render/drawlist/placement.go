package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/mesh"
)

// A Placement is the transform from a mesh's own coordinates to the world's, for one instance.
type Placement struct {
	origin        affine.Vec
	axes, normals affine.Axes
	// inset is the share of a ring's outer radius that its thickness takes. It is 0 for any other mesh.
	inset float32
}

// Placement returns the transform for an instance that has a mesh. shaders/sprite.vert repeats this calculation.
func (c *Contents) Placement(in *Instance) Placement {
	plane, pivot := c.PlaneOf(in), c.Materials[in.Material].Pivot
	x, y := *affine.At(&plane.Right), *affine.At(&plane.Up)
	z, width, height := x.Cross(y), in.Size[0], in.Size[1]
	if plane.Right[3] < 0 {
		z = z.Scaled(-1)
	}
	axes := affine.Axes{x.Scaled(width), y.Scaled(height), z.Scaled(affine.Abs(width))}
	var inset float32
	if c.Materials[in.Material].Mesh.Ring {
		inset = min(2*affine.Abs(height)/max(affine.Abs(width), tiny), 1)
	}
	return Placement{
		inset:  inset,
		origin: affine.At(&in.Position).Along(axes[0], -pivot[0]/2).Along(axes[1], -pivot[1]/2),
		axes:   axes,
		// Normals need the inverse transpose of axes. This is a multiple of it, which avoids dividing by a size that may be 0.
		normals: affine.Axes{x.Scaled(signed(height, width)), y.Scaled(signed(width, height)), z.Scaled(affine.Abs(height))},
	}
}

func signed(magnitude, sign float32) float32 {
	if sign < 0 {
		return -affine.Abs(magnitude)
	}
	return affine.Abs(magnitude)
}

// Point returns a vertex's position in the world.
func (p *Placement) Point(v *mesh.Vertex) mgl32.Vec3 {
	return p.axes.Apply(affine.At(&v.Position).Scaled(1 - p.inset*v.UV[1])).Add(p.origin).Array()
}

// Normal returns a vertex's normal in the world.
func (p *Placement) Normal(v *mesh.Vertex) mgl32.Vec3 {
	return direction(p.normals.Apply(*affine.At(&v.Normal))).Array()
}

// Matrices returns the placement in the game's coordinates. points takes a vertex's position times 1 − inset × V.
func (p *Placement) Matrices(flip FlipY) (points mgl32.Mat4, normals mgl32.Mat3, inset float32) {
	for i := range 3 {
		points.SetCol(i, flip.Vec(p.axes[i]).Array().Vec4(0))
		normals.SetCol(i, flip.Vec(p.normals[i]).Array())
	}
	points.SetCol(3, flip.Vec(p.origin).Array().Vec4(1))
	return points, normals, p.inset
}

// Repeats reports whether a mesh has texture coordinates outside 0 to 1, in which case its image repeats.
// Any other mesh's image is clamped, so that one edge shows nothing of the opposite edge.
func Repeats(m *mesh.Mesh) bool {
	const slack = 1.0 / 1024
	for _, v := range m.Vertices {
		if min(v.UV[0], v.UV[1]) < -slack || max(v.UV[0], v.UV[1]) > 1+slack {
			return true
		}
	}
	return false
}
