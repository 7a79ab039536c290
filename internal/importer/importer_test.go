package importer_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"image"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"howett.net/plist"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/importer"
	"github.com/anime/anime/internal/lang/syntax"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	return string(read(t, "testdata/effects/"+name))
}

func fixtureNames(t testing.TB) (names []string) {
	t.Helper()
	files, err := filepath.Glob("testdata/effects/*")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no fixtures", err)
	}
	for _, file := range files {
		names = append(names, filepath.Base(file))
	}
	return names
}

// edited returns a fixture with each old text replaced by the new one after it.
func edited(t testing.TB, name string, oldAndNew ...string) string {
	t.Helper()
	text := fixture(t, name)
	for pair := range slices.Chunk(oldAndNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", name, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

var (
	dot = whiteImage(imageWidth, imageHeight)
	// withImages finds every image.
	withImages = importer.Options{Images: []importer.File{{Name: "dot.png", Data: dot}}, Find: func(string) ([]byte, error) { return dot, nil }}
)

func convert(t testing.TB, name, text string, options importer.Options) importer.Result {
	t.Helper()
	result, err := importer.Convert(importer.File{Name: name, Data: []byte(text)}, options)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return result
}

func wantRefusal(t *testing.T, text, cause string) {
	t.Helper()
	if _, err := importer.Convert(importer.File{Name: "x", Data: []byte(text)}, withImages); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %s", err, cause)
	}
}

func TestSourceReadsWell(t *testing.T) {
	want := string(read(t, "testdata/whirl.anime"))
	if got := string(convert(t, "art/whirl.plist", fixture(t, "whirl.plist"), withImages).Source); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFixturesAreFormattedAndPassVet(t *testing.T) {
	for _, name := range fixtureNames(t) {
		result := convert(t, name, fixture(t, name), withImages)
		if tidy, err := syntax.Format(name, result.Source); err != nil || !bytes.Equal(tidy, result.Source) || result.Warnings != nil {
			t.Errorf("%s: %v %q\n%s", name, err, result.Warnings, result.Source)
		}
		if got, want := firstEffect(t, result).Name(), strings.TrimSuffix(name, filepath.Ext(name)); got != want {
			t.Errorf("the first animation is %s, not %s", got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
		return encoded
	}
	for _, name := range []string{"geyser.json", "whirl.plist", "torch.pex", "rocket.p"} {
		clean := fixture(t, name)
		forms := map[string]string{
			"a byte-order mark": "\uFEFF" + clean, "UTF-16": utf16(clean), "blank lines round it": "\n\n" + clean + "\n\n",
			"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
			"no last line end": strings.TrimSpace(clean), "spaces at the ends of lines": strings.ReplaceAll(clean, "\n", " \t\n"),
		}
		switch filepath.Ext(name) {
		case ".json":
			forms["numbers in quotes"] = regexp.MustCompile(`: (-?[\d.]+)`).ReplaceAllString(clean, `: "$1"`)
			forms["an object round it"] = `{"name": "x", "emitterConfig": ` + clean + "}"
		case ".plist":
			var settings map[string]any
			if _, err := plist.Unmarshal([]byte(clean), &settings); err != nil {
				t.Fatal(err)
			}
			binary, _ := plist.Marshal(settings, plist.BinaryFormat)
			forms["binary"] = string(binary)
			forms["placeholders"] = strings.Replace(clean, "<dict>", "<dict><key>maxRadius</key><real>__maxRadius__</real><key>speed</key><real>__speed__</real>", 1)
			forms["numbers as strings"] = strings.NewReplacer("real>", "string>", "integer>", "string>").Replace(clean)
			fallthrough
		default:
			head, rest, _ := strings.Cut(clean, "\n")
			forms["decimal commas"] = head + "\n" + regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(rest, "$1,$2")
		}
		want := convert(t, name, clean, withImages).Source
		for form, text := range forms {
			if got, err := importer.Convert(importer.File{Name: name, Data: []byte(text)}, withImages); err != nil || !bytes.Equal(got.Source, want) {
				t.Errorf("%s with %s: %v\n%s", name, form, err, got.Source)
			}
		}
	}
}

func TestFileThatIsCutShortIsRefused(t *testing.T) {
	for _, name := range []string{"geyser.json", "whirl.plist", "torch.pex", "brazier.p"} {
		text := strings.TrimSpace(fixture(t, name))
		end := len(text)
		// A libGDX file that is cut within its last line has a wrong image's name, and gets a warning for that.
		if last := strings.Index(text, "- Image Path -"); last > 0 {
			end = last + len("- Image Path -")
		}
		for length := 20; length < end; length += 7 {
			wantRefusal(t, text[:length], "cut short")
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	path := func(formula string) string {
		quoted, _ := json.Marshal(formula)
		return edited(t, "snake.json", `"sin(x / 25) * 40 + x / 4"`, string(quoted))
	}
	for _, c := range []struct{ text, cause string }{
		{" \n", "the file is empty"},
		{string(dot), "it is not pixi's JSON"},
		{"program hello;", "it is not pixi's JSON"},
		{"[gd_scene format=3]", "it is not pixi's JSON"},
		{"{resource:{class:com.badlogic.gdx.graphics.g3d.particles.ParticleEffect}}", "libGDX's 3D effects"},
		{"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"},
		{strings.Repeat(" ", importer.MaxSize+1), "over 32 MiB"},
		{"export default " + fixture(t, "geyser.json"), "save the config alone, as JSON"},
		{`{"name": "package"}`, `no "lifetime"`},
		{`{"frames": {}}`, "sprite sheet's JSON"},
		{`{"particleLifespan": 1}`, "Particle Designer's JSON"},
		{"{\n// comment\n}", "line 2: it is not valid JSON"},
		{`{"lifetime": []}`, `"lifetime" can't be a JSON array`},
		{`{"lifetime": {"min": 0, "max": 0}}`, "no particle is ever seen"},
		{edited(t, "geyser.json", "#d0f0ff", "teal"), `color: "teal" is not a colour`},
		{edited(t, "geyser.json", `"start": 500`, `"start": 1e300`), `"1e300" is too large`},
		{edited(t, "geyser.json", `"w": 30`, `"w": 1e7`), "past what a script can hold"},
		{path("alert(1)"), `"alert" has no place in a formula`},
		{path("x * random()"), `"random" has no place in a formula`},
		{path("sin(x"), "it ends too soon"},
		{path("sqrt(50 - x)"), "infinite, or not a number"},
		{path(strings.Repeat("(", 2000)), "over 1000 characters"},
		{strings.Repeat("<a>", 60_000), "over 50000 tags"},
		{"<svg/>", "no maxParticles"},
		{"<plist><dict><key>frames</key><dict/></dict></plist>", "sprite sheet's property list"},
		{"bplist00\xd1\x01", "cut short or damaged"},
		{edited(t, "torch.pex", `"110"`, `"fast"`), `"speed": "fast" is not a number`},
		{edited(t, "torch.pex", `emitterType value="0"`, `emitterType value="2"`), "emitterType is 2"},
		{edited(t, "brazier.p", "highMin: 180.0", "highMin: NaN"), `line 13: highMin: "NaN" is not a number`},
		{edited(t, "brazier.p", "scalingCount: 1", "scalingCount: 2000000000"), "scalingCount must be from 1 to 256"},
		{edited(t, "brazier.p", "shape: point", "shape: cube"), `the shape "cube" is none of`},
		{edited(t, "brazier.p", "max: 500", "max: 0"), "no particle is ever seen"},
	} {
		wantRefusal(t, c.text, c.cause)
	}
}

func TestWhatIsLostIsNamed(t *testing.T) {
	for warning, text := range map[string]string{
		`the behaviour "wobble" is left out`:        edited(t, "snake.json", "spawnPoint", "wobble"),
		`the shape "star" is left out`:              edited(t, "fence.json", "polygonalChain", "star"),
		`no blend mode like "erase"`:                edited(t, "geyser.json", `"add"`, `"erase"`),
		"takes its images in turn":                  edited(t, "shards.json", `"particlesPerWave": 4`, `"particlesPerWave": 3`),
		"over before its first wave":                edited(t, "shards.json", `"emitterLifetime": 0.6`, `"emitterLifetime": 0.1`),
		"loops more often than a curve can":         edited(t, "snake.json", `"framerate": -1`, `"framerate": 59, "loop": true`),
		"runs until it is stopped":                  edited(t, "brazier.p", "lowMax: 1200.0", "lowMax: 9e9"),
		"a life is cut to 65536 ticks":              edited(t, "pulses.json", `"max": 0.7`, `"max": 9000`),
		"no blend mode has the factors 770 and 774": edited(t, "torch.pex", `Destination value="1"`, `Destination value="774"`),
		"draws a life for all its particles once":   edited(t, "brazier.p", "continuous: false", "continuous: true", "lowMax: 1200.0", "lowMax: 2000.0"),
		"starts its particles at random ages":       edited(t, "fountain.p", "highMax: 100.0", "highMax: 800.0"),
		`the emitter "Climb" is left out`:           edited(t, "rocket.p", "max: 500", "max: 0"),
		"vet reports that":                          edited(t, "pulses.json", `{"start": 1, "end": 1}`, `{"start": 0, "end": 0}`),
	} {
		result := convert(t, "x", text, withImages)
		comments := strings.ReplaceAll(string(result.Source), "\n//", "")
		if !strings.Contains(strings.Join(result.Warnings, "\n"), warning) || !strings.Contains(comments, warning) {
			t.Errorf("the warnings %q, or the comments, lack %q:\n%s", result.Warnings, warning, result.Source)
		}
	}
}

// The means of TestMatches are over many plays, so they can't tell a draw for each cycle from a draw for each particle.
func TestEachCycleDrawsForAllItsParticles(t *testing.T) {
	steady := []string{"continuous: false", "continuous: true", "scaling2: 0.5", "scaling2: 1.0"}
	for drawn, c := range map[string]struct {
		edits       []string
		least, most int
	}{
		"life": {steady, 126, 198},
		"rate": {append(steady, "highMin: 180.0", "highMin: 60.0", "highMin: 700.0", "highMin: 1100.0"), 66, 198},
	} {
		result := convert(t, "a.p", edited(t, "brazier.p", c.edits...), withImages)
		world := anime.NewWorld(anime.Config{})
		world.Spawn(firstEffect(t, result), anime.SpawnOptions{Seed: 1})
		var counts []int
		for tick := range 60 * 73 {
			if world.Step(); tick%73 == 70 {
				counts = append(counts, world.Len())
			}
		}
		if least, most := slices.Min(counts), slices.Max(counts); max(least-c.least, c.least-least, most-c.most, c.most-most) > 12 || result.Warnings != nil {
			t.Errorf("with a random %s, cycles end with %d to %d sprites, want %d to %d; %q", drawn, least, most, c.least, c.most, result.Warnings)
		}
	}
}

func TestAGivenNameIsKeptIfItIsOne(t *testing.T) {
	for given, want := range map[string]string{"FireBall": "FireBall", "Fire Ball": "fire_ball"} {
		if got := firstEffect(t, convert(t, "a.pex", fixture(t, "torch.pex"), importer.Options{Name: given})).Name(); got != want {
			t.Errorf("%s became %s, not %s", given, got, want)
		}
	}
}

func TestNamesFromTheInputStayText(t *testing.T) {
	const hostile = "3 */ } anime evil { script { N1 } }\u2028\x1b[2J \"＂"
	text := edited(t, "rocket.p", "Climb", hostile, "dot.png", `..\..\con.`+hostile, "Shell", "Ｆｉｒｅ 煙")
	result := convert(t, "1\nanime evil.p", text, importer.Options{Find: func(name string) ([]byte, error) {
		if name == "b.png" {
			return nil, fs.ErrNotExist
		}
		return dot, nil
	}})
	if got := firstEffect(t, result).Name(); got != "effect_1_anime_evil" {
		t.Errorf("the effect is called %s", got)
	}
	for _, unwanted := range []string{"\nanime evil", "\x1b", "\u2028", "{ N1 }"} {
		if bytes.Contains(result.Source, []byte(unwanted)) {
			t.Errorf("the source has %q:\n%s", unwanted, result.Source)
		}
	}
	for _, file := range result.Images {
		if !regexp.MustCompile(`^\w[\w .()-]*\.png$`).MatchString(file.Name) || strings.HasPrefix(file.Name, "con.") {
			t.Errorf("an image is called %q", file.Name)
		}
	}
}

// quadsAfter plays an imported effect, and returns its quads in the order in which they are drawn.
func quadsAfter(t *testing.T, result importer.Result, ticks int, config anime.Config, view anime.View) (quads []anime.Quad) {
	world := anime.NewWorld(config)
	world.Spawn(firstEffect(t, result), anime.SpawnOptions{})
	for range ticks {
		world.Step()
	}
	var frame anime.Frame
	world.Collect(&frame, view)
	for i := range frame.Len() {
		quads = append(quads, frame.Quad(i))
	}
	if len(quads) == 0 {
		t.Fatalf("nothing is drawn:\n%s", result.Source)
	}
	return quads
}

func TestEmitterWithNextToNoRateStillOpensWithOneParticle(t *testing.T) {
	for name, text := range map[string]string{
		"libGDX": edited(t, "brazier.p", "continuous: false", "continuous: true", "highMin: 180.0", "highMin: 0", "highMax: 180.0", "highMax: 0"),
		"pixi":   edited(t, "pulses.json", `"frequency": 0.005`, `"frequency": 1000000`),
	} {
		if quads := quadsAfter(t, convert(t, "x", text, withImages), 5, anime.Config{}, everything); len(quads) != 1 {
			t.Errorf("%s has %d particles", name, len(quads))
		}
	}
}

func TestDrawingOrder(t *testing.T) {
	view := anime.View2D(1000, 1000)
	view.View[12], view.View[13] = 500, 500
	// The particles fade, so the newest is the most opaque.
	quads := quadsAfter(t, convert(t, "x", fixture(t, "crowded.json"), withImages), 15, anime.Config{YDown: true}, view)
	if first, last := quads[0].Color[3], quads[len(quads)-1].Color[3]; first < 0.55 || last > 0.45 {
		t.Errorf("with addAtBack, the first drawn has the alpha %v and the last %v", first, last)
	}
	// The first emitter's particles are the newer here, and must still be under the second's.
	text := edited(t, "rocket.p", "lowMin: 500.0\nlowMax: 700.0", "lowMin: 0\nlowMax: 0")
	quads = quadsAfter(t, convert(t, "x", text, withImages), 15, anime.Config{YDown: true}, view)
	if quads[0].Image.Rect.Dx() != imageWidth || quads[len(quads)-1].Image.Rect.Size() != image.Pt(3*imageWidth, imageHeight) {
		t.Error("the second emitter is not drawn over the first")
	}
}

func TestPexPlaysUprightUnderYDown(t *testing.T) {
	flipped := withImages
	flipped.FlipY = true
	for _, c := range []struct {
		options importer.Options
		extra   string
		rises   bool
	}{{withImages, "", true}, {flipped, "", false}, {withImages, `<yCoordFlipped value="1"/>`, false}, {withImages, `<yCoordFlipped value="-1"/>`, true}} {
		result := convert(t, "x", edited(t, "torch.pex", "<texture", c.extra+"<texture"), c.options)
		if y := quadsAfter(t, result, 20, anime.Config{YDown: true}, everything)[0].Corners[0].Y(); y < -30 != c.rises {
			t.Errorf("with %q and FlipY %v, the oldest particle is at y = %v", c.extra, c.options.FlipY, y)
		}
	}
}

// wantLoadOrRefusal checks that an input is refused or gives source that loads, and that the writer is never at fault.
func wantLoadOrRefusal(t *testing.T, text string) {
	result, err := importer.Convert(importer.File{Name: "x", Data: []byte(text)}, withImages)
	if err == nil {
		firstEffect(t, result)
	} else if strings.Contains(err.Error(), "script can hold") && !regexp.MustCompile(`65536|too much work`).MatchString(err.Error()) {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestOddNumbers(t *testing.T) {
	odd := []string{"0", "0", "1", "-1", "0.001", "0.02", "0.5", "3", "-40", "360", "1000", "250000"}
	number := regexp.MustCompile(`((?:Min|Max|min|max|\d|"): |="|>)-?[\d.]+`)
	chance := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtureNames(t) {
		for range *oddRuns {
			wantLoadOrRefusal(t, number.ReplaceAllStringFunc(fixture(t, name), func(old string) string {
				if chance.IntN(12) > 0 {
					return old
				}
				return number.FindStringSubmatch(old)[1] + odd[chance.IntN(len(odd))]
			}))
		}
	}
}

var oddRuns = flag.Int("odd", 10, "how many variants of each fixture TestOddNumbers imports")

func FuzzConvert(f *testing.F) {
	for _, name := range fixtureNames(f) {
		f.Add(fixture(f, name))
	}
	f.Fuzz(wantLoadOrRefusal)
}
