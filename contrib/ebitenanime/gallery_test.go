//go:build !js

package ebitenanime

import (
	"image"
	"image/draw"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/render/raster"
	"github.com/anime/anime/internal/studio/framing"
)

func TestTheGalleryLooksAsItDoesInTheRasteriser(t *testing.T) {
	library, err := effects.Load()
	check(t, err)
	size, r := image.Pt(192, 192), shadingRenderer(t)
	var software raster.Rasteriser
	for _, name := range effects.Names() {
		effect, err := library.Effect(name)
		check(t, err)
		options := framing.Options{Seed: 1, Ticks: 40, Size: size}
		shot := framing.Find(effect, options)
		world := options.Start(effect).World
		for range min(shot.Ticks/2, 20) {
			world.Step()
		}
		view, frame := shot.View(size), new(anime.Frame)
		view.Lighting = &anime.Lighting{
			Ambient: mgl32.Vec3{0.3, 0.3, 0.4}, Sun: mgl32.Vec3{0.8, 0.7, 0.5}, SunDirection: mgl32.Vec3{1, 2, 1}, Lights: world.Lights(),
			FogColor: mgl32.Vec3{0.4, 0.5, 0.6}, FogDensity: 0.02,
		}
		world.Collect(frame, view)
		want := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(want, want.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
		dst := ebiten.NewImageFromImage(want)
		software.Draw(want, contentsOf(frame))
		for r.Draw(ebiten.NewImage(size.X, size.Y), frame); len(r.atlas.rough) > 0; {
			r.newPicture()
		}
		r.DrawWith(dst, frame, Options{Scene: dst})
		if gap := largestGap(read(dst), want); gap > 10 {
			t.Errorf("%s: a block's mean differs by %d", name, gap)
		}
	}
}

// largestGap returns the most that a channel's mean differs by, over any block of 16 × 16 pixels. Single pixels
// can't be compared, because a plain sprite that is drawn small is shrunk along each side separately, which keeps it sharper.
func largestGap(a, b *image.RGBA) (largest int) {
	const block = 16
	sums := map[[3]int]int{}
	for i := range a.Pix {
		sums[[3]int{i % a.Stride / 4 / block, i / a.Stride / block, i % 4}] += int(a.Pix[i]) - int(b.Pix[i])
	}
	for _, sum := range sums {
		largest = max(largest, max(sum, -sum)/(block*block))
	}
	return largest
}
