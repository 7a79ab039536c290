package gpu

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/gltest"
)

// pile returns sixteen of one soft sprite on top of each other, so that a change of one level by each is plain to see.
func pile(t *testing.T, fields string, alpha float32, view anime.View) *anime.Frame {
	source := fmt.Sprintf(`anime a { script { emit b, 16 } } anime b { tex "builtin:glow" size 60 %s script { alpha %v  wait 9 } }`, fields, alpha)
	return collect(start(t, source, anime.SpawnOptions{}), view)
}

func TestTrimmingAFadedErodedOrWarpedSpriteLosesNoPixel(t *testing.T) {
	s, random := newRig(t, 64, 64), rand.New(rand.NewPCG(9, 10))
	whole, bright, foggy := s.untrimmed(), front, front
	bright.Lighting = &anime.Lighting{Ambient: mgl32.Vec3{2, 0, 0}, Sun: mgl32.Vec3{2, 0, 0}, SunDirection: mgl32.Vec3{0, 0, 1}}
	lamplit := front
	lamplit.Lighting = &anime.Lighting{Lights: []anime.Light{{Position: mgl32.Vec3{0, 0, 9}, Radius: 999, Color: mgl32.Vec3{0, 9, 0}}}}
	foggy.Lighting = &anime.Lighting{FogColor: mgl32.Vec3{9, 9, 9}, FogDensity: 1}
	for _, c := range []struct {
		fields string
		view   anime.View
		// most is the largest share of the fragments that may be left.
		most float32
	}{
		{"amb alpha", front, 0.6}, {"amb quarter", front, 0.5}, {"amb sub", front, 0.6}, {"amb screen", front, 0.6}, {"amb multiply", front, 0.6},
		{"amb add glow 8", front, 0.8}, {"amb add lit 1", bright, 0.8}, {"amb add lit 1", lamplit, 0.8}, {"amb alpha", foggy, 0.8},
		{"erode 0.01", front, 0.3}, {`erode 0.2 edge "#ff0000"`, front, 0.3}, {`erode 0.01 mask { tex "white.png" }`, front, 0.9},
		{`mask { tex "right.png" warp 0.1 }`, front, 0.9}, {`erode 0.01 mask { tex "up.png" warp -0.1 }`, front, 0.6},
	} {
		var before, after uint32
		for range 8 {
			alpha := 0.01 + 0.4*random.Float32()*random.Float32()
			frame := pile(t, c.fields, alpha, c.view)
			want, all := whole.fragments(frame, Options{})
			got, kept := s.fragments(frame, Options{})
			before, after = before+all, after+kept
			if _, lost := where(got.Rect, func(x, y int) bool { return got.RGBAAt(x, y) == backdrop && want.RGBAAt(x, y) != backdrop }); lost > 0 {
				t.Errorf("%s, with an alpha of %v: %d pixels are lost", c.fields, alpha, lost)
			}
		}
		if share := float32(after) / float32(before); share > c.most {
			t.Errorf("%s: %v of the fragments are left, want at most %v", c.fields, share, c.most)
		}
	}
}

func TestFaintTexelsAreKeptWhereTheyCanAddUp(t *testing.T) {
	s := newRig(t, 64, 64)
	for name, c := range map[string]struct {
		bind    func()
		options Options
		trimmed bool
	}{
		"bytes":            {s.Bind, Options{}, true},
		"the window":       {func() { gl.BindFramebuffer(gl.FRAMEBUFFER, 0) }, Options{}, true},
		"linear light":     {func() { gltest.NewTarget(t, 64, 64, gl.SRGB8_ALPHA8) }, Options{Linear: true}, false},
		"ten bits":         {func() { gltest.NewTarget(t, 64, 64, gl.RGB10_A2) }, Options{}, false},
		"floats":           {func() { gltest.NewTarget(t, 64, 64, gl.RGBA16F) }, Options{}, false},
		"an absent buffer": {func() { gltest.NewTarget(t, 64, 64, gl.RGBA8); gl.DrawBuffer(gl.COLOR_ATTACHMENT1) }, Options{}, false},
		"floats, attached second": {func() {
			gltest.NewTarget(t, 64, 64, gl.RGBA8).Attach(gl.COLOR_ATTACHMENT1, gl.RGBA16F)
			gl.DrawBuffer(gl.COLOR_ATTACHMENT1)
		}, Options{}, false},
	} {
		c.bind()
		_, full := s.fragments(pile(t, "amb add", 1, front), c.options)
		_, faint := s.fragments(pile(t, "amb add", 0.03, front), c.options)
		if code := gl.GetError(); faint < full != c.trimmed || code != gl.NO_ERROR {
			t.Errorf("%s: %d fragments when faint and %d when not; OpenGL's error is %#x", name, faint, full, code)
		}
	}
}
