//go:build !js

package swatches

import (
	"flag"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime/gpu"
	"github.com/anime/anime/internal/dev/gltest"
)

// Ebitengine and go-gl each bring a copy of GLFW, so no one program can run both. ebitenanime's tests run this one to get gpu's pictures.
var pixels = flag.String("pixels", "", "save the bytes of gpu's pictures in this `folder`, each under its swatch's name")

func TestMain(m *testing.M) { gltest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOpenGLDrawsEverySwatchAsTheRasteriserDoes(t *testing.T) {
	gltest.Context(t)
	target := gltest.NewTarget(t, Side, Side, gl.RGBA8)
	paintBackground := func() {
		target.Clear(Backdrop)
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(int32(Bar.Min.X), 0, int32(Bar.Dx()), Side)
		target.Clear(Background().RGBAAt(Bar.Min.X, 0))
		gl.Disable(gl.SCISSOR_TEST)
	}
	paintBackground()
	scene := target.Copy(gl.RGBA8)
	renderer, err := gpu.NewRenderer()
	check(t, err)
	defer renderer.Close()

	for _, s := range All() {
		frame, err := s.Frame()
		check(t, err)
		check(t, renderer.BindShader(1, s.GLSL))
		paintBackground()
		check(t, renderer.DrawWith(frame, gpu.Options{Scene: scene}))
		got := target.Read()
		if err := s.Check(got); err != nil {
			t.Errorf("%s: %v", s.Name, err)
		}
		if err := s.Compare(got, InSoftware(frame)); err != nil && s.GLSL == "" {
			t.Errorf("%s, against the rasteriser: %v", s.Name, err)
		}
		if *pixels != "" {
			check(t, os.WriteFile(filepath.Join(*pixels, s.Name), got.Pix, 0o666))
		}
	}
}

func TestNamesAreUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range All() {
		if seen[s.Name] {
			t.Errorf("two swatches are named %q", s.Name)
		}
		seen[s.Name] = true
	}
}

func TestAWrongPictureIsFound(t *testing.T) {
	s := All()[0]
	frame, err := s.Frame()
	check(t, err)
	for name, wrong := range map[string]*image.RGBA{"the background": Background(), "a clear picture": image.NewRGBA(Background().Rect)} {
		if s.Check(wrong) == nil || s.Compare(wrong, InSoftware(frame)) == nil {
			t.Errorf("%s passes for %s", name, s.Name)
		}
	}
}
