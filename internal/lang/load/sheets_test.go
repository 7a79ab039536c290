package load

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/syntax"
)

// The names are out of alphabetical order, as they are in any long export.
const asepriteHash = `{ "frames": {
	"hero 9.aseprite":  { "frame": {"x":0,"y":0,"w":1,"h":1}, "rotated": false, "sourceSize": {"w":1,"h":1}, "duration": 25 },
	"hero 10.aseprite": { "frame": {"x":1,"y":0,"w":1,"h":1}, "rotated": false, "sourceSize": {"w":1,"h":1}, "duration": 25 },
	"hero 11.aseprite": { "frame": {"x":2,"y":0,"w":1,"h":1}, "rotated": false, "sourceSize": {"w":1,"h":1}, "duration": 5 },
	"hero 12.aseprite": { "frame": {"x":3,"y":0,"w":1,"h":1}, "rotated": false, "sourceSize": {"w":1,"h":1}, "duration": 195 } },
	"meta": { "image": "C:\\Users\\art\\hero.png", "scale": "1", "frameTags": [
		{ "name": "dust", "from": 1, "to": 3, "direction": "forward" }, { "name": "back", "from": 0, "to": 1, "direction": "reverse" },
		{ "name": "swing", "from": 0, "to": 3, "direction": "pingpong" }, { "name": "gniws", "from": 0, "to": 2, "direction": "pingpong_reverse" },
		{ "name": "long", "from": 0, "to": 4 } ] } }`

const texturePackerArray = `{ "frames": [
	{ "filename": "puff_10.png", "frame": {"x":0,"y":0,"w":2,"h":1}, "rotated": true, "trimmed": true,
		"spriteSourceSize": {"x":1,"y":0,"w":2,"h":1}, "sourceSize": {"w":3,"h":1}, "pivot": {"x":0.5,"y":0.5} },
	{ "filename": "puff_2.png", "frame": {"x":3.0,"y":1,"w":1,"h":1}, "sourceSize": {"w":1,"h":1} },
	{ "filename": "far.png", "frame": {"x":4,"y":0,"w":1,"h":1} } ],
	"animations": { "twice": ["puff_2.png", "puff_2.png"], "lost": ["nobody.png"] }, "meta": { "image": "../art/hero.png" } }`

// withSheets returns a source among some sheets. Their image is 4×2, and each pixel's red is 10 more than its index.
func withSheets(t *testing.T, source string) fstest.MapFS {
	img := image.NewRGBA(image.Rect(0, 0, 4, 2))
	for i := range 8 {
		img.SetRGBA(i%4, i/4, color.RGBA{uint8(10 + i), 0, 0, 255})
	}
	return fstest.MapFS{
		"a.anime": text(source), "art/hero.png": pngFile(t, img), "art/hero.json": text(asepriteHash), "packs/tp.json": text("\uFEFF" + texturePackerArray),
	}
}

// reds returns the red of each pixel of each frame.
func reds(a *syntax.Animation) (frames [][]uint8) {
	sheet := a.Sheet()
	for frame := range a.Frames {
		var pixels []uint8
		for cell, x := sheet.Cell(frame), 0; x < cell.Dx(); x++ {
			pixels = append(pixels, sheet.Image.RGBAAt(cell.Min.X+x, cell.Min.Y).R)
		}
		frames = append(frames, pixels)
	}
	return frames
}

func firstScript(a *syntax.Animation) string {
	var texts []string
	for _, c := range a.Scripts[0] {
		texts = append(texts, syntax.Spell(c.Action, a))
	}
	return strings.Join(texts, " ")
}

func TestASheetGivesItsFramesAndDurations(t *testing.T) {
	for fields, want := range map[string]string{
		`sheet "art/hero.json"`:                   "[[10] [11] [12] [13]] A0 W2 An W1 An An W12",
		`tag "dust" sheet "art\hero.json"`:        "[[11] [12] [13]] A0 W2 An An W12",
		`sheet "art/hero.json" tag "back"`:        "[[11] [10]] A0 W2 An W1",
		`sheet "art/hero.json" tag "swing"`:       "[[10] [11] [12] [13] [12] [11]] A0 W2 An W1 An An W12 An An W2",
		`sheet "art/hero.json" tag "gniws"`:       "[[12] [11] [10] [11]] A0 An W2 An W1 An W2",
		`sheet "packs/tp.json" tag "puff"`:        "[[0 17 0] [0 10 14]] A0 W6 An W6",
		`sheet "packs/tp.json" tag "twice"`:       "[[17] [17]] A0 W6 An W6",
		`sheet "packs/tp.json" tag "puff_10.png"`: "[[0 10 14]] A0 W6",
	} {
		animations, err := Files(withSheets(t, "anime a { script { play } size 1 "+fields+" }"), "a.anime")
		must(t, err)
		if got := fmt.Sprint(reds(animations[0]), " ", firstScript(animations[0])); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", fields, got, want)
		}
	}
}

func TestFramesAreFoundByTheirNumbers(t *testing.T) {
	const frames = `{ "frames": { %q: { "frame": {"x":1,"y":0,"w":1,"h":1} }, %q: { "frame": {"x":0,"y":0,"w":1,"h":1} } }, "meta": { "image": "hero.png"%s } }`
	for how, sheet := range map[string]string{
		"keys that a tool has sorted": fmt.Sprintf(frames, "hero 10.ase", "hero 9.ase", `, "frameTags": [{ "name": "dust", "from": 0, "to": 1 }]`),
		"files that Windows renamed":  fmt.Sprintf(frames, "dust (10).png", "dust (9).png", ""),
	} {
		files := withSheets(t, `anime a { size 1 sheet "art/s.json" tag "dust" script { play } }`)
		files["art/s.json"] = text(sheet)
		animations, err := Files(files, "a.anime")
		must(t, err)
		if got := fmt.Sprint(reds(animations[0])); got != "[[10] [11]]" {
			t.Errorf("with %s the frames are %s", how, got)
		}
	}
}

func TestPlay(t *testing.T) {
	const back = `sheet "art/hero.json" tag "back" `
	for body, want := range map[string]string{
		back + "script { repeat { play } }":                             "(L A0 W2 An W1 )",
		back + "crossfade script { repeat 2 { grow 1 play } play }":     "A1 (2 Z1 An W2 An W1 ) A0 W2 An W1",
		back + "crossfade script { repeat { wait 1 play } }":            "(L W1 A0 W2 An W1 )",
		back + "crossfade script { (2 play frame 0) (2 (2 play)) }":     "(2 A0 W2 An W1 A0 ) (2 A1 (2 An W2 An W1 ) )",
		back + "tex 1 script { play 0.5s }":                             "A0 W30 An W30",
		"tex 1 texdev 4,1 script { play 1.5 play 0.01 }":                "A0 W2 An W1 An W2 An W1 A0 An An An W1",
		`tex 1 texdev 3,3 script { play 1 } } anime b like a { ` + back: "A0 W1 An W1",
	} {
		animations, err := Files(withSheets(t, "anime a { size 1 "+body+" }"), "a.anime")
		must(t, err)
		if got := firstScript(animations[len(animations)-1]); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", body, got, want)
		}
	}
}

func TestRefusedSheets(t *testing.T) {
	frame := `{"frame": {"x":0,"y":0,"w":1,"h":1}}`
	for _, c := range []struct{ body, json, want string }{
		{`sheet "art/hero.json" tag "dsut"`, "", `2:27: the sheet has no tag "dsut"; did you mean "dust"?`},
		{`sheet "packs/tp.json" tag "other"`, "", `2:27: the sheet has no tag "other"; it has "twice", "lost", "puff", "far"`},
		{`sheet "art/hero.json" tag "long"`, "", `2:27: tag "long": it goes from frame 0 to 4, and the sheet has 4 frames`},
		{`sheet "packs/tp.json" tag "lost"`, "", `2:27: tag "lost": it lists "nobody.png", which is no frame of the sheet`},
		{`sheet "packs/tp.json"`, "", `2:7: sheet "packs/tp.json": frame "far.png", at 4,0,1,1, is outside the image, which is 4x2`},
		{`sheet "art/hreo.json"`, "", `2:7: missing sheet "art/hreo.json": no such file; did you mean "hero.json"?`},
		{`sheet "art/hero.png"`, "", `2:7: sheet "art/hero.png": it is not the JSON that Aseprite or TexturePacker exports`},
		{`sheet "art/hero.json" texdev 2,2`, "", "2:23: texdev can't go with sheet"},
		{`sheet "art/hero.json" script { frame 4 }`, "", "2:32: frame 4 is past the sheet's last: the frames are 0 to 3"},
		{`sheet "art/hero.json" script { over 9 { play } }`, "", "2:41: over runs its body on each tick, so that can't wait, as play does"},
		{`sheet "art/hero.json" script { play 1..2 }`, "", "2:37: play: its time must be one number"},
		{`sheet 1`, "", `2:7: expected sheet "file.json"`},
		{`tag "dust"`, "", "2:1: tag needs a sheet"},
		{`script { play }`, "", "2:10: play needs a sheet"},
		{`texdev 256,256 script {` + strings.Repeat(" play 1", 10) + "}", "", "2:81: too many frames"},
		{`sheet "x.json"`, "{\n \"frames\": [,]}", `2:7: sheet "x.json": it is not valid JSON: what follows line 2, column 13 is malformed`},
		{`sheet "x.json"`, "{\"meta\": {},\n \"frames\": [{\"frame\"", `2:7: sheet "x.json": it is not valid JSON: what follows line 1, column 12 is malformed or cut short`},
		{`sheet "x.json"`, "{\"frames\": [" + frame + "\n  " + frame + "]}", `2:7: sheet "x.json": it is not valid JSON: what follows line 2, column 3 is`},
		{`sheet "x.json"`, `{"frames": [{"duration": 1.2.3}]}`, `2:7: sheet "x.json": frame 0: it is not valid JSON: what follows line 1, column 26 is`},
		{`sheet "x.json"`, `{"frames": [7]}`, `2:7: sheet "x.json": frame 0: "frames" can't be a JSON number`},
		{`sheet "x.json"`, `{"frames": 3}`, `2:7: sheet "x.json": it has no "frames"`},
		{`sheet "x.json"`, `{"textures": []}`, `2:7: sheet "x.json": it is in Phaser's form`},
		{`sheet "x.json"`, `{"frames": [{}]}`, `2:7: sheet "x.json": frame 0: it has no "frame" rectangle`},
		{`sheet "x.json"`, `{"frames": {"a": {"frame": {"x": "1"}}}}`, `2:7: sheet "x.json": frame "a": "x" can't be a JSON string`},
		{`sheet "x.json"`, `{"frames": [{"frame": {"w": -1}}]}`, `2:7: sheet "x.json": frame 0: its places and sizes must be from 0`},
		{`sheet "x.json"`, `{"frames": [` + frame + `]}`, `2:7: sheet "x.json" names no image: add a tex`},
		{`sheet "x.json"`, `{"frames": [` + frame + `], "meta": {"image": "gone.png"}}`, `2:7: missing image "gone.png"`},
		{`sheet "x.json" tex 1`, `{"frames": [{"frame": {"x": 9000, "w": 1, "h": 1}}]}`, `2:7: sheet "x.json": frame 0, at 9000,0,1,1, is outside any image`},
		{`sheet "x.json" tex 1`, `{"frames": [` + frame + `, {"frame": {"w": 5000, "h": 5000}}]}`, "2:7: 2 frames of 5000x5000 don't fit"},
	} {
		fsys := withSheets(t, "anime a { size 1 script { }\n"+c.body+" }\nanime b like a { }")
		fsys["x.json"] = text(c.json)
		if _, err := Files(fsys, "a.anime"); err == nil || !strings.HasPrefix(err.Error(), "a.anime:"+c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.60s %s\ngot  %v\nwant %s", c.body, c.json, err, c.want)
		}
	}
}

func TestASheetTravelsInABundle(t *testing.T) {
	fsys := withSheets(t, `anime first { tex "hero.png" size 1 script { } }
		anime a { sheet "packs/tp.json" tag "puff" size 1 script { play } }
		anime b { sheet "art/hero.json" size 1 script { play } }`)
	fsys["hero.png"] = pngFile(t, image.NewGray(oddSize))
	pack := func(l *Loader) ([]*syntax.Animation, []byte) {
		animations, err := l.Finish()
		must(t, err)
		data, err := l.Bundle().Encode()
		must(t, err)
		return animations, data
	}
	fromFiles, fromBundle := New(fsys), New(nil)
	fromFiles.AddFiles("a.anime")
	want, data := pack(fromFiles)
	fromBundle.AddBundle("a.animb", data)
	got, again := pack(fromBundle)
	for i := 1; i < len(want); i++ {
		if fmt.Sprint(reds(got[i]), firstScript(got[i])) != fmt.Sprint(reds(want[i]), firstScript(want[i])) {
			t.Errorf("%s has the frames %v, want %v", got[i].Name, reds(got[i]), reds(want[i]))
		}
	}
	if !bytes.Equal(data, again) {
		t.Error("the bundle changes when it is built again")
	}
	if inputs := slices.Sorted(slices.Values(fromFiles.Inputs())); fmt.Sprint(inputs) != "[a.anime art/hero.json art/hero.png hero.png packs/tp.json]" {
		t.Errorf("the inputs are %v", inputs)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(asepriteHash, "swing")
	f.Add(texturePackerArray, "puff")
	f.Fuzz(func(t *testing.T, json, tag string) {
		fsys := withSheets(t, `anime a { size 1 sheet "art/x.json" tag "`+strings.ReplaceAll(tag, `"`, "")+`" script { play } }`)
		fsys["art/x.json"] = text(json)
		l := New(fsys)
		l.AddFiles("a.anime")
		animations, err := l.Finish()
		if err != nil {
			return
		}
		data, err := l.Bundle().Encode()
		must(t, err)
		again, err := Files(fstest.MapFS{"a.animb": {Data: data}}, "a.animb")
		must(t, err)
		if fmt.Sprint(again[0].Packing.Frames) != fmt.Sprint(animations[0].Packing.Frames) {
			t.Error("the bundle has other frames")
		}
	})
}
