package gpu

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/render/drawlist"
)

func TestMain(m *testing.M) { gltest.Main(m) }

var (
	red      = color.RGBA{255, 0, 0, 255}
	green    = color.RGBA{0, 255, 0, 255}
	blue     = color.RGBA{0, 0, 255, 255}
	white    = color.RGBA{255, 255, 255, 255}
	backdrop = color.RGBA{90, 120, 150, 255}
	tan      = color.NRGBA{200, 100, 40, 153}

	blendNames = []string{"half", "add", "sub", "quarter", "alpha"}

	// front has one unit to a pixel on a 64×64 target, and the origin in the middle.
	front = anime.View{Projection: mgl32.Ortho(-32, 32, -32, 32, -100, 100)}
)

// blocks paints squares of one colour each, row by row.
func blocks(side, columns int, colors ...color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side*columns, side*len(colors)/columns))
	for i, c := range colors {
		square := image.Rect(0, 0, side, side).Add(image.Pt(i%columns, i/columns).Mul(side))
		draw.Draw(img, square, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

var images = map[string]image.Image{
	"white.png":   blocks(4, 1, white),
	"grey.png":    blocks(4, 1, color.Gray{128}),
	"tan.png":     blocks(4, 1, tan),
	"corners.png": blocks(8, 2, red, green, blue, white),
	"rgb.png":     blocks(37, 3, red, green, blue, green, blue, red, blue, red, green),
	"cutout.png":  blocks(1, 2, white, color.Transparent, color.Transparent, white),
	// These have four columns, from 0.2 to 0.8.
	"stairs.png": blocks(4, 4, color.Gray{51}, color.Gray{102}, color.Gray{153}, color.Gray{204}),
	"veil.png":   blocks(4, 4, color.Alpha{51}, color.Alpha{102}, color.Alpha{153}, color.Alpha{204}),
	"right.png":  blocks(1, 1, color.RGBA{255, 128, 0, 255}),
	"up.png":     blocks(1, 1, color.RGBA{128, 255, 0, 255}),
	"wide.png":   blocks(600, 4, color.Gray{51}, color.Gray{102}, color.Gray{153}, color.Gray{204}).SubImage(image.Rect(0, 0, 2400, 2)),
}

func load(t testing.TB, source string) *anime.Library {
	t.Helper()
	files := fstest.MapFS{"test.anime": {Data: []byte(source)}}
	for name, img := range images {
		var encoded bytes.Buffer
		check(t, png.Encode(&encoded, img))
		files[name] = &fstest.MapFile{Data: encoded.Bytes()}
	}
	library, err := anime.Load(files, "test.anime")
	check(t, err)
	return library
}

// start returns a world one tick into the source's first animation.
func start(t testing.TB, source string, options anime.SpawnOptions) *anime.World {
	t.Helper()
	library := load(t, source)
	effect, err := library.Effect(library.Names()[0])
	check(t, err)
	world := anime.NewWorld(anime.Config{})
	check(t, world.Spawn(effect, options).Err())
	world.Step()
	return world
}

func collect(world *anime.World, view anime.View) *anime.Frame {
	frame := new(anime.Frame)
	world.Collect(frame, view)
	return frame
}

// frameOf returns the source's first tick, seen from the front.
func frameOf(t testing.TB, source string) *anime.Frame {
	t.Helper()
	return collect(start(t, source, anime.SpawnOptions{Seed: 1}), front)
}

func contentsOf(frame *anime.Frame) *drawlist.Contents { return (*drawlist.List)(frame).Contents() }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A rig is a new context with a renderer and a bound target.
type rig struct {
	t        testing.TB
	renderer *Renderer
	*gltest.Target
}

func newRig(t testing.TB, width, height int, hints ...gltest.Hint) *rig {
	t.Helper()
	gltest.Context(t, hints...)
	renderer, err := NewRenderer()
	check(t, err)
	return &rig{t, renderer, gltest.NewTarget(t, width, height, gl.RGBA8)}
}

func (s *rig) draw(frame *anime.Frame) {
	s.t.Helper()
	check(s.t, s.renderer.Draw(frame))
}

// show draws on the backdrop.
func (s *rig) show(frame *anime.Frame) *image.RGBA {
	s.t.Helper()
	s.Clear(backdrop)
	s.draw(frame)
	return s.Read()
}

func gap(a, b color.RGBA) int {
	between := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
	return max(between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), between(a.A, b.A))
}

// where returns the bounds and the number of the pixels that pass a test.
func where(area image.Rectangle, test func(x, y int) bool) (bounds image.Rectangle, count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if test(x, y) {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

func differing(a, b *image.RGBA, tolerance int) int {
	_, count := where(a.Rect, func(x, y int) bool { return gap(a.RGBAAt(x, y), b.RGBAAt(x, y)) > tolerance })
	return count
}

// covered returns the bounds of all that isn't the backdrop.
func covered(img *image.RGBA) image.Rectangle {
	bounds, _ := where(img.Rect, func(x, y int) bool { return img.RGBAAt(x, y) != backdrop })
	return bounds
}

// corners returns the colours near the top left, top right, bottom left and bottom right of what is drawn.
func corners(img *image.RGBA) [4]color.RGBA {
	r := covered(img).Inset(2)
	return [4]color.RGBA{
		img.RGBAAt(r.Min.X, r.Min.Y), img.RGBAAt(r.Max.X-1, r.Min.Y),
		img.RGBAAt(r.Min.X, r.Max.Y-1), img.RGBAAt(r.Max.X-1, r.Max.Y-1),
	}
}

func middle(img *image.RGBA) color.RGBA { return img.RGBAAt(img.Rect.Dx()/2, img.Rect.Dy()/2) }
