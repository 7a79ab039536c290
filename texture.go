package anime

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/nilcheck"
)

// BindTexture sets the image of the animations whose tex is number, live ones included.
// It copies img, and refuses one that is empty or over 8192 pixels a side.
// A nil img unbinds the number. Sprites with no image run, but are not drawn.
//
// It also refuses an image that doesn't hold some rect, or some frame of a packed sheet, of a library that is playing.
// A world knows nothing of other libraries. For those the error comes later: it is the [Handle.Err] of each
// [World.Spawn], and what [World.Reload] returns.
//
// Bind an *ebiten.Image with ebitenanime.BindTexture, which needs no copy.
func (w *World) BindTexture(number int, img image.Image) error {
	if nilcheck.IsNil(img) {
		return w.inside().BindTexture(number, nil)
	}
	size := img.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > load.MaxImageSide {
		return fmt.Errorf("anime: texture %d is %d×%d; each side must be from 1 to %d", number, size.X, size.Y, load.MaxImageSide)
	}
	if _, lent := img.(material.Loan); lent {
		return w.inside().BindTexture(number, img)
	}
	if err := tryReading(img); err != nil {
		return fmt.Errorf("anime: texture %d can't be read from the GPU (%w); bind it with ebitenanime.BindTexture", number, err)
	}
	premultiplied := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(premultiplied, premultiplied.Rect, img, img.Bounds().Min, draw.Src)
	return w.inside().BindTexture(number, premultiplied)
}

// tryReading reads a pixel of an image that is Ebitengine's, which panics until the game runs and has no way to ask first.
func tryReading(img image.Image) (err error) {
	if _, onGPU := img.(interface{ ReadPixels([]byte) }); onGPU {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v", cause)
			}
		}()
		img.At(img.Bounds().Min.X, img.Bounds().Min.Y)
	}
	return nil
}
