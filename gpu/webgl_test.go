package gpu

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/render/shaders"
)

func TestTheShadersDrawTheSameAsGLSLES(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	if !glfw.ExtensionSupported("GL_ARB_ES3_compatibility") {
		t.Skip("this driver doesn't compile GLSL ES 3.00")
	}
	// The test shows nothing unless the driver holds a shader to ES's rules.
	for _, desktopOnly := range []string{"uniform samplerBuffer table;", "const float converted = 1;"} {
		for header, want := range map[string]bool{shaders.OpenGL41: true, shaders.WebGL2: false} {
			_, err := glsl.Link(shaders.Sprite(header+desktopOnly+"\n", 0))
			if linked := err == nil; linked != want {
				t.Fatalf("%q under %q: the error is %v", desktopOnly, header, err)
			}
		}
	}

	want, wantAll := s.show(frame), s.showAll(everything().done())
	s.renderer.programs = newPrograms(shaders.WebGL2)
	check(t, s.renderer.programs.link(0))
	if wrong := differing(s.show(frame), want, 0); wrong > 0 || covered(want).Dx() < 32 {
		t.Errorf("%d pixels differ in %v", wrong, covered(want))
	}
	if wrong := differing(s.showAll(everything().done()), wantAll, 0); wrong > 0 {
		t.Errorf("with ribbons, meshes and options, %d pixels differ", wrong)
	}
	const shared = shaders.Crossfade | shaders.Soft | shaders.Linear
	for _, shape := range []shaders.Features{0, shaders.Ribbons | shaders.Tiles, shaders.Mesh} {
		for _, kind := range []shaders.Features{0, shaders.Solid, shaders.Distort} {
			check(t, s.renderer.programs.link(shared|shape|kind))
		}
		const shading = shaders.Fog | shaders.Lit | shaders.Tiling | shaders.Mask | shaders.Erode | shaders.Ramp | shaders.Fill | shaders.Rim | shaders.Screen
		check(t, s.renderer.programs.linkWith(&gameShader{shaders.GameShader(inverting), programSet{}}, shared|shape|shading|shaders.Custom))
	}
}
