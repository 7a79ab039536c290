package ebitenanime

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

const (
	shadeStart = "func shade(color vec4, uv vec2, age float, position vec3) vec4 {\n"
	inverting  = shadeStart + "return vec4(1-color.rgb, color.a)\n}"
	withShader = `anime a { tex 1 size 20 shader 3 script { W1 } }`
)

var cyan = color.RGBA{0, 255, 255, 255}

func middleIs(c color.RGBA) map[image.Point]color.RGBA {
	return map[image.Point]color.RGBA{{32, 32}: c}
}

func TestABadShaderIsAnErrorAtItsOwnLineAndIsUnbound(t *testing.T) {
	r, frame := shadingRenderer(t), frameOf(t, flat, withShader, blocks(1, 1, red))
	check(t, r.BindShader(3, inverting))
	expect(t, "bound", show(r, frame), 0, middleIs(cyan))
	for source, want := range map[string]string{
		shadeStart + "\n\treturn colour\n}":                                          "shader 3: 3:9: unexpected identifier: colour",
		"//kage:unit pixels\r\n\r\npackage main\r\n" + shadeStart + "return uv\r\n}": "shader 3: 5:1: cannot use type vec2",
		shadeStart + "return color +\n}":                                             "shader 3: 3:1: expected operand",
		shadeStart + "return color":                                                  "shader 3: 2:13: expected '}'",
		"\nvar Time float\n" + inverting:                                             "shader 3: 2:1: only functions and constants",
		"\n\nfunc shade(color vec4) vec4 { return color }":                           "shader 3: 3:1: want func shade(color vec4, uv vec2",
		"func Fragment() vec4 { return vec4(1) }":                                    "shader 3: it lacks func shade(",
		"func f(x vec4) vec4 { return f(x) }\n" + shadeStart + "return f(color)\n}":  "shader 3: 1:30: a shader can't be recursive",
		"vec4 shade(vec4 color, vec2 uv, float age, vec3 position) {}":               "shader 3: 1:1: expected declaration",
	} {
		if err := r.BindShader(3, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", source, err, want)
		}
		expect(t, source, show(r, frame), 0, middleIs(red))
	}
	if err := new(Renderer).BindShader(3, inverting); err == nil || !strings.Contains(err.Error(), "not from NewRenderer") {
		t.Errorf("a zero renderer gave %v", err)
	}
}

func TestAShaderMayUseAnyNames(t *testing.T) {
	r := shadingRenderer(t)
	check(t, r.BindShader(3, "\ufeffpackage main\nconst solid, r = 0.5, 2.0\nfunc rim(c vec4) vec4 { return vec4(0, c.r*solid, r, 1) }\n"+shadeStart+"return rim(color)\n}"))
	expect(t, "names", show(r, frameOf(t, flat, withShader, blocks(1, 1, red))), 1, middleIs(color.RGBA{0, 128, 255, 255}))
}

func TestOnlyAnotherShaderSplitsACall(t *testing.T) {
	const parts = ` anime x { tex 1 size 30 shader 1 script { W1 } } anime y { tex 1 size 20 script { W1 } } anime z { tex 1 size 10 shader 2 script { W1 } }`
	r := shadingRenderer(t)
	check(t, r.BindShader(1, inverting))
	check(t, r.BindShader(2, shadeStart+"return color.bgra\n}"))
	for children, want := range map[string]int{"@y,300 @x @y @x": 1, "@x @y @z": 2} {
		got := show(r, frameOf(t, flat, "anime a { script { "+children+" W1 } }"+parts, blocks(1, 1, red)))
		if calls := r.Stats().DrawCalls; calls != want {
			t.Errorf("%s: %d calls, want %d", children, calls, want)
		}
		if want == 2 {
			expect(t, children, got, 0, map[image.Point]color.RGBA{{19, 32}: cyan, {24, 32}: red, {32, 32}: blue})
		}
	}
}
