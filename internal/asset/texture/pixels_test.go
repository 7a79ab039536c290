package texture

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
)

func TestReleasedPixelsNeverChange(t *testing.T) {
	for name, want := range map[string]string{
		"glow":      "51a9a0a4901c2159",
		"spark":     "c4106c2c53c262ff",
		"streak":    "e5fdab3337661f7f",
		"twinkle":   "aabecf353d9c712a",
		"flare":     "522d5804ad8ac103",
		"ring":      "c90b6ef8568f0f3f",
		"shockwave": "c542a33264bbb255",
		"swirl":     "c131d25c897c9bcb",
		"sigil":     "3ac78544dc22b4e0",
		"bolt":      "f9a4963607d23265",
		"smoke":     "b25a670985c69ee5",
		"mist":      "8a93320d92b7a396",
		"flame":     "5dbdf4df0c907cad",
		"fireball":  "e517c81815845b84",
		"blast":     "94568bf237d565a0",
		"square":    "3d6876a0146de857",
		"disc":      "5ef17fbd22ab2c6b",
		"bubble":    "fd0eb0c0adb86e21",
		"star":      "f15085e3cd79d3b5",
		"flake":     "357f3bcf1d446aab",
		"debris":    "7cbdc66e1ba4badf",
		"confetti":  "6257641c2644e5f6",
		"pixel_hit": "1af81aa914c03cd6",
	} {
		img, _ := Builtin(name)
		if got := fmt.Sprintf("%.8x", sha256.Sum256(img.Pix)); got != want {
			t.Errorf("%s hashes to %s, want %s", name, got, want)
		}
	}
}

func TestCurvesFollowTheirFunctions(t *testing.T) {
	fitCurves()
	for x := 0.0; x < 40; x += 0.0137 {
		if off := max(math.Abs(decay(x)-math.Exp(-x)), math.Abs(sine(x-20)-math.Sin(turn*(x-20)))); off > 1e-9 {
			t.Fatalf("off by %g at %g", off, x)
		}
	}
}

func TestNoiseKeepsWithinItsBounds(t *testing.T) {
	if eddy, bump := slices.Max(turbulence()[:]), slices.Max(billows()[:]); eddy > strongestTurbulence || bump > highestBillow {
		t.Errorf("turbulence reaches %g, and billows %g", eddy, bump)
	}
}

func BenchmarkPaint(b *testing.B) {
	for _, texture := range builtins {
		b.Run(texture.name, func(b *testing.B) {
			for b.Loop() {
				texture.draw(image.NewRGBA(texture.image().Rect))
			}
		})
	}
}
