package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-3 }

func triangles(m *Mesh) [][3]Vertex {
	var all [][3]Vertex
	for t := range slices.Chunk(m.Indices, 3) {
		all = append(all, [3]Vertex{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]})
	}
	return all
}

// area returns a vector along a triangle's normal, whose length is the triangle's area.
func area(t [3]Vertex) mgl32.Vec3 {
	return t[1].Position.Sub(t[0].Position).Cross(t[2].Position.Sub(t[0].Position)).Mul(0.5)
}

// checkSound asserts what a renderer relies on in every mesh.
func checkSound(t *testing.T, m *Mesh) {
	t.Helper()
	if len(m.Indices) == 0 || len(m.Indices)%3 != 0 || int(slices.Max(m.Indices)) >= len(m.Vertices) {
		t.Fatalf("%d indices don't make triangles of %d vertices", len(m.Indices), len(m.Vertices))
	}
	var radius float32
	for _, v := range m.Vertices {
		if !affine.Usable(v.Position[:]...) || !affine.Usable(v.UV[:]...) || !(math.Abs(float64(v.Normal.Len())-1) < 1e-5) {
			t.Fatalf("vertex %v is unusable", v)
		}
		radius = max(radius, v.Position.Len())
	}
	if !(math.Abs(float64(m.Radius-radius)) <= 1e-5*float64(radius)+1e-15) {
		t.Fatalf("Radius = %v, want %v", m.Radius, radius)
	}
}
