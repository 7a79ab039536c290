package gpu

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// inverting takes names that the renderer's own shader has too.
const inverting = `#define FOG 1.0
const float eye = FOG; // no uniform /* 
/* nor is this
a uniform */ const float uniformly = 1.0;
vec3 direction(vec3 place) { return eye - place; }
vec4 shade(vec4 color, vec2 uv, float age, vec3 position) {
	return vec4(direction(color.rgb), color.a);
}`

func TestAGamesShaderGetsTheColourUVAgeAndPosition(t *testing.T) {
	s := newRig(t, 64, 64)
	world := anime.NewWorld(anime.Config{YDown: true})
	effect, err := load(t, quadWith(`tex "tan.png" shader 7`, "")).Effect("a")
	check(t, err)
	world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{32, 32, 0}})
	for range 51 {
		world.Step()
	}
	frame := collect(world, anime.View2D(64, 64))
	unbound := pixels{{8, 16}: rgb(156, 108, 84)}
	expectPixels(t, "unbound", s.show(frame), 1, unbound)
	const head = "\ufeffvec4 shade(vec4 color, vec2 uv, float age, vec3 position) {\r\n return "
	for source, want := range map[string]pixels{
		inverting:                                  {{8, 16}: rgb(69, 141, 189)},
		head + "vec4(color.rgb, 1); }":             {{8, 16}: rgb(200, 100, 40)},
		head + "vec4(uv, age / 255.0, 1); }":       {{8, 16}: rgb(34, 66, 51)},
		head + "vec4(position / 85.0, 9); } // ok": {{8, 16}: rgb(26, 50, 0)},
		"": unbound,
	} {
		check(t, s.renderer.BindShader(7, source))
		expectPixels(t, source, s.show(frame), 1, want)
	}
}

func TestAShaderThatDoesNotCompileIsAnErrorAndIsLeftOut(t *testing.T) {
	s, frame := newRig(t, 64, 64), frameOf(t, quadWith(`tex "white.png" shader 7`, ""))
	for source, want := range map[string]string{
		"vec4 shade(vec4 color, vec2 uv, float age, vec3 position) {\n\n\treturn place;\n}": `(?s)^gpu: shader 7: .*0[:(]3\b.*[^_]place`,
		"vec4 tint(vec4 color) { return color; }":                                           `(?s)^gpu: shader 7: .*shade`,
		"/* a\nuniform */\nuniform float t;\n" + inverting:                                  `^gpu: shader 7: line 3: nothing can set a uniform`,
	} {
		check(t, s.renderer.BindShader(7, inverting))
		var err error
		keepsState(t, "BindShader", func() { err = s.renderer.BindShader(7, source) })
		if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) || strings.Contains(err.Error(), "uncompiled") {
			t.Errorf("got %v, want %s", err, want)
		}
		expectPixels(t, source, s.show(frame), 0, pixels{{32, 32}: white})
	}
	if err := (*Renderer)(nil).BindShader(1, inverting); !errors.Is(err, errNil) {
		t.Errorf("with no renderer: %v", err)
	}
}
