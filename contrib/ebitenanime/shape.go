package ebitenanime

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
)

// A shape is what can be worked out about a mesh in advance, so that each instance of it costs less.
type shape struct {
	// points has each of the mesh's positions once. The fourth number is the V of a ring's vertex: see drawlist.Placement.
	points []mgl32.Vec4
	faces  []face
	// closed says that a back face can be seen only through a front one.
	closed, repeats bool
	used            bool
}

// A face is a triangle, anticlockwise as seen from the side that its normals point to.
type face struct{ points, vertices [3]uint32 }

func newShape(m *mesh.Mesh) *shape {
	s := &shape{repeats: drawlist.Repeats(m), faces: make([]face, 0, len(m.Indices)/3)}
	numbers, pointOf := map[mgl32.Vec4]uint32{}, make([]uint32, len(m.Vertices))
	for i := range m.Vertices {
		point := m.Vertices[i].Position.Vec4(m.Vertices[i].UV[1] * oneIf(m.Ring))
		number, seen := numbers[point]
		if !seen {
			number = uint32(len(s.points))
			numbers[point], s.points = number, append(s.points, point)
		}
		pointOf[i] = number
	}
	for indices := m.Indices; len(indices) >= 3; indices = indices[3:] {
		f, normal := face{vertices: [3]uint32(indices)}, affine.Vec{}
		for i, vertex := range f.vertices {
			f.points[i], normal = pointOf[vertex], normal.Add(*affine.At(&m.Vertices[vertex].Normal))
		}
		if f.points[0] == f.points[1] || f.points[1] == f.points[2] || f.points[2] == f.points[0] {
			continue
		}
		if a, b, c := s.cornersOf(&f); b.Sub(a).Cross(c.Sub(a)).Dot(normal) < 0 {
			f.points[1], f.points[2], f.vertices[1], f.vertices[2] = f.points[2], f.points[1], f.vertices[2], f.vertices[1]
		}
		s.faces = append(s.faces, f)
	}
	// For a larger mesh, finding out would stall the picture that first shows it.
	const mostFaces = 1 << 16
	s.closed = len(s.faces) <= mostFaces && s.isClosed()
	return s
}

// cornersOf returns a face's corners. A ring is given some thickness, without which its faces have no area.
func (s *shape) cornersOf(f *face) (a, b, c affine.Vec) {
	corner := func(i int) affine.Vec {
		return affine.At(&s.points[f.points[i]]).Scaled(1 - s.points[f.points[i]][3]/2)
	}
	return corner(0), corner(1), corner(2)
}

// isClosed reports whether the faces make surfaces with no rim, each of which has its front outside.
func (s *shape) isClosed() bool {
	// Points that faces join are merged into one tree.
	parents := make([]uint32, len(s.points))
	for i := range parents {
		parents[i] = uint32(i)
	}
	root := func(point uint32) uint32 {
		for ; parents[point] != point; point = parents[point] {
			parents[point] = parents[parents[point]]
		}
		return point
	}
	// A closed surface runs along each edge as often one way as the other.
	balances := map[[2]uint32]int{}
	for _, f := range s.faces {
		for i, from := range f.points {
			to := f.points[(i+1)%3]
			balances[[2]uint32{from, to}]++
			balances[[2]uint32{to, from}]--
			parents[root(from)] = root(to)
		}
	}
	for _, balance := range balances {
		if balance != 0 {
			return false
		}
	}
	volumes := map[uint32]float64{}
	for i := range s.faces {
		a, b, c := s.cornersOf(&s.faces[i])
		volumes[root(s.faces[i].points[0])] += float64(a.Dot(b.Cross(c)))
	}
	for _, volume := range volumes {
		if volume <= 0 {
			return false
		}
	}
	return true
}

// shapeCache holds the shapes of the meshes that have been drawn lately.
type shapeCache map[*mesh.Mesh]*shape

func (c shapeCache) shapeOf(m *mesh.Mesh) *shape {
	if c[m] == nil {
		c[m] = newShape(m)
	}
	c[m].used = true
	return c[m]
}

// age releases the shapes that haven't been asked for since the last call.
func (c shapeCache) age() {
	for m, s := range c {
		if !s.used {
			delete(c, m)
		}
		s.used = false
	}
}
