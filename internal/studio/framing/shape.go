package framing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// A larger mesh is sampled down to about this many vertices.
const verticesPerMesh = 2000

// appendHull appends world points that enclose what an instance draws, and returns its area, roughly.
func appendHull(points []mgl32.Vec3, contents *drawlist.Contents, in *drawlist.Instance) (_ []mgl32.Vec3, area float64) {
	area = math.Abs(float64(in.Size[0]) * float64(in.Size[1]))
	switch m := &contents.Materials[in.Material]; {
	case m.Mesh != nil:
		placement, vertices := contents.Placement(in), m.Mesh.Vertices
		for i := 0; i < len(vertices); i += len(vertices)/verticesPerMesh | 1 {
			points = append(points, placement.Point(&vertices[i]))
		}
		return points, area * 2 * float64(m.Mesh.Radius) * float64(m.Mesh.Radius)
	case !m.Ribbon:
		var corners [4]mgl32.Vec3
		contents.Corners(in, &corners)
		return append(points, corners[:]...), area
	case !contents.HasSegment(in):
		return points, 0
	}
	var sections [drawlist.Pieces + 1]drawlist.Section
	contents.Sections(in, &sections)
	for _, s := range sections {
		points = append(points, s.Left, s.Right)
	}
	// This uses the knots' own width, because the drawn sections have none when the ribbon is seen end-on.
	next := contents.SegmentEnd(in)
	width := max(mgl32.Abs(in.Size[0]), mgl32.Abs(next.Size[0]))
	return points, float64(width) * float64(next.Position.Sub(in.Position).Len())
}

// visibility is how much an instance shows, from 0 to 1.
func visibility(contents *drawlist.Contents, in *drawlist.Instance) float64 {
	m := &contents.Materials[in.Material]
	if m.Ribbon && contents.HasSegment(in) {
		return (strength(m, contents.Color(in)) + strength(m, contents.Color(contents.SegmentEnd(in)))) / 2
	}
	return strength(m, contents.Color(in))
}

func strength(m *material.Material, color [4]float32) float64 {
	alpha := float64(color[3])
	switch {
	case m.Distort != 0:
		// A distorting sprite is faint beside one that is drawn, so it counts for less.
		return alpha / 8
	case m.Solid:
		return math.Round(alpha)
	case m.Blend.Hides() || m.Blend == material.Multiply:
		return alpha
	}
	return alpha * min(float64(max(color[0], color[1], color[2])), 1)
}

// hasDepth reports whether an instance, collected from the front, reaches out of its XY plane.
func hasDepth(contents *drawlist.Contents, in *drawlist.Instance) bool {
	const slack = 1e-3
	switch m := &contents.Materials[in.Material]; {
	case m.Mesh != nil:
		return true
	case m.Ribbon:
		return mgl32.Abs(float32(contents.KnotOf(in).Side[2])) > slack*math.MaxInt16
	case m.Oriented:
		plane := contents.PlaneOf(in)
		return max(mgl32.Abs(plane.Right.Z()), mgl32.Abs(plane.Up.Z())) > slack
	}
	return false
}
