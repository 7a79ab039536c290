package analysis

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/load"
)

// dotOn returns a PNG of a white dot on a background.
func dotOn(t *testing.T, background color.Color) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(img, img.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	img.Set(4, 4, color.White)
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestVetKnowsWhatWillLookWrong(t *testing.T) {
	fsys := fstest.MapFS{
		"black.png": dotOn(t, color.Black), "noisy.png": dotOn(t, color.Gray{9}), "clear.png": dotOn(t, color.Transparent), "brick.png": dotOn(t, color.Gray{90}),
	}
	const square = "has a black background and no transparency, so it draws a black square: use amb add"
	for body, want := range map[string]string{
		`tex "black.png" script { W1 }`:                             `1:22: warning: "black.png" ` + square,
		`tex "noisy.png" amb half script { W1 }`:                    square,
		`tex "black.png" amb add script { W1 }`:                     "",
		`tex "black.png" amb sub script { W1 }`:                     "",
		`tex "black.png" script { T1 W1 }`:                          "",
		`tex "black.png" mesh "builtin:cube" script { W1 }`:         "",
		`tex "black.png" amb screen script { W1 }`:                  "",
		`tex "black.png" fill script { W1 }`:                        "",
		`tex "black.png" mask { tex "builtin:glow" } script { W1 }`: "",
		`tex "clear.png" script { W1 }`:                             "",
		`tex "brick.png" script { W1 }`:                             "",

		`tex "builtin:smoke" script { W1 }`:                       "builtin:smoke is a sheet of 30 frames, and all would show at once: add texdev 8,4 n_anime 30",
		`tex "builtin:smoke" texdev 8,4 n_anime 30 script { W1 }`: "",
		`tex "builtin:smoke" rect 0,0,64,64 script { W1 }`:        "",

		"tex 1 script { C1000,400,100 W1 }":    "C1000,400,100 is cut off at 255",
		"tex 1 script { C0..256 W1 }":          "C0..256 is cut off at 255",
		"tex 1 wrap script { C1000 W1 }":       "",
		"tex 1 script { C255,255,255,128 W1 }": "",
		"tex 1 script { C255,255,255,255 W1 }": "C255,255,255,255 has an alpha over 128, which is already opaque",
		"tex 1 script { (9 ~C128,255 W1) }":    "~C128,255 has an alpha over 128",
		"tex 1 script { (9 ~V0,-255 W1) }":     "~V0,-255 is over long before its loop is",
		"tex 1 script { (9 ~V-255,-128 W1) }":  "",
	} {
		fsys["f"] = &fstest.MapFile{Data: []byte("anime a { size 1 " + body + " }")}
		l := load.New(fsys)
		l.AddFiles("f")
		animations, err := l.Finish()
		if err != nil {
			t.Fatal(err)
		}
		Vet(animations, Limits{}, &l.Report)
		got := ""
		if err := l.Report.Err(); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "\n") || want == "" && got != "" {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}
