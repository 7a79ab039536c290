package material

import (
	"image"
	"slices"
	"sync"
)

// A Packing lists the frames of a sheet that a tool has packed, in place of a grid. Its exported fields never change,
// so its pointer can key a cache.
type Packing struct {
	// Size is that of every frame before it was trimmed. It is what the sprite's quad shows.
	Size image.Point
	// Frames has at least one element.
	Frames []PackedFrame

	// unpacked is the result of Unpack for source. Keeping it spares the renderers an upload each time that a world links again.
	mutex            sync.Mutex
	source, unpacked *image.RGBA
}

// A PackedFrame is what is left of a frame after its transparent margins were cut off.
type PackedFrame struct {
	// Area is the pixels that it takes in the image. If it is Rotated, Area's width is the frame's height.
	Area image.Rectangle
	// Offset is where its top left corner lies within the Packing's Size, once it is upright. What reaches past Size is cut off.
	Offset image.Point
	// Rotated says that the image holds it turned clockwise by 90°, as TexturePacker's JSON does.
	Rotated bool
}

// Upright returns the part of the Packing's Size that the frame fills.
func (f *PackedFrame) Upright() image.Rectangle {
	size := f.Area.Size()
	if f.Rotated {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Min: f.Offset, Max: f.Offset.Add(size)}
}

// Grid returns the columns and rows of the image that Unpack makes, which is as nearly square as can be.
func (p *Packing) Grid() (columns, rows int) {
	for columns = 1; ; columns++ {
		if rows = (len(p.Frames) + columns - 1) / columns; columns >= len(p.Frames) || columns*p.Size.X >= rows*p.Size.Y {
			return columns, rows
		}
	}
}

// FrameOutside returns the first frame that an image of some size doesn't hold, or -1.
func (p *Packing) FrameOutside(size image.Point) int {
	return slices.IndexFunc(p.Frames, func(f PackedFrame) bool { return !f.Area.In(image.Rectangle{Max: size}) })
}

// Unpack returns the frames of an image that holds them all, upright and at their full size, in a grid.
// It is safe for concurrent use.
func (p *Packing) Unpack(source *image.RGBA) *image.RGBA {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.source == source {
		return p.unpacked
	}
	columns, rows := p.Grid()
	grid := image.NewRGBA(image.Rect(0, 0, columns*p.Size.X, rows*p.Size.Y))
	for i := range p.Frames {
		f, corner := &p.Frames[i], Cell(grid.Rect, columns, rows, i).Min
		shown := f.Upright().Intersect(image.Rectangle{Max: p.Size})
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				from := image.Pt(x, y).Sub(f.Offset)
				if f.Rotated {
					from = image.Pt(f.Area.Dx()-1-from.Y, from.X)
				}
				grid.SetRGBA(corner.X+x, corner.Y+y, source.RGBAAt(f.Area.Min.X+from.X, f.Area.Min.Y+from.Y))
			}
		}
	}
	p.source, p.unpacked = source, grid
	return grid
}
