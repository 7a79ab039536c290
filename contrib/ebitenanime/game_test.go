package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

// early is what came of binding an image before the game ran.
var early struct {
	world        *anime.World
	copied, lent error
}

func bindBeforeTheGameRuns() {
	own := ebiten.NewImageFromImage(blocks(4, 1, green))
	early.world = anime.NewWorld(anime.Config{})
	early.copied, early.lent = early.world.BindTexture(1, own), BindTexture(early.world, 1, own)
}

func TestBindingBeforeTheGameRuns(t *testing.T) {
	if early.copied == nil || !strings.Contains(early.copied.Error(), "bind it with ebitenanime.BindTexture") {
		t.Errorf("World.BindTexture gave %v", early.copied)
	}
	check(t, early.lent)
	play(t, early.world, `anime a { tex 1 size 20 script { W1 } }`, mgl32.Vec3{32, 32})
	var frame anime.Frame
	early.world.Collect(&frame, flat)
	expect(t, "lent", show(newRenderer(t), &frame), 0, map[image.Point]color.RGBA{{32, 32}: green})
}

func TestALentImageIsShownAsItNowIsAndACopiedOneAsItWas(t *testing.T) {
	r, own := newRenderer(t), ebiten.NewImageFromImage(blocks(4, 1, green))
	world := worldOf(t, anime.Config{}, `anime a { tex 1 size 40 script { @b W1 } } anime b { tex 2 size 10 script { W1 } }`, mgl32.Vec3{32, 32})
	check(t, BindTexture(world, 1, own))
	check(t, world.BindTexture(2, own))
	var frame anime.Frame
	world.Collect(&frame, flat)
	show(r, &frame)
	own.Fill(red)
	expect(t, "changed", show(r, &frame), 0, map[image.Point]color.RGBA{{15, 32}: red, {32, 32}: green})
	if q := frame.Quad(0); q.Image.RGBAAt(q.Source.Min.X, q.Source.Min.Y) != (color.RGBA{}) || !q.Source.In(q.Image.Rect) {
		t.Errorf("to another renderer it is %v of %v", q.Source, q.Image)
	}
	check(t, BindTexture(world, 1, nil))
	if world.Collect(&frame, flat); frame.Len() != 1 {
		t.Errorf("%d quads after unbinding", frame.Len())
	}
}

// atlasOf returns a white image with a sheet at 261,7, both as pixels and as a part of an image of the game's.
func atlasOf(sheet image.Image) []image.Image {
	atlas := image.NewRGBA(image.Rect(0, 0, 600, 300))
	draw.Draw(atlas, atlas.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	draw.Draw(atlas, sheet.Bounds().Add(image.Pt(20+261, 30+7)), sheet, image.Point{}, draw.Src)
	part := image.Rect(20, 30, 590, 299)
	return []image.Image{atlas.SubImage(part), ebiten.NewImageFromImage(atlas).SubImage(part)}
}

func TestARectShowsNothingAroundIt(t *testing.T) {
	r, colors := newRenderer(t), []color.Color{red, green, blue, green, blue, red}
	for _, atlas := range atlasOf(blocks(37, 3, colors...)) {
		for frame, want := range colors {
			for size, filter := range map[int]string{2: "linear", 7: "linear", 37: "linear", 60: "linear", 59: "nearest"} {
				source := fmt.Sprintf(`anime a { tex 1 rect 261,7,111,74 texdev 3,2 size %d filter %s script { A%d R17 W1 } }`, size, filter, frame)
				got := show(r, frameOf(t, flat, source, atlas))
				for i := range 64 * 64 {
					if c := got.At(i%64, i/64); c != want && (c != backdrop || i == 32*64+32) {
						t.Fatalf("frame %d of a %T at size %d shows %v", frame, atlas, size, c)
					}
				}
			}
		}
	}
}

func pixelsOf(img image.Image) map[image.Point]color.RGBA {
	pixels := map[image.Point]color.RGBA{}
	for i, width := 0, img.Bounds().Dx(); i < width*img.Bounds().Dy(); i++ {
		pixels[image.Pt(i%width, i/width)] = img.At(i%width, i/width).(color.RGBA)
	}
	return pixels
}

func TestALentImageLooksAsACopyDoes(t *testing.T) {
	r, atlas := newRenderer(t), atlasOf(checks(20))
	slanted := anime.View{View: mgl32.LookAtV(mgl32.Vec3{32, 72, 10}, mgl32.Vec3{32, 32, 0}, mgl32.Vec3{0, 1, 0}), Projection: mgl32.Perspective(1.4, 1, 1, 200)}
	for rest, view := range map[string]anime.View{
		"size 10 script { A1 W1 }":                           flat,
		"size 30 filter nearest script { A2 W1 }":            flat,
		"size 50 amb sub script { A3 R20 C200,90,50,80 W1 }": flat,
		"size 40 facing ground script { W1 }":                slanted,
	} {
		source := "anime a { tex 1 rect 261,7,20,20 texdev 2,2 " + rest + " }"
		// The same image takes both, since its place in Ebitengine's atlas affects the rounding at a sprite's edges.
		got := show(r, frameOf(t, view, source, atlas[0]))
		want := pixelsOf(got)
		got.Fill(backdrop)
		r.Draw(got, frameOf(t, view, source, atlas[1]))
		expect(t, rest, got, 2, want)
	}
	// Of three frames, the second fades into the third, and the third into the first.
	for frame, want := range map[int]color.RGBA{1: {0, 128, 128, 255}, 2: {128, 0, 128, 255}} {
		world := worldOf(t, anime.Config{}, fmt.Sprintf(`anime a { tex 1 texdev 4,1 n_anime 3 size 20 crossfade script { A%d (9 W4 An) } }`, frame), mgl32.Vec3{32, 32})
		check(t, BindTexture(world, 1, ebiten.NewImageFromImage(blocks(5, 4, red, green, blue, white))))
		world.Step()
		world.Step()
		var f anime.Frame
		world.Collect(&f, flat)
		expect(t, "crossfade", show(r, &f), 1, map[image.Point]color.RGBA{{32, 32}: want})
	}
}

func TestOnlyAnotherLentImageSplitsACall(t *testing.T) {
	const parts = ` anime x { tex 1 size 30 script { W1 } } anime y { tex 2 size 20 script { W1 } } anime z { tex 3 size 10 script { W1 } }`
	r, textures := newRenderer(t), []image.Image{ebiten.NewImageFromImage(blocks(1, 1, red)), blocks(1, 1, green), ebiten.NewImageFromImage(blocks(1, 1, blue))}
	for children, want := range map[string]int{"@y @x @y @x": 1, "@x @y @z": 2} {
		got := show(r, frameOf(t, flat, "anime a { script { "+children+" W1 } }"+parts, textures...))
		if calls := r.Stats().DrawCalls; calls != want {
			t.Errorf("%s: %d calls, want %d", children, calls, want)
		}
		if want == 2 {
			expect(t, children, got, 0, map[image.Point]color.RGBA{{19, 32}: red, {24, 32}: green, {32, 32}: blue})
		}
	}
}

func TestARectOutsideALentImageIsRefused(t *testing.T) {
	world := worldOf(t, anime.Config{}, `anime a { tex 1 rect 8,0,8,8 size 1 script { W9 } }`, mgl32.Vec3{})
	part := ebiten.NewImage(64, 64).SubImage(image.Rect(4, 4, 19, 19)).(*ebiten.Image)
	if err := BindTexture(world, 1, part); err == nil || !strings.Contains(err.Error(), "outside texture 1, which is 15×15") {
		t.Errorf("got %v", err)
	}
}

func TestASpriteLiesWhereDrawImagePutsAnImage(t *testing.T) {
	art := blocks(5, 2, red, green, blue, white)
	r, own := newRenderer(t), ebiten.NewImageFromImage(art)
	for _, yDown := range []bool{false, true} {
		world := worldOf(t, anime.Config{YDown: yDown}, `anime a { tex 1 size 10 filter nearest script { W1 } }`, mgl32.Vec3{105, 205})
		check(t, world.BindTexture(1, art))
		for turn, zoom := range map[float64]float64{0: 1, math.Pi / 2: 3, math.Pi: 2} {
			var camera ebiten.GeoM
			camera.Translate(-102, -203)
			camera.Rotate(turn)
			camera.Scale(zoom, zoom)
			camera.Translate(36, 30)
			got, want, viewport := show(r, nil), show(r, nil), image.Rect(10, 6, 60, 64)
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(100, 200)
			options.GeoM.Concat(camera)
			want.SubImage(viewport).(*ebiten.Image).DrawImage(own, &options)
			var frame anime.Frame
			dst := got.SubImage(viewport).(*ebiten.Image)
			world.Collect(&frame, View(dst, camera))
			r.Draw(dst, &frame)
			expect(t, fmt.Sprint("YDown ", yDown, ", turned by ", turn), got, 0, pixelsOf(want))
		}
	}
}
