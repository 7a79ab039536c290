package exif

import "image"

// An Orientation is a value of the EXIF tag, from 1 to 8. It says how to turn and mirror the stored pixels.
type Orientation int

const (
	// Upright shows the pixels as they are stored.
	Upright         Orientation = 1
	lastOrientation Orientation = 8
)

// transforms says, for each orientation, whether to mirror the stored image along
// its x and its y axis, and whether to exchange those two axes afterwards.
var transforms = [lastOrientation + 1]struct{ flipX, flipY, transpose bool }{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true},
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

// Apply returns an image as a viewer shows it. That is stored itself, if it needs no turning. It must start at (0,0).
func (o Orientation) Apply(stored *image.RGBA) *image.RGBA {
	if o == Upright {
		return stored
	}
	transform, width, height := transforms[o], stored.Rect.Dx(), stored.Rect.Dy()
	area := stored.Rect
	if transform.transpose {
		area = image.Rect(0, 0, height, width)
	}
	shown := image.NewRGBA(area)
	for y := range height {
		for x := range width {
			toX, toY := x, y
			if transform.flipX {
				toX = width - 1 - x
			}
			if transform.flipY {
				toY = height - 1 - y
			}
			if transform.transpose {
				toX, toY = toY, toX
			}
			shown.SetRGBA(toX, toY, stored.RGBAAt(x, y))
		}
	}
	return shown
}
