package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// roundSegments keeps an outline 1080 pixels across within a pixel of a circle.
const roundSegments = 64

func sphere() *Mesh {
	const rows = roundSegments / 2
	profile := make([]ring, rows+1)
	for i := range profile {
		sin, cos := affine.SinCos(float32(180*i) / rows)
		profile[i] = ring{radius: float32(sin / 2), y: float32(cos / 2), outward: float32(sin), upward: float32(cos)}
	}
	return assemble(lathe(nil, nil, profile, roundSegments))
}

func tube() *Mesh {
	return assemble(lathe(nil, nil, []ring{{0.5, 0.5, 1, 0}, {0.5, -0.5, 1, 0}}, roundSegments))
}

// flatRing has the top of its image on the outside.
func flatRing() *Mesh {
	// With fewer rows, the image would zigzag across a thick ring's tapering quads.
	const rows = 4
	m := assemble(lathe(nil, nil, slices.Repeat([]ring{{radius: 0.5, upward: 1}}, rows+1), roundSegments))
	// A profile that runs inward faces down, so this turns it over.
	slices.Reverse(m.Indices)
	for i := range m.Vertices {
		m.Vertices[i].UV[0] = 1 - m.Vertices[i].UV[0]
	}
	m.Ring = true
	return m
}

func cone() *Mesh {
	// With fewer rows, the image would zigzag across the tapering quads.
	const rows, segments = 8, 32
	profile := make([]ring, rows+1)
	for i := range profile {
		profile[i] = ring{radius: float32(i) / (2 * rows), y: float32(rows-2*i) / (2 * rows), outward: 2, upward: 1}
	}
	vertices, indices := lathe(nil, nil, profile, segments)
	base := len(vertices)
	vertices, indices = lathe(vertices, indices, []ring{{0.5, -0.5, 0, -1}, {0, -0.5, 0, -1}}, segments)
	for i := base; i < len(vertices); i++ {
		v := &vertices[i]
		v.UV = boxUV(*affine.At(&v.Position), affine.Vec{Y: -1})
	}
	return assemble(vertices, indices)
}

// A ring is a point of a profile, and the direction of its normal.
type ring struct{ radius, y, outward, upward float32 }

// lathe appends the surface that a profile sweeps out as it turns about Y. The profile is given from the top down. Seen
// from +Z the image is upright and centred, and its seam is at the back.
func lathe(vertices []Vertex, indices []uint32, profile []ring, segments int) ([]Vertex, []uint32) {
	starts := make([]uint32, len(profile))
	for row, r := range profile {
		starts[row] = uint32(len(vertices))
		columns, offset := segments+1, float32(0)
		if r.radius == 0 {
			// A pole has a vertex for the middle of each segment.
			columns, offset = segments, 0.5
		}
		for column := range columns {
			u := float32((float32(column) + offset) / float32(segments))
			sin, cos := affine.SinCos(float32(360*u) - 180)
			out := affine.Vec{X: float32(sin), Z: float32(cos)}
			vertices = append(vertices, Vertex{
				Position: affine.Vec{Y: r.y}.Along(out, r.radius).Array(),
				Normal:   affine.Vec{Y: r.upward}.Along(out, r.outward).Unit().Array(),
				UV:       mgl32.Vec2{u, float32(row) / float32(len(profile)-1)},
			})
		}
	}
	for row := range len(profile) - 1 {
		for column := range uint32(segments) {
			above, below := starts[row]+column, starts[row+1]+column
			switch {
			case profile[row].radius == 0:
				indices = append(indices, above, below, below+1)
			case profile[row+1].radius == 0:
				indices = append(indices, above, below, above+1)
			default:
				indices = append(indices, above, below, below+1, above, below+1, above+1)
			}
		}
	}
	return vertices, indices
}
