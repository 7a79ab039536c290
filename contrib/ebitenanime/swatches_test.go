package ebitenanime

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/swatches"
)

func read(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	img.ReadPixels(pixels.Pix)
	return pixels
}

// showSwatch draws a swatch's frame over the background, which is also its scene.
func showSwatch(t *testing.T, r *Renderer, s *swatches.Swatch, frame *anime.Frame) *image.RGBA {
	t.Helper()
	check(t, r.BindShader(1, s.Kage))
	// A GPU chooses mip levels from blocks of 2×2 pixels. Ebitengine may put an ordinary image at an odd place in its own atlas,
	// which would pair other pixels than the rasteriser does.
	dst := ebiten.NewImageFromImageWithOptions(swatches.Background(), &ebiten.NewImageFromImageOptions{Unmanaged: true})
	r.DrawWith(dst, frame, Options{Scene: dst})
	return read(dst)
}

// sharedPrograms saves each test from compiling its own, which is slow in a software driver.
var sharedPrograms = map[variant]*ebiten.Shader{}

// shadingRenderer returns a renderer whose programs have all the features.
func shadingRenderer(t testing.TB) *Renderer {
	r := newRenderer(t)
	r.materials.inUse, r.programs.own.programs = everyFeature, sharedPrograms
	return r
}

func forEachSwatch(t *testing.T, test func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error) {
	r := shadingRenderer(t)
	for _, s := range swatches.All() {
		frame, err := s.Frame()
		if err == nil {
			err = test(r, &s, frame)
		}
		if err != nil {
			t.Errorf("%s: %v", s.Name, err)
		}
	}
}

// judge holds a picture to the swatch's own pixels, and to the rasteriser's picture of a frame.
func judge(s *swatches.Swatch, got *image.RGBA, frame *anime.Frame) error {
	if err := s.Check(got); err != nil || s.Kage != "" {
		return err
	}
	return s.Compare(got, swatches.InSoftware(frame))
}

func TestEachFeatureHasThePixelsThatWereWorkedOut(t *testing.T) {
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		return judge(s, showSwatch(t, r, s, frame), frame)
	})
}

func TestEachFeatureWorksOnTheGamesOwnImages(t *testing.T) {
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		lent := *s
		var images []*ebiten.Image
		for name, img := range swatches.Images() {
			lent.Source = strings.ReplaceAll(lent.Source, `"`+name+`"`, fmt.Sprint(len(images)))
			// Each is a part of a larger image, whose other pixels must not show.
			whole := ebiten.NewImage(img.Rect.Dx()+9, img.Rect.Dy()+9)
			whole.Fill(green)
			options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
			options.GeoM.Translate(3, 5)
			whole.DrawImage(ebiten.NewImageFromImage(img), &options)
			images = append(images, whole.SubImage(img.Rect.Add(image.Pt(3, 5))).(*ebiten.Image))
		}
		world, err := lent.World()
		if err != nil {
			return err
		}
		for number, img := range images {
			check(t, BindTexture(world, number, img))
		}
		var ownFrame anime.Frame
		world.Collect(&ownFrame, s.View())
		return judge(s, showSwatch(t, r, s, &ownFrame), frame)
	})
}

func TestEachFeatureWorksInRangesOnAPartOfAnImage(t *testing.T) {
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		check(t, r.BindShader(1, s.Kage))
		dst := ebiten.NewImage(200, 100).SubImage(image.Rect(0, 0, swatches.Side, swatches.Side).Add(image.Pt(70, 9))).(*ebiten.Image)
		dst.WritePixels(swatches.Background().Pix)
		options := Options{Scene: dst}
		r.DrawRangeWith(dst, frame, 0, 0, options)
		for i := range frame.Len() {
			r.DrawRangeWith(dst, frame, i, i, options)
			r.DrawRangeWith(dst, frame, i, i+1, options)
		}
		r.DrawRangeWith(dst, frame, frame.Len(), frame.Len(), options)
		return judge(s, read(dst), frame)
	})
}

func TestAProgramWithOnlyTheFeaturesInUseDrawsTheSame(t *testing.T) {
	tried := cheapFeatures
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		r.materials = materialCache{}
		// Only the first swatch with each feature is drawn, since each needs a program of its own.
		if r.materials.use(contentsOf(frame)); r.materials.inUse&^tried == 0 {
			return nil
		}
		tried |= r.materials.inUse
		return s.Check(showSwatch(t, r, s, frame))
	})
	if tried != everyFeature {
		t.Errorf("no swatch has the features %b", everyFeature&^tried)
	}
}

// These two mixtures have rings that are seen at a slant, so their mip levels depend on which pixels are paired.
func TestSlantedRingsDontDependOnWhatWasDrawnBefore(t *testing.T) {
	r, mixtures := shadingRenderer(t), swatches.Mixtures(140)
	for _, s := range []swatches.Swatch{mixtures[83], mixtures[139]} {
		frame, err := s.Frame()
		check(t, err)
		s.Tolerance = 0
		first := showSwatch(t, r, &s, frame)
		for range 8 {
			if err := s.Compare(showSwatch(t, r, &s, frame), first); err != nil {
				t.Errorf("%s: %v", s.Name, err)
			}
		}
	}
}
