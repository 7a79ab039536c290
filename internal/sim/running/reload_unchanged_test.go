package running_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const (
	fireSource = `
param heat 0.5
anime fire { script { N1 (L @flame F1 W1) } }
anime flame { tex "dot.png" size 1 script { B1 M0,0..1$heat,0 W2 @ash W9 } }
anime ash { mesh "ash.obj" size 1 script { W3 } script { W4 } }`
	otherSource = "param wind 0 anime other { script { N2 (L M0..1$wind,0,0 W1) } }"
)

func plainPNG(t *testing.T, width, height int, c color.RGBA, level png.CompressionLevel) string {
	var data bytes.Buffer
	enginetest.Must(t, (&png.Encoder{CompressionLevel: level}).Encode(&data, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{c})))
	return data.String()
}

// fireWith loads the two sources and their assets, with some files replaced.
func fireWith(t *testing.T, edits map[string]string) *anime.Library {
	t.Helper()
	files := map[string]string{
		"fire.anime": fireSource, "other.anime": otherSource,
		"dot.png": plainPNG(t, 2, 4, color.RGBA{A: 255}, png.NoCompression), "ash.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
	}
	maps.Copy(files, edits)
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	library, err := anime.Load(fsys, "*.anime")
	enginetest.Must(t, err)
	return library
}

func fireEdit(old, text string) map[string]string {
	return map[string]string{"fire.anime": strings.ReplaceAll(fireSource, old, text)}
}

func burning(t *testing.T, library *anime.Library, options anime.SpawnOptions, ticks int) (*anime.World, anime.Handle) {
	t.Helper()
	effect, err := library.Effect("fire")
	enginetest.Must(t, err)
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(effect, options)
	enginetest.Steps(w, ticks)
	return w, h
}

// wantInStep runs two worlds, which must do and show the same.
func wantInStep(t *testing.T, what string, got, want *anime.World) {
	t.Helper()
	for tick := range 15 {
		got.Step()
		want.Step()
		sameQuad := func(a, b anime.Quad) bool { return a.Corners == b.Corners && a.Color == b.Color }
		if !slices.Equal(enginetest.State(got), enginetest.State(want)) || len(got.Events()) != len(want.Events()) || len(got.Lights()) != len(want.Lights()) ||
			!slices.EqualFunc(enginetest.Quads(got, anime.View{}), enginetest.Quads(want, anime.View{}), sameQuad) {
			t.Errorf("%s: after %d ticks it has %d sprites and the events %v, want %d and %v", what, tick+1, got.Len(), got.Events(), want.Len(), want.Events())
			return
		}
	}
}

func TestReloadLeavesAloneWhatHasNotChanged(t *testing.T) {
	lines := strings.Split(fireSource, "\n")
	slices.Reverse(lines)
	for what, edits := range map[string]map[string]string{
		"nothing":           nil,
		"comments, spacing": fireEdit("{ ", "{ // note\r\n\t"),
		"the order":         {"fire.anime": strings.Join(lines, "\n")},
		"the file":          {"fire.anime": "", "z.anime": fireSource},
		"a number's form":   fireEdit("size 1", "size 1.0"),
		"a default written": fireEdit("size 1", "size 1 texdev 1,1 facing camera"),
		"another effect":    {"other.anime": "param wind 1 anime other { script { W1 } }"},
		"new declarations":  {"a.anime": "param first 1 anime parent { script { @fire @flame W1 } }"},
		"its removal":       {"fire.anime": ""},
		"a PNG's packing":   {"dot.png": plainPNG(t, 2, 4, color.RGBA{A: 255}, png.BestCompression)},
		"an OBJ's comments": {"ash.obj": "# ash\nv 0 0 0\nv 1.0 0 0\nv 0 1 0\nf 1 2 3\n"},
	} {
		for _, options := range []anime.SpawnOptions{{}, {Prewarm: 4 * enginetest.Tick, Direction: mgl32.Vec3{1, 0, 0}}} {
			w, h := burning(t, fireWith(t, nil), options, 7)
			untouched, _ := burning(t, fireWith(t, nil), options, 7)
			for range 2 {
				enginetest.Must(t, w.Reload(fireWith(t, edits)))
				wantInStep(t, what, w, untouched)
			}
			if h.Kill(); w.Len() != 0 {
				t.Errorf("%s: the handle has lost its effect", what)
			}
		}
	}
}

func TestReloadRestartsWhatHasChanged(t *testing.T) {
	for what, edits := range map[string]map[string]string{
		"its script":              fireEdit("F1", "F1.0000002"),
		"a child's script":        fireEdit("W9", "W8"),
		"a child's field":         fireEdit(`png" size 1`, `png" size 1 layer 1`),
		"a child's start":         fireEdit(`png" size 1`, `png" size 1 pre_script { pos 0,1,0 }`),
		"a grandchild":            fireEdit("W3", "W2"),
		"which script it starts":  fireEdit("script { W3 } script { W4 }", "script { W4 } script { W3 }"),
		"a child's name":          fireEdit("flame", "blaze"),
		"a range's direction":     fireEdit("0..1$", "1..0$"),
		"a parameter's default":   fireEdit("heat 0.5", "heat 0.25"),
		"which parameter is read": fireEdit("$heat", "$wind"),
		"an image's pixels":       {"dot.png": plainPNG(t, 2, 4, color.RGBA{R: 1, A: 255}, png.NoCompression)},
		"an image's shape":        {"dot.png": plainPNG(t, 4, 2, color.RGBA{A: 255}, png.NoCompression)},
		"a mesh's vertex":         {"ash.obj": "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"},
		"a mesh's winding":        {"ash.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 3 2\n"},
		"a mesh's UVs":            {"ash.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1\n"},
	} {
		w, h := burning(t, fireWith(t, nil), anime.SpawnOptions{}, 7)
		fresh, _ := burning(t, fireWith(t, edits), anime.SpawnOptions{}, 0)
		// An editor may save twice, within a tick or later. Neither restarts it again.
		enginetest.Must(t, w.Reload(fireWith(t, edits)))
		for range 2 {
			enginetest.Must(t, w.Reload(fireWith(t, edits)))
			wantInStep(t, what, w, fresh)
		}
		if h.Kill(); w.Len() != 0 {
			t.Errorf("%s: the handle has lost its effect", what)
		}
	}
}

func TestReloadRestartsOneEffectOfTwo(t *testing.T) {
	library := fireWith(t, nil)
	w, fire := burning(t, library, anime.SpawnOptions{}, 0)
	other := w.Spawn(enginetest.LookUp(t, library, "other"), anime.SpawnOptions{})
	enginetest.Steps(w, 3)
	for i, edits := range []map[string]string{fireEdit("W9", "W8"), {"fire.anime": fireEdit("W9", "W8")["fire.anime"], "other.anime": otherSource[:len(otherSource)-1] + " trail }"}} {
		enginetest.Must(t, w.Reload(fireWith(t, edits)))
		w.Step()
		if events := w.Events(); len(events) != 1 || events[0].Handle != []anime.Handle{fire, other}[i] {
			t.Errorf("edit %d raised %v", i, events)
		}
	}
}

func TestAnEditThatIsUndoneBeforeItsTickRestartsNothing(t *testing.T) {
	for _, paused := range []bool{false, true} {
		w, h := burning(t, fireWith(t, nil), anime.SpawnOptions{}, 7)
		untouched, _ := burning(t, fireWith(t, nil), anime.SpawnOptions{}, 7)
		h.SetPaused(paused)
		enginetest.Must(t, w.Reload(fireWith(t, fireEdit("W9", "W8"))))
		if paused {
			enginetest.Steps(w, 3)
		}
		enginetest.Must(t, w.Reload(fireWith(t, nil)))
		h.SetPaused(false)
		wantInStep(t, "undone", w, untouched)
	}
}

func TestAnEffectThatPlaysOnTakesTheNewLibrarysParameters(t *testing.T) {
	w, h := enginetest.Play(t, "anime a { script { (L W1) } }", anime.SpawnOptions{}, 3)
	enginetest.Reload(t, w, "param x 0 anime a { script { (L W1) } }")
	w.Step()
	enginetest.Must(t, h.SetParam("x", 0.5))
	if err := h.SetParam("y", 1); err == nil || !strings.Contains(err.Error(), `unknown parameter "y"`) {
		t.Errorf("got %v", err)
	}
	enginetest.Reload(t, w, "param x 0 anime a { script { P0..4$x,0,0 (L W1) } }")
	w.Step()
	enginetest.WantPlaces(t, w, "a", mgl32.Vec3{2})
}
