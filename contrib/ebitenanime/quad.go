package ebitenanime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// addSprite adds the instance at an index, which is one quad.
//
// Most sprites are parallelograms on screen, at one depth. For those it repeats drawlist.Contents.Corners in screen space, so as to project
// one point instead of four. TestASpritesVerticesAreItsCornersProjected holds it to that definition.
func (r *Renderer) addSprite(dm *drawMaterial, in *drawlist.Instance, index uint32) {
	s := &r.screen
	if dm.oriented && (s.perspective || r.call.variant.inScene) || !s.spritesParallel {
		r.addCorners(dm, in, index)
		return
	}
	x, y, z, width, height := s.x.at(&in.Position), s.y.at(&in.Position), s.z.at(&in.Position), in.Size[0], in.Size[1]
	depth, weight := s.depth.at(&in.Position), float32(1)
	if s.perspective {
		if weight = 1 / depth; !(weight > 0) {
			return
		}
		x, y, z, width, height, depth = x*weight, y*weight, z*weight, width*weight, height*weight, weight
	}
	right, up := s.right, s.up
	if dm.oriented {
		plane := r.call.contents.PlaneOf(in)
		right, up = s.along(&plane.Right), s.along(&plane.Up)
		reach := affine.Abs(s.z.along(&plane.Right)*width)*(1+affine.Abs(dm.pivot.x))/2 + affine.Abs(s.z.along(&plane.Up)*height)*(1+affine.Abs(dm.pivot.y))/2
		if affine.Abs(z)+reach > 1 {
			r.addCorners(dm, in, index)
			return
		}
	} else if in.Angle != 0 {
		turns := in.Angle * (1.0 / 360)
		sin, cos := runs.Sine(turns), runs.Sine(turns+0.25)
		right, up = point{cos*right.x + sin*up.x, cos*right.y + sin*up.y}, point{cos*up.x - sin*right.x, cos*up.y - sin*right.y}
	}
	// From here on, right and up are half of the quad's sides, and x and y are its centre.
	width, height = width/2, height/2
	right, up = point{right.x * width, right.y * width}, point{up.x * height, up.y * height}
	x, y = x-(right.x*dm.pivot.x+up.x*dm.pivot.y), y-(right.y*dm.pivot.x+up.y*dm.pivot.y)
	if !(affine.Abs(x) <= s.half.x+affine.Abs(right.x)+affine.Abs(up.x) && affine.Abs(y) <= s.half.y+affine.Abs(right.y)+affine.Abs(up.y) && affine.Abs(z) <= 1) {
		return
	}
	perByte := dm.perByte * weight
	alpha := float32(in.Color[3]) * perByte
	var src source
	var first, second float32
	switch {
	case !dm.shaded:
		// This is locate, written out because Go doesn't inline it.
		c := cell{dm.sheet, int(in.Frame), dm.across.level(4 * (right.x*right.x + right.y*right.y)), dm.down.level(4 * (up.x*up.x + up.y*up.y))}
		if dm.oneCell && c.spot().Right != 0 {
			src = sourceOf(c.spot(), dm.marks)
		} else {
			r.locateSlowly(&src, dm, c)
		}
		first, second = dm.lay*alpha, dm.cover*alpha
	case in.Color[3] == 0:
		return
	default:
		src, first, second = wholeFrame(r.addQuadRecord(dm, in, index)), weight, alpha
	}
	x, y = x+s.middle.x, y+s.middle.y
	fromX, fromY, toX, toY := src.left*weight, src.top*weight, src.right*weight, src.bottom*weight
	v := r.nextQuad(dm)
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x-right.x+up.x, y-right.y+up.y, fromX, fromY
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+right.x+up.x, y+right.y+up.y, toX, fromY
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x-right.x-up.x, y-right.y-up.y, fromX, toY
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+right.x-up.x, y+right.y-up.y, toX, toY
	red, green, blue, next := float32(in.Color[0])*perByte, float32(in.Color[1])*perByte, float32(in.Color[2])*perByte, src.next
	for i := range v {
		paint(&v[i], red, green, blue, depth, first, second, next)
	}
}

// wholeFrame returns the source of a shaded sprite, given the pointer to its record.
func wholeFrame(pointer float32) source { return source{right: 1, bottom: 1, next: point{x: pointer}} }

// paint sets every field of a vertex but its two positions. kage/sprite.kage says what the numbers mean.
func paint(v *ebiten.Vertex, red, green, blue, depth, first, second float32, next point) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, depth
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = first, second, next.x, next.y
}

// An edge is the top or the bottom of a quad.
type edge struct {
	// In color, 128 means 1. down runs from 0 at the frame's top to 1 at its bottom.
	color mgl32.Vec4
	down  float32
	// breadth is in proportion to the edge's length if the quad is shaded, and is 1 otherwise.
	breadth float32
}

func (r *Renderer) addCorners(dm *drawMaterial, in *drawlist.Instance, index uint32) {
	if in.Color[3] == 0 {
		return
	}
	var corners [4]mgl32.Vec3
	r.call.contents.Corners(in, &corners)
	var pointer float32
	if dm.shaded {
		pointer = r.addQuadRecord(dm, in, index)
	}
	scale := 128 * dm.perByte
	color := mgl32.Vec4{float32(in.Color[0]) * scale, float32(in.Color[1]) * scale, float32(in.Color[2]) * scale, float32(in.Color[3]) * scale}
	r.addQuad(dm, in.Frame, pointer, &corners, &[2]edge{{color, 0, 1}, {color, 1, 1}})
}

// addQuad adds a quad of any shape. pointer leads to its record, if it is shaded.
func (r *Renderer) addQuad(dm *drawMaterial, frame uint16, pointer float32, corners *[4]mgl32.Vec3, edges *[2]edge) {
	var o outline
	all, some := r.screen.outline(corners, &o)
	if all != 0 {
		return
	}
	src, clipped := wholeFrame(pointer), some&clippedSides != 0
	switch {
	case dm.shaded:
	case clipped && r.screen.perspective:
		// A quad that passes the eye has no size on screen, and its near part needs the finest cell.
		r.locate(&src, dm, frame, math.MaxFloat32, math.MaxFloat32)
	default:
		// To choose the cell, take the longer of each pair of sides, since the quad may taper.
		// A piece of a ribbon shows only part of the frame's height, so scale its length up to the whole frame's.
		shown := edges[1].down - edges[0].down
		r.locate(&src, dm, frame, max(o.span(0, 1), o.span(2, 3)), max(o.span(0, 2), o.span(1, 3))/(shown*shown+1e-12))
	}
	if !clipped {
		vertices := r.nextQuad(dm)
		for i := range vertices {
			v, at := &vertices[i], &o[i]
			v.DstX, v.DstY = at.x, at.y
			dm.paintCorner(v, i, &edges[i/2], &src, at.depth, at.weight)
		}
		return
	}
	var vertices [4]clipVertex
	for i := range vertices {
		v := &vertices[i]
		r.screen.project(&corners[i], v)
		dm.paintCorner(&v.Vertex, i, &edges[i/2], &src, v.ColorA, 1)
	}
	r.addClipped(dm, &vertices[0], &vertices[1], &vertices[2])
	r.addClipped(dm, &vertices[2], &vertices[1], &vertices[3])
}

// paintCorner sets every field but the place on screen of one of a quad's four vertices. Whatever varies is multiplied by weight.
func (dm *drawMaterial) paintCorner(v *ebiten.Vertex, corner int, e *edge, src *source, depth, weight float32) {
	v.SrcX, v.SrcY = (src.left+float32(corner&1)*(src.right-src.left))*e.breadth*weight, (src.top+e.down*(src.bottom-src.top))*weight
	perUnit := weight / 128
	red, green, blue, alpha := e.color[0]*perUnit, e.color[1]*perUnit, e.color[2]*perUnit, e.color[3]*perUnit
	if dm.shaded {
		paint(v, red, green, blue, depth, e.breadth*weight, alpha, point{src.next.x, float32(1-corner>>1) * weight})
	} else {
		paint(v, red, green, blue, depth, dm.lay*alpha, dm.cover*alpha, src.next)
	}
}
