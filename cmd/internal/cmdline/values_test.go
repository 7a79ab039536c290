package cmdline

import (
	"flag"
	"image/color"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/studio/stage"
)

const declaring = `param throttle 1  param c 5 in -9..9  param area 1,2,3  param team "#fff"
anime a { script { forever { until release } } }`

// settingsFor parses some flags, and checks them against a source.
func settingsFor(t *testing.T, source string, args ...string) (stage.Settings, error) {
	t.Helper()
	animations, err := load.Files(fstest.MapFS{"f": {Data: []byte(source)}}, "f")
	if err != nil {
		t.Fatal(err)
	}
	var steering Steering
	var plane Plane
	flags := flag.NewFlagSet("test", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	steering.Define(flags)
	plane.Define(flags)
	if _, err = Parse(flags, args); err != nil {
		return stage.Settings{}, err
	}
	return steering.Settings(animations, plane)
}

func TestFlagsBecomeSettings(t *testing.T) {
	var none stage.Settings
	for _, c := range []struct {
		args []string
		want stage.Settings
	}{
		{nil, none},
		{[]string{"-param", "throttle=0.1", "file", "-param", "ｃ = -2", "-param", "throttle=.25"}, none.WithParam("throttle", 0.25).WithParam("c", -2)},
		{[]string{"-param", "area=-1, 2.5,0"}, none.WithVector("area", mgl32.Vec3{-1, 2.5, 0})},
		{[]string{"-param", "team=#FF8001"}, none.WithColor("team", color.NRGBA{R: 255, G: 128, B: 1, A: 255})},
		{[]string{"-param", `team="#f80"`}, none.WithColor("team", color.NRGBA{R: 255, G: 136, A: 255})},
		{[]string{"-param", "team=#01020304"}, none.WithColor("team", color.NRGBA{R: 1, G: 2, B: 3, A: 4})},
		{[]string{"-signal", "release@30", "-signal", "release@0"}, stage.Settings{Cues: []stage.Cue{{Signal: "release", Tick: 30}, {Signal: "release", Tick: 1}}}},
		{[]string{"-target", "1,2,3", "-wind", "4,5,6", "-y-down"}, stage.Settings{Target: &mgl32.Vec3{1, -2, 3}, Wind: &mgl32.Vec3{4, -5, 6}}},
	} {
		if got, err := settingsFor(t, declaring, c.args...); err != nil || !got.Equal(c.want) {
			t.Errorf("%q: got %+v, %v; want %+v", c.args, got, err, c.want)
		}
	}
}

func TestAMalformedValueIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		want  string
		texts []string
	}{
		"-param":  {"want a name and a number", []string{"", "a", "a=", "=1", "a=high", "a=NaN", "a=Inf", "a=1,b=1", "a=1,2", "a=#12", "a=#ggg", "a=#12345", "a=ff0000", "a=#é1"}},
		"-signal": {"want a name and a tick", []string{"", "release", "release@", "@3", "release@-1", "release@1.5"}},
		"-target": {"want three numbers", []string{"", "1,2", "1,2,3,4", "1,,3", "1,y,3", "1,2,NaN", "1e39,0,0"}},
		"-wind":   {"want three numbers", []string{"1"}},
	} {
		for _, text := range c.texts {
			if _, err := settingsFor(t, declaring, name, text); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s %q: got %v", name, text, err)
			}
		}
	}
}

func TestNamesAndKindsAreChecked(t *testing.T) {
	const bare = "anime a { script { } }"
	for _, c := range []struct{ source, name, text, want string }{
		{declaring, "-param", "throtle=1", `unknown parameter "throtle"; did you mean "throttle"?`},
		{declaring, "-param", "colour=1", `unknown parameter "colour"; the files declare throttle, c, area, team`},
		{bare, "-param", "wind=1", `unknown parameter "wind"; the files declare none`},
		{declaring, "-param", "area=1", `the parameter "area" is a vector, not a number: write it as area=1,2,3`},
		{declaring, "-param", "team=1,0,0", `the parameter "team" is a colour, not a vector: write it as team=#ff8000`},
		{declaring, "-signal", "relase@1", `unknown signal "relase"; did you mean "release"?`},
		{bare, "-signal", "go@1", `unknown signal "go"; the files declare none`},
	} {
		if _, err := settingsFor(t, c.source, c.name, c.text); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
