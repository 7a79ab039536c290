package ebitenanime

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// newTexture makes an image that is kept out of Ebitengine's own atlas. That would pad it, and move its corner away from 0,0.
func newTexture(bounds image.Rectangle) *ebiten.Image {
	return ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
}

func bytesOf(img *ebiten.Image) int {
	if img == nil {
		return 0
	}
	return 4 * img.Bounds().Dx() * img.Bounds().Dy()
}

// An offscreen is an image to work in. It grows to cover all the viewports of a split screen, so that they don't replace it in turn.
type offscreen struct {
	whole, part *ebiten.Image
	used        bool
}

// covering returns an image with some bounds, which may hold anything.
func (o *offscreen) covering(bounds image.Rectangle) *ebiten.Image {
	if o.whole == nil || !bounds.In(o.whole.Bounds()) {
		grown := bounds
		if o.whole != nil {
			if both := bounds.Union(o.whole.Bounds()); max(both.Dx(), both.Dy()) <= largestSide {
				grown = both
			}
			o.whole.Deallocate()
		}
		o.whole, o.part = newTexture(grown), nil
	}
	if o.part == nil || o.part.Bounds() != bounds {
		o.part = o.whole.SubImage(bounds).(*ebiten.Image)
	}
	o.used = true
	return o.part
}

// age releases the image unless it has been used since the last call.
func (o *offscreen) age() {
	if !o.used && o.whole != nil {
		o.whole.Deallocate()
		o.whole, o.part = nil, nil
	}
	o.used = false
}

// eachOffscreen visits all of a renderer's.
func (r *Renderer) eachOffscreen(visit func(*offscreen)) {
	for _, o := range [...]*offscreen{&r.sceneCopy, &r.depth.coarse, &r.depth.fine, &r.bloom.glow} {
		visit(o)
	}
	for i := range r.bloom.levels {
		visit(&r.bloom.levels[i].own)
		visit(&r.bloom.levels[i].mixed)
	}
}
