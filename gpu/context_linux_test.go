package gpu

import (
	"errors"
	"os"
	"testing"

	gl21 "github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/anime/anime/internal/dev/gltest"
)

// macOS has neither kind of context.

func TestACompatibilityContextsStateChangesNothing(t *testing.T) {
	if version := os.Getenv("MESA_GL_VERSION_OVERRIDE"); version == "4.1" {
		t.Setenv("MESA_GL_VERSION_OVERRIDE", "4.1COMPAT")
	}
	if !inNewProcess(t) {
		return
	}
	s := newRig(t, 64, 64, gltest.Hint{Name: glfw.OpenGLProfile, Value: glfw.OpenGLCompatProfile}, gltest.Hint{Name: glfw.OpenGLForwardCompatible})
	frame := busyFrame(t)
	want := s.show(frame)
	check(t, gl21.Init())
	gl21.Enable(gl21.ALPHA_TEST)
	gl21.AlphaFunc(gl21.GREATER, 0.5)
	gl21.Enable(gl21.POLYGON_STIPPLE)
	gl21.PolygonStipple(&new([128]uint8)[0])
	gl21.PolygonMode(gl21.BACK, gl21.LINE)
	keepsState(t, "Draw", func() {
		if wrong := differing(s.show(frame), want, 0); wrong > 0 {
			t.Errorf("%d pixels differ", wrong)
		}
	})
	if !gl21.IsEnabled(gl21.ALPHA_TEST) || !gl21.IsEnabled(gl21.POLYGON_STIPPLE) {
		t.Error("the alpha test or the stipple was left off")
	}
}

func TestEGLContextsAreToldApart(t *testing.T) {
	egl := gltest.Hint{Name: glfw.ContextCreationAPI, Value: glfw.EGLContextAPI}
	first, second := newRig(t, 64, 64, egl), newRig(t, 64, 64, egl)
	frame := busyFrame(t)
	if err := first.renderer.Draw(frame); !errors.Is(err, errOtherContext) || covered(second.show(frame)).Dx() < 32 {
		t.Errorf("the first gave %v, and the second drew %v", err, covered(second.Read()))
	}
}
