package gpu

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/gltest"
)

func TestASpriteTurnsAboutItsPivot(t *testing.T) {
	s := newRig(t, 64, 64)
	for angle, want := range map[float32]image.Rectangle{0: image.Rect(22, 12, 32, 32), 90: image.Rect(12, 32, 32, 42)} {
		l := newList(front)
		l.sprite(l.addMaterial(plain(red), material.Material{Blend: material.Alpha, Pivot: [2]float32{1, -1}}), mgl32.Vec3{}, 10, 20).Angle = angle
		for _, got := range []*image.RGBA{s.show(l.done()), inSoftware(&l.frame, image.Rect(0, 0, 64, 64))} {
			if covered(got) != want {
				t.Errorf("at %v degrees: drew %v, want %v", angle, covered(got), want)
			}
		}
	}
}

func TestCrossfadeBlendsIntoTheNextFrameInUse(t *testing.T) {
	s := newRig(t, 64, 64)
	for frame, want := range map[uint16]color.RGBA{0x000: red, 0x040: {191, 64, 0, 255}, 0x180: {0, 128, 128, 255}, 0x2c0: {191, 0, 64, 255}} {
		l := newList(front)
		materialIndex := l.addMaterial(sheetOf(blocks(4, 4, red, green, blue, white), 4), material.Material{Blend: material.Alpha, Crossfade: 3})
		l.sprite(materialIndex, mgl32.Vec3{}, 20, 20).Frame = frame
		s.expect(t, "crossfade", l, 1, map[image.Point]color.RGBA{{22, 22}: want, {41, 41}: want})
	}
}

func TestGlowMultipliesTheColourAlone(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	l.sprite(l.addMaterial(plain(color.RGBA{10, 40, 120, 128}), material.Material{Blend: material.Alpha, Glow: 3}), mgl32.Vec3{}, 20, 20)
	s.expect(t, "glow", l, 1, map[image.Point]color.RGBA{{32, 32}: {30 + 45, 120 + 60, 255, 255}})
	target := gltest.NewTarget(t, 64, 64, gl.RGBA16F)
	s.draw(&l.frame)
	expectLight(t, "on a float target", target.Light(32, 32), [4]float64{30.0 / 255, 120.0 / 255, 360.0 / 255, 128.0 / 255})
}

func expectLight(t *testing.T, name string, got [4]float32, want [4]float64) {
	t.Helper()
	for i := range got {
		if !(math.Abs(float64(got[i])-want[i]) <= 0.005*want[i]+0.001) {
			t.Errorf("%s: got %v, want %.4f", name, got, want)
			return
		}
	}
}

func decoded(stored float64) float64 { return math.Pow((stored+0.055)/1.055, 2.4) }

func TestLinearDecodesAndHasNoLimit(t *testing.T) {
	s, l := newRig(t, 64, 64), newList(front)
	target := gltest.NewTarget(t, 64, 64, gl.RGBA16F)
	materialIndex := l.addMaterial(plain(color.RGBA{102, 51, 102, 102}), material.Material{Blend: material.Add, Glow: 8})
	for range 2 {
		l.sprite(materialIndex, mgl32.Vec3{}, 20, 20).Color = [4]uint8{224, 128, 64, 64}
	}
	check(t, s.renderer.DrawWith(l.done(), Options{Linear: true}))
	// The sRGB values over black are 1.75, 0.5 and 0.5, times 0.4 × 0.5 × 8. What is past 1 is light as it stands.
	expectLight(t, "linear", target.Light(32, 32), [4]float64{2 * 2.8, 2 * decoded(0.8), 2 * decoded(0.8), 0})
}

func TestLinearBlendsInLightOnAnSRGBTarget(t *testing.T) {
	s := newRig(t, 64, 64)
	target := gltest.NewTarget(t, 64, 64, gl.SRGB8_ALPHA8)
	target.Clear(color.RGBA{A: 255})
	frame := frameOf(t, `anime a { tex "white.png" size 20 amb half script { W1 } }`)
	keepsState(t, "DrawWith", func() { check(t, s.renderer.DrawWith(frame, Options{Linear: true})) })
	expectPixels(t, "half of white", target.Read(), 1, map[image.Point]color.RGBA{{32, 32}: {188, 188, 188, 255}})
}

// Which shaders draw a sprite depends on what else its world has.
func TestEveryProgramDrawsPlainSpritesAlike(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	want := s.show(frame)
	l := &list{Contents: contentsOf(frame)}
	l.addMaterial(plain(red), material.Material{Glow: 2, Crossfade: 1})
	styled := s.show(frame)
	l.strip(l.addMaterial(plain(red), lightRibbon), 1, 1, mgl32.Vec3{})
	l.Order = append(l.Order, uint32(len(l.Order)))
	l.SetNotPlainCount(len(l.Instances))
	if a, b := differing(styled, want, 0), differing(s.show(frame), want, 0); a > 0 || b > 0 {
		t.Errorf("%d pixels differ beside a glow, and %d beside a ribbon", a, b)
	}
}

// So a game that draws once behind a loading screen doesn't stall at its first ribbon.
func TestAnEmptyFrameLinksWhatItsWorldWillNeed(t *testing.T) {
	s, full, empty := newRig(t, 8, 8), everything(), everything()
	empty.Instances, empty.Knots = nil, nil
	s.draw(empty.done())
	linked := len(s.renderer.programs.linked)
	if s.draw(full.done()); len(s.renderer.programs.linked) != linked || linked < 4 {
		t.Errorf("%d programs, and then %d", linked, len(s.renderer.programs.linked))
	}
}
