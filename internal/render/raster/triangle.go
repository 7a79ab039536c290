package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// A vertex is a corner of a triangle. If its normal is zero, the triangle's own normal is used.
type vertex struct {
	position, normal mgl32.Vec3
	u, v             float64
	color            rgba
	// breadth is a ribbon's width here, and 0 for anything else. u is weighted by it, so that a piece that tapers doesn't bend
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

// shade returns how brightly the one fixed light falls on a solid sprite. Some of it reaches the far side too. shaders/styled.frag repeats this.
func shade(normal affine.Vec) float32 {
	lit := 0.5 + 0.5*normal.Unit().Dot(affine.Vec{X: 0.36, Y: 0.8, Z: 0.48})
	return 0.3 + 0.7*lit*lit
}

func (b *brush) triangle(c *canvas, v0, v1, v2 *vertex, sides faces) {
	q, ok := project(c.camera.ViewProjection, []mgl32.Vec3{v0.position, v1.position, v2.position}, c.Rect.Size())
	if !ok {
		return
	}
	origin := *affine.At(&v0.position)
	facing := affine.At(&v1.position).Sub(origin).Unit().Cross(affine.At(&v2.position).Sub(origin).Unit())
	if facing.Dot(c.camera.Ray(origin)) > 0 {
		facing = facing.Scaled(-1)
	}
	normals := affine.Axes{*affine.At(&v0.normal), *affine.At(&v1.normal), *affine.At(&v2.normal)}
	if v0.normal == (mgl32.Vec3{}) {
		normals = affine.Axes{facing, facing, facing}
	}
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
			normal, side := normals.Apply(weights), frontFaces
			if normal.Dot(facing) < 0 {
				normal, side = normal.Scaled(-1), backFaces
			}
			if sides&side == 0 || c.hides(&q, x, y) {
				continue
			}
			u, v := uvAt(x, y)
			uBeside, vBeside := uvAt(x^1, y)
			uAbove, vAbove := uvAt(x, y^1)
			b.chooseLevels(math.Hypot(uBeside-u, uAbove-u), math.Hypot(vBeside-v, vAbove-v))
			texel := b.sample(u, v)
			tint := v0.color.times(weights.X).plus(v1.color.times(weights.Y)).plus(v2.color.times(weights.Z))
			switch {
			case !b.material.Solid:
				b.blend(c.pixel(x, y), texel, tint)
			case texel.a*tint.a >= math.MaxUint8/2.0:
				b.replace(c.pixel(x, y), texel, tint, shade(normal))
				c.occupy(&q, x, y)
			}
		}
	}
}

// strip draws a quad, given its top left, top right, bottom left and bottom right corners. It makes the same two triangles as OpenGL does.
func (b *brush) strip(c *canvas, corners *[4]vertex) {
	b.triangle(c, &corners[0], &corners[1], &corners[2], bothFaces)
	b.triangle(c, &corners[2], &corners[1], &corners[3], bothFaces)
}
