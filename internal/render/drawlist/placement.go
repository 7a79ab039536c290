package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/mesh"
)

// A Placement takes an instance's mesh into the world.
type Placement struct {
	origin        affine.Vec
	axes, normals affine.Axes
}

// Placement returns where an instance with a mesh puts it. shaders/sprite.vert repeats these sums.
func (c *Contents) Placement(in *Instance) Placement {
	plane, pivot := c.PlaneOf(in), c.Materials[in.Material].Pivot
	x, y := *affine.At(&plane.Right), *affine.At(&plane.Up)
	z, width, height := x.Cross(y), in.Size[0], in.Size[1]
	if plane.Right[3] < 0 {
		z = z.Scaled(-1)
	}
	axes := affine.Axes{x.Scaled(width), y.Scaled(height), z.Scaled(abs(width))}
	return Placement{
		origin: affine.At(&in.Position).Along(axes[0], -pivot[0]/2).Along(axes[1], -pivot[1]/2),
		axes:   axes,
		// The inverse transpose, times what spares it a division by a size of 0.
		normals: affine.Axes{x.Scaled(signed(height, width)), y.Scaled(signed(width, height)), z.Scaled(abs(height))},
	}
}

func signed(magnitude, sign float32) float32 {
	if sign < 0 {
		return -abs(magnitude)
	}
	return abs(magnitude)
}

// Point returns a vertex's position in the world.
func (p *Placement) Point(v *mesh.Vertex) mgl32.Vec3 {
	return p.axes.Apply(*affine.At(&v.Position)).Add(p.origin).Array()
}

// Normal returns a vertex's normal in the world.
func (p *Placement) Normal(v *mesh.Vertex) mgl32.Vec3 {
	return direction(p.normals.Apply(*affine.At(&v.Normal))).Array()
}

// Repeats reports whether a mesh reaches outside its image, which then repeats.
// Any other is clamped, so that its edges show nothing of the opposite ones.
func Repeats(m *mesh.Mesh) bool {
	const slack = 1.0 / 1024
	for _, v := range m.Vertices {
		if min(v.UV[0], v.UV[1]) < -slack || max(v.UV[0], v.UV[1]) > 1+slack {
			return true
		}
	}
	return false
}
