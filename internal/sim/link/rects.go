package link

import (
	"fmt"
	"image"

	"github.com/anime/anime/internal/sim/program"
)

// CheckTexture returns an error if an image that is to be bound doesn't hold the rect or a packed frame of some animation in a library that is playing.
// A library that has stopped playing is checked if it is used again.
func (p *Program) CheckTexture(number int, img image.Image, users Users) error {
	bound := map[int]image.Image{number: img}
	if checkRects(&p.Library, bound) == nil {
		return nil
	}
	p.findNeeds(users, false)
	for _, l := range p.links {
		if !p.isNeeded(l) {
			l.unchecked = true
		} else if err := checkRects(l.Library, bound); err != nil {
			return err
		}
	}
	return nil
}

// Recheck returns an error if an image that was bound while a linked library wasn't playing doesn't hold one of its rects.
func (p *Program) Recheck(l *Link) (err error) {
	if l.unchecked {
		err = checkRects(l.Library, p.images)
		l.unchecked = err != nil
	}
	return err
}

func checkRects(library *program.Library, bound map[int]image.Image) error {
	for i := range library.Animations {
		a := &library.Animations[i]
		t := &a.Texture
		if t.Image != nil || bound[t.Number] == nil {
			continue
		}
		size, what, rect := bound[t.Number].Bounds().Size(), "rect", t.Rect
		if t.Packing != nil {
			frame := t.Packing.FrameOutside(size)
			if frame < 0 {
				continue
			}
			what, rect = fmt.Sprintf("frame %d at", frame), t.Packing.Frames[frame].Area
		}
		if !rect.In(image.Rectangle{Max: size}) {
			return fmt.Errorf("anime: %s %d,%d,%d,%d of %q is outside texture %d, which is %d×%d",
				what, rect.Min.X, rect.Min.Y, rect.Dx(), rect.Dy(), a.Name, t.Number, size.X, size.Y)
		}
	}
	return nil
}
