package ebitenanime

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// A screen projects the world to a viewport's pixels.
type screen struct {
	// For a point, x/w and y/w are its offset in pixels from the viewport's middle, and z/w runs from -1 to 1 between the near and far planes.
	// depth is how far it is from the viewer, along the view. That is also w in a perspective view, and in any other w is 1.
	x, y, z, depth row
	middle         point
	half           point
	// firstPixel is the middle of the viewport's top left pixel.
	firstPixel point
	// mirrored says that a triangle which is anticlockwise in the world, as the viewer sees it, is clockwise on screen.
	perspective, mirrored bool
	// right and up are the camera's directions, in pixels times w. spritesParallel says that depth
	// doesn't change along either, so that all corners of a sprite that faces the camera have the same w.
	right, up       point
	spritesParallel bool
	// pixel is a pixel's size in the world, where w is 1. If pixels aren't square there, it is the shorter side.
	pixel float32
	// steepest is the most that one unit of the world can bring a point nearer to a side of the viewport, and to its top or bottom, in pixels times w.
	steepest point
}

type point struct{ x, y float32 }

// A row is one row of a 4×4 matrix.
type row struct{ x, y, z, offset float32 }

func rowOf(v mgl32.Vec4) row { return row{v[0], v[1], v[2], v[3]} }

func (r *row) along(v *mgl32.Vec4) float32 { return r.x*v[0] + r.y*v[1] + r.z*v[2] }

func (r *row) at(p *mgl32.Vec3) float32 { return r.x*p[0] + r.y*p[1] + r.z*p[2] + r.offset }

func (r *row) of(x, y, z float32) float32 { return r.x*x + r.y*y + r.z*z + r.offset }

// after returns the row for points that an affine matrix moves first.
func (r *row) after(m *mgl32.Mat4) row {
	column := func(i int) float32 { return r.x*m[4*i] + r.y*m[4*i+1] + r.z*m[4*i+2] }
	return row{column(0), column(1), column(2), column(3) + r.offset}
}

func (r *row) vec() affine.Vec { return affine.Vec{X: r.x, Y: r.y, Z: r.z} }

func (r *row) length() float32 { return r.vec().Length() }

func (s *screen) setCamera(camera *drawlist.Camera, viewport image.Rectangle) {
	m := &camera.ViewProjection
	s.half = point{float32(viewport.Dx()) / 2, float32(viewport.Dy()) / 2}
	s.middle = point{float32(viewport.Min.X) + s.half.x, float32(viewport.Min.Y) + s.half.y}
	scale := 1 / m[15]
	if s.perspective = camera.Perspective; s.perspective {
		scale = 1 / m.Row(3).Vec3().Len()
	}
	s.x, s.y, s.z, s.depth = rowOf(m.Row(0).Mul(scale*s.half.x)), rowOf(m.Row(1).Mul(scale*-s.half.y)), rowOf(m.Row(2).Mul(scale)), rowOf(camera.Depth)
	s.firstPixel, s.mirrored = point{float32(viewport.Min.X) + 0.5, float32(viewport.Min.Y) + 0.5}, s.x.vec().Cross(s.y.vec()).Dot(s.depth.vec()) < 0
	right, up := camera.Right.Vec4(0), camera.Up.Vec4(0)
	s.right, s.up = s.along(&right), s.along(&up)
	s.pixel = 1 / max(mgl32.Vec2{s.right.x, s.right.y}.Len(), mgl32.Vec2{s.up.x, s.up.y}.Len())
	s.steepest = point{s.x.length() + s.half.x*oneIf(s.perspective), s.y.length() + s.half.y*oneIf(s.perspective)}
	forward := camera.Depth.Vec3()
	s.spritesParallel = affine.Abs(forward.Dot(camera.Right))+affine.Abs(forward.Dot(camera.Up)) < 1e-5
}

func (s *screen) along(direction *mgl32.Vec4) point {
	return point{s.x.along(direction), s.y.along(direction)}
}

// wOf returns the w of a point at some depth.
func (s *screen) wOf(depth float32) float32 {
	if s.perspective {
		return depth
	}
	return 1
}

// beyond returns how far a point is past a side of the viewport, and past its top or bottom, in pixels times w.
func (s *screen) beyond(p *mgl32.Vec3) point {
	w := s.wOf(s.depth.at(p))
	return point{affine.Abs(s.x.at(p)) - s.half.x*w, affine.Abs(s.y.at(p)) - s.half.y*w}
}

// misses reports whether a sphere is certainly beyond an edge of the viewport.
func (s *screen) misses(centre *mgl32.Vec3, radius float32) bool {
	beyond := s.beyond(centre)
	return beyond.x > radius*s.steepest.x || beyond.y > radius*s.steepest.y
}

// missesSegment is misses for a ribbon's segment.
func (s *screen) missesSegment(contents *drawlist.Contents, in *drawlist.Instance) bool {
	if beyond := s.beyond(&in.Position); beyond.x <= 0 && beyond.y <= 0 {
		return false
	}
	return s.misses(&in.Position, contents.SegmentReach(in))
}

// sides has a bit for each side of the clip volume that a point is beyond.
type sides uint8

const (
	// farOut is no side. It marks a point of a mesh that lies too far outside the viewport for a screenPoint.
	farOut sides = 1 << 7
	// clippedSides are that, the near and far planes, and the eye's own. Ebitengine sees to the other four.
	clippedSides = 0b111<<4 | farOut
)

// holds is a quick test for a point that is beyond no side.
func (s *screen) holds(x, y, z, w float32) bool {
	return affine.Abs(x) <= s.half.x*w && affine.Abs(y) <= s.half.y*w && affine.Abs(z) < w
}

func (s *screen) sidesOf(x, y, z, w float32) (beyond sides) {
	for i, room := range [...]float32{s.half.x*w + x, s.half.x*w - x, s.half.y*w + y, s.half.y*w - y, w + z, w - z, w - math.SmallestNonzeroFloat32} {
		if !(room >= 0) {
			beyond |= 1 << i
		}
	}
	return beyond
}

// project sets a vertex's place and depth.
func (s *screen) project(p *mgl32.Vec3, v *clipVertex) {
	v.DstX, v.DstY, v.z, v.ColorA = s.x.at(p), s.y.at(p), s.z.at(p), s.depth.at(p)
}

// An outline is a quad's corners in pixels.
type outline [4]struct {
	point
	// depth is what the vertex's ColorA holds, and weight is 1 over its w.
	depth, weight float32
}

// outline writes the outline of a quad. It returns the sides that all of its corners are beyond, and those that some are.
func (s *screen) outline(corners *[4]mgl32.Vec3, o *outline) (all, some sides) {
	all = ^all
	for i := range corners {
		p, weight := &corners[i], float32(1)
		x, y, depth := s.x.at(p), s.y.at(p), s.depth.at(p)
		var beyond sides
		if z, w := s.z.at(p), s.wOf(depth); !s.holds(x, y, z, w) {
			beyond = s.sidesOf(x, y, z, w)
		}
		if all, some = all&beyond, some|beyond; s.perspective {
			weight = 1 / depth
			depth = weight
		}
		o[i].point, o[i].depth, o[i].weight = point{s.middle.x + x*weight, s.middle.y + y*weight}, depth, weight
	}
	return all, some
}

// span returns the square of the distance between two corners.
func (o *outline) span(from, to int) float32 {
	x, y := o[to].x-o[from].x, o[to].y-o[from].y
	return x*x + y*y
}
