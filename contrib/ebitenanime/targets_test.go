package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

const sumOfTwoImages = `//kage:unit pixels
package main

func Fragment(dst vec4, src vec2, color vec4) vec4 { return imageSrc0At(src) + imageSrc1At(src) }`

// The game's shader leaves its two images bound to texture units. If a sampler of ours still points at one of those units
// when we next draw to that image, WebGL sees a feedback loop and draws nothing.
func TestATargetThatTheGamesShaderHasReadCanBeDrawnToAgain(t *testing.T) {
	const source = `anime a { tex 1 size 20 script { W1 } }`
	sum, err := ebiten.NewShader([]byte(sumOfTwoImages))
	check(t, err)
	copied, lent := frameOf(t, flat, source, blocks(1, 1, red)), frameOf(t, flat, source, ebiten.NewImageFromImage(blocks(1, 1, green)))
	newTarget := func() *ebiten.Image {
		return ebiten.NewImageWithOptions(image.Rect(0, 0, 64, 64), &ebiten.NewImageOptions{Unmanaged: true})
	}
	r, a, b, both := newRenderer(t), newTarget(), newTarget(), newTarget()
	for _, inputs := range [][4]*ebiten.Image{{a, b}, {b, a}} {
		for picture := range 3 {
			a.Clear()
			b.Clear()
			r.Draw(a, copied)
			r.Draw(b, lent)
			both.DrawRectShader(64, 64, sum, &ebiten.DrawRectShaderOptions{Images: inputs, Blend: ebiten.BlendCopy})
			expect(t, fmt.Sprint("picture ", picture), both, 0, map[image.Point]color.RGBA{{32, 32}: {255, 255, 0, 255}, {2, 2}: {}})
		}
	}
}
