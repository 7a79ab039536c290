package movie

import (
	"image"
	"image/color"
)

// unchanged is the transparent index, through which the picture before shows.
const unchanged = 0

// slack is how much further from the true colour than the nearest entry a pixel may be, as a squared distance, if that
// lengthens a run of one colour. A GIF compresses such runs well.
const slack = 20

// A screen tracks the picture that a viewer of the GIF sees after each frame.
type screen struct {
	size    image.Point
	palette []rgb // by index; the entry for unchanged is unused
	colors  color.Palette
	shown   []uint8
	nearest []uint8 // by 24-bit colour; unchanged until it is looked up
}

func newScreen(size image.Point, palette []rgb) *screen {
	s := &screen{
		size: size, palette: append([]rgb{{}}, palette...), colors: color.Palette{color.RGBA{}},
		shown: make([]uint8, size.X*size.Y), nearest: make([]uint8, 1<<24),
	}
	for _, c := range palette {
		s.colors = append(s.colors, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	return s
}

// show returns the patch that brings the screen to the picture, or nil if it is there already.
func (s *screen) show(picture *image.RGBA) *image.Paletted {
	patch := image.NewPaletted(image.Rectangle{Max: s.size}, s.colors)
	var changed image.Rectangle
	for y := range s.size.Y {
		run := uint8(unchanged)
		first, last := s.size.X, -1
		for x := range s.size.X {
			i := y*s.size.X + x
			run = s.choose(rgbAt(picture, x, y), run, s.shown[i])
			patch.Pix[i] = run
			if run != unchanged && run != s.shown[i] {
				s.shown[i] = run
				first, last = min(first, x), x
			}
		}
		if last >= 0 {
			changed = changed.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	if changed.Empty() {
		return nil
	}
	return patch.SubImage(changed).(*image.Paletted)
}

// choose returns a pixel's palette index. Among close enough colours it prefers to continue the run, and next to leave the
// pixel as it is.
func (s *screen) choose(want rgb, run, shown uint8) uint8 {
	key := want[0]<<16 | want[1]<<8 | want[2]
	if s.nearest[key] == unchanged {
		s.nearest[key] = uint8(1 + nearest(s.palette[1:], want))
	}
	best := s.nearest[key]
	allowed := want.distance(s.palette[best])
	// Flat colours stay exact, or sprites would leave ghosts on the background.
	if allowed > 0 {
		allowed += slack
	}
	switch {
	case run != unchanged && want.distance(s.palette[run]) <= allowed:
		return run
	case shown != unchanged && want.distance(s.palette[shown]) <= allowed:
		return unchanged
	}
	return best
}
