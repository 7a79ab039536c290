// Package swatches is the list of small scenes on which the renderers are compared. There is at least one for each
// feature of drawing, and most have pixels whose values were worked out by hand from the docs' formulas.
package swatches

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
)

// Side is the width and height of every swatch, in pixels.
const Side = 64

// A Swatch is one picture of an effect that stands in its middle. Its world is y-down, and at z = 0 a unit is a pixel.
type Swatch struct {
	Name string
	// Source is an .anime file, whose first animation is played. It may name any of Files.
	Source string
	// Ticks is how many ticks run before the picture, if that is more than 1.
	Ticks int
	// Perspective puts the eye 32 units in front of the middle, with a field of 90°. Otherwise the view is anime.View2D.
	Perspective  bool
	Tilt, Rewind float32
	Lighting     *anime.Lighting
	// Matrix, unless zero, turns, scales or mirrors the effect.
	Matrix mgl32.Mat4
	// GLSL and Kage, unless empty, are the same function for shader 1. The software rasteriser runs neither.
	GLSL, Kage string

	Want Pixels
	// Slack is how far a channel may be from Want, if that is more than 1. With Exact it is 0.
	Slack int
	Exact bool
	// Tolerance is how far two renderers' channels may be apart, if that is more than usual.
	Tolerance int
}

// Pixels has the red, green and blue of some pixels, by their x and y.
type Pixels map[[2]int][3]uint8

// A swatch is drawn over Backdrop, with a white Bar near its right edge for distortion to move. That is also its scene.
var (
	Backdrop = color.RGBA{90, 120, 150, 255}
	Bar      = image.Rect(60, 0, Side, Side)
)

// Background returns what a swatch is drawn over.
func Background() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, Side, Side))
	draw.Draw(img, img.Rect, image.NewUniform(Backdrop), image.Point{}, draw.Src)
	draw.Draw(img, Bar, image.White, image.Point{}, draw.Src)
	return img
}

// All returns every swatch.
func All() []Swatch {
	return slices.Concat(blends(), shapes(), solids(), materials(), lights(), crowds(), Mixtures(24))
}

// View returns the swatch's view.
func (s *Swatch) View() anime.View {
	view := anime.View2D(Side, Side)
	if s.Perspective {
		view.View = mgl32.Translate3D(-Side/2, -Side/2, -Side/2)
		view.Projection = mgl32.Frustum(-1, 1, 1, -1, 1, 500)
	}
	view.Tilt, view.Rewind, view.Lighting = s.Tilt, s.Rewind, s.Lighting
	return view
}

// Library loads the swatch's source.
func (s *Swatch) Library() (*anime.Library, error) {
	files := maps.Clone(Files())
	files["swatch.anime"] = &fstest.MapFile{Data: []byte(s.Source)}
	return anime.Load(files, "swatch.anime")
}

// Spawn starts the swatch's effect in a y-down world.
func (s *Swatch) Spawn(world *anime.World) (anime.Handle, error) {
	library, err := s.Library()
	if err != nil {
		return anime.Handle{}, err
	}
	effect, err := library.Effect(library.Names()[0])
	if err != nil {
		return anime.Handle{}, err
	}
	options := anime.SpawnOptions{Position: mgl32.Vec3{Side / 2, Side / 2}, Seed: 7}
	if s.Matrix != (mgl32.Mat4{}) {
		matrix := mgl32.Translate3D(options.Position.Elem()).Mul4(s.Matrix)
		options.Position, options.Matrix = mgl32.Vec3{}, &matrix
	}
	handle := world.Spawn(effect, options)
	return handle, handle.Err()
}

// World returns a world in which the swatch has run its ticks.
func (s *Swatch) World() (*anime.World, error) {
	world := anime.NewWorld(anime.Config{YDown: true})
	_, err := s.Spawn(world)
	for range max(s.Ticks, 1) {
		world.Step()
	}
	return world, err
}

// Frame returns the swatch's picture.
func (s *Swatch) Frame() (*anime.Frame, error) {
	world, err := s.World()
	if err != nil {
		return nil, err
	}
	frame := new(anime.Frame)
	world.Collect(frame, s.View())
	return frame, nil
}

// InSoftware returns a frame as the software rasteriser draws it over the background.
func InSoftware(frame *anime.Frame) *image.RGBA {
	img := Background()
	new(raster.Rasteriser).Draw(img, (*drawlist.List)(frame).Contents())
	return img
}

// Check returns an error unless a picture has the pixels that the swatch wants, and something is drawn in it.
func (s *Swatch) Check(got *image.RGBA) error {
	slack := max(s.Slack, 1)
	if s.Exact {
		slack = 0
	}
	for at, want := range s.Want {
		if c := got.RGBAAt(at[0], at[1]); gap(c, color.RGBA{want[0], want[1], want[2], 255}) > slack {
			return fmt.Errorf("the pixel at %v is %v, want %v", at, c, want)
		}
	}
	if drawn := differing(got, Background(), tolerance); drawn < 50 {
		return fmt.Errorf("only %d pixels are drawn", drawn)
	}
	return nil
}

// Two pictures are the same if no more than mostDiffering of their pixels differ by more than tolerance.
// Those few allow for a pixel whose centre lies on an edge, which may fall either way.
const tolerance, mostDiffering = 4, Side * Side / 100

// Compare returns an error unless two renderers' pictures of a swatch are the same.
func (s *Swatch) Compare(a, b *image.RGBA) error {
	allowed := max(tolerance, s.Tolerance)
	if count := differing(a, b, allowed); count > mostDiffering {
		return fmt.Errorf("%d pixels differ by more than %d", count, allowed)
	}
	return nil
}

func differing(a, b *image.RGBA, allowed int) (count int) {
	for i := range Side * Side {
		if gap(a.RGBAAt(i%Side, i/Side), b.RGBAAt(i%Side, i/Side)) > allowed {
			count++
		}
	}
	return count
}

func gap(a, b color.RGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}
