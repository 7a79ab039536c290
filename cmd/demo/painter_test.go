package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/studio/stage"
)

// An easel paints any source on one stage, from one place, so that its pictures can be compared.
type easel struct {
	*testing.T
	painter *painter
	subject stage.Subject
	camera  stage.Camera
	size    image.Point
}

func newEasel(t *testing.T) *easel {
	gltest.Context(t)
	p, err := newPainter()
	check(t, err)
	e := &easel{T: t, painter: p, subject: stage.Subject{Center: mgl32.Vec3{0, 0.3, 0}, Half: mgl32.Vec3{1, 1, 1}}, size: image.Pt(320, 240)}
	e.camera.Reset()
	return e
}

const nothing = `anime a { script { W9 } }`

var red = color.RGBA{255, 0, 0, 255}

// sprite is a file with one still sprite, which is a square unless it is a mesh.
func sprite(fields, commands string) string {
	if !strings.Contains(fields, "mesh") && !strings.Contains(fields, "tex") {
		fields += ` tex "builtin:square"`
	}
	return `anime a { ` + fields + ` script { ` + commands + ` W9 } }`
}

func (e *easel) paint(source string, args ...string) *image.RGBA {
	e.Helper()
	s, _ := studioFor(e.T, source, args...)
	s.subject = e.subject
	s.player.Seek(1)
	check(e.T, e.painter.paintScene(s, e.camera.View(e.subject, e.size, image.Rectangle{Max: e.size}), e.size))
	return e.painter.Picture()
}

// at returns the pixel that shows a place in the world.
func (e *easel) at(picture *image.RGBA, x, y, z float32) color.RGBA {
	view := e.camera.View(e.subject, e.size, image.Rectangle{Max: e.size})
	p := mgl32.TransformCoordinate(mgl32.Vec3{x, y, z}, view.Projection.Mul4(view.View))
	return picture.RGBAAt(int((1+p.X())/2*float32(e.size.X)), int((1-p.Y())/2*float32(e.size.Y)))
}

func difference(a, b color.RGBA) (most int) {
	for _, d := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B)} {
		most = max(most, d, -d)
	}
	return most
}

func TestGlowBloomsBeyondItsQuad(t *testing.T) {
	e := newEasel(t)
	halo := func(glow string, args ...string) int {
		beside := func(source string) color.RGBA { return e.at(e.paint(source, args...), 0.3, 0.6, 0) }
		return difference(beside(sprite("size 0.4 glow "+glow, "P0,0.6,0 C128,0,0")), beside(nothing))
	}
	if plain, glowing, off := halo("1"), halo("8"), halo("8", "-ldr"); plain != 0 || glowing < 40 || off != 0 {
		t.Errorf("beside the quad the picture changes by %d, by %d with glow, and by %d with glow and -ldr", plain, glowing, off)
	}
}

func TestBloomIsAlikeAtAnySize(t *testing.T) {
	e := newEasel(t)
	for _, x := range []float32{0.3, 0.5, 0.8} {
		var halos []color.RGBA
		for _, e.size = range []image.Point{{320, 240}, {467, 351}, {960, 720}} {
			halos = append(halos, e.at(e.paint(sprite("size 0.4 glow 8", "P0,0.6,0 C128,0,0")), x, 0.6, 0))
		}
		if most := max(difference(halos[0], halos[1]), difference(halos[0], halos[2])); most > int(halos[0].R)/12 {
			t.Errorf("%v from the middle, the halos are %v", x, halos)
		}
	}
}

func TestTonesKeepTheirHueUntilTheyAreHot(t *testing.T) {
	e := newEasel(t)
	core := func(glow string) color.RGBA {
		return e.at(e.paint(sprite("size 0.5 glow "+glow, "P0,0.6,0 C16,48,128")), 0, 0.6, 0)
	}
	if got := core("1"); difference(got, color.RGBA{32, 96, 255, 255}) > 1 {
		t.Errorf("a colour that the screen can show became %v", got)
	}
	// This glow takes green just past 1 and blue to 3, so clipping each channel would give cyan.
	if got := core("3"); got.B != 255 || got.G > 220 || got.G < got.R+20 {
		t.Errorf("a bright azure became %v", got)
	}
	if got := core("60"); min(got.R, got.G, got.B) < 250 {
		t.Errorf("a hot core is %v, want white", got)
	}
}

func TestOverflowNeitherBlackensNorFloods(t *testing.T) {
	e := newEasel(t)
	picture := e.paint(`anime a { script { @b,9 } }` + strings.Replace(sprite("size 0.03 amb add glow 65536", "P0,0.6,0 C255"), "anime a", "anime b", 1))
	core, far := e.at(picture, 0, 0.6, 0), difference(e.at(picture, 0.5, 0.6, 0), e.at(e.paint(nothing), 0.5, 0.6, 0))
	if core != (color.RGBA{255, 255, 255, 255}) || far > 4 {
		t.Errorf("the speck is %v, and changes the picture far from it by %d", core, far)
	}
}

func TestTheStageIsAsBrightEitherWay(t *testing.T) {
	e := newEasel(t)
	for commands, most := range map[string]int{"": 4, "P0,0.6,0 C255,160,80 F3": 16} {
		source := `anime a { script { ` + commands + ` W9 } }`
		hdr, ldr := e.paint(source), e.paint(source, "-ldr")
		for _, p := range []mgl32.Vec3{{0, 0, 0}, {0.9, 0, 0.5}, {1.5, 0.24, -0.3}, {0, 1.2, -2}} {
			if a, b := e.at(hdr, p[0], p[1], p[2]), e.at(ldr, p[0], p[1], p[2]); difference(a, b) > most {
				t.Errorf("with %q, %v is %v in HDR and %v without", commands, p, a, b)
			}
		}
	}
}

func TestSoftHidesTheFloorsCut(t *testing.T) {
	e := newEasel(t)
	// steepest is the greatest step in red from one row to the next, from the sprite's top to under the floor.
	steepest := func(fields string) (step int) {
		// An effect with a solid sprite is cut by the floor, so this one has a solid child that is out of sight.
		picture := e.paint(sprite("size 1,2 facing upright "+fields, "C128,0,0 @b") + `anime b { mesh "builtin:cube" solid size 0.01 script { P0,50,0 W9 } }`)
		if top, under := e.at(picture, 0, 0.8, 0), e.at(picture, 0, -0.2, 0); top != red || under.R > 40 {
			t.Errorf("with %q, the sprite is %v at the top and %v under the floor", fields, top, under)
		}
		for y := e.size.Y / 2; y < e.size.Y*3/4; y++ {
			step = max(step, difference(picture.RGBAAt(e.size.X/2, y), picture.RGBAAt(e.size.X/2, y+1)))
		}
		return step
	}
	if hard, soft := steepest(""), steepest("soft 1"); hard < 200 || soft > 50 {
		t.Errorf("the steepest step is %d in a hard sprite, and %d in a soft one", hard, soft)
	}
}

func TestAFloorWithNoSolidsFadesSoftSpritesAndCutsNone(t *testing.T) {
	e := newEasel(t)
	under := func(fields string) color.RGBA {
		return e.at(e.paint(sprite("size 1,2 facing upright "+fields, "C128,0,0")), 0, -0.2, 0)
	}
	if hard, soft := under(""), under("soft 1"); hard != red || soft != e.at(e.paint(nothing), 0, -0.2, 0) {
		t.Errorf("under the floor, a hard sprite is %v and a soft one %v", hard, soft)
	}
	if e.subject.Flat = true; under("soft 1") != red {
		t.Error("the backdrop of a 2D effect fades it")
	}
}

func TestDistortShiftsTheFloor(t *testing.T) {
	e := newEasel(t)
	// A white image shifts the lookup right and up by the whole distortion, which is 12 pixels here.
	source := sprite("size 1 distort 0.05", "P0,0.5,1")
	plain, shifted := e.paint(nothing), e.paint(source)
	changed := 0
	for y := 125; y < 165; y++ {
		for x := 130; x < 190; x++ {
			if got, want := shifted.RGBAAt(x, y), plain.RGBAAt(x+12, y-12); difference(got, want) > 1 {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
			if difference(shifted.RGBAAt(x, y), plain.RGBAAt(x, y)) > 2 {
				changed++
			}
		}
	}
	if changed < 50 {
		t.Errorf("only %d pixels changed", changed)
	}
	if !bytes.Equal(e.paint(source, "-ldr").Pix, e.paint(nothing, "-ldr").Pix) {
		t.Error("-ldr distorts")
	}
}

func TestSolidsSortAgainstTheStage(t *testing.T) {
	e := newEasel(t)
	for _, args := range [][]string{nil, {"-ldr"}} {
		for _, c := range []struct {
			name, place string
			look        mgl32.Vec3
			seen        bool
		}{
			{"before the ball", "1.3,0.4,0", mgl32.Vec3{1.3, 0.4, 0}, true},
			{"inside the ball", "1.5,0.24,-0.5", mgl32.Vec3{1.5, 0.24, -0.5}, false},
			{"on the floor", "0,0.1,0", mgl32.Vec3{0, 0.1, 0}, true},
			{"under the floor", "0,-0.2,0", mgl32.Vec3{0, -0.2, 0}, false},
		} {
			picture := e.paint(sprite(`mesh "builtin:cube" solid size 0.2`, "C128,0,0 P"+c.place), args...)
			if got := e.at(picture, c.look[0], c.look[1], c.look[2]); (got.R > 60 && got.G == 0) != c.seen {
				t.Errorf("%v: a cube %s shows %v", args, c.name, got)
			}
		}
	}
}

func TestAWallIsOneEvenPaneFromBehind(t *testing.T) {
	e := newEasel(t)
	s, _ := studioFor(t, spray("", "0,1,0"))
	e.subject, e.camera.Yaw = s.subject, 3.14-s.subject.Room.Yaw
	wall := e.subject.Room.Solids[1]
	x, y, z := wall.Center().X(), wall.Hi.Y()-wall.Half().Y()/4, wall.Hi.Z()
	with := e.at(e.paint(nothing), x, y, z)
	view := e.camera.View(e.subject, e.size, image.Rectangle{Max: e.size})
	if !wall.Hides(view.View.Inv().Col(3).Vec3()) {
		t.Fatal("the camera isn't behind the wall")
	}
	inside := mgl32.Vec3{x, y, z + wall.Half().Y()/4}
	picture := e.paint(sprite("size 0.5", fmt.Sprintf("C128,0,0 P%f,%f,%f", inside[0], inside[1], inside[2])))
	if got := e.at(picture, inside[0], inside[1], inside[2]); got != red {
		t.Errorf("through the wall, a sprite is %v", got)
	}
	e.subject.Room.Solids[1] = e.subject.Room.Solids[0]
	if tint := difference(with, e.at(e.paint(nothing), x, y, z)); tint < 4 || tint > 20 {
		t.Errorf("the pane changes what is behind it by %d", tint)
	}
}

func TestResizingKeepsThePictureAndMakesNoObjects(t *testing.T) {
	e := newEasel(t)
	source := sprite("size 0.4 glow 8 soft 0.2", "P0,0.6,0")
	objects := func() (count int) {
		for name := range uint32(4096) {
			if gl.IsTexture(name) {
				count++
			}
			if gl.IsFramebuffer(name) {
				count++
			}
		}
		return count
	}
	e.paint(source, "-ldr")
	first, before := e.paint(source), objects()
	for _, e.size = range []image.Point{{1, 1}, {300, 2}, {3, 201}, {97, 55}, e.size} {
		e.paint(source, "-ldr")
		e.paint(source)
	}
	if same, after := bytes.Equal(e.paint(source).Pix, first.Pix), objects(); !same || after != before {
		t.Errorf("the picture's being the same is %v, and %d objects became %d", same, before, after)
	}
}

func TestTheHUDSaysHowItDraws(t *testing.T) {
	for want, args := range map[string][]string{"HDR": nil, "LDR": {"-ldr"}} {
		s, _ := studioFor(t, nothing, args...)
		var h hud
		check(t, h.fit(image.Pt(1280, 720), 1))
		if words := strings.Fields(h.heading(s, 1, 0, h.free(s)).lines[1].text()); words[len(words)-1] != want || slices.Contains(words[:len(words)-1], "HDR") {
			t.Errorf("the heading says %q, want %s", words, want)
		}
	}
}

func TestUnboundNumbersShowPlaceholders(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.anime"),
		`anime m { mesh 7 size 1 script { C0,128,0 (L W1) } } anime t { tex 7 size 1 script { C0,128,0 (L W1) } }`)
	for _, effect := range []string{"m", "t"} {
		if got := share(screenshot(t, file, "-effect", effect), 0, 255, 0); got < 0.05 {
			t.Errorf("the placeholder of %s fills %v of the picture", effect, got)
		}
	}
}

func TestTheBackdropIsChosenAndComesRound(t *testing.T) {
	e := newEasel(t)
	sky := func(name string) color.RGBA { return e.paint(nothing, "-backdrop", name).RGBAAt(160, 2) }
	if day, black := sky("Day"), sky("black"); day.B < 150 || black != (color.RGBA{A: 255}) {
		t.Errorf("the sky is %v by day and %v in black", day, black)
	}
	if _, err := parseOptions([]string{"-backdrop", "clear"}); err == nil || !strings.Contains(err.Error(), "want dusk, bricks") {
		t.Errorf("for a backdrop that the demo lacks, the error is %v", err)
	}
	s, _ := studioFor(t, nothing)
	for _, want := range []string{"bricks", "day", "black", "dusk"} {
		if s.changeBackdrop(); s.weather.Backdrop.String() != want {
			t.Errorf("the next is %v, want %s", s.weather.Backdrop, want)
		}
	}
}
