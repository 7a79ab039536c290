package raster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
)

func (b *brush) solidQuad(c *canvas, contents *drawlist.Contents, in *drawlist.Instance) {
	var (
		positions [4]mgl32.Vec3
		corners   [4]vertex
	)
	contents.Corners(in, &positions)
	for i, position := range positions {
		corners[i] = vertex{position: position, u: float64(i % 2), v: float64(i / 2), color: colorOf(in)}
	}
	b.strip(c, &corners)
}

func (b *brush) ribbon(c *canvas, contents *drawlist.Contents, in *drawlist.Instance) {
	if !contents.HasSegment(in) {
		return
	}
	var sections [drawlist.Pieces + 1]drawlist.Section
	contents.Sections(in, &sections)
	for piece := range drawlist.Pieces {
		var corners [4]vertex
		for i := range corners {
			s := &sections[piece+1-i/2]
			corners[i] = vertex{
				position: [2]mgl32.Vec3{s.Left, s.Right}[i%2], u: float64(i % 2), v: 1 - float64(s.Along),
				color: rgba{s.Color[0], s.Color[1], s.Color[2], s.Color[3]}.times(1.0 / 128), breadth: float64(affine.At(&s.Right).Sub(*affine.At(&s.Left)).Length()),
			}
		}
		b.strip(c, &corners)
	}
}

func (r *Rasteriser) drawMesh(c *canvas, b *brush, contents *drawlist.Contents, in *drawlist.Instance) {
	m, placement := b.material.Mesh, contents.Placement(in)
	b.repeats = r.meshRepeats(m)
	r.vertices = r.vertices[:0]
	for i := range m.Vertices {
		v := &m.Vertices[i]
		r.vertices = append(r.vertices, vertex{placement.Point(v), placement.Normal(v), float64(v.UV[0]), float64(v.UV[1]), colorOf(in), 0})
	}
	draw := func(sides faces) {
		for i := 0; i+2 < len(m.Indices); i += 3 {
			b.triangle(c, &r.vertices[m.Indices[i]], &r.vertices[m.Indices[i+1]], &r.vertices[m.Indices[i+2]], sides)
		}
	}
	if b.material.Solid || !b.material.Blend.Covers() {
		draw(bothFaces)
		return
	}
	draw(backFaces)
	draw(frontFaces)
}

func (r *Rasteriser) meshRepeats(m *mesh.Mesh) bool {
	repeats, known := r.repeats[m]
	if !known {
		if r.repeats == nil {
			r.repeats = map[*mesh.Mesh]bool{}
		}
		repeats = drawlist.Repeats(m)
		r.repeats[m] = repeats
	}
	return repeats
}
