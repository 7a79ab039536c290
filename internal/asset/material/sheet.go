package material

import "image"

// Sheet is an image cut into frames. Equal Sheets are the same sheet, so one is a map key.
type Sheet struct {
	// Image is premultiplied, starts at (0,0) and never changes. It is nil for a
	// numbered texture that isn't bound, and then no sprite that shows it is collected.
	Image *image.RGBA
	// Rect, unless empty, is the part of Image that is cut.
	Rect          image.Rectangle
	Columns, Rows int
	Nearest       bool
	// Lent, if it has a Texture, is what the sheet really shows. Image is then one clear pixel, for the renderers that can't draw it.
	Lent Lent
}

// Lent is a part of a texture that the game keeps on the GPU.
type Lent struct {
	Texture image.Image
	Area    image.Rectangle
}

// A Loan is what a renderer hands to World.BindTexture, so that its own kind of texture is kept rather than copied.
type Loan struct{ image.Image }

var clearPixel = image.NewRGBA(image.Rect(0, 0, 1, 1))

// Cut returns the sheet with a bound image, which is an *image.RGBA, a Loan or nil.
// One that doesn't hold its Rect counts as nil: a restored snapshot can bring back a library that binding would have refused.
func (s Sheet) Cut(bound image.Image) Sheet {
	if bound == nil || !s.Rect.In(image.Rectangle{Max: bound.Bounds().Size()}) {
		return s
	}
	switch bound := bound.(type) {
	case *image.RGBA:
		s.Image = bound
	case Loan:
		s.Image, s.Lent = clearPixel, Lent{bound.Image, bound.Bounds()}
		if !s.Rect.Empty() {
			s.Lent.Area, s.Rect = s.Rect.Add(s.Lent.Area.Min), image.Rectangle{}
		}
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
