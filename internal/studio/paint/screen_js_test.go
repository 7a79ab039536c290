package paint

import (
	"errors"
	"image"
	"syscall/js"
	"testing"

	"github.com/anime/anime/internal/dev/browsertest"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/studio/stage"
)

// TestTheBrowserDrawsWhatOpenGLDoes runs these.

func newCanvas() js.Value { return js.Global().Get("document").Call("createElement", "canvas") }

// newScreen fails the test if it leaves a WebGL error, which would mean that a call was ignored.
func newScreen(t *testing.T) *Screen {
	s, err := NewScreen(newCanvas())
	check(t, err)
	t.Cleanup(func() {
		if code := s.webgl.Call("getError").Int(); code != 0 {
			t.Errorf("WebGL error %#x", code)
		}
	})
	return s
}

func picture(t *testing.T, s *Screen, shot Shot) *image.RGBA {
	t.Helper()
	img, err := s.Picture(shot)
	check(t, err)
	return img
}

// shown returns the canvas's pixels as the web page sees them. The canvas must be opaque.
func shown(t *testing.T, s *Screen, shot Shot) *image.RGBA {
	t.Helper()
	check(t, s.Show(shot))
	width, height := s.canvas.Get("width").Int(), s.canvas.Get("height").Int()
	copied := js.Global().Get("OffscreenCanvas").New(width, height).Call("getContext", "2d")
	copied.Call("drawImage", s.canvas, 0, 0)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	js.CopyBytesToGo(img.Pix, copied.Call("getImageData", 0, 0, width, height).Get("data"))
	return img
}

func TestScenes(t *testing.T) {
	s := newScreen(t)
	if !s.hdr {
		t.Fatal("the browser has no floating-point targets")
	}
	for _, scene := range scenes() {
		browsertest.Send(scene.String(), picture(t, s, scene.shot(t)).Pix)
	}
}

func TestTheCanvasShowsThePictureAtAnySize(t *testing.T) {
	s, shot := newScreen(t), scene{effect: "square"}.shot(t)
	for _, shot.Size = range []image.Point{{64, 48}, {1, 1}, {33, 70}} {
		for _, shot.LDR = range []bool{false, true} {
			if got := shown(t, s, shot); got.Rect.Size() != shot.Size || differing(got, picture(t, s, shot), 0) > 0 {
				t.Errorf("at %v, with LDR %v, the canvas is %v or isn't the picture", shot.Size, shot.LDR, got.Rect)
			}
		}
	}
	want := picture(t, s, shot)
	for _, size := range []image.Point{{}, {1 << 20, 4}} {
		bad := shot
		if bad.Size = size; s.Show(bad) == nil || differing(shown(t, s, shot), want, 0) > 0 {
			t.Errorf("a size of %v was taken, or spoiled the next shot", size)
		}
	}
}

func TestTwoScreensTakeTurns(t *testing.T) {
	a, b, shot := newScreen(t), newScreen(t), scene{effect: "square", ldr: true}.shot(t)
	if first := picture(t, a, shot); differing(picture(t, b, shot), first, 0)+differing(picture(t, a, shot), first, 0) > 0 {
		t.Error("the pictures differ")
	}
}

func TestACanvasWithoutWebGL2IsRefused(t *testing.T) {
	canvas := newCanvas()
	canvas.Call("getContext", "2d")
	if _, err := NewScreen(canvas); !errors.Is(err, ErrNoWebGL2) {
		t.Errorf("the error is %v", err)
	}
}

// replace makes the screen's context call a Go function in place of one of its methods. The function is given the original method.
func replace(s *Screen, method string, with func(original func() js.Value) js.Value) {
	original := s.webgl.Get(method)
	s.webgl.Set(method, js.FuncOf(func(this js.Value, arguments []js.Value) any {
		passed := []any{this}
		for _, argument := range arguments {
			passed = append(passed, argument)
		}
		return with(func() js.Value { return original.Call("call", passed...) })
	}))
}

func TestWithoutFloatingPointTargetsEveryShotIsLDR(t *testing.T) {
	canvas, shot := newCanvas(), scene{effect: "square"}.shot(t)
	canvas.Call("getContext", "webgl2").Set("getExtension", js.FuncOf(func(js.Value, []js.Value) any { return nil }))
	s, err := NewScreen(canvas)
	check(t, err)
	got := picture(t, s, shot)
	if shot.LDR = true; s.hdr || differing(got, picture(t, newScreen(t), shot), 0) > 0 {
		t.Errorf("HDR is %v, or the picture isn't LDR's", s.hdr)
	}
}

func TestLightNeedsNoMultisampling(t *testing.T) {
	s, shot := newScreen(t), scene{effect: "unsorted", backdrop: stage.Day}.shot(t)
	replace(s, "getInternalformatParameter", func(func() js.Value) js.Value { return js.Global().Get("Int32Array").New() })
	if edges := differing(picture(t, s, shot), picture(t, newScreen(t), shot), 4); edges == 0 || edges > 1000 {
		t.Errorf("%d pixels differ", edges)
	}
}

// await returns once the canvas has had the event, and its task is over.
func await(canvas js.Value, event string) {
	done := make(chan struct{})
	later := js.FuncOf(func(js.Value, []js.Value) any { close(done); return nil })
	canvas.Call("addEventListener", event, js.FuncOf(func(js.Value, []js.Value) any {
		return js.Global().Call("setTimeout", later)
	}), map[string]any{"once": true})
	<-done
}

func TestALostContextIsReportedAndComesBack(t *testing.T) {
	s, shot := newScreen(t), scene{effect: "square"}.shot(t)
	want, loser := picture(t, s, shot), s.webgl.Call("getExtension", "WEBGL_lose_context")
	// The context is lost in the middle of a draw, and then in the middle of each part of the rebuilding.
	for _, method := range []string{"drawArraysInstanced", "createShader", "getUniformLocation", "createTexture", "checkFramebufferStatus", "readPixels"} {
		replace(s, method, func(original func() js.Value) js.Value {
			s.webgl.Delete(method)
			loser.Call("loseContext")
			return original()
		})
		if _, err := s.Picture(shot); !errors.Is(err, ErrContextLost) {
			t.Fatalf("after a loss in %s the error is %v", method, err)
		}
		await(s.canvas, "webglcontextlost")
		if err := s.Show(shot); !errors.Is(err, ErrContextLost) {
			t.Errorf("while it is lost the error is %v", err)
		}
		loser.Call("restoreContext")
		await(s.canvas, "webglcontextrestored")
	}
	if differing(shown(t, s, shot), want, 0) > 0 {
		t.Error("the picture has changed")
	}
}

func TestCallsToTheBrowserDontGrowWithTheSprites(t *testing.T) {
	s, calls := newScreen(t), 0
	for _, name := range jsStrings(js.Global().Get("Object").Call("keys", js.Global().Get("WebGL2RenderingContext").Get("prototype"))) {
		if s.webgl.Get(name).Type() == js.TypeFunction {
			replace(s, name, func(original func() js.Value) js.Value { calls++; return original() })
		}
	}
	shot := scene{effect: "unsorted"}.shot(t)
	contents := (*drawlist.List)(shot.Frame).Contents()
	count := func(sprites int) int {
		contents.Instances = contents.Instances[:sprites]
		check(t, s.Show(shot))
		calls = 0
		check(t, s.Show(shot))
		return calls
	}
	many, one := count(1500), count(1)
	// A full row of the table is a call of its own.
	if t.Logf("a shot makes %d calls with one sprite, and %d with 1,500", one, many); one == 0 || one > 200 || many != one+1 {
		t.Fail()
	}
}

func jsStrings(array js.Value) (all []string) {
	for i := range array.Length() {
		all = append(all, array.Index(i).String())
	}
	return all
}
