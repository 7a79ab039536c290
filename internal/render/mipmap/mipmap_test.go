package mipmap

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"pgregory.net/rapid"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/proptest"
)

func TestEveryLevelOfAFrameHoldsOnlyThatFrame(t *testing.T) {
	proptest.Seed(t, 200)
	rapid.Check(t, func(t *rapid.T) {
		sheet := material.Sheet{Columns: rapid.IntRange(1, 5).Draw(t, "columns"), Rows: rapid.IntRange(1, 5).Draw(t, "rows")}
		sheet.Image = image.NewRGBA(image.Rect(0, 0, rapid.IntRange(5, 90).Draw(t, "width"), rapid.IntRange(5, 90).Draw(t, "height")))
		shade := func(frame int) color.RGBA { return color.RGBA{uint8(frame * 10), 255 - uint8(frame), 7, 255} }
		for frame := range sheet.Columns * sheet.Rows {
			draw.Draw(sheet.Image, sheet.Cell(frame), image.NewUniform(shade(frame)), image.Point{}, draw.Src)
		}
		layout, levels := LayoutOf(sheet), Build(sheet)
		for frame := range sheet.Columns * sheet.Rows {
			for level := range layout.LastLevel + 1 {
				area := layout.Frame(frame, level)
				if area.Empty() {
					t.Fatalf("frame %d has no level %d", frame, level)
				}
				for i := range area.Dx() * area.Dy() {
					if got := levels.RGBAAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()); got != shade(frame) {
						t.Fatalf("frame %d, level %d holds %v, want %v", frame, level, got, shade(frame))
					}
				}
			}
		}
	})
}

func TestAnOddSizeKeepsItsLastColumn(t *testing.T) {
	sheet := material.Sheet{Image: image.NewRGBA(image.Rect(0, 0, 5, 2)), Columns: 1, Rows: 1}
	draw.Draw(sheet.Image, image.Rect(4, 0, 5, 2), image.White, image.Point{}, draw.Src)
	levels, half := Build(sheet), LayoutOf(sheet).Frame(0, 1).Min
	// The right pixel covers two and a half columns, one of them white.
	if left, right := levels.RGBAAt(half.X, half.Y).A, levels.RGBAAt(half.X+1, half.Y).A; left != 0 || right != 102 {
		t.Errorf("got %d and %d, want 0 and 102", left, right)
	}
}

func TestAnEvenSizeIsHalvedToRoundedMeans(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 2, 2))
	copy(img.Pix, []byte{255, 0, 1, 255, 255, 1, 1, 254, 255, 0, 0, 254, 255, 0, 0, 10})
	sheet := material.Sheet{Image: img, Columns: 1, Rows: 1}
	at := LayoutOf(sheet).Frame(0, 1).Min
	if got, want := Build(sheet).RGBAAt(at.X, at.Y), (color.RGBA{255, 0, 1, 193}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
