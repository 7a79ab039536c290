package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestNewCopiesWhatItIsGiven(t *testing.T) {
	positions := []mgl32.Vec3{{0, 0, 0}, {3, 4, 0}, {0, 1, 0}}
	normals := []mgl32.Vec3{{2, 0, 0}, {0, 1, 0}, {}}
	uvs := []mgl32.Vec2{{0, 0}, {1, 0}, {0, 2}}
	indices := []uint32{1, 2, 0}
	m, err := New(positions, normals, uvs, indices)
	if err != nil {
		t.Fatal(err)
	}
	want := []Vertex{{positions[0], mgl32.Vec3{1, 0, 0}, uvs[0]}, {positions[1], normals[1], uvs[1]}, {positions[2], mgl32.Vec3{0, 0, 1}, uvs[2]}}
	clear(positions)
	clear(normals)
	clear(uvs)
	clear(indices)
	same := func(a, b Vertex) bool { return a.Position == b.Position && near(a.Normal, b.Normal) && a.UV == b.UV }
	if !slices.EqualFunc(m.Vertices, want, same) || !slices.Equal(m.Indices, []uint32{1, 2, 0}) || m.Radius != 5 {
		t.Errorf("got %v, want vertices %v", *m, want)
	}
}

// The triangles meet a cube's corners unevenly, which weighting by angle evens out.
func TestNewSmoothsNormals(t *testing.T) {
	var loose, shared []mgl32.Vec3
	var indices []uint32
	for _, index := range cube().Indices {
		p := cube().Vertices[index].Position
		if !slices.Contains(shared, p) {
			shared = append(shared, p)
		}
		loose, indices = append(loose, p), append(indices, uint32(slices.Index(shared, p)))
	}
	for _, c := range []struct {
		positions []mgl32.Vec3
		indices   []uint32
	}{{shared, indices}, {loose, nil}} {
		m, err := New(c.positions, nil, nil, c.indices)
		if err != nil {
			t.Fatal(err)
		}
		for i, index := range m.Indices {
			if v := m.Vertices[index]; v.Position != loose[i] || !near(v.Normal, loose[i].Normalize()) || v.UV != (mgl32.Vec2{0.5, 0.5}) {
				t.Fatalf("of %d positions, corner %d is %v", len(c.positions), i, v)
			}
		}
	}
}

func TestNewGivesEveryVertexANormal(t *testing.T) {
	// A leaf with two sides, a triangle with no area, and an unused vertex.
	m, err := New([]mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 5, 5}, {6, 6, 6}}, nil, nil, []uint32{0, 2, 1, 0, 1, 2, 3, 3, 3})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 1, 0}, {0, 1, 0}} {
		if got := m.Vertices[i].Normal; got != want {
			t.Errorf("vertex %d has normal %v, want %v", i, got, want)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	three := make([]mgl32.Vec3, 3)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for want, c := range map[string]struct {
		positions, normals []mgl32.Vec3
		uvs                []mgl32.Vec2
		indices            []uint32
	}{
		"there are no triangles": {positions: three, indices: []uint32{}},
		"there are 2 positions and no indices, but each triangle takes three": {positions: three[:2]},
		"there are 4 indices, but each triangle takes three":                  {positions: three, indices: make([]uint32, 4)},
		"there are 2 normals for 3 positions; give one for each, or nil":      {positions: three, normals: three[:2]},
		"there are 4 uvs for 3 positions; give one for each, or nil":          {positions: three, uvs: make([]mgl32.Vec2, 4)},
		"indices[2] is 3, but there are only 3 positions":                     {positions: three, indices: []uint32{0, 1, 3}},
		"positions[1] is [0 2e+09 0], but each number must be within ±1e9":    {positions: []mgl32.Vec3{{}, {0, 2e9, 0}, {}}},
		"normals[0] is [NaN 0 0], but each number must be within ±1e9":        {positions: three, normals: []mgl32.Vec3{{nan}, {}, {}}},
		"uvs[2] is [+Inf 0], but each number must be within ±1e9":             {positions: three, uvs: []mgl32.Vec2{{}, {}, {inf}}},
		"there are 1048577 positions, and the limit is 1048576":               {positions: make([]mgl32.Vec3, MaxVertices+1)},
		"there are 1048577 triangles, and the limit is 1048576":               {positions: three, indices: make([]uint32, 3*MaxTriangles+3)},
	} {
		if m, err := New(c.positions, c.normals, c.uvs, c.indices); m != nil || err == nil || err.Error() != want {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
