// Package raster draws a draw list in software, to the same pixels as gpu's Draw on a target whose depth buffer is clear.
package raster

import (
	"image"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/mipmap"
)

// A Rasteriser draws draw lists, and keeps the mip levels of each sheet that it has drawn. The zero value is ready for use.
type Rasteriser struct {
	textures map[material.Sheet]*texture
	repeats  map[*mesh.Mesh]bool
	canvas   canvas
	vertices []vertex
	brush    brush
}

// Draw blends the sprites into dst, which stands for the whole viewport. Additive sprites don't raise
// the alpha, so on a transparent background a colour may exceed its alpha.
// Distorting sprites displace what dst held before. Soft sprites are drawn without their fade, and no shader of a game's runs.
func (r *Rasteriser) Draw(dst *image.RGBA, contents *drawlist.Contents) {
	r.canvas.begin(dst, &contents.Camera)
	if contents.NotPlainCount() > 0 {
		r.drawPass(contents, distorting)
		r.drawPass(contents, solid)
	}
	r.drawPass(contents, blended)
}

// A pass is the sprites that are drawn together. Distorting ones come first, because the scene that they show would wipe out any other.
type pass uint8

const (
	distorting pass = iota
	solid
	blended
)

func passOf(m *material.Material) pass {
	switch {
	case m.Distort != 0:
		return distorting
	case m.Solid:
		return solid
	}
	return blended
}

func (r *Rasteriser) drawPass(contents *drawlist.Contents, p pass) {
	for i := range contents.Instances {
		if len(contents.Order) > 0 {
			i = int(contents.Order[i])
		}
		in := &contents.Instances[i]
		m := &contents.Materials[in.Material]
		if passOf(m) != p || in.Color[3] == 0 && !m.Ribbon {
			continue
		}
		r.canvas.prepareFor(p)
		r.loadBrush(contents, i)
		switch {
		case m.Ribbon:
			r.brush.ribbon(&r.canvas, in)
		case m.Mesh != nil:
			r.drawMesh(in)
		default:
			r.brush.quad(&r.canvas, in)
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

func (r *Rasteriser) meshRepeats(m *mesh.Mesh) bool {
	repeats, known := r.repeats[m]
	if !known {
		if r.repeats == nil {
			r.repeats = map[*mesh.Mesh]bool{}
		}
		repeats = drawlist.Repeats(m)
		r.repeats[m] = repeats
	}
	return repeats
}
