package gpu

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/gltest"
)

func TestBlendFormulas(t *testing.T) {
	s := newRig(t, 64, 64)
	formulas := map[string]func(b, f, a float64) float64{
		"half":    func(b, f, a float64) float64 { return b*(1-a/2) + f*a/2 },
		"add":     func(b, f, a float64) float64 { return b + f*a },
		"sub":     func(b, f, a float64) float64 { return b - f*a },
		"quarter": func(b, f, a float64) float64 { return b + f*a/4 },
		"alpha":   func(b, f, a float64) float64 { return b*(1-a) + f*a },
		"200":     func(b, f, a float64) float64 { return b*(1-a) + f*a },
	}
	for amb, formula := range formulas {
		// In the second, red passes 1 before it is blended.
		for _, c := range [][4]float64{{128, 128, 128, 128}, {255, 64, 200, 96}, {20, 255, 0, 32}} {
			channel := func(b, texel uint8, tint float64) uint8 {
				result := formula(float64(b)/255, min(1, float64(texel)/255*tint/128), float64(tan.A)/255*c[3]/128)
				return uint8(math.Round(255 * min(max(result, 0), 1)))
			}
			want := color.RGBA{channel(backdrop.R, tan.R, c[0]), channel(backdrop.G, tan.G, c[1]), channel(backdrop.B, tan.B, c[2]), 255}
			source := fmt.Sprintf(`anime a { tex "tan.png" size 20 amb %s script { C%v,%v,%v,%v W1 } }`, amb, c[0], c[1], c[2], c[3])
			if got := middle(s.show(frameOf(t, source))); gap(got, want) > 1 {
				t.Errorf("amb %s, colour %v: got %v, want %v", amb, c, got, want)
			}
		}
	}
}

func TestFramesCountFromTheTopLeftRowByRow(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `anime a { tex "corners.png" texdev 2,2 size 20 script { (L W1 An) } }`, anime.SpawnOptions{})
	for tick, want := range []color.RGBA{red, green, blue, white, red} {
		if got := corners(s.show(collect(world, front))); got != [4]color.RGBA{want, want, want, want} {
			t.Errorf("tick %d shows %v, want %v", tick+1, got, want)
		}
		world.Step()
	}
}

func TestOrientation(t *testing.T) {
	s := newRig(t, 64, 64)
	gl.Enable(gl.CULL_FACE)
	above := anime.View{View: mgl32.LookAtV(mgl32.Vec3{0, 50, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}), Projection: front.Projection}
	behind := anime.View{View: mgl32.HomogRotate3DY(math.Pi), Projection: front.Projection}
	yDown := anime.View{Projection: mgl32.Ortho(-32, 32, 32, -32, -100, 100)}
	upright, wide, tall := [4]color.RGBA{red, green, blue, white}, image.Rect(17, 22, 47, 42), image.Rect(22, 17, 42, 47)
	same, mirror := mgl32.Ident4(), mgl32.Scale3D(-1, 1, 1)
	for _, c := range []struct {
		name, fields, script string
		matrix               mgl32.Mat4
		view                 anime.View
		area                 image.Rectangle
		corners              [4]color.RGBA
	}{
		{"upright", "", "", same, front, wide, upright},
		{"from behind", "", "", same, behind, wide, upright},
		{"y down", "", "P0,5,0", same, yDown, wide.Add(image.Pt(0, 5)), upright},
		{"View2D", "", "P32,37,0", same, anime.View2D(64, 64), wide.Add(image.Pt(0, 5)), upright},
		{"negative width", "", "Z-60,0", same, front, wide, [4]color.RGBA{green, red, white, blue}},
		{"negative height", "", "Z0,-40", same, front, wide, [4]color.RGBA{blue, white, red, green}},
		{"anticlockwise", "", "R90", same, front, tall, [4]color.RGBA{green, white, red, blue}},
		{"anticlockwise, y down", "", "R90", same, yDown, tall, [4]color.RGBA{green, white, red, blue}},
		{"moving right", "facing velocity", "S1,0,0 W1", same, front, tall.Add(image.Pt(2, 0)), [4]color.RGBA{blue, red, white, green}},
		{"ground", "facing ground", "", same, above, wide, upright},
		{"mirrored matrix", "", "P10,0,0", mirror, front, wide.Add(image.Pt(-10, 0)), [4]color.RGBA{green, red, white, blue}},
		{"mirrored ground", "facing ground", "P10,0,0", mirror, above, wide.Add(image.Pt(-10, 0)), [4]color.RGBA{green, red, white, blue}},
	} {
		source := fmt.Sprintf(`anime a { tex "corners.png" size 30,20 %s script { %s W5 } }`, c.fields, c.script)
		world := start(t, source, anime.SpawnOptions{Matrix: &c.matrix})
		world.Step()
		if got := s.show(collect(world, c.view)); covered(got) != c.area || corners(got) != c.corners {
			t.Errorf("%s: got %v with corners %v, want %v with %v", c.name, covered(got), corners(got), c.area, c.corners)
		}
	}
}

// wallAt fills the depth buffer as a wall across the view at that z would.
func (s *rig) wallAt(view anime.View, z float32) {
	gl.ClearDepth(float64(mgl32.TransformCoordinate(mgl32.Vec3{0, 0, z}, view.Projection.Mul4(view.View)).Z()+1) / 2)
}

func TestRaiseChangesDepthAlone(t *testing.T) {
	s := newRig(t, 64, 64)
	back := mgl32.Translate3D(0, 0, -64)
	perspective := mgl32.Frustum(-1, 1, -1, 1, 2, 200)
	for name, projection := range map[string]mgl32.Mat4{
		"perspective":  perspective,
		"orthographic": mgl32.Ortho(-32, 32, -32, 32, 2, 200),
		"reversed":     mgl32.Scale3D(1, 1, -1).Mul4(perspective),
	} {
		view := anime.View{View: back, Projection: projection}
		s.wallAt(view, 10)
		for raise, want := range map[int]image.Rectangle{0: {}, 9: {}, 11: image.Rect(37, 17, 57, 37), 40: image.Rect(37, 17, 57, 37)} {
			world := start(t, fmt.Sprintf(`anime a { tex "white.png" size 20 raise %d script { P15,5,0 W1 } }`, raise), anime.SpawnOptions{})
			if got := covered(s.show(collect(world, view))); got != want {
				t.Errorf("%s, raise %d, wall at 10: drew %v, want %v", name, raise, got, want)
			}
		}
	}
}

func TestDepthIsNotWritten(t *testing.T) {
	s := newRig(t, 64, 64)
	s.show(frameOf(t, `anime near { tex "white.png" size 20 script { P0,0,50 W1 } }`))
	s.draw(frameOf(t, `anime far { tex "white.png" size 20 script { P0,0,-50 C128,0,0 W1 } }`))
	if got := middle(s.Read()); got != red {
		t.Errorf("the far sprite was hidden: got %v", got)
	}
}

func TestFarSpritesAreDrawnFirstAcrossEffects(t *testing.T) {
	s := newRig(t, 64, 64)
	library := load(t, `
		anime near   { tex "white.png" size 10 script { P0,0,5 C128,0,0 W1 } }
		anime far    { tex "white.png" size 50 script { P0,0,-5 C0,0,128 W1 } }
		anime shadow { tex "white.png" size 40 amb sub script { C64 W1 } }
		anime raised { tex "white.png" size 20 raise 12 script { P0,0,-9 C0,128,0 W1 } }`)
	world := anime.NewWorld(anime.Config{})
	for _, name := range library.Names() {
		effect, err := library.Effect(name)
		check(t, err)
		world.NewAnime(nil, 0, effect)
	}
	world.Step()
	got := s.show(collect(world, front))
	for x, want := range map[int]color.RGBA{32: red, 39: green, 47: {0, 0, 127, 255}, 54: blue, 60: backdrop} {
		if gap(got.RGBAAt(x, 32), want) > 1 {
			t.Errorf("x %d: got %v, want %v", x, got.RGBAAt(x, 32), want)
		}
	}
	if calls := s.renderer.Stats().DrawCalls; calls != 3 {
		t.Errorf("%d draw calls, want 3: before, for and after the sub sprite", calls)
	}
}

func TestSpritesAtOneDepthKeepTheirOrderAsOthersDie(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `
		anime main  { script { @chaff,40 @smoke @chaff,40 @fire @chaff,40 @lid (L @chaff,9 W1) } }
		anime chaff { tex "white.png" size 2 script { P-28,28,0 W1..30 } }
		anime smoke { tex "white.png" size 30 script { C0,0,128 W99 } }
		anime fire  { tex "white.png" size 30 amb add script { C128,0,0 W99 } }
		anime lid   { tex "white.png" size 30 amb half script { C0,128,0 W99 } }`, anime.SpawnOptions{Seed: 1})
	want := color.RGBA{128, 128, 128, 255} // only in the order of birth
	for tick := range 60 {
		if got := middle(s.show(collect(world, front))); gap(got, want) > 1 {
			t.Fatalf("tick %d: got %v, want %v", tick+1, got, want)
		}
		world.Step()
	}
}

func TestOneWorldInTwoViewports(t *testing.T) {
	s := newRig(t, 128, 64)
	// The emitter is far outside both views.
	world := start(t, `
		anime main { script { @mark P9000,0,0 W9 } }
		anime mark { tex "corners.png" size 20 script { P10,0,5 W9 } }`, anime.SpawnOptions{})
	side := anime.View{View: mgl32.HomogRotate3DY(-math.Pi / 2), Projection: front.Projection}
	s.Clear(backdrop)
	for i, frame := range []*anime.Frame{collect(world, front), collect(world, side)} {
		gl.Viewport(64*int32(i), 0, 64, 64)
		s.draw(frame)
	}
	got := s.Read()
	for i, want := range []image.Rectangle{image.Rect(32, 22, 52, 42), image.Rect(81, 22, 101, 42)} {
		half := got.SubImage(image.Rect(64*i, 0, 64*i+64, 64)).(*image.RGBA)
		if covered(half) != want || corners(half) != [4]color.RGBA{red, green, blue, white} {
			t.Errorf("view %d: drew %v with corners %v, want %v, upright", i, covered(half), corners(half), want)
		}
	}
}

// mixedScene is dim enough that no channel clips on the backdrop.
const mixedScene = `
	anime main { script { @puff,12 @dots W9 } }
	anime puff { tex "builtin:smoke" texdev 8,4 n_anime 30 size 30 script { Ar O15 T%s C40..110,40..110,40..110,30 W9 } }
	anime dots { tex "corners.png" size 12 filter nearest amb half facing ground script { W9 } }`

func TestCompositingEqualsDrawingDirectly(t *testing.T) {
	s := newRig(t, 64, 64)
	// A layer can hold what sub takes away only if it can go below zero.
	for modes, format := range map[string]uint32{"3..4": gl.RGBA8, "0..1": gl.RGBA8, "2..4": gl.RGBA32F} {
		frame := frameOf(t, fmt.Sprintf(mixedScene, modes))
		s.Bind()
		want := s.show(frame)
		gltest.NewTarget(t, 64, 64, format)
		s.draw(frame)
		layer := make([]mgl32.Vec4, 64*64)
		gl.ReadPixels(0, 0, 64, 64, gl.RGBA, gl.FLOAT, gl.Ptr(&layer[0][0]))
		got := image.NewRGBA(want.Rect)
		for i, p := range layer {
			for channel, under := range []uint8{backdrop.R, backdrop.G, backdrop.B, 255} {
				got.Pix[got.PixOffset(i%64, 63-i/64)+channel] = uint8(mgl32.Clamp(255*p[channel]+float32(under)*(1-p[3])+0.5, 0, 255))
			}
		}
		if wrong := differing(got, want, 4); wrong > 0 || covered(want).Dx() < 32 {
			t.Errorf("T%s: %d pixels differ in %v", modes, wrong, covered(want))
		}
	}
}

func TestWhiteOnWhiteHasNoDarkFringe(t *testing.T) {
	s := newRig(t, 64, 64)
	s.Clear(white)
	s.draw(frameOf(t, `anime a { tex "cutout.png" size 50 script { R20 W1 } }`))
	got := s.Read()
	if _, dark := where(got.Rect, func(x, y int) bool { return gap(got.RGBAAt(x, y), white) > 1 }); dark > 0 {
		t.Errorf("%d pixels are darkened", dark)
	}
}

func TestMidGreyOnPlainAndSRGBTargets(t *testing.T) {
	s := newRig(t, 64, 64)
	frame := frameOf(t, `anime a { tex "grey.png" size 20 script { W1 } }`)
	for _, format := range []uint32{gl.RGBA8, gl.SRGB8_ALPHA8} {
		for _, set := range []func(uint32){gl.Disable, gl.Enable} {
			target := gltest.NewTarget(t, 64, 64, format)
			set(gl.FRAMEBUFFER_SRGB)
			s.draw(frame)
			gl.Disable(gl.FRAMEBUFFER_SRGB)
			if got, want := middle(target.Read()), (color.RGBA{128, 128, 128, 255}); got != want {
				t.Errorf("format %#x: got %v, want %v", format, got, want)
			}
		}
	}
}

func TestAFrameShowsNoNeighbourAtAnySize(t *testing.T) {
	s := newRig(t, 64, 64)
	for frame, want := range []color.RGBA{red, green, blue, green, blue, red, blue, red, green} {
		for _, size := range []string{"1.5", "3", "7.3", "19", "37", "60", "60,2"} {
			got := s.show(frameOf(t, fmt.Sprintf(`anime a { tex "rgb.png" texdev 3,3 size %s script { A%d R17 W1 } }`, size, frame)))
			_, right := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) == want })
			if _, drawn := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) != backdrop }); right != drawn || drawn == 0 {
				t.Errorf("frame %d at size %s: %d of %d pixels are %v", frame, size, right, drawn, want)
			}
		}
	}
}

func noise(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.Uint32())
		if i%4 == 3 {
			img.Pix[i] = 255
		}
	}
	return img
}

func TestFineDetailAveragesOutWhenSmall(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `anime a { tex 1 size 8 script { W1 } }`, anime.SpawnOptions{})
	check(t, world.BindTexture(1, noise(256, 256)))
	got := s.show(collect(world, front))
	grey := color.RGBA{128, 128, 128, 255}
	if _, count := where(got.Rect, func(x, y int) bool { return gap(got.RGBAAt(x, y), grey) < 12 }); count != 64 {
		t.Errorf("%d of 64 pixels are near the mean", count)
	}
}

func TestPixelArtIsExact(t *testing.T) {
	s := newRig(t, 64, 64)
	art := noise(21, 10)
	for _, zoom := range []int{1, 2, 3, 5} {
		// The linear sheet shares the draw call.
		world := start(t, fmt.Sprintf(`
			anime art  { tex 1 texdev 3,2 size %d,%d filter nearest script { A4 @soft P30.3,29.8,0 W1 } }
			anime soft { tex "white.png" size 4 script { P-9,-9,0 W1 } }`, 7*zoom, 5*zoom), anime.SpawnOptions{})
		check(t, world.BindTexture(1, art))
		view := anime.View2D(64, 64)
		view.PixelSnap = image.Pt(64, 64)
		got := s.show(collect(world, view))
		want := image.NewRGBA(got.Rect)
		draw.Draw(want, want.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
		corner := covered(got).Min
		for i := range 35 * zoom * zoom {
			x, y := i%(7*zoom), i/(7*zoom)
			want.SetRGBA(corner.X+x, corner.Y+y, art.RGBAAt(7+x/zoom, 5+y/zoom))
		}
		if wrong, calls := differing(got, want, 0), s.renderer.Stats().DrawCalls; wrong > 0 || calls != 1 {
			t.Errorf("zoom %d: %d pixels differ, in %d draw calls", zoom, wrong, calls)
		}
	}
}
