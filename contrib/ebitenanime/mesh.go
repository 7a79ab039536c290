package ebitenanime

import (
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// A meshVertex is a vertex of the mesh that is being added.
type meshVertex struct {
	clipVertex
	position, normal affine.Vec
	lamplight        drawlist.Lamplight
	outside          sides
	// index is where in the batch the vertex was last put for a front face and for a back face, or -1.
	index [2]int
}

// addMesh adds the triangles of the instance at an index.
func (r *Renderer) addMesh(dm *drawMaterial, in *drawlist.Instance, index uint32) {
	m := dm.material
	if in.Color[3] == 0 || r.screen.misses(&in.Position, m.Reach(in.Size[0], in.Size[1])) {
		return
	}
	// Drawing the back faces first puts the faces of a convex mesh in the right order. A solid's are put right by its depth.
	backFirst, lit := !m.Solid && (m.Blend.Covers() || m.Distort != 0), r.takesLight(dm)
	_, pointer := r.addRecord(dm, in, index, axesWord)
	vertices := r.placeMesh(in, -pointer, backFirst || lit || dm.features&hasRim != 0, lit)
	r.enter(&dm.needs)
	front := r.frontFaces[:0]
	for indices := m.Mesh.Indices; len(indices) >= 3; indices = indices[3:] {
		a, b, c := &vertices[indices[0]], &vertices[indices[1]], &vertices[indices[2]]
		if a.outside&b.outside&c.outside != 0 {
			continue
		}
		back := (backFirst || lit) && isBack(&r.call.contents.Camera, a, b, c)
		if backFirst && !back {
			front = append(front, [3]uint32(indices))
		} else {
			r.addFace(dm, [3]*meshVertex{a, b, c}, back && lit)
		}
	}
	for _, face := range front {
		r.addFace(dm, [3]*meshVertex{&vertices[face[0]], &vertices[face[1]], &vertices[face[2]]}, false)
	}
	r.frontFaces = front
}

// placeMesh returns the vertices of an instance's mesh.
func (r *Renderer) placeMesh(in *drawlist.Instance, pointer float32, withNormals, lit bool) []meshVertex {
	contents := r.call.contents
	source, placement, lamps := contents.Materials[in.Material].Mesh.Vertices, contents.Placement(in), &contents.Lighting.Lamps
	r.meshVertices = slices.Grow(r.meshVertices[:0], len(source))[:len(source)]
	for i := range source {
		v, position := &r.meshVertices[i], placement.Point(&source[i])
		v.outside = r.screen.project(&position, &v.clipVertex)
		v.position, v.SrcX, v.SrcY, v.Custom2, v.index = *affine.At(&position), source[i].UV[0], source[i].UV[1], pointer, [2]int{-1, -1}
		v.normal, v.lamplight = affine.Vec{}, drawlist.Lamplight{}
		if withNormals {
			normal := placement.Normal(&source[i])
			v.normal = *affine.At(&normal)
		}
		if lit && len(lamps.List) > 0 {
			v.lamplight = lamps.At(v.position)
		}
	}
	return r.meshVertices
}

// isBack reports whether the viewer sees the side of a triangle that its normals point away from.
func isBack(camera *drawlist.Camera, a, b, c *meshVertex) bool {
	across, ray := b.position.Sub(a.position).Cross(c.position.Sub(a.position)), *affine.At(&camera.Eye)
	if camera.Perspective {
		ray = a.position.Sub(ray)
	}
	return (across.Dot(ray) > 0) == (across.Dot(a.normal.Add(b.normal).Add(c.normal)) > 0)
}

// addFace adds a triangle, with its normals reversed or not. It shares the vertices that are in the batch's open part already.
func (r *Renderer) addFace(dm *drawMaterial, face [3]*meshVertex, reversed bool) {
	if (face[0].outside|face[1].outside|face[2].outside)&clippedSides != 0 {
		for _, v := range face {
			v.light(dm, reversed)
		}
		r.addClipped(dm, &face[0].clipVertex, &face[1].clipVertex, &face[2].clipVertex)
		return
	}
	b, side := &r.batch, int(oneIf(reversed))
	r.beginTriangles(len(face))
	for _, v := range face {
		if v.index[side] < b.open.firstVertex {
			v.light(dm, reversed)
			v.index[side] = b.addVertex()
			r.screen.place(&b.vertices[v.index[side]], &v.Vertex, true)
		}
	}
	b.addTriangle(face[0].index[side], face[1].index[side], face[2].index[side])
}

// light sets the vertex's normal and the lamps' light on it, for one side of the mesh. A vertex has no room for the lamps'
// direction, so they are weighed against its own normal, as package shade would for a pixel.
func (v *meshVertex) light(dm *drawMaterial, reversed bool) {
	normal, color, toward := v.normal, *affine.At(&v.lamplight.Color), affine.At(&v.lamplight.Toward)
	if reversed {
		normal = normal.Scaled(-1)
	}
	if color != (affine.Vec{}) {
		share := 1 + (normal.Dot(*toward)-toward.Length())/2
		if dm.features&isSolid != 0 {
			share *= share
		}
		color = color.Scaled(share)
	}
	v.ColorR, v.ColorG, v.ColorB, v.Custom0, v.Custom1, v.Custom3 = normal.X, normal.Y, normal.Z, color.X, color.Y, color.Z
}
