package ebitenanime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// addSprite adds an instance that is one quad.
//
// Most sprites are parallelograms on screen. For those it repeats drawlist.Contents.Corners in screen space, so as to project
// one point instead of four. TestASpritesVerticesAreItsCornersProjected holds it to that definition.
func (r *Renderer) addSprite(contents *drawlist.Contents, in *drawlist.Instance) {
	s, dm := &r.screen, r.materialOf(in)
	if dm.oriented && s.perspective || !s.spritesParallel {
		r.addCorners(contents, in, dm)
		return
	}
	x, y, z, width, height := s.x.at(&in.Position), s.y.at(&in.Position), s.z.at(&in.Position), in.Size[0], in.Size[1]
	if s.perspective {
		scale := 1 / s.w.at(&in.Position)
		if !(scale > 0) {
			return
		}
		x, y, z, width, height = x*scale, y*scale, z*scale, width*scale, height*scale
	}
	right, up, reach := s.right, s.up, float32(1)
	if dm.oriented {
		plane := contents.PlaneOf(in)
		right, up = s.along(&plane.Right), s.along(&plane.Up)
		reach += affine.Abs(s.z.along(&plane.Right)*width)*(1+affine.Abs(dm.pivot.x))/2 + affine.Abs(s.z.along(&plane.Up)*height)*(1+affine.Abs(dm.pivot.y))/2
	} else if in.Angle != 0 {
		turns := in.Angle * (1.0 / 360)
		sin, cos := runs.Sine(turns), runs.Sine(turns+0.25)
		right, up = point{cos*right.x + sin*up.x, cos*right.y + sin*up.y}, point{cos*up.x - sin*right.x, cos*up.y - sin*right.y}
	}
	// From here on, right and up are half of the quad's sides, and x and y are its centre.
	width, height = width/2, height/2
	right, up = point{right.x * width, right.y * width}, point{up.x * height, up.y * height}
	x, y = x-(right.x*dm.pivot.x+up.x*dm.pivot.y), y-(right.y*dm.pivot.x+up.y*dm.pivot.y)
	if !(affine.Abs(x) <= s.half.x+affine.Abs(right.x)+affine.Abs(up.x) && affine.Abs(y) <= s.half.y+affine.Abs(right.y)+affine.Abs(up.y) && affine.Abs(z) <= reach) {
		return
	}
	var src source
	r.locate(&src, dm, in.Frame, 4*(right.x*right.x+right.y*right.y), 4*(up.x*up.x+up.y*up.y))
	x, y = x+s.middle.x, y+s.middle.y
	v := r.batch.next(dm)
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x-right.x+up.x, y-right.y+up.y, src.left, src.top
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+right.x+up.x, y+right.y+up.y, src.right, src.top
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x-right.x-up.x, y-right.y-up.y, src.left, src.bottom
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+right.x-up.x, y+right.y-up.y, src.right, src.bottom
	red, green, blue, alpha := channelValues[in.Color[0]], channelValues[in.Color[1]], channelValues[in.Color[2]], channelValues[in.Color[3]]
	lay, cover, sign, next := dm.lay*alpha, dm.cover*alpha, dm.sign, src.next
	for i := range v {
		paint(&v[i], red, green, blue, sign, lay, cover, next)
	}
}

// channelValues holds the value that each byte of an instance's colour stands for.
var channelValues = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i) / 128
	}
	return table
}()

// paint sets every field of a vertex but its two positions. sprite.kage says what the numbers mean.
func paint(v *ebiten.Vertex, red, green, blue, weight, lay, cover float32, next point) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, weight
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = lay, cover, next.x, next.y
}

// An edge is the top or the bottom of a quad.
type edge struct {
	// color is on the scale of an instance's, where 128 means 1. down runs from 0 at the frame's top to 1 at its bottom.
	color mgl32.Vec4
	down  float32
}

func (r *Renderer) addCorners(contents *drawlist.Contents, in *drawlist.Instance, dm *drawMaterial) {
	var corners [4]mgl32.Vec3
	contents.Corners(in, &corners)
	color := mgl32.Vec4{float32(in.Color[0]), float32(in.Color[1]), float32(in.Color[2]), float32(in.Color[3])}
	r.addQuad(dm, in.Frame, &corners, &[2]edge{{color, 0}, {color, 1}})
}

// addSegment adds the quads of the ribbon segment that refs starts with, and returns how many of refs it used.
//
// Most segments are so short or so straight on screen that one quad shows them as well as several. That quad takes the place of the segment's first.
func (r *Renderer) addSegment(contents *drawlist.Contents, in *drawlist.Instance, refs []drawlist.QuadRef) (count int) {
	for count < len(refs) && refs[count].Instance == refs[0].Instance {
		count++
	}
	if in.Color[3] == 0 && contents.SegmentEnd(in).Color[3] == 0 || r.screen.missesSegment(contents, in) {
		return count
	}
	var older, newer drawlist.Section
	dm := r.materialOf(in)
	if r.isOneQuad(contents, in, dm, &older, &newer) {
		if first := &refs[0]; first.Piece == 0 && first.Tile == 0 && first.Slice == 0 {
			r.addPiece(dm, in.Frame, &older, &newer)
		}
		return count
	}
	var sections [drawlist.Pieces + 1]drawlist.Section
	r.joints.Sections(contents, in, &sections)
	for i := range count {
		older, newer = contents.Ends(&refs[i], &sections)
		r.addPiece(dm, in.Frame, &older, &newer)
	}
	return count
}

// straightWithin is the tolerance, in pixels, for drawing a segment as one quad. No part of it then moves by more than half a pixel.
const straightWithin = 0.25

// isOneQuad reports whether a segment can be drawn as one quad, and if so writes its ends.
func (r *Renderer) isOneQuad(contents *drawlist.Contents, in *drawlist.Instance, dm *drawMaterial, older, newer *drawlist.Section) bool {
	tolerance := straightWithin * r.screen.pixel
	if r.screen.perspective {
		from, to := r.screen.w.at(&in.Position), r.screen.w.at(&contents.SegmentEnd(in).Position)
		// Colours are interpolated without perspective, so a quad's ends must be at nearly one distance.
		if !(affine.Abs(to-from) < from/16) {
			return false
		}
		tolerance *= from
	}
	if !r.joints.Straight(contents, in, tolerance, older, newer) {
		return false
	}
	if dm.material.Tiled {
		repeats := float32(math.Floor(float64(min(older.Along, newer.Along))))
		older.Along, newer.Along = older.Along-repeats, newer.Along-repeats
	}
	return min(older.Along, newer.Along) >= 0 && max(older.Along, newer.Along) <= 1
}

func (r *Renderer) addPiece(dm *drawMaterial, frame uint16, older, newer *drawlist.Section) {
	r.addQuad(dm, frame, &[4]mgl32.Vec3{newer.Left, newer.Right, older.Left, older.Right},
		&[2]edge{{newer.Color, 1 - newer.Along}, {older.Color, 1 - older.Along}})
}

// addQuad adds a quad of any shape.
func (r *Renderer) addQuad(dm *drawMaterial, frame uint16, corners *[4]mgl32.Vec3, edges *[2]edge) {
	var o outline
	if !r.screen.project(corners, &o) {
		return
	}
	// To choose the cell, take the longer of each pair of sides, since the quad may taper.
	// A piece of a ribbon shows only part of the frame's height, so scale its length up to the whole frame's.
	shown := edges[1].down - edges[0].down
	var src source
	r.locate(&src, dm, frame, max(o.span(0, 1), o.span(2, 3)), max(o.span(0, 2), o.span(1, 3))/(shown*shown+1e-12))
	vertices := r.batch.next(dm)
	for i := range vertices {
		v, e, weight := &vertices[i], &edges[i/2], o[i].weight
		v.DstX, v.DstY = o[i].x, o[i].y
		v.SrcX, v.SrcY = (src.left+float32(i%2)*(src.right-src.left))*weight, (src.top+e.down*(src.bottom-src.top))*weight
		alpha := e.color[3] / 128
		paint(v, e.color[0]/128, e.color[1]/128, e.color[2]/128, dm.sign*weight, dm.lay*alpha, dm.cover*alpha, src.next)
	}
}
