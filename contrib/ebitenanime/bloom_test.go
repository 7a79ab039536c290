package ebitenanime

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

var black = color.RGBA{A: 255}

func bloomed(r *Renderer, frame *anime.Frame, strength float32) *ebiten.Image {
	dst := ebiten.NewImage(64, 64)
	dst.Fill(black)
	r.DrawWith(dst, frame, Options{Bloom: strength})
	return dst
}

func TestBloomAddsWhatIsPastOne(t *testing.T) {
	r := shadingRenderer(t)
	// The light is 2, 0.25 and 0, so half of it is past 1.0. It is the same everywhere, so spreading it changes nothing.
	for _, fields := range []string{"amb add", "amb alpha", "fill", `mesh "builtin:cube"`} {
		frame := frameOf(t, flat, `anime a { tex 1 size 64 glow 4 `+fields+` script { C64,8,0 W1 } }`, blocks(1, 1, white))
		for strength, green := range map[float32]uint8{0: 64, 1: 96, 2: 128, -1: 64, float32(math.NaN()): 64} {
			want := color.RGBA{255, green, 0, 255}
			expect(t, fields, bloomed(r, frame, strength), 2, map[image.Point]color.RGBA{{32, 32}: want, {0, 63}: want})
		}
	}
}

func TestBloomSpreadsEvenlyAndKeepsTheLight(t *testing.T) {
	// The sprite is 16 × 16 pixels here. Its green is 0.25, of which half spreads, four times over.
	const side, green = 256, 16 * 16 * (0.25 + 4*0.125) * 255
	dst := ebiten.NewImage(side, side)
	shadingRenderer(t).DrawWith(dst, frameOf(t, flat, `anime a { tex 1 size 4 glow 4 amb add script { C0,8,64 W1 } }`, blocks(1, 1, white)), Options{Bloom: 4})
	got, sum := read(dst), 0.0
	for i := range side * side {
		sum += float64(got.Pix[4*i+1])
	}
	// The faintest rounds to nothing.
	if sum < 0.95*green || sum > 1.02*green {
		t.Errorf("the green adds up to %v, want %v", sum, green)
	}
	last := uint8(255)
	for away := 9; away < 36; away += 6 {
		c := got.RGBAAt(128+away, 128)
		if c.B == 0 || c.B >= last || c.R != 0 || c.A != 0 {
			t.Errorf("%d pixels away it is %v, after %d", away, c, last)
		}
		expect(t, "the other sides", dst, 1, map[image.Point]color.RGBA{{127 - away, 128}: c, {128, 128 + away}: c, {128, 127 - away}: c})
		last = c.B
	}
}

func TestOnlyGlowThatShowsBlooms(t *testing.T) {
	const parts = ` anime spark { tex 1 size 10 glow 5 amb add script { W1 } } anime dim { tex 1 size 10 glow 2 amb add script { C64 W1 } }
		anime plain { tex 1 size 10 amb add script { W1 } } anime lid { tex 1 size 12 script { C0 W1 } }
		anime rock { mesh "builtin:cube" size 12 solid script { C0 W1 } }`
	r := shadingRenderer(t)
	for children, blooms := range map[string]bool{
		"@spark": true, "@lid @spark": true, "@dim,3": true, "@dim": false, "@plain,5 @dim": false, "@spark @lid": false, "@rock @spark": false,
	} {
		frame := frameOf(t, flat, "anime a { script { "+children+" W1 } }"+parts, blocks(1, 1, white))
		if beside := bloomed(r, frame, 1).At(40, 32); (beside != black) != blooms {
			t.Errorf("%s: the pixel beside it is %v", children, beside)
		}
	}
}

func TestRangesBloomOnceAndAsTheWholeDoes(t *testing.T) {
	r := shadingRenderer(t)
	frame := frameOf(t, flat, `anime a { script { @b,9 W1 } } anime b { tex 1 size 6 glow 4 script { O5..25 C0..128,0..128,0..128 W1 } }`, blocks(1, 1, white))
	whole := pixelsOf(bloomed(r, frame, 1))
	dst := ebiten.NewImage(100, 100).SubImage(image.Rect(7, 30, 71, 94)).(*ebiten.Image)
	for range 2 {
		dst.Fill(black)
		for _, span := range [][2]int{{0, 0}, {0, 4}, {4, 4}, {4, 9}, {9, 9}} {
			r.DrawRangeWith(dst, frame, span[0], span[1], Options{Bloom: 1})
		}
		expect(t, "ranges", ebiten.NewImageFromImage(read(dst)), 1, whole)
	}
}
