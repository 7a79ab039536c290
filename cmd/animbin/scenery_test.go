package main

import (
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

func renderedIn(t *testing.T, fields, script string, flags ...string) image.Image {
	t.Helper()
	inFolderWith(t, map[string]string{"a.anime": "anime a { size 2 " + fields + " script { " + script + " wait 1 } }"})
	succeed(t, append([]string{"render", "a.anime", "-o", "out.png", "-size", "65"}, flags...)...)
	picture, err := png.Decode(strings.NewReader(contents(t, "out.png")))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestRenderHasTheStagesLightAndFog(t *testing.T) {
	for _, c := range []struct {
		fields, script, flags string
		want                  color.NRGBA
	}{
		{"", "", "-backdrop dusk -sun 0.5", color.NRGBA{255, 255, 255, 255}},
		// The middle of a quad faces the eye. So it takes the ambient light, and (1 + 0.72)/2 of the sun.
		{"lit 1", "", "-backdrop dusk", color.NRGBA{113, 125, 163, 255}},
		{"lit 1", `color "#808080"`, "-backdrop dusk -sun 1", color.NRGBA{154, 148, 139, 255}},
		// Its own light adds its colour: 0.25 × (0.3 + 0.7 × 0.74 + 0.25).
		{"lit 1", `color "#400000" light 9`, "", color.NRGBA{68, 0, 0, 255}},
		// The thickest fog takes two thirds of what is at the centre.
		{"", "", "-fog 1 -background 0000ff", color.NRGBA{85, 85, 255, 255}},
	} {
		picture := renderedIn(t, `tex "builtin:square" `+c.fields, c.script, strings.Fields(c.flags)...)
		got := color.NRGBAModel.Convert(picture.At(32, 32)).(color.NRGBA)
		off := func(a, b uint8) bool { return max(a, b)-min(a, b) > 1 }
		if off(got.R, c.want.R) || off(got.G, c.want.G) || off(got.B, c.want.B) || got.A != c.want.A {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestRenderBendsTheBricks(t *testing.T) {
	weak := renderedIn(t, `tex "builtin:haze" distort 0.0001`, "", "-backdrop", "bricks")
	strong := renderedIn(t, `tex "builtin:haze" distort 0.2`, "", "-backdrop", "bricks")
	changed := 0
	for i := range 65 * 65 {
		if weak.At(i%65, i/65) != strong.At(i%65, i/65) {
			changed++
		}
	}
	if changed < 500 || weak.At(0, 0) != strong.At(0, 0) {
		t.Errorf("%d pixels changed, and the corner went from %v to %v", changed, weak.At(0, 0), strong.At(0, 0))
	}
}

func TestRenderRefusesWeatherOutOfRange(t *testing.T) {
	for _, flag := range []string{"-sun=2", "-fog=-1", "-fog=NaN"} {
		refuse(t, exitUsage, "from 0 to 1", "render", "-o", "out.png", flag, "a.anime")
	}
	refuse(t, exitUsage, "dusk, bricks, day or black", "render", "-o", "out.png", "-backdrop=night", "a.anime")
}
