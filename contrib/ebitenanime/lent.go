package ebitenanime

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/asset/material"
)

// lentFrame returns where in a lent image a frame is, counted from the image's own corner.
func (s *sheet) lentFrame(frame int) material.PackedFrame {
	area := s.Lent.Area.Sub(s.lent.Bounds().Min)
	if s.Lent.Packing == nil {
		return material.PackedFrame{Area: material.Cell(area, s.Columns, s.Rows, frame)}
	}
	// The last row of a packing's grid may be short.
	if frame >= len(s.Lent.Packing.Frames) {
		return material.PackedFrame{}
	}
	packed := s.Lent.Packing.Frames[frame]
	packed.Area = packed.Area.Add(area.Min)
	return packed
}

// copyLentFrames fills the chains of the frames that shaded sprites show of lent images. The GPU does it again for each call of Draw,
// since the game may have changed those images. So the shader meets no trimmed or turned frame, and a mask may come from any image.
func (r *Renderer) copyLentFrames() {
	p, vertices := &r.atlas, r.copyVertices[:0]
	for i, c := range p.toCopy {
		for level := range c.sheet.chainLayout.LastLevel + 1 {
			vertices = appendCopy(vertices, c, level)
		}
		const mostLevels = 12
		another := i+1 == len(p.toCopy) || p.toCopy[i+1].sheet.lent != c.sheet.lent
		if another || len(vertices) > 4*(partQuads-mostLevels) {
			options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{1: c.sheet.lent}, Blend: ebiten.BlendCopy}
			p.image.DrawTrianglesShader(vertices, quadIndices[:len(vertices)/4*6], r.programs.copy, &options)
			vertices = vertices[:0]
		}
		if another {
			r.stats.OffscreenCalls++
		}
	}
	clear(p.toCopy)
	p.toCopy, r.copyVertices = p.toCopy[:0], vertices
}

// appendCopy appends the quad that fills one level of a frame's chain, as kage/copy.kage wants it.
func appendCopy(vertices []ebiten.Vertex, c cell, level int) []ebiten.Vertex {
	s, packed := c.sheet, c.sheet.lentFrame(c.frame)
	to, area := s.chainLayout.Frame(0, level).Add(s.chains[c.frame].at()), packed.Area
	box := point{float32(s.size.X) / float32(to.Dx()), float32(s.size.Y) / float32(to.Dy())}
	if packed.Rotated {
		box.x, box.y = box.y, box.x
	}
	for corner := range 4 {
		dst, from := to.Min.Add(image.Pt(corner%2*to.Dx(), corner/2*to.Dy())), image.Pt(corner%2*s.size.X, corner/2*s.size.Y).Sub(packed.Offset)
		if packed.Rotated {
			from = image.Pt(area.Dx()-from.Y, from.X)
		}
		vertices = append(vertices, ebiten.Vertex{
			DstX: float32(dst.X), DstY: float32(dst.Y), SrcX: float32(area.Min.X + from.X), SrcY: float32(area.Min.Y + from.Y),
			ColorR: float32(area.Min.X), ColorG: float32(area.Min.Y), ColorB: float32(area.Max.X), ColorA: float32(area.Max.Y), Custom0: box.x, Custom1: box.y,
		})
	}
	return vertices
}
