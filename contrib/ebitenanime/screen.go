package ebitenanime

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// A screen projects the world to a viewport's pixels.
type screen struct {
	// For a point, x/w and y/w are its offset in pixels from the viewport's middle, and z/w is its depth from -1 to 1.
	x, y, z, w  row
	middle      point
	half        point
	perspective bool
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

func (r *row) length() float32 { return mgl32.Vec3{r.x, r.y, r.z}.Len() }

func (s *screen) setCamera(camera *drawlist.Camera, viewport image.Rectangle) {
	m := &camera.ViewProjection
	s.half = point{float32(viewport.Dx()) / 2, float32(viewport.Dy()) / 2}
	s.middle = point{float32(viewport.Min.X) + s.half.x, float32(viewport.Min.Y) + s.half.y}
	s.x, s.y, s.z, s.w = rowOf(m.Row(0).Mul(s.half.x)), rowOf(m.Row(1).Mul(-s.half.y)), rowOf(m.Row(2)), rowOf(m.Row(3))
	s.perspective = camera.Perspective || m[15] != 1
	right, up := camera.Right.Vec4(0), camera.Up.Vec4(0)
	s.right, s.up = s.along(&right), s.along(&up)
	s.pixel = 1 / max(mgl32.Vec2{s.right.x, s.right.y}.Len(), mgl32.Vec2{s.up.x, s.up.y}.Len())
	s.steepest = point{s.x.length() + s.half.x*s.w.length(), s.y.length() + s.half.y*s.w.length()}
	forward := camera.Depth.Vec3()
	s.spritesParallel = affine.Abs(forward.Dot(camera.Right))+affine.Abs(forward.Dot(camera.Up)) < 1e-5
}

func (s *screen) along(direction *mgl32.Vec4) point {
	return point{s.x.along(direction), s.y.along(direction)}
}

// missesSegment reports whether a ribbon's segment is certainly beyond an edge of the viewport.
func (s *screen) missesSegment(contents *drawlist.Contents, in *drawlist.Instance) bool {
	w := s.w.at(&in.Position)
	beyondX, beyondY := affine.Abs(s.x.at(&in.Position))-s.half.x*w, affine.Abs(s.y.at(&in.Position))-s.half.y*w
	if beyondX <= 0 && beyondY <= 0 {
		return false
	}
	reach := contents.SegmentReach(in)
	return beyondX > reach*s.steepest.x || beyondY > reach*s.steepest.y
}

// An outline is a quad's corners in pixels.
type outline [4]struct {
	point
	// weight is the first corner's w divided by this corner's. The shader uses it to interpolate in perspective.
	weight float32
}

// project writes the outline of a quad. It returns false for a quad that is out of view, or that reaches behind the camera.
func (s *screen) project(corners *[4]mgl32.Vec3, o *outline) (visible bool) {
	// Each bit is a side of the clip volume that every corner so far is beyond.
	beyond, firstW := 1<<6-1, s.w.at(&corners[0])
	for i := range corners {
		p, weight := &corners[i], float32(1)
		x, y, z := s.x.at(p), s.y.at(p), s.z.at(p)
		if s.perspective {
			w := s.w.at(p)
			if !(w > 0) {
				return false
			}
			x, y, z, weight = x/w, y/w, z/w, firstW/w
		}
		beyond &= outside(x, s.half.x) | outside(y, s.half.y)<<2 | outside(z, 1)<<4
		o[i].point, o[i].weight = point{s.middle.x + x, s.middle.y + y}, weight
	}
	return beyond == 0
}

func outside(v, limit float32) int {
	switch {
	case affine.Abs(v) <= limit:
		return 0
	case v < 0:
		return 1
	}
	return 2
}

// span returns the square of the distance between two corners.
func (o *outline) span(from, to int) float32 {
	x, y := o[to].x-o[from].x, o[to].y-o[from].y
	return x*x + y*y
}
