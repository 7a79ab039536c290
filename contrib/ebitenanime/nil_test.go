package ebitenanime

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

const square = `anime a { tex 1 size 20 script { W1 } }`

func TestANilOrZeroRendererOrFrameDrawsNothing(t *testing.T) {
	full := frameOf(t, flat, square, blocks(1, 1, red))
	for r, frame := range map[*Renderer]*anime.Frame{nil: full, {}: full, newRenderer(t): nil, newRenderer(t): {}} {
		dst := show(r, frame)
		r.DrawRange(dst, frame, 0, frame.Len())
		expect(t, "nothing", dst, 0, map[image.Point]color.RGBA{{32, 32}: backdrop})
		if r.Stats() != (Stats{}) {
			t.Errorf("the stats are %+v", r.Stats())
		}
	}
}

func TestAnImageWithNoPixelsIsIgnoredOrNamed(t *testing.T) {
	r, frame := newRenderer(t), frameOf(t, flat, square, blocks(1, 1, red))
	for name, img := range map[string]*ebiten.Image{"nil": nil, "zero": {}, "empty": ebiten.NewImage(4, 4).SubImage(image.Rectangle{}).(*ebiten.Image)} {
		r.Draw(img, frame)
		r.DrawRange(img, frame, 0, 1)
		if view := View(img, ebiten.GeoM{}); view != (anime.View{}) || r.Stats() != (Stats{}) {
			t.Errorf("%s: the view is %+v, and the stats %+v", name, view, r.Stats())
		}
		err := BindTexture(anime.NewWorld(anime.Config{}), 1, img)
		if img == nil {
			check(t, err)
		} else if err == nil || !strings.Contains(err.Error(), "texture 1 is empty") {
			t.Errorf("%s: binding gave %v", name, err)
		}
	}
}

func TestBindingToANilWorldSaysSo(t *testing.T) {
	for _, img := range []*ebiten.Image{nil, ebiten.NewImage(1, 1)} {
		if err := BindTexture(nil, 1, img); err == nil || !strings.Contains(err.Error(), "the world is nil") {
			t.Errorf("got %v", err)
		}
	}
}
