package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shade"
)

// A vertex is a corner of a triangle of a mesh or a ribbon.
type vertex struct {
	position mgl32.Vec3
	// direction is a mesh's normal, or the way from a ribbon's left edge to its right.
	direction affine.Vec
	u, v      float64
	color     rgba
	lamplight drawlist.Lamplight
	// breadth is a ribbon's width here, and 0 for a mesh. u is weighted by it, so that a piece that tapers doesn't bend
	// its image at its diagonal.
	breadth float64
}

// faces is which sides of a triangle to draw.
type faces uint8

const (
	backFaces faces = 1 << iota
	frontFaces
	bothFaces = backFaces | frontFaces
)

func axesOf(a, b, c *mgl32.Vec3) affine.Axes {
	return affine.Axes{*affine.At(a), *affine.At(b), *affine.At(c)}
}

func (b *brush) triangle(c *canvas, v0, v1, v2 *vertex, sides faces) {
	q, ok := project(c.camera.ViewProjection, []mgl32.Vec3{v0.position, v1.position, v2.position}, c.Rect.Size())
	if !ok {
		return
	}
	m, f := b.material, &b.fragment
	positions, directions := axesOf(&v0.position, &v1.position, &v2.position), affine.Axes{v0.direction, v1.direction, v2.direction}
	lampColors := axesOf(&v0.lamplight.Color, &v1.lamplight.Color, &v2.lamplight.Color)
	towardLamps := axesOf(&v0.lamplight.Toward, &v1.lamplight.Toward, &v2.lamplight.Toward)
	facing := facingViewer(c.camera, positions[0], positions[1].Sub(positions[0]), positions[2].Sub(positions[0]))
	uvAt := func(x, y int) (u, v float64) {
		s, t := q.at(x, y)
		v = v0.v + s*(v1.v-v0.v) + t*(v2.v-v0.v)
		if breadth := v0.breadth + s*(v1.breadth-v0.breadth) + t*(v2.breadth-v0.breadth); breadth > 0 {
			s, t = s*v1.breadth/breadth, t*v2.breadth/breadth
		}
		return v0.u + s*(v1.u-v0.u) + t*(v2.u-v0.u), v
	}
	for y := q.top; y < q.bottom; y++ {
		from, to := q.span(y)
		for x := from; x < to; x++ {
			s, t := q.at(x, y)
			weights := affine.Vec{X: float32(1 - s - t), Y: float32(s), Z: float32(t)}
			direction, side := directions.Apply(weights), frontFaces
			if m.Mesh != nil && direction.Dot(facing) < 0 {
				direction, side = direction.Scaled(-1), backFaces
			}
			if sides&side == 0 || c.hides(&q, x, y) {
				continue
			}
			u, v := uvAt(x, y)
			if b.needsLevels() {
				uBeside, vBeside := uvAt(x^1, y)
				uAbove, vAbove := uvAt(x, y^1)
				b.chooseLevels(hypot(uBeside-u, uAbove-u), hypot(vBeside-v, vAbove-v))
			}
			tint := v0.color.times(weights.X).plus(v1.color.times(weights.Y)).plus(v2.color.times(weights.Z))
			if b.plain {
				b.blendPlainly(c.pixel(x, y), b.sample(float32(u), float32(v)), tint)
				continue
			}
			if m.Ribbon && m.Tiled {
				v -= math.Floor(v)
			}
			f.UV, f.Position = mgl32.Vec2{float32(u), float32(v)}, positions.Apply(weights)
			if len(b.contents.Lighting.Lamps.List) > 0 {
				f.Lamplight = drawlist.Lamplight{Color: lampColors.Apply(weights).Array(), Toward: towardLamps.Apply(weights).Array()}
			}
			switch {
			case m.Mesh != nil:
				f.Normal = direction.Unit()
			case m.Solid:
				f.Color, f.Normal = tint.array(), facing
			default:
				f.Color, f.Normal = tint.array(), shade.Ball(direction.Unit().Scaled(2*f.UV[0]-1), c.camera.Ray(f.Position).Scaled(-1))
			}
			b.paint(c, &q, x, y)
		}
	}
}
