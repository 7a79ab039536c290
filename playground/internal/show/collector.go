package show

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/studio/stage"
)

// The GPU is shared with the web page, and a draw can't be interrupted, so these limit the work of one picture.
const (
	mostFilled    = 100e6 // pixels
	mostTriangles = 1_500_000
	// samples is about how many sprites the fill is estimated from.
	samples = 1000
)

// A Picture is a collected frame that is ready to draw. It is valid until the next one is asked for.
type Picture struct {
	Subject stage.Subject
	View    anime.View
	Size    image.Point
	Frame   *anime.Frame
	Solid   bool
	Weather stage.Weather
}

// A cost is what a picture asks of the GPU.
type cost struct {
	// layers is the overdraw: how many times over the sprites cover the picture.
	layers float64
	// refusal, if it isn't nil, says why the sprites were left out of the picture.
	refusal error
}

// A collector collects pictures, and works out what they cost.
type collector struct {
	frame anime.Frame
	areas map[*mesh.Mesh]float32
}

func (co *collector) collect(c *LoadedScene, setup Setup, world *anime.World, view anime.View) (*Picture, cost) {
	weather := stage.Weather{Sun: setup.Sun, Fog: setup.Fog}
	weather.Backdrop, _ = stage.BackdropNamed(setup.Backdrop)
	view.Lighting = weather.Lighting(c.subject, view, world.Lights())
	world.Collect(&co.frame, view)
	picture := &Picture{Subject: c.subject, View: view, Frame: &co.frame, Solid: c.inputs.Solid, Weather: weather}
	contents := (*drawlist.List)(&co.frame).Contents()
	triangles := 0
	for _, in := range contents.Instances[:contents.NotPlainCount()] {
		if m := contents.Materials[in.Material].Mesh; m != nil {
			triangles += len(m.Indices) / 3
		}
	}
	if triangles > mostTriangles {
		picture.Frame = new(anime.Frame)
		return picture, cost{refusal: fmt.Errorf("their meshes have over %d triangles", mostTriangles)}
	}
	var layers float64
	// An odd stride doesn't fall in step with emitters that alternate their children.
	stride := len(contents.Instances)/samples | 1
	x, y, _, w := contents.Camera.ViewProjection.Rows()
	across, up, away := x.Vec3().Len(), y.Vec3().Len(), w.Vec3().Len()
	for i := 0; i < len(contents.Instances); i += stride {
		in := &contents.Instances[i]
		area, reach, most := co.extent(contents, in)
		at := in.Position.Vec4(1)
		depth := w.Dot(at)
		if max(mgl32.Abs(x.Dot(at))-reach*across, mgl32.Abs(y.Dot(at))-reach*up, 0) > depth+reach*away {
			continue
		}
		// The comparison is written so that a NaN counts as the greatest share.
		if share := area * across * up / (4 * depth * depth); share < most {
			most = share
		}
		layers += float64(stride) * float64(most)
	}
	return picture, cost{layers: layers}
}

// extent estimates the area that a sprite draws, how far that area reaches, and the most times that it can cover a picture.
func (co *collector) extent(contents *drawlist.Contents, in *drawlist.Instance) (area, reach, most float32) {
	width, height := mgl32.Abs(in.Size[0]), mgl32.Abs(in.Size[1])
	m := &contents.Materials[in.Material]
	offset := 1 + mgl32.Abs(m.Pivot[0]) + mgl32.Abs(m.Pivot[1])
	switch side := max(width, height); {
	case m.Mesh != nil:
		area := co.areaOf(m.Mesh)
		return area * side * side / 2, side * (m.Mesh.Radius + offset - 1), max(area/(math.Pi*m.Mesh.Radius*m.Mesh.Radius), 1)
	case !m.Ribbon:
		return width * height, side * offset, 1
	case !contents.HasSegment(in):
		return 0, 0, 0
	}
	length := contents.SegmentEnd(in).Position.Sub(in.Position).Len()
	// A ribbon's segment that is wider than it is long fans out as it bends, and so covers more.
	return width * max(length, width/4), 2*length + width*offset, drawlist.Pieces
}

func (co *collector) areaOf(m *mesh.Mesh) float32 {
	area, known := co.areas[m]
	if known {
		return area
	}
	for i := 0; i < len(m.Indices); i += 3 {
		corner := func(n int) mgl32.Vec3 { return m.Vertices[m.Indices[i+n]].Position }
		area += corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Len() / 2
	}
	if co.areas == nil {
		co.areas = map[*mesh.Mesh]float32{}
	}
	co.areas[m] = area
	return area
}
