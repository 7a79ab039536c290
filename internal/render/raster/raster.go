// Package raster draws a draw list in software, to the same pixels as gpu's Draw on a target whose depth buffer is clear.
package raster

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/mipmap"
)

// A Rasteriser draws draw lists, and keeps the mip levels of each sheet that it has drawn. The zero value is ready for use.
type Rasteriser struct {
	textures map[material.Sheet]*texture
	repeats  map[*mesh.Mesh]bool
	depths   []float32
	vertices []vertex
	current  brush
}

// Draw blends the sprites into dst, which stands for the whole viewport. Additive sprites don't raise
// the alpha, so on a transparent background a colour may exceed its alpha.
// Soft sprites are drawn without their fade, and distorting sprites are left out.
func (r *Rasteriser) Draw(dst *image.RGBA, contents *drawlist.Contents) {
	c := canvas{RGBA: dst, camera: &contents.Camera}
	for i := range contents.NotPlainCount() {
		if in := &contents.Instances[i]; contents.Materials[in.Material].Solid {
			if c.depths == nil {
				r.depths = drawlist.Resize(r.depths, dst.Rect.Dx()*dst.Rect.Dy())
				c.clearDepths(r.depths)
			}
			r.draw(&c, contents, in)
		}
	}
	for i := range contents.Instances {
		if in := contents.At(i); !contents.Materials[in.Material].Solid {
			r.draw(&c, contents, in)
		}
	}
}

func (r *Rasteriser) draw(c *canvas, contents *drawlist.Contents, in *drawlist.Instance) {
	m, sheet := contents.MaterialOf(in)
	switch {
	case m.Distort != 0, in.Color[3] == 0 && !m.Ribbon:
	case m.Ribbon:
		r.brush(in, m, sheet).ribbon(c, contents, in)
	case m.Mesh != nil:
		r.drawMesh(c, r.brush(in, m, sheet), contents, in)
	case m.Solid:
		r.brush(in, m, sheet).solidQuad(c, contents, in)
	default:
		var corners [4]mgl32.Vec3
		contents.Corners(in, &corners)
		if q, ok := project(c.camera.ViewProjection, corners[:], c.Rect.Size()); ok {
			r.brush(in, m, sheet).fill(c, &q, colorOf(in))
		}
	}
}

func (r *Rasteriser) texture(sheet material.Sheet) *texture {
	if r.textures == nil {
		r.textures = map[material.Sheet]*texture{}
	}
	t := r.textures[sheet]
	if t == nil {
		t = &texture{mipmap.LayoutOf(sheet), mipmap.Build(sheet), sheet.Nearest}
		r.textures[sheet] = t
	}
	return t
}
