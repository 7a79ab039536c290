package anime

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

// Blend is a blend mode. In the formulas, F is min(1, texel × colour),
// α is the texel's alpha × the sprite's, and B is the background.
type Blend uint16

// The blend modes, numbered as the language's amb field and T command number them.
const (
	BlendHalf    Blend = iota // B(1 − α/2) + Fα/2
	BlendAdd                  // B + Fα
	BlendSub                  // B − Fα
	BlendQuarter              // B + Fα/4
	BlendAlpha                // B(1 − α) + Fα
)

// These blend modes have only names in the language, since every number from 4 to 255 means BlendAlpha.
// A [Quad] never has them, and a [Material] only as its Mode.
const (
	BlendScreen   Blend = material.AmbScreen   // B + Fα(1 − B)
	BlendMultiply Blend = material.AmbMultiply // B(1 − α + Fα)
)

// A Frame is one picture's sprites, in drawing order, as [World.Collect] leaves them.
// The zero Frame is empty and ready for use. Reuse it, so that collecting allocates nothing.
// A nil *Frame reads as an empty one.
//
// A Frame shares nothing mutable with its world and stays valid until it is collected
// into again, so another goroutine may draw it while the world goes on.
type Frame drawlist.List

func (f *Frame) contents() *drawlist.Contents { return (*drawlist.List)(f).Contents() }

// noContents stands in for those of a nil Frame. Nothing writes to it.
var noContents drawlist.Contents

func (f *Frame) forReading() *drawlist.Contents {
	if f == nil {
		return &noContents
	}
	return f.contents()
}

// Len returns the number of quads to draw. An ordinary sprite is one quad, a ribbon's sprite is several, and a mesh or a distorting sprite is none.
// But where a mesh that doesn't distort has no quad on its layer and at its y, one blank quad, with no area and no colour, keeps its place for [Frame.Search].
//
// A ribbon has four pieces between each two sprites, and with tile a piece is cut again wherever the image repeats. A frame
// makes one such cut in any piece, and at most 32,768 more in all. Past that, the pieces with the most repeats show fewer and longer ones.
// A piece that tapers fast is cut into as many as eight, to keep its image straight, with at most 32,768 such cuts in a frame.
func (f *Frame) Len() int {
	contents := f.forReading()
	if contents.NotPlainCount() > 0 {
		return len(contents.Quads())
	}
	return len(contents.Instances)
}

// ViewProjection returns the matrix that takes a [Quad]'s corners to OpenGL's clip space.
func (f *Frame) ViewProjection() mgl32.Mat4 {
	contents := f.forReading()
	return contents.FlipY.Matrix(contents.Camera.ViewProjection)
}

// Search returns how many of the frame's quads should be drawn before one of the game's own sprites, given that sprite's layer and y.
// Draw the frame up to there, then the sprite, and then the rest. On a tie the game's sprite comes first.
// y is measured after the view's View matrix, and matters only if the view has SortByY.
func (f *Frame) Search(layer int, y float32) int { return f.forReading().Search(layer, y) }

// A Quad is one sprite, or one piece of a ribbon, ready for a renderer of your own. It has one colour
// and one frame, and no glow or shading. [Frame.Geometry] is faster, and also gives crossfades, glow and a colour for each corner.
type Quad struct {
	// Corners are the world positions of Source's top left, top right, bottom left
	// and bottom right. They wind either way, so draw without face culling.
	Corners [4]mgl32.Vec3
	// Image is the whole image, with premultiplied alpha. It never changes and must not
	// be changed, so the pointer can key a cache of textures.
	Image *image.RGBA
	// Source is the part of Image to show. Sample nothing outside it.
	Source image.Rectangle
	// Color is r, g, b and a, not premultiplied, with 1 as neutral. r, g and b reach almost 2.
	Color mgl32.Vec4
	// Blend is BlendAdd for a sprite that screens, and BlendAlpha for one that multiplies.
	Blend Blend
	// Nearest asks for nearest-neighbour sampling in place of linear.
	Nearest bool
}

// Quad returns the quad to draw i-th, for i from 0 to Len()-1. It panics on any other i, as indexing does.
func (f *Frame) Quad(i int) (quad Quad) {
	if i < 0 || i >= f.Len() {
		panic("anime: Frame.Quad: the index is outside the frame")
	}
	contents := f.forReading()
	if i%readAhead == 0 && i < len(contents.Order) && contents.NotPlainCount() == 0 {
		prefetch(contents.Instances, contents.Order[i:min(i+readAhead, len(contents.Order))])
	}
	var in *drawlist.Instance
	if contents.NotPlainCount() > 0 {
		in = &contents.Instances[contents.Quads()[i].Instance]
	} else {
		in = contents.At(i)
	}
	m, sheet := contents.MaterialOf(in)
	quad.Image, quad.Source, quad.Nearest = sheet.Image, sheet.Cell(int(in.Frame>>m.FrameShift())), sheet.Nearest
	quad.Blend = Blend(m.Blend.Basic())
	switch {
	case m.Ribbon:
		quad.followRibbon(contents, contents.Quads()[i])
	case m.Mesh != nil:
		quad.Corners = [4]mgl32.Vec3{in.Position, in.Position, in.Position, in.Position}
	default:
		contents.Corners(in, &quad.Corners)
		unit := m.ColorUnit()
		for channel, value := range in.Color {
			quad.Color[channel] = float32(value) / unit
		}
	}
	contents.FlipY.Points(&quad.Corners)
	return quad
}

// followRibbon makes the quad show one piece of a ribbon. It takes the piece's corners and mean colour,
// and narrows Source to the whole rows of pixels that are nearest to the part of the image that the piece shows.
func (q *Quad) followRibbon(contents *drawlist.Contents, ref drawlist.QuadRef) {
	var sections [drawlist.Pieces + 1]drawlist.Section
	contents.Sections(&contents.Instances[ref.Instance], &sections)
	bottom, top := contents.Ends(&ref, &sections)
	if top.Along < bottom.Along {
		bottom, top = top, bottom
	}
	q.Corners = [4]mgl32.Vec3{top.Left, top.Right, bottom.Left, bottom.Right}
	q.Color = top.Color.Add(bottom.Color).Mul(0.5 / 128)
	height := q.Source.Dy()
	row := func(along float32) int { return int((1-along)*float32(height) + 0.5) }
	first := min(max(row(top.Along), 0), height-1)
	last := min(max(row(bottom.Along), first+1), height)
	q.Source.Min.Y, q.Source.Max.Y = q.Source.Min.Y+first, q.Source.Min.Y+last
}

// readAhead is how many sprites of a sorted frame Quad brings into the cache at a time.
const readAhead = 64

// prefetch reads scattered instances in one tight loop, where their cache misses overlap.
// The result, and not being inlined, keep the compiler from dropping the reads.
//
//go:noinline
func prefetch(instances []drawlist.Instance, indexes []uint32) (sum uint16) {
	for _, index := range indexes {
		sum += instances[index].Material
	}
	return sum
}
