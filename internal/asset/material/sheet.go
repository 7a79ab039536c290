package material

import "image"

// Sheet is an image cut into frames. Sheets can be compared with ==, so one can be a map key.
type Sheet struct {
	// Image is premultiplied, starts at (0,0) and never changes. It is nil for a
	// numbered texture that isn't bound, and then no sprite that shows it is collected.
	Image *image.RGBA
	// Rect, unless empty, is the part of Image that is cut into frames.
	Rect          image.Rectangle
	Columns, Rows int
	Nearest       bool
	// Lent is what the sheet really shows, if its Texture is set. Image is then one clear pixel, which is what a renderer
	// draws if it can't use that texture.
	Lent Lent
}

// Lent is a part of a texture that the game keeps on the GPU.
type Lent struct {
	Texture image.Image
	Area    image.Rectangle
	// Packing, unless nil, says where in Area the frames lie, measured from its top left corner.
	// Columns and Rows are then those of Packing.Grid.
	Packing *Packing
}

// A Loan is what a renderer hands to World.BindTexture, so that its own kind of texture is kept rather than copied.
type Loan struct{ image.Image }

var clearPixel = image.NewRGBA(image.Rect(0, 0, 1, 1))

// Cut returns the sheet with the image that the game has bound, which is an *image.RGBA, a Loan or nil. An image that
// doesn't contain the sheet's Rect counts as nil. That can happen when a restored snapshot brings back a library that
// binding would have refused.
func (s Sheet) Cut(bound image.Image) Sheet {
	if bound == nil || !s.Rect.In(image.Rectangle{Max: bound.Bounds().Size()}) {
		return s
	}
	switch bound := bound.(type) {
	case *image.RGBA:
		s.Image = bound
	case Loan:
		s.Image, s.Lent = clearPixel, Lent{Texture: bound.Image, Area: bound.Bounds()}
		if !s.Rect.Empty() {
			s.Lent.Area, s.Rect = s.Rect.Add(s.Lent.Area.Min), image.Rectangle{}
		}
	}
	return s
}

// CutPacked is Cut for a sheet whose frames are packed. An *image.RGBA is unpacked into a grid, so that only a
// renderer that takes a Loan ever meets a Packing.
func (s Sheet) CutPacked(bound image.Image, packing *Packing) Sheet {
	s.Image, s.Rect = nil, image.Rectangle{}
	s.Columns, s.Rows = packing.Grid()
	if bound == nil || packing.FrameOutside(bound.Bounds().Size()) >= 0 {
		return s
	}
	switch bound := bound.(type) {
	case *image.RGBA:
		s.Image = packing.Unpack(bound)
	case Loan:
		s.Image, s.Lent = clearPixel, Lent{bound.Image, bound.Bounds(), packing}
	}
	return s
}

// Area returns the part of Image that is cut into frames.
func (s Sheet) Area() image.Rectangle {
	if s.Rect.Empty() {
		return s.Image.Rect
	}
	return s.Rect
}

// Cell returns a frame's pixels. All of a sheet's cells have one size, of a pixel or more.
func (s Sheet) Cell(frame int) image.Rectangle { return Cell(s.Area(), s.Columns, s.Rows, frame) }

// Cell is Sheet.Cell for any area.
func Cell(area image.Rectangle, columns, rows, frame int) image.Rectangle {
	size := area.Size()
	corner := area.Min.Add(image.Pt(frame%columns*size.X/columns, frame/columns*size.Y/rows))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(max(1, size.X/columns), max(1, size.Y/rows)))}
}
