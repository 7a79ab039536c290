// Package mesh holds the triangle meshes that sprites can be drawn as.
package mesh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// A Vertex is laid out for a vertex buffer.
type Vertex struct {
	Position mgl32.Vec3
	// Normal has length 1.
	Normal mgl32.Vec3
	// UV is 0,0 at the top left of the image, and 1,1 at its bottom right.
	UV mgl32.Vec2
}

// A Mesh never changes once it is made, so its pointer can key a cache.
type Mesh struct {
	Vertices []Vertex
	// Indices has three elements for each triangle, in anticlockwise order as seen from outside.
	Indices []uint32
	// Radius is the greatest distance of a vertex from the origin.
	Radius float32
	// Ring says that the sprite's height is a thickness in XZ. Every vertex then lies on the outer circle, and is drawn
	// nearer the centre by its V times that thickness: see drawlist.Placement.
	Ring bool
}

// imageCentre is the UV of a vertex that was given none.
var imageCentre = mgl32.Vec2{0.5, 0.5}

// assemble makes a mesh that takes ownership of both slices.
func assemble(vertices []Vertex, indices []uint32) *Mesh {
	m := &Mesh{Vertices: vertices, Indices: indices}
	for i := range vertices {
		m.Radius = max(m.Radius, affine.At(&vertices[i].Position).Length())
	}
	return m
}
