package paint

import (
	"errors"
	"image"
	"syscall/js"

	"github.com/anime/anime/internal/render/gl"
)

// These are the errors that the web page should explain to the user.
var (
	ErrNoWebGL2    = errors.New("this browser doesn't offer WebGL 2")
	ErrContextLost = errors.New("the browser has taken the graphics context away")
)

// A Screen paints on a canvas of the web page. It lasts as long as the web page, and survives the loss of its WebGL context.
type Screen struct {
	canvas, webgl js.Value
	context       *gl.Context
	// painter is nil from the loss of the context until the first shot after it is restored.
	painter *Painter
	hdr     bool
}

// NewScreen takes an HTMLCanvasElement or an OffscreenCanvas that has no context yet.
func NewScreen(canvas js.Value) (*Screen, error) {
	// The picture is copied to the canvas, and WebGL can't copy to one that is multisampled. It is preserved, so that the web page
	// can take a thumbnail at any time.
	attributes := map[string]any{"antialias": false, "depth": false, "preserveDrawingBuffer": true}
	s := &Screen{canvas: canvas, webgl: canvas.Call("getContext", "webgl2", attributes)}
	if !s.webgl.Truthy() {
		return nil, ErrNoWebGL2
	}
	canvas.Call("addEventListener", "webglcontextlost", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		arguments[0].Call("preventDefault") // Without this, the browser never restores the context.
		s.painter = nil
		return nil
	}))
	if err := s.unlessLost(s.prepare); err != nil && !errors.Is(err, ErrContextLost) {
		return nil, err
	}
	return s, nil
}

// Show paints a shot on the canvas, which it gives the shot's size.
func (s *Screen) Show(shot Shot) error {
	return s.paint(shot, func() {
		// Setting the width or the height makes a new buffer, even if the size is the same.
		if image.Pt(s.canvas.Get("width").Int(), s.canvas.Get("height").Int()) != shot.Size {
			s.canvas.Set("width", shot.Size.X)
			s.canvas.Set("height", shot.Size.Y)
		}
		s.painter.Present()
	})
}

// Wait returns once the GPU has drawn the last shot, so that shots can't queue up and can be timed. In WebGL, only reading does that.
func (s *Screen) Wait() {
	s.webgl.Call("bindFramebuffer", gl.READ_FRAMEBUFFER, nil)
	s.webgl.Call("readPixels", 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, js.Global().Get("Uint8Array").New(4))
}

// Picture paints a shot and reads it back, as [Painter.Picture] does. The canvas is left as it is.
func (s *Screen) Picture(shot Shot) (picture *image.RGBA, err error) {
	if err := s.paint(shot, func() { picture = s.painter.Picture() }); err != nil {
		return nil, err
	}
	return picture, nil
}

func (s *Screen) paint(shot Shot, deliver func()) error {
	return s.unlessLost(func() error {
		if err := s.prepare(); err != nil {
			return err
		}
		shot.LDR = shot.LDR || !s.hdr
		if err := s.painter.Paint(shot); err != nil {
			return err
		}
		deliver()
		return nil
	})
}

// unlessLost does the work if there is a context. It checks again afterwards, because a loss during the work is the real cause
// of any error.
func (s *Screen) unlessLost(work func() error) error {
	lost := func() bool { return s.webgl.Call("isContextLost").Bool() }
	if !lost() {
		if err := work(); !lost() {
			return err
		}
	}
	return ErrContextLost
}

func (s *Screen) prepare() (err error) {
	if s.painter != nil {
		s.context.MakeCurrent()
		return nil
	}
	s.context = gl.NewContext(s.webgl)
	s.context.MakeCurrent()
	s.hdr = s.context.Extension("EXT_color_buffer_float")
	s.painter, err = NewPainter()
	return err
}
