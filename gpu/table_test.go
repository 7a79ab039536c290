package gpu

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shaders"
)

const (
	mosaicSide  = 64
	mosaicTiles = 16
	// A world has at most this many sheets, and ten materials for each.
	mostSheets, mostMaterials = 4096, 40_960
)

// dots returns sheets of one pixel, each of another colour.
func dots(count int) []material.Sheet {
	sheets := make([]material.Sheet, count)
	for i := range sheets {
		img := image.NewRGBA(image.Rect(0, 0, 1, 1))
		img.SetRGBA(0, 0, color.RGBA{uint8(i), uint8(i >> 8), 0, 255})
		sheets[i] = material.Sheet{Image: img, Columns: 1, Rows: 1, Nearest: true}
	}
	return sheets
}

// mosaic returns a frame and its picture: a row of tiles whose sheets and planes are spread evenly
// from the first to the last. Each tile's plane gives it its own height, and the other planes show nothing.
func mosaic(sheets []material.Sheet, planes int) (*anime.Frame, *image.RGBA) {
	const width = mosaicSide / mosaicTiles
	picture := image.NewRGBA(image.Rect(0, 0, mosaicSide, mosaicSide))
	draw.Draw(picture, picture.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	frame := new(anime.Frame)
	contents := contentsOf(frame)
	contents.Camera = drawlist.NewCamera(mgl32.Ident4(), mgl32.Ortho(0, mosaicSide, 0, mosaicSide, -1, 1))
	contents.Sheets = sheets
	for sheet := range sheets {
		contents.Materials = append(contents.Materials, material.Material{Sheet: sheet, Blend: material.Alpha, Oriented: true})
	}
	contents.Planes = make([]drawlist.Plane, planes)
	for i := range mosaicTiles {
		sheet := i * (len(sheets) - 1) / (mosaicTiles - 1)
		plane := i * (planes - 1) / (mosaicTiles - 1)
		reach := i + 1
		contents.Planes[plane] = drawlist.Plane{Right: mgl32.Vec4{width}, Up: mgl32.Vec4{0, float32(2 * reach)}}
		contents.Instances = append(contents.Instances, drawlist.Instance{
			Position: mgl32.Vec3{float32(i*width + width/2), mosaicSide / 2},
			Size:     [2]float32{1, 1},
			Material: uint16(sheet),
			Color:    [4]uint8{128, 128, 128, 128},
		})
		contents.Instances[i].SetIndex(plane)
		tile := image.Rect(i*width, mosaicSide/2-reach, (i+1)*width, mosaicSide/2+reach)
		draw.Draw(picture, tile, image.NewUniform(sheets[sheet].Image.At(0, 0)), image.Point{}, draw.Src)
	}
	return frame, picture
}

func TestEveryRowOfTheTablesIsRead(t *testing.T) {
	const row = shaders.ItemsPerRow
	s := newRig(t, mosaicSide, mosaicSide)
	sheets := dots(mostSheets)
	for _, count := range []int{mosaicTiles, row - 1, row, row + 1, 2 * row, 1_200_000, 3*row + 7} {
		frame, want := mosaic(sheets[:min(count, len(sheets))], count)
		if wrong := differing(s.show(frame), want, 0); wrong > 0 {
			t.Errorf("with %d planes, %d pixels differ", count, wrong)
		}
	}
}

// spread moves a mosaic's tiles evenly apart, among sprites of no size.
func spread(frame *anime.Frame, sprites int, sorted bool) {
	contents := contentsOf(frame)
	tiles := contents.Instances
	contents.Instances = make([]drawlist.Instance, sprites)
	for i, tile := range tiles {
		contents.Instances[i*(sprites-1)/(len(tiles)-1)] = tile
	}
	if sorted {
		for i := range sprites {
			contents.Order = append(contents.Order, uint32(sprites-1-i))
		}
	}
}

func TestEveryRowOfTheInstancesIsRead(t *testing.T) {
	const row, defaultBudget = shaders.ItemsPerRow, 1 << 20
	s := newRig(t, mosaicSide, mosaicSide)
	s.renderer.instances.maxRows = 2048 // the least that WebGL 2 offers, and less than any 4.1 driver
	sheets := dots(mosaicTiles)
	for _, count := range []int{mosaicTiles, row - 1, row, row + 1, defaultBudget, 3*row + 7} {
		for _, sorted := range []bool{true, false} {
			frame, want := mosaic(sheets, mosaicTiles)
			spread(frame, count, sorted)
			if wrong := differing(s.show(frame), want, 0); wrong > 0 {
				t.Errorf("with %d sprites, sorted %v, %d pixels differ", count, sorted, wrong)
			}
		}
	}
}

func TestTheLastMaterialsAreRead(t *testing.T) {
	s := newRig(t, mosaicSide, mosaicSide)
	frame, want := mosaic(dots(mosaicTiles), mosaicTiles)
	s.draw(frame)
	const unused = mostMaterials - mosaicTiles
	contents := contentsOf(frame)
	contents.Materials = append(make([]material.Material, unused), contents.Materials...)
	for i := range contents.Instances {
		contents.Instances[i].Material += unused
	}
	if wrong := differing(s.show(frame), want, 0); wrong > 0 {
		t.Errorf("%d pixels differ", wrong)
	}
}

func TestTooManySpritesAreAnError(t *testing.T) {
	s := newRig(t, mosaicSide, mosaicSide)
	s.renderer.instances.maxRows = 3
	sheets := dots(mosaicTiles)
	tooMany, _ := mosaic(sheets, mosaicTiles)
	spread(tooMany, 3073, true)
	s.Clear(backdrop)
	if err := s.renderer.Draw(tooMany); err == nil || !strings.Contains(err.Error(), "3073 sprites") {
		t.Errorf("got %v", err)
	}
	if drawn := covered(s.Read()); !drawn.Empty() {
		t.Errorf("drew %v", drawn)
	}
	most, want := mosaic(sheets, mosaicTiles)
	spread(most, 3072, true)
	if wrong := differing(s.show(most), want, 0); wrong > 0 {
		t.Errorf("at the limit, %d pixels differ", wrong)
	}
}

func TestTooManyPlanesAreAnError(t *testing.T) {
	s := newRig(t, mosaicSide, mosaicSide)
	s.renderer.planes.maxRows = 8 // the driver's own limit takes half a gigabyte to reach
	sheets := dots(mosaicTiles)
	tooMany, _ := mosaic(sheets, 8193)
	s.Clear(backdrop)
	if err := s.renderer.Draw(tooMany); err == nil || !strings.Contains(err.Error(), "8193 oriented sprites") {
		t.Errorf("got %v", err)
	}
	if drawn := covered(s.Read()); !drawn.Empty() {
		t.Errorf("drew %v", drawn)
	}
	most, want := mosaic(sheets, 8192)
	if wrong := differing(s.show(most), want, 0); wrong > 0 {
		t.Errorf("at the limit, %d pixels differ", wrong)
	}
}

func TestATableThatTheDriverRefusesIsAnError(t *testing.T) {
	s := newRig(t, mosaicSide, mosaicSide)
	err := s.renderer.planes.allocate(1 << 20)
	gl.GetError()
	if err == nil || !strings.Contains(err.Error(), "no room") {
		t.Errorf("got %v", err)
	}
	frame, want := mosaic(dots(mosaicTiles), mosaicTiles)
	if wrong := differing(s.show(frame), want, 0); wrong > 0 {
		t.Errorf("%d pixels differ afterwards", wrong)
	}
}

func TestAnEntryOfTheOrderKeepsItsInstanceApartFromItsFaces(t *testing.T) {
	glass := meshOf(card(0, 1), material.Alpha)
	for _, index := range []uint32{0, 1<<24 + 1, 1<<30 - 1} {
		if entries, want := appendEntries(nil, &glass, index, false), []uint32{index + 1<<30, index + 2<<30}; !slices.Equal(entries, want) {
			t.Errorf("instance %#x has the entries %#x, want %#x", index, entries, want)
		}
	}
}

func TestATableShrinksOnlyAfterManySmallFrames(t *testing.T) {
	s, sheets := newRig(t, mosaicSide, mosaicSide), dots(mosaicTiles)
	large, _ := mosaic(sheets, 20*shaders.ItemsPerRow)
	small, want := mosaic(sheets, mosaicTiles)
	s.draw(large)
	for range keptFor {
		s.draw(small)
	}
	before := s.renderer.planes.rows
	if wrong, after := differing(s.show(small), want, 0), s.renderer.planes.rows; wrong > 0 || before != 32 || after != 1 {
		t.Errorf("%d rows and then %d, want 32 and 1; %d pixels differ", before, after, wrong)
	}
}
