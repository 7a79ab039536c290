package mesh

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// cube shows the whole image on each face.
func cube() *Mesh {
	return polyhedron([]affine.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}})
}

// rock is a stone with a few broad faces where it split, and chips off the edges between.
func rock() *Mesh {
	return polyhedron([]affine.Vec{
		{X: 0.26, Y: 1.06, Z: -0.13}, {X: -0.52, Y: 0.84, Z: 0.57}, {X: -0.09, Y: 0.81, Z: -0.8},
		{X: 0.68, Y: 0.26, Z: 0.73}, {X: -1.05, Y: 0.11, Z: 0.03}, {X: 0.92, Y: 0.19, Z: -0.37},
		{X: -0.05, Y: -0.75, Z: 0.77}, {X: -0.29, Y: -0.52, Z: -0.75}, {X: 0.37, Y: -0.94, Z: 0.17},
		{X: -0.66, Y: -0.38, Z: -0.19}, {X: -0.7, Y: -0.02, Z: 0.5}, {X: 0.5, Y: -0.57, Z: -0.44},
		{X: 0.2, Y: 0.05, Z: 0.81}, {X: -0.56, Y: -0.08, Z: -0.69}, {X: 0.78, Y: -0.09, Z: 0.43},
		{X: -0.47, Y: -0.78, Z: -0.11}, {X: -0.24, Y: -0.12, Z: 0.83}, {X: -0.68, Y: -0.45, Z: 0.42},
		{X: 0.19, Y: -0.45, Z: -0.82}, {X: 0.67, Y: -0.5, Z: -0.16}, {X: 0.26, Y: -0.08, Z: -0.95},
	})
}

// polyhedron is the flat-shaded solid in which point·plane is at most 1 for
// every plane, stretched to fill the unit cube. Each plane must make a face, and
// no four may share a corner.
func polyhedron(planes []affine.Vec) *Mesh {
	points, faces := intersect(planes)
	fitUnitCube(points)
	var vertices []Vertex
	var indices []uint32
	for i, face := range faces {
		outline := make([]affine.Vec, len(face))
		for j, point := range face {
			outline[j] = points[point]
		}
		sortAnticlockwise(outline, planes[i])
		normal, first := faceNormal(outline), uint32(len(vertices))
		for j, p := range outline {
			vertices = append(vertices, Vertex{p.Array(), normal.Array(), boxUV(p, normal)})
			if j >= 2 {
				indices = append(indices, first, first+uint32(j-1), first+uint32(j))
			}
		}
	}
	return assemble(vertices, indices)
}

// intersect finds the solid's corners, and which of them lie on each plane.
func intersect(planes []affine.Vec) (points []affine.Vec, faces [][]int) {
	faces = make([][]int, len(planes))
	for i, a := range planes {
		for j, b := range planes[:i] {
			for k, c := range planes[:j] {
				if a.Dot(b.Cross(c)) == 0 {
					continue
				}
				point := affine.Meet(a, b, c, affine.Vec{X: 1, Y: 1, Z: 1})
				if slices.ContainsFunc(planes, func(plane affine.Vec) bool { return plane.Dot(point) > 1+1e-5 }) {
					continue
				}
				for _, face := range [...]int{i, j, k} {
					faces[face] = append(faces[face], len(points))
				}
				points = append(points, point)
			}
		}
	}
	return points, faces
}

func fitUnitCube(points []affine.Vec) {
	low, high := points[0], points[0]
	for _, p := range points {
		low = affine.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
		high = affine.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	size := high.Sub(low)
	for i, p := range points {
		p = p.Sub(low)
		points[i] = affine.Vec{X: p.X/size.X - 0.5, Y: p.Y/size.Y - 0.5, Z: p.Z/size.Z - 0.5}
	}
}

// sortAnticlockwise orders a convex polygon's corners, as seen from the side that outward is on.
func sortAnticlockwise(outline []affine.Vec, outward affine.Vec) {
	first, rest := outline[0], outline[1:]
	sort.SliceStable(rest, func(i, j int) bool { return rest[i].Sub(first).Cross(rest[j].Sub(first)).Dot(outward) > 0 })
}

// boxUV projects the image from the side of the unit cube that normal faces most.
func boxUV(p, normal affine.Vec) mgl32.Vec2 {
	right, up := planeAxes(normal)
	return mgl32.Vec2{0.5 + p.Dot(right), 0.5 - p.Dot(up)}
}
