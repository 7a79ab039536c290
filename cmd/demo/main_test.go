package main

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/dev/gltest"
)

// The test binary stands in for the demo when this variable is set.
const asDemo = "ANIME_TEST_AS_DEMO"

func TestMain(m *testing.M) {
	if os.Getenv(asDemo) != "" {
		main()
		return
	}
	gltest.Main(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func demo(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(append(os.Environ(), asDemo+"=1"), env...)
	return cmd
}

// wantExit runs the demo to its end, and returns what it printed.
func wantExit(t *testing.T, code int, env []string, args ...string) string {
	t.Helper()
	cmd := demo(t, env, args...)
	output, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code {
		t.Fatalf("demo %v exited with %d, want %d:\n%s", args, got, code, output)
	}
	return string(output)
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	check(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

// square returns the source of an effect that is one opaque square, which lives for ever.
func square(size, color string) string {
	return `anime square { tex "builtin:square" size ` + size + ` script { C` + color + ` (L W1) } }`
}

// share returns the part of a picture that has exactly that colour.
func share(picture image.Image, r, g, b uint32) float64 {
	count, bounds := 0, picture.Bounds()
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if pr, pg, pb, _ := picture.At(x, y).RGBA(); pr>>8 == r && pg>>8 == g && pb>>8 == b {
				count++
			}
		}
	}
	return float64(count) / float64(bounds.Dx()*bounds.Dy())
}

func screenshot(t *testing.T, args ...string) image.Image {
	t.Helper()
	name := filepath.Join(t.TempDir(), "out.png")
	wantExit(t, 0, nil, append(args, "-bare", "-size", "160x120", "-screenshot", name)...)
	data, err := os.ReadFile(name)
	check(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	check(t, err)
	return picture
}

func TestListNeedsNoDisplay(t *testing.T) {
	if got, want := wantExit(t, 0, []string{"DISPLAY="}, "-list"), strings.Join(effects.Names(), "\n")+"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	broken := write(t, filepath.Join(t.TempDir(), "broken.anime"), "anime a {\n script { Q } }")
	type refusal struct {
		code      int
		env, args []string
		want      string
	}
	refusals := []refusal{
		{2, nil, []string{"-stress", "0"}, "from 1 to 1000000"},
		{2, nil, []string{"-size", "big"}, "like 1280x720"},
		{2, nil, []string{"-record", broken}, "a name for the picture"},
		{1, nil, []string{"-effect", "campfir"}, "campfire"},
		{2, nil, []string{"-param", "width"}, "a name and a number"},
		{2, nil, []string{"-target", "1,2"}, "three numbers"},
		{1, nil, []string{"-param", "widht=1", write(t, broken+".anime", steered)}, `unknown parameter "widht"; did you mean "width"?`},
		{1, nil, []string{"absent.anime"}, "absent.anime"},
		{1, nil, []string{"-list", broken}, "broken.anime:2:11: "},
		{1, nil, []string{"-ticks", "1", broken}, "broken.anime:2:11: "},
		{2, nil, []string{"-tilt", "2"}, "such as 0.6"},
		{1, nil, []string{"-record", broken + ".gif", "-ticks", "99999"}, "2330 ticks at most"},
	}
	if runtime.GOOS == "linux" {
		refusals = append(refusals,
			refusal{1, []string{"DISPLAY="}, nil, "there is no display"},
			refusal{1, []string{"MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=330"}, []string{"-ticks", "1"}, "needs OpenGL 4.1"})
	}
	for _, r := range refusals {
		if got := wantExit(t, r.code, r.env, r.args...); !strings.Contains(got, r.want) {
			t.Errorf("demo %v printed %q, want %q in it", r.args, got, r.want)
		}
	}
}

func TestCameraFramesAnyUnits(t *testing.T) {
	for _, size := range []string{"0.002", "1", "60000"} {
		file := write(t, filepath.Join(t.TempDir(), "a.anime"), square(size, "128,0,0"))
		if red := share(screenshot(t, file), 255, 0, 0); red < 0.5 || red > 0.7 {
			t.Errorf("a square of size %s fills %.2f of the picture, want about 0.6", size, red)
		}
	}
}

func TestFirstPersonHidesMode1(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.anime"), strings.Replace(square("1", "128,0,0"), "size", "mode 1 size", 1))
	if others, own := share(screenshot(t, file), 255, 0, 0), share(screenshot(t, file, "-first-person"), 255, 0, 0); others == 0 || own != 0 {
		t.Errorf("the sprite fills %v of the orbit view and %v of the first-person one", others, own)
	}
}

func TestLightsShineOnTheStage(t *testing.T) {
	redness := func(light string) (sum int) {
		file := write(t, filepath.Join(t.TempDir(), "a.anime"),
			`anime a { script { @b,20 P0,1,0 C255,0,0 (L `+light+` W1) } } anime b { tex "builtin:disc" size 0.1 script { O1 M0,1,0 W99 } }`)
		picture := screenshot(t, file, "-ticks", "2")
		for x := range 160 {
			r, g, _, _ := picture.At(x, 115).RGBA()
			sum += int(r>>8) - int(g>>8)
		}
		return sum / 160
	}
	if dark, lit := redness(""), redness("F5"); dark > 0 || lit < 15 {
		t.Errorf("the floor has %d more red than green unlit, and %d under a red light", dark, lit)
	}
}

func TestRecordWritesTheTicksAsAFilm(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out.gif")
	wantExit(t, 0, nil, "-effect", "campfire", "-ticks", "30", "-size", "96x64", "-record", name)
	data, err := os.ReadFile(name)
	check(t, err)
	film, err := gif.DecodeAll(bytes.NewReader(data))
	check(t, err)
	hundredths := 0
	for _, delay := range film.Delay {
		hundredths += delay
	}
	if film.Config.Width != 96 || film.Config.Height != 64 || len(film.Image) != 15 || hundredths != 50 {
		t.Errorf("got %d pictures of %d×%d over %d/100 s", len(film.Image), film.Config.Width, film.Config.Height, hundredths)
	}
}

func TestAPictureNeverReplacesAnInputOrTheOtherPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	var texture strings.Builder
	check(t, png.Encode(&texture, image.NewGray(image.Rect(0, 0, 2, 2))))
	files := map[string]string{"t.png": texture.String(), "a.txt": `anime a { tex "t.png" size 1 script { W9 } }`}
	for name, text := range files {
		write(t, name, text)
	}
	for args, want := range map[string]string{
		"-screenshot ./t.png":           "the output ./t.png is also an input",
		"-record a.txt":                 "the output a.txt is also an input",
		"-record out -screenshot ./out": "two outputs, out and ./out, would be written to the same file",
	} {
		if got := wantExit(t, 1, nil, append(strings.Fields(args), "a.txt")...); got != "demo: "+want+"\n" {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
	for name, text := range files {
		if data, err := os.ReadFile(name); err != nil || string(data) != text {
			t.Errorf("%s was changed: %v", name, err)
		}
	}
	if entries, err := os.ReadDir("."); err != nil || len(entries) != len(files) {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}
