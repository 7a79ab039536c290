package ebitenanime

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// Ebitengine has no vertex shader of ours to run, and copies every vertex several times. So a mesh's points are projected first,
// and vertices are made only for the faces that can show.

// A point is placed to one of a pixel's subpixels. The coarsest GPUs then round it to a sixteenth of a pixel, which moves it by rounding at most.
const subpixels, rounding = 256, 8

// A screenPoint is a point of a mesh, in subpixels from the middle of the viewport's first pixel.
type screenPoint struct {
	x, y int32
	// depth is what a vertex's ColorA holds. If outside has any of clippedSides, only outside means anything.
	depth   float32
	outside sides
}

// A meshJob is the instance of a mesh that is being added.
type meshJob struct {
	dm        *drawMaterial
	placement drawlist.Placement
	// x, y, z and depth are the screen's, for the mesh's own coordinates.
	x, y, z, depth row
	normals        affine.Axes
	inset          float32
	pointer        float32
	// lamps is nil unless some may light it.
	lamps        *drawlist.Lamps
	needsNormals bool

	points []screenPoint
	// added is 1 more than where in the batch each vertex was last put, as it is and with its normal reversed.
	added [][2]int32
	front []uint32
}

// addMesh adds the triangles of the instance at an index.
func (r *Renderer) addMesh(dm *drawMaterial, in *drawlist.Instance, index uint32) {
	m, contents, j := dm.material, r.call.contents, &r.mesh
	if in.Color[3] == 0 || r.screen.misses(&in.Position, m.Reach(in.Size[0], in.Size[1])) {
		return
	}
	_, pointer := r.addRecord(dm, in, index, axesWord)
	lit := r.takesLight(dm)
	j.dm, j.placement, j.pointer, j.needsNormals, j.lamps = dm, contents.Placement(in), -pointer, lit || dm.features&hasRim != 0, nil
	if lit && len(contents.Lighting.Lamps.List) > 0 {
		j.lamps = &contents.Lighting.Lamps
	}
	j.added = slices.Grow(j.added[:0], len(m.Mesh.Vertices))[:len(m.Mesh.Vertices)]
	clear(j.added)
	some := j.project(&r.screen)

	// Drawing the back faces first puts the faces of a convex mesh in the right order. A solid's are put right by its depth.
	backFirst, backsHidden := !m.Solid && (m.Blend.Covers() || m.Distort != 0), dm.hidesBacks && some&clippedSides == 0
	mirrored := r.screen.mirrored != (in.Size[0] < 0 != (in.Size[1] < 0) != (contents.PlaneOf(in).Right[3] < 0))
	r.enter(&dm.needs)
	points, faces, front := j.points, dm.shape.faces, j.front[:0]
	for i := range faces {
		f := &faces[i]
		a, b, c := &points[f.points[0]], &points[f.points[1]], &points[f.points[2]]
		if a.outside&b.outside&c.outside&^farOut != 0 {
			continue
		}
		var back bool
		if (a.outside|b.outside|c.outside)&clippedSides != 0 {
			back = j.isClockwise(&r.screen, f) != mirrored
		} else {
			area := cross(a, b, c.x, c.y)
			if back = area > 0 != mirrored; back && backsHidden || !mayCoverAPixel(a, b, c, area) {
				continue
			}
		}
		if backFirst && !back {
			front = append(front, uint32(i))
		} else {
			r.addFace(f, back && lit)
		}
	}
	for _, i := range front {
		r.addFace(&faces[i], false)
	}
	j.front, j.dm, j.lamps = front, nil, nil
}

// project fills in the job's points, and returns the sides that some are beyond.
func (j *meshJob) project(s *screen) (some sides) {
	matrix, normals, inset := j.placement.Matrices(false)
	for i := range j.normals {
		j.normals[i] = affine.Vec{X: normals[3*i], Y: normals[3*i+1], Z: normals[3*i+2]}
	}
	j.inset = inset
	j.x, j.y, j.z, j.depth = s.x.after(&matrix), s.y.after(&matrix), s.z.after(&matrix), s.depth.after(&matrix)
	source := j.dm.shape.points
	j.points = slices.Grow(j.points[:0], len(source))[:len(source)]
	// Adding carry to a float leaves its whole part, rounded, in its low bits.
	const carry, furthest = 3 << 22, (1 << 21) / subpixels
	for i := range source {
		x, y, z, depth := j.clipCoordinates(&source[i])
		w := s.wOf(depth)
		var outside sides
		if !s.holds(x, y, z, w) {
			if outside = s.sidesOf(x, y, z, w); !(max(affine.Abs(x), affine.Abs(y)) < furthest*w) {
				outside |= farOut
			}
			some |= outside
		}
		if s.perspective {
			depth = 1 / depth
			x, y = x*depth, y*depth
		}
		fixed := func(pixels float32) int32 {
			return int32(math.Float32bits(float32((pixels-0.5)*subpixels)+carry) - math.Float32bits(carry))
		}
		j.points[i] = screenPoint{fixed(x + s.half.x), fixed(y + s.half.y), depth, outside}
	}
	return some
}

func (j *meshJob) clipCoordinates(point *mgl32.Vec4) (x, y, z, depth float32) {
	scale := 1 - j.inset*point[3]
	px, py, pz := point[0]*scale, point[1]*scale, point[2]*scale
	return j.x.of(px, py, pz), j.y.of(px, py, pz), j.z.of(px, py, pz), j.depth.of(px, py, pz)
}

// cross is positive if a, b and x, y run clockwise on screen.
func cross(a, b *screenPoint, x, y int32) int64 {
	return int64(b.x-a.x)*int64(y-a.y) - int64(b.y-a.y)*int64(x-a.x)
}

// isClockwise is the sign of cross for a face that may reach behind the eye.
func (j *meshJob) isClockwise(s *screen, f *face) bool {
	var corners [3]affine.Vec
	for i, point := range f.points {
		x, y, _, depth := j.clipCoordinates(&j.dm.shape.points[point])
		corners[i] = affine.Vec{X: x, Y: y, Z: s.wOf(depth)}
	}
	return corners[0].Dot(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))) > 0
}

// mayCoverAPixel returns false for most triangles that hold no pixel's middle. area is the cross of its corners.
func mayCoverAPixel(a, b, c *screenPoint, area int64) bool {
	const whole = ^int32(subpixels - 1)
	left, right := (min(a.x, b.x, c.x)-rounding+subpixels-1)&whole, (max(a.x, b.x, c.x)+rounding)&whole
	top, bottom := (min(a.y, b.y, c.y)-rounding+subpixels-1)&whole, (max(a.y, b.y, c.y)+rounding)&whole
	if (right-left)|(bottom-top) < 0 {
		return false
	}
	if right != left || bottom != top {
		return true
	}
	if area < 0 {
		b, c = c, b
	}
	return room(a, b, left, top)|room(b, c, left, top)|room(c, a, left, top) >= 0
}

// room is negative if x, y is outside the edge from a to b of a clockwise triangle, however its corners are rounded.
func room(a, b *screenPoint, x, y int32) int64 {
	return cross(a, b, x, y) + rounding*int64(max(b.x-a.x, a.x-b.x)+max(b.y-a.y, a.y-b.y))
}

// addFace adds a triangle, with its normals reversed or not. It shares the vertices that are in the batch's open part already.
func (r *Renderer) addFace(f *face, reversed bool) {
	j, s, b := &r.mesh, &r.screen, &r.batch
	if (j.points[f.points[0]].outside|j.points[f.points[1]].outside|j.points[f.points[2]].outside)&clippedSides != 0 {
		var corners [3]clipVertex
		for i := range corners {
			v := &corners[i]
			v.DstX, v.DstY, v.z, v.ColorA = j.clipCoordinates(&j.dm.shape.points[f.points[i]])
			j.paint(&v.Vertex, f.vertices[i], reversed, 1)
		}
		r.addClipped(j.dm, &corners[0], &corners[1], &corners[2])
		return
	}
	r.beginTriangles(len(f.vertices))
	side := 0
	if reversed {
		side = 1
	}
	for i, vertex := range f.vertices {
		added := &j.added[vertex][side]
		if int(*added) <= b.open.firstVertex {
			*added = int32(b.addVertex()) + 1
			v, point := &b.vertices[*added-1], &j.points[f.points[i]]
			v.DstX, v.DstY, v.ColorA = s.firstPixel.x+float32(point.x)*(1.0/subpixels), s.firstPixel.y+float32(point.y)*(1.0/subpixels), point.depth
			j.paint(v, vertex, reversed, s.wOf(point.depth))
		}
		b.addIndex(int(*added) - 1)
	}
}

// paint sets all of a vertex but its place and depth. Whatever varies is multiplied by weight.
func (j *meshJob) paint(v *ebiten.Vertex, vertex uint32, reversed bool, weight float32) {
	source := &j.dm.material.Mesh.Vertices[vertex]
	var normal, lamplight affine.Vec
	if j.needsNormals {
		normal = j.normals.Apply(*affine.At(&source.Normal))
		normal = normal.Scaled((1 - 2*oneIf(reversed)) / float32(math.Sqrt(float64(normal.Dot(normal)+1e-37))))
	}
	if j.lamps != nil {
		// A vertex has no room for the lamps' direction, so they are weighed against its own normal, as package shade would for a pixel.
		position := j.placement.Point(source)
		light := j.lamps.At(*affine.At(&position))
		toward := affine.At(&light.Toward)
		share := 1 + (normal.Dot(*toward)-toward.Length())/2
		if j.dm.features&isSolid != 0 {
			share *= share
		}
		lamplight = affine.At(&light.Color).Scaled(share * weight)
	}
	v.SrcX, v.SrcY, v.ColorR, v.ColorG, v.ColorB = source.UV[0]*weight, source.UV[1]*weight, normal.X*weight, normal.Y*weight, normal.Z*weight
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = lamplight.X, lamplight.Y, j.pointer, lamplight.Z
}
