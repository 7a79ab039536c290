package gpu

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	builtin "github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/dev/gltest"
)

var black = color.RGBA{A: 255}

// A setting is a way for a host to map depth. Its near plane is 2 from the eye, and 64 away it shows 64 across.
type setting struct {
	projection    mgl32.Mat4
	clearDepth    float64
	reversedRange bool
	origin, mode  uint32
}

func settings() map[string]setting {
	perspective, flip := mgl32.Frustum(-1, 1, -1, 1, 2, 200), mgl32.Scale3D(1, 1, -1)
	orthographic := mgl32.Ortho(-32, 32, -32, 32, 2, 200)
	return map[string]setting{
		"perspective":                  {projection: perspective, clearDepth: 1},
		"orthographic":                 {projection: orthographic, clearDepth: 1},
		"reversed":                     {projection: flip.Mul4(perspective)},
		"infinite":                     {projection: mgl32.Mat4{0: 2, 5: 2, 10: -1, 11: -1, 14: -4}, clearDepth: 1},
		"reversed range":               {projection: perspective, reversedRange: true},
		"orthographic, reversed range": {projection: orthographic, reversedRange: true},
		"reversed twice":               {projection: flip.Mul4(perspective), reversedRange: true, clearDepth: 1},
		"reversed, from 0 to 1":        {projection: mgl32.Mat4{0: 2, 5: 2, 11: -1, 14: 2}, origin: gl.LOWER_LEFT, mode: gl.ZERO_TO_ONE},
		"upper left":                   {projection: perspective, clearDepth: 1, origin: gl.UPPER_LEFT, mode: gl.NEGATIVE_ONE_TO_ONE},
	}
}

// eachSetting runs a test in a viewport of 64×64 that is part of a black target. at gives its pixels, from the picture's top left.
func eachSetting(t *testing.T, test func(t *testing.T, s *rig, view anime.View, at func(x, y int) image.Point)) {
	for name, c := range settings() {
		t.Run(name, func(t *testing.T) {
			s := newRig(t, 120, 100)
			if c.origin != 0 {
				if !s.renderer.context.clipControl {
					t.Skip("this driver has no ClipControl")
				}
				gl.ClipControl(c.origin, c.mode)
			}
			if c.reversedRange {
				gl.DepthRange(1, 0)
			}
			gl.ClearDepth(c.clearDepth)
			s.Clear(black)
			gl.Viewport(40, 30, 64, 64)
			test(t, s, anime.View{View: mgl32.Translate3D(0, 0, -64), Projection: c.projection}, func(x, y int) image.Point {
				if c.origin == gl.UPPER_LEFT {
					y = 63 - y
				}
				return image.Pt(40+x, 6+y)
			})
		})
	}
}

// build draws an opaque, unshaded rectangle that writes depth, as a game's scenery would.
func (s *rig) build(view anime.View, c color.RGBA, at mgl32.Vec3, width, height float32) {
	l, m := newList(view), solidOf(nil)
	m.Glow = 9
	l.sprite(l.addMaterial(plain(c), m), at, width, height)
	s.draw(l.done())
}

// awkward gives a texture settings with which it can't be sampled as it is.
func awkward(texture uint32) uint32 {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return texture
}

func TestASoftSpriteFadesNearWhatIsBehindItAndNearTheCamera(t *testing.T) {
	eachSetting(t, func(t *testing.T, s *rig, view anime.View, at func(x, y int) image.Point) {
		for _, c := range []struct {
			z, scale     float32
			wall, beside uint8
		}{{2, 1, 64, 255}, {6, 1, 191, 255}, {6, 3, 64, 255}, {20, 1, 255, 255}, {-3, 1, 0, 255}, {58, 1, 128, 128}} {
			s.Clear(black)
			s.build(view, black, mgl32.Vec3{0, 16}, 64, 32)
			depth, l := awkward(s.Copy(gl.DEPTH_COMPONENT24)), newList(view)
			l.sprite(l.addMaterial(plain(red), material.Material{Blend: material.Alpha, Soft: 8}), mgl32.Vec3{0, 0, c.z}, 40, 40)
			l.Scales = []float32{c.scale}
			check(t, s.renderer.DrawWith(l.done(), Options{Depth: depth}))
			expectPixels(t, "soft", s.Read(), 1, map[image.Point]color.RGBA{at(40, 20): {c.wall, 0, 0, 255}, at(40, 44): {c.beside, 0, 0, 255}})
			if s.draw(&l.frame); c.z > 0 {
				expectPixels(t, "with no depth", s.Read(), 0, map[image.Point]color.RGBA{at(40, 20): red})
			}
		}
	})
}

func TestDistortionShiftsTheSceneBehindIt(t *testing.T) {
	eachSetting(t, func(t *testing.T, s *rig, view anime.View, at func(x, y int) image.Point) {
		for name, c := range map[string]struct {
			image color.NRGBA
			alpha uint8
			block image.Point
		}{
			"none":          {color.NRGBA{128, 128, 255, 255}, 128, image.Pt(28, 28)},
			"right":         {color.NRGBA{255, 128, 0, 255}, 128, image.Pt(20, 28)},
			"up and left":   {color.NRGBA{0, 255, 0, 255}, 128, image.Pt(36, 36)},
			"half a sprite": {color.NRGBA{255, 128, 0, 255}, 64, image.Pt(24, 28)},
			"half an image": {color.NRGBA{128, 255, 0, 128}, 128, image.Pt(28, 32)},
		} {
			s.Clear(black)
			s.build(view, green, mgl32.Vec3{}, 8, 8)
			options, l := Options{Scene: awkward(s.Copy(gl.RGBA8)), Depth: s.Copy(gl.DEPTH_COMPONENT24)}, newList(view)
			l.sprite(l.addMaterial(plain(c.image), material.Material{Blend: material.Sub, Distort: 0.125}), mgl32.Vec3{0, 0, 9}, 90, 90).Color[3] = c.alpha
			check(t, s.renderer.DrawWith(l.done(), options))
			got, x, y := s.Read(), c.block.X, c.block.Y
			expectPixels(t, name, got, 9, map[image.Point]color.RGBA{
				at(x, y): green, at(x+7, y+7): green, at(x-1, y): black, at(x, y-1): black, at(x+8, y+7): black, at(x+7, y+8): black,
			})
		}
	})
}

func TestDistortionTakesNothingFromInFrontOrOutsideTheViewport(t *testing.T) {
	eachSetting(t, func(t *testing.T, s *rig, view anime.View, at func(x, y int) image.Point) {
		s.Clear(red)
		s.build(view, blue, mgl32.Vec3{}, 64, 64)
		s.build(view, green, mgl32.Vec3{0, 0, 12}, 6, 6)
		options, l := Options{Scene: s.Copy(gl.RGBA8), Depth: s.Copy(gl.DEPTH_COMPONENT24)}, newList(view)
		l.sprite(l.addMaterial(plain(color.RGBA{255, 128, 0, 255}), material.Material{Distort: 0.125}), mgl32.Vec3{0, 0, 9}, 90, 90)
		check(t, s.renderer.DrawWith(l.done(), options))
		expectPixels(t, "haze", s.Read(), 0, map[image.Point]color.RGBA{at(24, 32): blue, at(32, 32): green, at(63, 32): blue, at(64, 32): red})
	})
}

func TestDistortionKeepsOtherSpritesAndNeedsAScene(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	l.sprite(l.addMaterial(plain(color.RGBA{255, 128, 0, 255}), material.Material{Distort: 0.1}), mgl32.Vec3{0, 0, 9}, 60, 60)
	l.sprite(l.addMaterial(plain(red), material.Material{Blend: material.Alpha}), mgl32.Vec3{}, 8, 8)
	want := map[image.Point]color.RGBA{{32, 32}: red, {10, 10}: backdrop}
	s.expect(t, "with no scene", l, 0, want)
	for _, format := range []uint32{gl.RGBA8, gl.SRGB8_ALPHA8} {
		target := gltest.NewTarget(t, 64, 64, format)
		target.Clear(backdrop)
		scene := generate(gl.GenTextures)
		gl.BindTexture(gl.TEXTURE_2D, scene)
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format), 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(target.Read().Pix))
		check(t, s.renderer.DrawWith(&l.frame, Options{Scene: scene}))
		expectPixels(t, "with a scene", target.Read(), 1, want)
	}
}

func TestTheGamesTexturesAreLeftAsTheyWere(t *testing.T) {
	s, l := newRig(t, 64, 64), everything()
	options := Options{Depth: awkward(s.Copy(gl.DEPTH_COMPONENT24)), Scene: awkward(s.Copy(gl.RGBA8))}
	check(t, s.renderer.DrawWith(l.done(), options))
	for _, texture := range []uint32{options.Depth, options.Scene} {
		gl.BindTexture(gl.TEXTURE_2D, texture)
		for name, want := range map[uint32]int32{
			gl.TEXTURE_COMPARE_MODE: gl.COMPARE_REF_TO_TEXTURE, gl.TEXTURE_MIN_FILTER: gl.NEAREST_MIPMAP_LINEAR,
			gl.TEXTURE_MAG_FILTER: gl.NEAREST, gl.TEXTURE_WRAP_S: gl.REPEAT,
		} {
			var got int32
			if gl.GetTexParameteriv(gl.TEXTURE_2D, name, &got); got != want {
				t.Errorf("parameter %#x is %#x, want %#x", name, got, want)
			}
		}
	}
}

func TestANameThatIsNoTextureIsAnError(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	empty, array := generate(gl.GenTextures), generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D, empty)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array)
	s.Clear(backdrop)
	for options, want := range map[Options]string{{Depth: 9999}: "Options.Depth is 9999", {Scene: empty}: "Options.Scene", {Depth: array}: "Options.Depth"} {
		keepsState(t, "DrawWith", func() {
			if err := s.renderer.DrawWith(frame, options); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v", options, err)
			}
		})
	}
	if code, drawn := gl.GetError(), covered(s.Read()); code != gl.INVALID_OPERATION || !drawn.Empty() {
		t.Errorf("the array left error %#x, and %v was drawn", code, drawn)
	}
}

// everything uses each way of drawing at once.
func everything() *list {
	l := rubble(inPerspective, 9, 5)
	swirl := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		x, y := float64(i%64)/31.5-1, float64(i/64)/31.5-1
		swirl.Set(i%64, i/64, color.NRGBA{uint8(128 + 127*math.Sin(9*y)), uint8(128 + 127*math.Sin(7*x)), 0, uint8(255 * max(0, 1-x*x-y*y))})
	}
	l.sprite(l.addMaterial(sheetOf(swirl, 1), material.Material{Distort: 0.02, Soft: 3}), mgl32.Vec3{5, -8, 22}, 22, 22)
	smoke, _ := builtin.Layout("smoke")
	puffs, _ := builtin.Builtin("smoke")
	sheet := material.Sheet{Image: puffs, Columns: smoke.Columns, Rows: smoke.Rows}
	for i, soft := range []float32{0, 6} {
		materialIndex := l.addMaterial(sheet, material.Material{Blend: material.Alpha, Soft: soft, Crossfade: 30, Glow: 1.2, Pivot: [2]float32{0, -0.1}})
		l.sprite(materialIndex, mgl32.Vec3{float32(4 + 18*i), -20, -8}, 26, 26).Frame = 0x0880
	}
	return l
}

// showAll draws on a chequered floor, with every option but Linear.
func (s *rig) showAll(frame *anime.Frame) *image.RGBA {
	s.Clear(backdrop)
	floor := newList(inPerspective)
	sheet := sheetOf(blocks(16, 2, color.Gray{60}, color.Gray{140}, color.Gray{140}, color.Gray{60}), 1)
	floor.sprite(floor.addMaterial(sheet, solidOf(card(0, 12))), mgl32.Vec3{0, -20, 0}, 120, 120)
	floor.turnLast(mgl32.HomogRotate3DX(-math.Pi / 2))
	s.draw(floor.done())
	check(s.t, s.renderer.DrawWith(frame, Options{Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}))
	return s.Read()
}

func TestTheHostsStateNeitherMattersNorChangesWithOptions(t *testing.T) {
	s, frame := newRig(t, 512, 512), everything().done()
	keep(t, "everything", s.showAll(frame))
	s.Clear(backdrop)
	options := Options{Linear: true, Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}
	keepsState(t, "DrawWith in a fresh context", func() { check(t, s.renderer.DrawWith(frame, options)) })
	want := s.Read()
	s.Clear(backdrop)
	leaveAMess(t)
	var err error
	s.renderer, err = NewRenderer()
	check(t, err)
	keepsState(t, "DrawWith", func() { check(t, s.renderer.DrawWith(frame, options)) })
	if wrong := differing(s.Read(), want, 0); wrong > 0 || covered(want).Dx() < 256 {
		t.Errorf("%d pixels differ in %v", wrong, covered(want))
	}
}
