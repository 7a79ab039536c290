package anime

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// A Detail is what shading needs to know of a face or a mesh, beyond its material.
type Detail struct {
	// Top and Bottom are the colours of the top two corners and of the bottom two, not premultiplied, with 1 as neutral.
	// They differ only on a ribbon. Unlike a [Corner]'s bytes, they hold a hex colour exactly.
	Top, Bottom mgl32.Vec4
	// Age is in ticks. It is 0 unless the material scrolls or has a shader.
	Age float64
	// Soft is the soft field times the effect's scale.
	Soft float32
	// Ribbon says that the face is a piece of a ribbon.
	Ribbon bool
}

// A PlacedMesh is one sprite that is drawn as its material's Mesh.
type PlacedMesh struct {
	Face
	Detail
	// Before is how many of the Geometry's Faces are drawn before it.
	Before int
	// A vertex lies in the world at Matrix × (its position × (1 − Inset × its V)). Inset is 0 for all but builtin:ring.
	// NormalMatrix takes its normal to the world, at no particular length. Draw both sides of each triangle.
	Matrix       mgl32.Mat4
	NormalMatrix mgl32.Mat3
	Inset        float32
}

// Lamplight returns the light that the view's [Lighting.Lights] give at a point, and the mean direction to them.
// That is shorter than 1 if the light comes from several sides.
func (f *Frame) Lamplight(point mgl32.Vec3) (color, toward mgl32.Vec3) {
	contents := f.forReading()
	light := contents.Lighting.Lamps.At(contents.FlipY.Vec(*affine.At(&point)))
	return light.Color, contents.FlipY.Vec(*affine.At(&light.Toward)).Array()
}

// fillDetails fills Details and Meshes, for the quads from first on.
func (g *Geometry) fillDetails(contents *drawlist.Contents, first int) {
	g.Details = slices.Grow(g.Details, len(g.Faces))[:len(g.Faces)]
	var sections [drawlist.Pieces + 1]drawlist.Section
	sectioned := -1
	for i := range g.Details {
		index, detail := contents.InstanceOfQuad(first+i), &g.Details[i]
		if *detail = detailOf(contents, index); !detail.Ribbon {
			continue
		}
		if index != sectioned {
			contents.Sections(&contents.Instances[index], &sections)
			sectioned = index
		}
		older, newer := contents.Ends(&contents.Quads()[first+i], &sections)
		detail.Top, detail.Bottom = newer.Color.Mul(1.0/128), older.Color.Mul(1.0/128)
	}
	for _, ref := range contents.Meshes(first, first+len(g.Faces)) {
		in := &contents.Instances[ref.Instance]
		frame, next, fade := contents.Materials[in.Material].Frames(in.Frame)
		placed := PlacedMesh{Face: Face{in.Material, uint16(frame), uint16(next), fade}, Detail: detailOf(contents, int(ref.Instance)), Before: ref.Before - first}
		placement := contents.Placement(in)
		placed.Matrix, placed.NormalMatrix, placed.Inset = placement.Matrices(contents.FlipY)
		g.Meshes = append(g.Meshes, placed)
	}
}

func detailOf(contents *drawlist.Contents, index int) Detail {
	in := &contents.Instances[index]
	m, color := &contents.Materials[in.Material], contents.Color(in)
	detail := Detail{Top: color, Bottom: color, Soft: m.Soft, Ribbon: m.Ribbon}
	if m.Shading.UsesAge() {
		detail.Age = contents.AgeOf(index).Ticks()
	}
	if m.Soft != 0 && index < len(contents.Scales) {
		detail.Soft *= contents.Scales[index]
	}
	return detail
}
