package ebitenanime

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

// Pixels can be read only while a game runs, so the tests are its first update.
type testGame struct{ m *testing.M }

func (g testGame) Update() error            { os.Exit(g.m.Run()); return nil }
func (testGame) Draw(*ebiten.Image)         {}
func (testGame) Layout(_, _ int) (int, int) { return 64, 64 }

func TestMain(m *testing.M) {
	bindBeforeTheGameRuns()
	fmt.Println("the game ended before the tests ran:", ebiten.RunGame(testGame{m}))
	os.Exit(1)
}

var (
	red      = color.RGBA{255, 0, 0, 255}
	green    = color.RGBA{0, 255, 0, 255}
	blue     = color.RGBA{0, 0, 255, 255}
	white    = color.RGBA{255, 255, 255, 255}
	backdrop = color.RGBA{90, 120, 150, 255}
	flat     = anime.View2D(64, 64)
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRenderer(t testing.TB) *Renderer {
	r, err := NewRenderer()
	check(t, err)
	return r
}

// blocks paints squares of one colour each, row by row.
func blocks(side, columns int, colors ...color.Color) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, side*columns, side*len(colors)/columns))
	for i, c := range colors {
		draw.Draw(img, image.Rect(0, 0, side, side).Add(image.Pt(i%columns, i/columns).Mul(side)), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

// worldOf returns a world after the first tick of the source's first animation.
func worldOf(t testing.TB, config anime.Config, source string, at mgl32.Vec3) *anime.World {
	t.Helper()
	world := anime.NewWorld(config)
	play(t, world, source, at)
	return world
}

func play(t testing.TB, world *anime.World, source string, at mgl32.Vec3) {
	t.Helper()
	library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
	check(t, err)
	effect, err := library.Effect(library.Names()[0])
	check(t, err)
	check(t, world.Spawn(effect, anime.SpawnOptions{Position: at}).Err())
	world.Step()
}

// frameOf returns that tick, of an effect at 32,32. Textures are numbered from 1.
func frameOf(t *testing.T, view anime.View, source string, textures ...image.Image) *anime.Frame {
	t.Helper()
	world := worldOf(t, anime.Config{}, source, mgl32.Vec3{32, 32, 0})
	for i, texture := range textures {
		if own, isOwn := texture.(*ebiten.Image); isOwn {
			check(t, BindTexture(world, i+1, own))
		} else {
			check(t, world.BindTexture(i+1, texture))
		}
	}
	frame := new(anime.Frame)
	world.Collect(frame, view)
	return frame
}

func show(r *Renderer, frame *anime.Frame) *ebiten.Image {
	dst := ebiten.NewImage(64, 64)
	dst.Fill(backdrop)
	r.Draw(dst, frame)
	return dst
}

func expect(t *testing.T, name string, img *ebiten.Image, tolerance uint8, pixels map[image.Point]color.RGBA) {
	t.Helper()
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	for at, want := range pixels {
		if got := img.At(at.X, at.Y).(color.RGBA); max(gap(got.R, want.R), gap(got.G, want.G), gap(got.B, want.B), gap(got.A, want.A)) > tolerance {
			t.Fatalf("%s, at %v: got %v, want %v", name, at, got, want)
		}
	}
}

func TestBlendFormulas(t *testing.T) {
	r := newRenderer(t)
	for amb, formula := range map[string]func(b, f, a float64) float64{
		"half":    func(b, f, a float64) float64 { return b*(1-a/2) + f*a/2 },
		"add":     func(b, f, a float64) float64 { return b + f*a },
		"sub":     func(b, f, a float64) float64 { return b - f*a },
		"quarter": func(b, f, a float64) float64 { return b + f*a/4 },
		"alpha":   func(b, f, a float64) float64 { return b*(1-a) + f*a },
	} {
		channel := func(b uint8, texel, tint float64) uint8 {
			return uint8(math.Round(255 * min(max(formula(float64(b)/255, min(1, texel/255*tint/128), 0.6*0.75), 0), 1)))
		}
		want := color.RGBA{channel(backdrop.R, 200, 255), channel(backdrop.G, 100, 64), channel(backdrop.B, 40, 200), 255}
		frame := frameOf(t, flat, `anime a { tex 1 size 20 amb `+amb+` script { C255,64,200,96 W1 } }`, blocks(4, 1, color.NRGBA{200, 100, 40, 153}))
		expect(t, amb, show(r, frame), 1, map[image.Point]color.RGBA{{32, 32}: want, {22, 22}: want, {41, 41}: want, {21, 32}: backdrop, {32, 42}: backdrop})
	}
}

func TestOrientation(t *testing.T) {
	r := newRenderer(t)
	for script, want := range map[string][4]color.RGBA{
		"": {red, green, blue, white}, "Z-40,0": {green, red, white, blue}, "R90": {green, white, red, blue},
	} {
		frame := frameOf(t, flat, `anime a { tex 1 size 20 script { `+script+` W1 } }`, blocks(8, 2, red, green, blue, white))
		expect(t, script, show(r, frame), 0, map[image.Point]color.RGBA{{22, 22}: want[0], {41, 22}: want[1], {22, 41}: want[2], {41, 41}: want[3]})
	}
}

func TestAFrameShowsNoNeighbourAtAnySize(t *testing.T) {
	r := newRenderer(t)
	colors := []color.Color{red, green, blue, green, blue, red}
	for frame, want := range colors {
		for _, size := range []int{2, 7, 37, 60} {
			source := fmt.Sprintf(`anime a { tex 1 texdev 3,2 size %d script { A%d R17 W1 } }`, size, frame)
			got := show(r, frameOf(t, flat, source, blocks(37, 3, colors...)))
			for i := range 64 * 64 {
				if c := got.At(i%64, i/64); c != want && (c != backdrop || i == 32*64+32) {
					t.Fatalf("frame %d at size %d shows %v", frame, size, c)
				}
			}
		}
	}
}

func checks(side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetRGBA(i%side, i/side, []color.RGBA{red, green, blue}[(i%side+i/side)%3])
	}
	return img
}

func TestFiltering(t *testing.T) {
	r, art := newRenderer(t), checks(6)
	exact := map[image.Point]color.RGBA{}
	for i := range 30 * 30 {
		exact[image.Pt(17+i%30, 17+i/30)] = art.RGBAAt(i%30/5, i/30/5)
	}
	expect(t, "nearest", show(r, frameOf(t, flat, `anime a { tex 1 size 30 filter nearest script { W1 } }`, art)), 0, exact)
	// Pixel 32 is 0.55 of the way from the middle of the red texel to that of the green.
	expect(t, "magnified", show(r, frameOf(t, flat, `anime a { tex 1 size 20 script { W1 } }`, blocks(1, 2, red, green))), 1,
		map[image.Point]color.RGBA{{32, 32}: {115, 140, 0, 255}})
	grey := color.RGBA{85, 85, 85, 255}
	expect(t, "minified", show(r, frameOf(t, flat, `anime a { tex 1 size 8 script { W1 } }`, checks(256))), 2,
		map[image.Point]color.RGBA{{30, 30}: grey, {31, 30}: grey, {32, 33}: grey})
}

func TestAGroundSpriteIsForeshortened(t *testing.T) {
	view := anime.View{View: mgl32.LookAtV(mgl32.Vec3{32, 52, 30}, mgl32.Vec3{32, 32, 0}, mgl32.Vec3{0, 1, 0}), Projection: mgl32.Perspective(1.4, 1, 1, 200)}
	frame := frameOf(t, view, `anime a { tex 1 size 40 facing ground filter nearest script { W1 } }`, blocks(1, 2, red, green, blue, white))
	// The image's middle is in the middle of the screen, though its near half is much the larger.
	expect(t, "ground", show(newRenderer(t), frame), 0, map[image.Point]color.RGBA{{31, 31}: red, {32, 31}: green, {31, 32}: blue, {32, 32}: white})
}

func TestASubImageIsAViewport(t *testing.T) {
	r := newRenderer(t)
	dst := show(r, nil)
	r.Draw(dst.SubImage(image.Rect(32, 16, 64, 48)).(*ebiten.Image), frameOf(t, flat, `anime a { tex 1 size 200,32 script { W1 } }`, blocks(1, 1, red)))
	expect(t, "viewport", dst, 0, map[image.Point]color.RGBA{{32, 24}: red, {63, 39}: red, {31, 30}: backdrop, {40, 23}: backdrop, {40, 40}: backdrop})
}

func TestOnlySubSplitsACall(t *testing.T) {
	const parts = `
		anime mixed { tex "builtin:smoke" texdev 8,4 size 2 script { Ar T0..1 O0..20 @other W1 } }
		anime other { tex "builtin:glow" size 3 filter nearest script { T3..4 W1 } }
		anime shade { tex 1 size 40 amb sub script { C0,128,0 W1 } }
		anime lid   { tex 1 size 20 script { C128,128,0 W1 } }`
	r := newRenderer(t)
	for children, want := range map[string]int{"@mixed,8193": 1, "@lid @shade,2 @lid": 3} {
		frame := frameOf(t, flat, "anime a { script { "+children+" W1 } }"+parts, blocks(1, 1, white))
		got := show(r, frame)
		if calls := r.Stats().DrawCalls; calls != want {
			t.Errorf("%s: %d calls for %d sprites, want %d", children, calls, frame.Len(), want)
		}
		if want == 3 {
			expect(t, "order", got, 0, map[image.Point]color.RGBA{{32, 32}: {255, 255, 0, 255}, {15, 32}: {90, 0, 150, 255}})
		}
	}
}

func TestTheAtlasGrowsOverflowsAndIsFreed(t *testing.T) {
	r := newRenderer(t)
	frame := frameOf(t, flat, `
		anime a { tex 1 size 60 filter nearest script { @b @c @d W1 } }
		anime b { tex 2 size 40 filter nearest script { W1 } }
		anime c { tex 3 size 20 filter nearest script { W1 } }
		anime d { tex 4 size 4  filter nearest script { W1 } }`,
		blocks(8, 1, red), blocks(2100, 1, green), blocks(2100, 1, blue), blocks(1, 1, slices.Repeat([]color.Color{white}, 5000)...))
	for range 2 {
		expect(t, "large frames", show(r, frame), 0, map[image.Point]color.RGBA{{4, 32}: red, {14, 32}: green, {24, 32}: blue, {32, 32}: white})
	}
	dst := ebiten.NewImage(1, 1)
	for range 2 * keptFor {
		r.Draw(dst, new(anime.Frame))
	}
	if stats := r.Stats(); stats != (Stats{}) {
		t.Errorf("after drawing nothing for long: %+v", stats)
	}
}
