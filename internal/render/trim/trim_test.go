package trim

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/mipmap"
)

func TestOutlines(t *testing.T) {
	// The first frame has two texels on a diagonal. The second has colour but no alpha.
	img := image.NewRGBA(image.Rect(0, 0, 16, 8))
	img.SetRGBA(2, 2, color.RGBA{A: 1})
	img.SetRGBA(5, 5, color.RGBA{A: 255})
	img.SetRGBA(12, 4, color.RGBA{R: 255})
	eighths := func(values ...float32) (four [4]float32) {
		for i, value := range values {
			four[i] = value / 8
		}
		return four
	}
	for nearest, want := range map[bool][]Outline{
		true: {{eighths(-2, -2, 6, 6), eighths(-4, 1, 1, 12)}, empty},
		false: {
			{eighths(-1.5, -1.5, 6.5, 6.5), eighths(-3, 2, 2, 13)},
			// The faint texel has rounded away, but the outline still holds that of the finer level.
			{eighths(-1.5, -1.5, 7, 7), eighths(-3, 4, 4, 14)},
			{eighths(-1.5, -1.5, 10, 10), eighths(-3, 8, 8, 20)},
			{eighths(4, 4, 12, 12), eighths(8, 16, 16, 24)},
			empty, empty, empty, empty,
		},
	} {
		sheet := material.Sheet{Image: img, Columns: 2, Rows: 1, Nearest: nearest}
		var got []Outline
		for nested := range slices.Chunk(Outlines(sheet, mipmap.Build(sheet)), Cutoffs) {
			got = append(got, nested[0])
		}
		if !slices.Equal(got, want) {
			t.Errorf("with nearest %v, got %v, want %v", nearest, got, want)
		}
	}
}

func TestEachCutoffLeavesOutTheTexelsThatDontPassIt(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 8, 1))
	for x, alpha := range []uint8{1, 2, 3, 128, 16, 17, 4, 0} {
		img.SetRGBA(x, 0, color.RGBA{A: alpha})
	}
	sheet := material.Sheet{Image: img, Columns: 1, Rows: 1, Nearest: true}
	var got [][2]float32
	for _, o := range Outlines(sheet, mipmap.Build(sheet)) {
		got = append(got, [2]float32{-8 * o.Sides[0], 8 * o.Sides[2]})
	}
	if want := [][2]float32{{0, 7}, {1, 7}, {2, 7}, {3, 6}, {3, 6}, {3, 6}, {3, 4}, {3, 4}, {32, -32}}; !slices.Equal(got, want) {
		t.Errorf("the outlines run between the columns %v, want %v", got, want)
	}
}
