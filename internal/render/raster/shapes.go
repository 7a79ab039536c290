package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shade"
)

// lamplightAt returns the lamps' light at a point, or none if the sprite wouldn't take it.
func (b *brush) lamplightAt(point affine.Vec) drawlist.Lamplight {
	if !b.lit() || len(b.contents.Lighting.Lamps.List) == 0 {
		return drawlist.Lamplight{}
	}
	return b.contents.Lighting.Lamps.At(point)
}

func (b *brush) quad(c *canvas, in *drawlist.Instance) {
	var corners [4]mgl32.Vec3
	b.contents.Corners(in, &corners)
	q, ok := project(c.camera.ViewProjection, corners[:], c.Rect.Size())
	if !ok {
		return
	}
	f, tint, origin := &b.fragment, rgbaOf(b.fragment.Color), *affine.At(&corners[0])
	across, down := affine.At(&corners[1]).Sub(origin), affine.At(&corners[2]).Sub(origin)
	right, up, front := across.Unit(), down.Unit().Scaled(-1), facingViewer(c.camera, origin, across, down)
	f.Normal, f.Lamplight = front, b.lamplightAt(*affine.At(&in.Position))
	round, chosen := b.lit() && !b.material.Solid, false
	for y := q.top; y < q.bottom; y++ {
		from, to := q.span(y)
		for x := from; x < to; x++ {
			if c.hides(&q, x, y) {
				continue
			}
			if !chosen || q.foreshortened {
				b.chooseLevels(q.rates(x, y))
				chosen = true
			}
			s, t := q.at(x, y)
			u, v := float32(s), float32(t)
			if b.plain {
				if texel := b.sample(u, v); texel.a > 0 {
					b.blendPlainly(c.pixel(x, y), texel, tint)
				}
				continue
			}
			f.UV, f.Position = mgl32.Vec2{u, v}, origin.Along(across, u).Along(down, v)
			if round {
				f.Normal = shade.Ball(right.Scaled(2*u-1).Along(up, 1-2*v), front)
			}
			b.paint(c, &q, x, y)
		}
	}
}

// facingViewer returns the unit normal, on the viewer's side, of the plane that runs from a point in two directions.
func facingViewer(camera *drawlist.Camera, point, first, second affine.Vec) affine.Vec {
	normal := first.Unit().Cross(second.Unit()).Unit()
	if normal.Dot(camera.Ray(point)) > 0 {
		return normal.Scaled(-1)
	}
	return normal
}

func (b *brush) ribbon(c *canvas, in *drawlist.Instance) {
	if !b.contents.HasSegment(in) {
		return
	}
	var sections [drawlist.Pieces + 1]drawlist.Section
	b.contents.Sections(in, &sections)
	var repeats float32
	if b.material.Tiled {
		// Leaving out the whole repeats keeps the coordinate precise.
		repeats = float32(math.Floor(float64(sections[0].Along)))
	}
	var ends [len(sections)][2]vertex
	for i := range sections {
		s := &sections[i]
		left, right := *affine.At(&s.Left), *affine.At(&s.Right)
		across := right.Sub(left)
		end := vertex{
			position: s.Left, v: 1 - float64(s.Along-repeats), color: rgbaOf(s.Color).times(1.0 / 128),
			breadth: float64(across.Length()), direction: across, lamplight: b.lamplightAt(left.Along(across, 0.5)),
		}
		ends[i][0] = end
		end.position, end.u = s.Right, 1
		ends[i][1] = end
	}
	for piece := range drawlist.Pieces {
		// These are the same two triangles as OpenGL makes.
		older, newer := &ends[piece], &ends[piece+1]
		b.triangle(c, &newer[0], &newer[1], &older[0], bothFaces)
		b.triangle(c, &older[0], &newer[1], &older[1], bothFaces)
	}
}

func (r *Rasteriser) drawMesh(in *drawlist.Instance) {
	b := &r.brush
	m, placement := b.material, b.contents.Placement(in)
	r.vertices = r.vertices[:0]
	for i := range m.Mesh.Vertices {
		v := &m.Mesh.Vertices[i]
		position, normal := placement.Point(v), placement.Normal(v)
		r.vertices = append(r.vertices, vertex{
			position: position, direction: *affine.At(&normal), u: float64(v.UV[0]), v: float64(v.UV[1]),
			color: rgbaOf(b.fragment.Color), lamplight: b.lamplightAt(*affine.At(&position)),
		})
	}
	draw := func(sides faces) {
		for i, indices := 0, m.Mesh.Indices; i+2 < len(indices); i += 3 {
			b.triangle(&r.canvas, &r.vertices[indices[i]], &r.vertices[indices[i+1]], &r.vertices[indices[i+2]], sides)
		}
	}
	if m.Solid || !m.Blend.Covers() && m.Distort == 0 {
		draw(bothFaces)
		return
	}
	draw(backFaces)
	draw(frontFaces)
}
