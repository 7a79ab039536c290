// Package movie turns pictures into a looping GIF, or a sprite sheet.
//
// One palette serves the whole film, so that colours don't flicker. There is no dithering,
// which would crawl and triple the size. Each picture stores only what has changed.
package movie

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math"
	"time"
)

const (
	delayUnit = 10 * time.Millisecond
	// Browsers play any shorter delay as a tenth of a second.
	shortestDelay = 2
)

// WriteGIF writes pictures of one size, taken an interval apart. Their alpha is ignored.
// A GIF plays 50 pictures a second at most, so at a shorter interval some are left out.
func WriteGIF(w io.Writer, pictures []*image.RGBA, interval time.Duration) error {
	if len(pictures) == 0 || pictures[0].Rect.Empty() {
		return errors.New("there are no pictures to make a GIF of")
	}
	size := pictures[0].Rect.Size()
	for _, picture := range pictures {
		if picture.Rect.Size() != size {
			return fmt.Errorf("a GIF's pictures must be of one size, not %v and %v", size, picture.Rect.Size())
		}
	}
	palette := choosePalette(pictures)
	screen := newScreen(size, palette)
	film := gif.GIF{Config: image.Config{ColorModel: screen.colors, Width: size.X, Height: size.Y}}
	elapsed := 0
	for i, picture := range pictures {
		end := int((time.Duration(i+1) * interval).Round(delayUnit) / delayUnit)
		if end <= elapsed && i > 0 {
			continue
		}
		delay := min(max(end-elapsed, shortestDelay), math.MaxUint16)
		elapsed += delay
		change := screen.show(picture)
		if last := len(film.Delay) - 1; change == nil {
			film.Delay[last] = min(film.Delay[last]+delay, math.MaxUint16)
			continue
		}
		film.Image, film.Delay = append(film.Image, change), append(film.Delay, delay)
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, &film)
}
