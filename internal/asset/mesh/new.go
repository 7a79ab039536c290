package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// New makes a mesh from copies of a game's own arrays.
//
// Without indices, each three positions are a triangle. Without uvs, every
// vertex shows the image's centre. Normals are brought to length 1. Missing and
// zero ones are smoothed over the triangles that share the vertex or, without
// indices, its position.
func New(positions, normals []mgl32.Vec3, uvs []mgl32.Vec2, indices []uint32) (*Mesh, error) {
	if err := checkLengths(len(positions), len(normals), len(uvs), indices); err != nil {
		return nil, err
	}
	for i, index := range indices {
		if index >= uint32(len(positions)) {
			return nil, fmt.Errorf("indices[%d] is %d, but there are only %d positions", i, index, len(positions))
		}
	}
	vertices := make([]Vertex, len(positions))
	lacksNormals := false
	for i := range vertices {
		v := &vertices[i]
		v.Position, v.UV = positions[i], imageCentre
		if len(normals) > 0 {
			v.Normal = normals[i]
		}
		if len(uvs) > 0 {
			v.UV = uvs[i]
		}
		if err := checkNumbers(i, v); err != nil {
			return nil, err
		}
		v.Normal = affine.At(&v.Normal).Unit().Array()
		lacksNormals = lacksNormals || v.Normal == mgl32.Vec3{}
	}
	indexed := indices != nil
	if indexed {
		indices = slices.Clone(indices)
	} else {
		indices = sequence(len(vertices))
	}
	if lacksNormals {
		points := sequence(len(vertices))
		if !indexed {
			weld(points, positions)
		}
		fillNormals(vertices, indices, points)
	}
	return assemble(vertices, indices), nil
}

func checkLengths(positions, normals, uvs int, indices []uint32) error {
	corners, name := len(indices), "indices"
	if indices == nil {
		corners, name = positions, "positions and no indices"
	}
	switch {
	case positions > MaxVertices:
		return fmt.Errorf("there are %d positions, and the limit is %d", positions, MaxVertices)
	case corners/3 > MaxTriangles:
		return fmt.Errorf("there are %d triangles, and the limit is %d", corners/3, MaxTriangles)
	case corners == 0:
		return errors.New("there are no triangles")
	case corners%3 != 0:
		return fmt.Errorf("there are %d %s, but each triangle takes three", corners, name)
	case normals != 0 && normals != positions:
		return fmt.Errorf("there are %d normals for %d positions; give one for each, or nil", normals, positions)
	case uvs != 0 && uvs != positions:
		return fmt.Errorf("there are %d uvs for %d positions; give one for each, or nil", uvs, positions)
	}
	return nil
}

func checkNumbers(i int, v *Vertex) error {
	const format = "%s[%d] is %v, but each number must be within ±1e9"
	switch {
	case !affine.Usable(v.Position[:]...):
		return fmt.Errorf(format, "positions", i, v.Position)
	case !affine.Usable(v.Normal[:]...):
		return fmt.Errorf(format, "normals", i, v.Normal)
	case !affine.Usable(v.UV[:]...):
		return fmt.Errorf(format, "uvs", i, v.UV)
	}
	return nil
}

func sequence(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// weld fills in points, so that vertices with the same position get the same number.
func weld(points []uint32, positions []mgl32.Vec3) {
	first := map[mgl32.Vec3]uint32{}
	for i, position := range positions {
		if point, seen := first[position]; seen {
			points[i] = point
		} else {
			first[position] = points[i]
		}
	}
}

// fillNormals gives each vertex that has none the smooth normal of its point.
func fillNormals(vertices []Vertex, indices, points []uint32) {
	smooth := make([]smoothNormal, len(vertices))
	for corners := range slices.Chunk(indices, 3) {
		var triangle [3]affine.Vec
		for i, index := range corners {
			triangle[i] = *affine.At(&vertices[index].Position)
		}
		normal := faceNormal(triangle[:])
		for i, index := range corners {
			smooth[points[index]].add(normal, triangle[:], i)
		}
	}
	for i := range vertices {
		if vertices[i].Normal == (mgl32.Vec3{}) {
			vertices[i].Normal = smooth[points[i]].unit().Array()
		}
	}
}
