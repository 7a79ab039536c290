package swatches

import (
	"errors"
	"image"
	"image/color"
	"strconv"
	"syscall/js"
	"testing"

	"github.com/anime/anime/gpu"
	"github.com/anime/anime/internal/dev/browsertest"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/studio/hdr"
)

// TestWebGLDrawsEverySwatchAsTheRasteriserDoes runs this.
func TestInTheBrowser(t *testing.T) {
	webgl := js.Global().Get("document").Call("createElement", "canvas").Call("getContext", "webgl2")
	gl.NewContext(webgl).MakeCurrent()
	fill := func(area image.Rectangle, c color.RGBA) {
		webgl.Call("enable", webgl.Get("SCISSOR_TEST"))
		webgl.Call("scissor", area.Min.X, area.Min.Y, area.Dx(), area.Dy())
		gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
		webgl.Call("disable", webgl.Get("SCISSOR_TEST"))
	}
	paintBackground := func(c *hdr.Canvas) error {
		err := c.Use(image.Pt(Side, Side))
		fill(Background().Rect, Backdrop)
		fill(Bar, Background().RGBAAt(Bar.Min.X, 0))
		return err
	}
	scene, target := hdr.NewCanvas(hdr.Stored), hdr.NewCanvas(hdr.Stored).WithDepth()
	renderer, err := gpu.NewRenderer()
	if err := errors.Join(err, paintBackground(scene)); err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, s := range All() {
		frame, err := s.Frame()
		if err := errors.Join(err, renderer.BindShader(1, s.GLSL), paintBackground(target)); err != nil {
			t.Fatalf("%s: %v", s.Name, err)
		}
		err = renderer.DrawWith(frame, gpu.Options{Scene: scene.Color})
		got := target.Picture(false)
		if err = errors.Join(err, s.Check(got)); s.GLSL == "" {
			err = errors.Join(err, s.Compare(got, InSoftware(frame)))
		}
		if code := webgl.Call("getError").Int(); err != nil || code != 0 {
			t.Errorf("%s: %v, with the WebGL error %#x", s.Name, err, code)
		}
		compared++
	}
	browsertest.Send("compared", []byte(strconv.Itoa(compared)))
}
