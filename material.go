package anime

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
)

// A Material says how a face or a mesh is drawn. docs/shading.md has the formulas.
type Material struct {
	// Image is the whole image, as a [Quad]'s is. It is nil for a numbered texture that isn't bound, which no face shows.
	Image *image.RGBA
	// Mode is the blend mode. Blend is the same, except that it is BlendAdd for BlendScreen, and BlendAlpha for BlendMultiply.
	Blend, Mode Blend
	// Nearest asks for nearest-neighbour sampling in place of linear, of the mask too.
	Nearest bool
	// Glow multiplies the F of the [Blend]'s formula. It is 1 for a sprite without glow.
	Glow float32
	// Solid says that it is opaque where α is a half or more, absent elsewhere, and always lit. It should write depth.
	Solid bool
	// Mesh is nil for a quad, and unless the Geometry is Detailed. It has normals, UVs and indices, and must not be changed.
	Mesh    *Mesh
	Shading Shading

	area          image.Rectangle
	columns, rows int
}

// Shading holds a material's fields of these names, which docs/fields.md describes.
type Shading struct {
	Lit, Fog, Rim float32
	// Erodes says that the sprite has the erode field, whose value is Erode. Edge is not premultiplied, and is zero without an edge.
	Erodes bool
	Erode  float32
	Edge   mgl32.Vec4
	Tiling Tiling
	// Mask is nil, or a whole image like Material.Image. If Warp is not 0, the mask only shifts the image.
	Mask       *image.RGBA
	MaskTiling Tiling
	Warp       float32
	// Ramp is nil, or one row of premultiplied colours, for each brightness from 0 at the first to 1 at the last.
	Ramp *image.RGBA
	Fill bool
	// HasShader says that the sprite has the shader field, whose value is Shader.
	HasShader bool
	Shader    int
}

// Tiling slides and repeats an image, which wraps within its frame along any axis whose Scroll isn't 0 or whose Times isn't 1.
type Tiling struct{ Scroll, Times mgl32.Vec2 }

// Offset returns what to add to UV × Times for a sprite of some age, in ticks. It leaves out whole repeats, so it stays precise.
func (t Tiling) Offset(age float64) mgl32.Vec2 {
	return (&material.Tiling{Scroll: t.Scroll}).Offset(age)
}

// Source returns the part of Image that is a frame. Sample nothing outside it.
// It is empty for a material that has no image.
func (m *Material) Source(frame uint16) image.Rectangle {
	if m == nil || m.area.Empty() {
		return image.Rectangle{}
	}
	return material.Cell(m.area, m.columns, m.rows, int(frame))
}

// describeMaterial fills in all but the mesh.
func describeMaterial(m *material.Material, sheets []material.Sheet) Material {
	sheet, s := &sheets[m.Sheet], &m.Shading
	described := Material{
		Image: sheet.Image, Blend: Blend(m.Blend.Basic()), Mode: Blend(m.Blend.Amb()), Nearest: sheet.Nearest, Glow: m.Brightness(), Solid: m.Solid,
		columns: sheet.Columns, rows: sheet.Rows,
		Shading: Shading{
			Lit: s.Lit, Fog: 1 - s.Unfogged, Rim: s.Rim, Erodes: s.Erodes, Erode: s.Band, Edge: s.Edge, Tiling: describeTiling(&s.Tiling),
			MaskTiling: describeTiling(&s.MaskTiling), Warp: s.Warp, Fill: s.Fill, HasShader: s.HasShader, Shader: s.Shader,
		},
	}
	if sheet.Image != nil {
		described.area = sheet.Area()
	}
	if s.Masked {
		described.Shading.Mask = sheets[s.Mask].Image
	}
	if s.Ramped {
		described.Shading.Ramp = sheets[s.Ramp].Image
	}
	return described
}

func describeTiling(t *material.Tiling) Tiling {
	return Tiling{Scroll: t.Scroll, Times: mgl32.Vec2{t.Times(0), t.Times(1)}}
}

func describeMesh(m *mesh.Mesh) *Mesh {
	n := len(m.Vertices)
	described := &Mesh{Positions: make([]mgl32.Vec3, n), Normals: make([]mgl32.Vec3, n), UVs: make([]mgl32.Vec2, n), Indices: m.Indices}
	for i, v := range m.Vertices {
		described.Positions[i], described.Normals[i], described.UVs[i] = v.Position, v.Normal, v.UV
	}
	return described
}
