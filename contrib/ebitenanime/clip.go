package ebitenanime

import "github.com/hajimehoshi/ebiten/v2"

// A clipVertex is a vertex before the division by its distance. Its DstX and DstY count from the viewport's middle, and ColorA is its depth.
type clipVertex struct {
	ebiten.Vertex
	z float32
}

// place converts a vertex for Ebitengine, as kage/sprite.kage describes.
func (s *screen) place(dst *ebiten.Vertex, v *ebiten.Vertex, shaded bool) {
	if *dst = *v; s.perspective {
		weight := 1 / v.ColorA
		dst.DstX, dst.DstY, dst.SrcX, dst.SrcY = v.DstX*weight, v.DstY*weight, v.SrcX*weight, v.SrcY*weight
		dst.ColorR, dst.ColorG, dst.ColorB, dst.ColorA = v.ColorR*weight, v.ColorG*weight, v.ColorB*weight, weight
		if dst.Custom0, dst.Custom1 = v.Custom0*weight, v.Custom1*weight; shaded {
			dst.Custom3 *= weight
		}
	}
	dst.DstX, dst.DstY = dst.DstX+s.middle.x, dst.DstY+s.middle.y
}

func between(a, b *clipVertex, t float32) clipVertex {
	mix := func(from, to float32) float32 { return from + (to-from)*t }
	return clipVertex{ebiten.Vertex{
		DstX: mix(a.DstX, b.DstX), DstY: mix(a.DstY, b.DstY), SrcX: mix(a.SrcX, b.SrcX), SrcY: mix(a.SrcY, b.SrcY),
		ColorR: mix(a.ColorR, b.ColorR), ColorG: mix(a.ColorG, b.ColorG), ColorB: mix(a.ColorB, b.ColorB), ColorA: mix(a.ColorA, b.ColorA),
		Custom0: mix(a.Custom0, b.Custom0), Custom1: mix(a.Custom1, b.Custom1), Custom2: a.Custom2, Custom3: mix(a.Custom3, b.Custom3),
	}, mix(a.z, b.z)}
}

// room returns how far a vertex is inside one of the six planes that addClipped cuts at.
// Those at the sides are well outside the viewport. They only keep a corner near the eye from lying so far out that it loses precision.
func (s *screen) room(v *clipVertex, plane int) float32 {
	w := s.wOf(v.ColorA)
	coordinate, limit := [...]float32{v.z, v.DstX, v.DstY}[plane/2], [...]float32{w, 2 * s.half.x * w, 2 * s.half.y * w}[plane/2]
	return limit + float32(1-plane%2*2)*coordinate
}

// addClipped adds what lies between the near and the far plane of a triangle.
func (r *Renderer) addClipped(dm *drawMaterial, a, b, c *clipVertex) {
	const planes = 6
	// Each plane adds at most one corner to a convex polygon, but rounding can make one slightly concave.
	var polygons [2][3 + 2*planes]clipVertex
	s, polygon := &r.screen, append(polygons[0][:0], *a, *b, *c)
	for plane := range planes {
		cut := polygons[1-plane%2][:0]
		for i := range polygon {
			from, to := &polygon[i], &polygon[(i+1)%len(polygon)]
			fromRoom, toRoom := s.room(from, plane), s.room(to, plane)
			// An edge is always cut from its inner end, so that the two triangles which share it agree on the point.
			switch {
			case fromRoom >= 0 && toRoom < 0:
				cut = append(cut, *from, between(from, to, fromRoom/(fromRoom-toRoom)))
			case fromRoom >= 0:
				cut = append(cut, *from)
			case toRoom >= 0:
				cut = append(cut, between(to, from, toRoom/(toRoom-fromRoom)))
			}
		}
		if polygon = cut; len(polygon) < 3 {
			return
		}
	}
	for i := range polygon {
		if !(s.wOf(polygon[i].ColorA) > 0) {
			return
		}
	}
	r.enter(&dm.needs)
	r.beginTriangles(len(polygon))
	first := r.batch.count
	for i := range polygon {
		index := r.batch.addVertex()
		if s.place(&r.batch.vertices[index], &polygon[i].Vertex, dm.shaded); i >= 2 {
			r.batch.addIndex(first)
			r.batch.addIndex(index - 1)
			r.batch.addIndex(index)
		}
	}
}
