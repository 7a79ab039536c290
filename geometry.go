package anime

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
)

// Geometry is a range of a frame's quads, in arrays that a renderer of your own can upload.
// The zero Geometry is ready for use. Reuse it, so that [Frame.Geometry] allocates nothing, and only read its slices.
type Geometry struct {
	// Corners has four for each face: the top left, top right, bottom left and bottom right of its image.
	// Draw the triangles 0, 1, 2 and 2, 1, 3. They wind either way, so draw without face culling.
	Corners []Corner
	// Faces are in drawing order.
	Faces []Face
	// Materials lists every material that the frame's world can show, whether or not this frame uses it.
	Materials []Material

	// Detailed is the one field that you set. It asks for Details, Meshes and each material's Mesh, which take longer to fill.
	Detailed bool
	// Details has one for each face.
	Details []Detail
	// Meshes are in drawing order. Each is in the one range that has the quad next to it on its layer. A frame whose Len is 0 gives all.
	Meshes []PlacedMesh

	// These are the frame's tables that Materials was made from. Their elements never change, so Materials is rebuilt only for other slices.
	materials []material.Material
	sheets    []material.Sheet
	expander  drawlist.Expander
	// meshes keeps each Material.Mesh the same for as long as it is in use, so that its pointer can key a cache. It is nil unless Detailed.
	meshes map[*mesh.Mesh]*Mesh
}

// A Corner is a vertex, in 24 bytes.
type Corner struct {
	// Position is in the world.
	Position mgl32.Vec3
	// UV runs from 0,0 at the top left of the face's frame to 1,1 at its bottom right. See [Material.Source].
	UV mgl32.Vec2
	// Color is r, g, b and a, not premultiplied, with 128 as neutral.
	Color [4]uint8
}

// A Face is what a quad's four corners share.
type Face struct {
	// Material indexes [Geometry.Materials].
	Material uint16
	// Frame is the frame of the sheet to show. With crossfade it is mixed with Next, whose share is Fade, from 0 to under 1.
	Frame, Next uint16
	Fade        float32
}

// Geometry replaces what dst holds with the quads that [Frame.Quad] numbers from first up to, but not including, end.
// For the whole frame those are 0 and [Frame.Len]. It panics on a range outside the frame, as slicing does.
// With a nil dst it does nothing.
//
// Several goroutines may read one frame at once, each into its own Geometry.
func (f *Frame) Geometry(dst *Geometry, first, end int) {
	if first < 0 || end < first || end > f.Len() {
		panic("anime: Frame.Geometry: the range is outside the frame")
	}
	if dst == nil {
		return
	}
	contents := f.forReading()
	dst.describe(contents)
	dst.Faces = slices.Grow(dst.Faces[:0], end-first)[:end-first]
	dst.Corners = slices.Grow(dst.Corners[:0], 4*(end-first))[:4*(end-first)]
	// These conversions compile only as long as the two packages' types have the same fields.
	faces := unsafe.Slice((*drawlist.Face)(unsafe.SliceData(dst.Faces)), len(dst.Faces))
	corners := unsafe.Slice((*drawlist.Corner)(unsafe.SliceData(dst.Corners)), len(dst.Corners))
	dst.expander.Expand(contents, first, faces, corners)
	contents.FlipY.Corners(corners)
	if dst.Details, dst.Meshes = dst.Details[:0], dst.Meshes[:0]; dst.Detailed {
		dst.fillDetails(contents, first)
	}
}

func (g *Geometry) describe(contents *drawlist.Contents) {
	if material.Same(g.materials, contents.Materials) && material.Same(g.sheets, contents.Sheets) && g.Detailed == (g.meshes != nil) {
		return
	}
	clear(g.Materials) // This lets their images be garbage collected.
	g.Materials, g.materials, g.sheets = g.Materials[:0], contents.Materials, contents.Sheets
	g.expander.Use(g.materials)
	known := g.meshes
	if g.meshes = nil; g.Detailed {
		g.meshes = map[*mesh.Mesh]*Mesh{}
	}
	for i := range g.materials {
		described := describeMaterial(&g.materials[i], g.sheets)
		if m := g.materials[i].Mesh; m != nil && g.Detailed {
			if described.Mesh = cmp.Or(g.meshes[m], known[m]); described.Mesh == nil {
				described.Mesh = describeMesh(m)
			}
			g.meshes[m] = described.Mesh
		}
		g.Materials = append(g.Materials, described)
	}
}
