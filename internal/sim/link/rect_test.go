package link_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/render/raster"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func pngOf(t *testing.T, img image.Image) *fstest.MapFile {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

var leaf, sea = color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}

// redAtlas is red, but for a sheet of two frames in rect 13,7,74,37.
func redAtlas() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 100, 60))
	paint := func(area image.Rectangle, c color.RGBA) {
		draw.Draw(img, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	paint(img.Rect, color.RGBA{255, 0, 0, 255})
	paint(image.Rect(13, 7, 50, 44), leaf)
	paint(image.Rect(50, 7, 87, 44), sea)
	return img
}

func TestARectIsTheSheet(t *testing.T) {
	const rest = ` rect 13,7,74,37 texdev 2,1 size 9 script { A1 W9 } }`
	files := fstest.MapFS{"atlas.png": pngOf(t, redAtlas()), "file.anime": {Data: []byte(`anime a { tex "atlas.png"` + rest)}, "bound.anime": {Data: []byte(`anime a { tex 1` + rest)}}
	loader := load.New(files)
	loader.AddFiles("file.anime")
	if _, err := loader.Finish(); err != nil {
		t.Fatal(err)
	}
	files["packed.anime"] = &fstest.MapFile{Data: loader.Bundle().Source}
	for _, name := range []string{"file.anime", "bound.anime", "packed.anime", "Go"} {
		library, err := anime.Load(files, name)
		if name == "Go" {
			library, err = anime.NewLibrary(nil, anime.Animation{Name: "a", TexNumber: 1, Rect: image.Rect(13, 7, 87, 44), TexDevX: 2, SizeW: 9, SizeH: 9, Scripts: []string{"A1 W9"}})
		}
		if err != nil {
			t.Fatal(err)
		}
		w := anime.NewWorld(anime.Config{})
		// A rect counts from the image's own corner.
		moved := redAtlas()
		moved.Rect = moved.Rect.Add(image.Pt(-500, 300))
		if err := w.BindTexture(1, moved); err != nil {
			t.Fatal(err)
		}
		w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{})
		w.Step()
		var frame anime.Frame
		var g anime.Geometry
		w.Collect(&frame, anime.View{})
		frame.Geometry(&g, 0, 1)
		q, want := frame.Quad(0), image.Rect(50, 7, 87, 44)
		if bulk := g.Materials[g.Faces[0].Material].Source(g.Faces[0].Frame); q.Source != want || bulk != want || q.Image.RGBAAt(50, 7) != sea {
			t.Errorf("%s: Quad shows %v and Geometry %v, want %v", name, q.Source, bulk, want)
		}
	}
}

func TestARectShowsNothingAroundItAtAnySize(t *testing.T) {
	for frame, want := range []color.RGBA{leaf, sea} {
		for _, size := range []int{2, 5, 19, 37, 200} {
			text := fmt.Sprintf(`anime a { tex 1 rect 13,7,74,37 texdev 2,1 size %d script { A%d R17 W9 } }`, size, frame)
			w, _ := enginetest.Play(t, text, anime.SpawnOptions{Position: mgl32.Vec3{150, 150, 0}}, 1)
			if err := w.BindTexture(1, redAtlas()); err != nil {
				t.Fatal(err)
			}
			var f anime.Frame
			w.Collect(&f, anime.View2D(300, 300))
			picture := image.NewRGBA(image.Rect(0, 0, 300, 300))
			new(raster.Rasteriser).Draw(picture, enginetest.ContentsOf(&f))
			for i := range 300 * 300 {
				if c := picture.RGBAAt(i%300, i/300); c != want && (c != color.RGBA{} || i == 150*300+150) {
					t.Fatalf("frame %d at size %d shows %v", frame, size, c)
				}
			}
		}
	}
}

func TestABadRectIsRefusedAtLoad(t *testing.T) {
	atlas := pngOf(t, redAtlas())
	for fields, cause := range map[string]string{
		`tex "atlas.png" rect 0,0,100,60`:         "",
		`tex "atlas.png" rect 1,0,100,60`:         "a.anime:1:32: rect 1,0,100,60 is outside the image, which is 100x60",
		`tex "atlas.png" rect 0,60,1,1`:           "is outside the image",
		`tex "builtin:glow" rect 0,0,129,1`:       "which is 128x128",
		`tex 1 rect 8192,0,1,1`:                   "is outside any image",
		`tex 1 rect 65536,0,65536,1`:              "is outside any image",
		`tex 1 rect 4,4,0,4`:                      "rect has no pixels",
		`tex 1 rect 0,0,0,0`:                      "rect has no pixels",
		`tex 1 rect -1,0,4,4`:                     "is out of range",
		`tex 1 rect 0.5,0,4,4`:                    "must be a whole number",
		`tex 1 rect 4,4`:                          "write rect x,y,w,h",
		`mesh "builtin:cube" rect 0,0,4,4`:        "rect needs a tex",
		`tex "missing.png" rect 0,0,4,4 amb half`: "missing image",
	} {
		_, err := anime.Load(fstest.MapFS{"atlas.png": atlas, "a.anime": {Data: []byte(`anime a { ` + fields + ` size 1 script { W1 } }`)}}, "a.anime")
		if cause != "" {
			enginetest.WantCause(t, err, cause)
		} else if err != nil {
			t.Error(err)
		}
	}
}

func TestARectOutsideABoundImageIsRefused(t *testing.T) {
	const text, cause = `anime a { tex 1 rect 13,7,74,37 size 9 script { W2 } }`, `rect 13,7,74,37 of "a" is outside texture 1, which is 87×43`
	small := image.NewRGBA(image.Rect(0, 0, 87, 43))
	w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 1)
	if err := w.BindTexture(1, redAtlas()); err != nil {
		t.Fatal(err)
	}
	enginetest.WantCause(t, w.BindTexture(1, small), cause)
	if size := enginetest.OnlyQuad(t, w).Image.Rect.Size(); size != image.Pt(100, 60) {
		t.Errorf("after a refusal the image is %v", size)
	}
	var saved anime.Snapshot
	if err := w.Save(&saved); err != nil {
		t.Fatal(err)
	}
	if err := w.BindTexture(2, small); err != nil {
		t.Errorf("another number: %v", err)
	}
	enginetest.Steps(w, 5)
	if err := w.BindTexture(1, small); err != nil {
		t.Errorf("once nothing plays: %v", err)
	}
	enginetest.WantCause(t, w.Spawn(enginetest.FirstEffect(t, text), anime.SpawnOptions{}).Err(), cause)
	enginetest.WantCause(t, w.Reload(enginetest.CompileText(t, text)), cause)
	if err := w.Restore(&saved); err != nil || w.Len() != 1 || len(enginetest.Quads(w, anime.View{})) != 0 {
		t.Errorf("restored with %v: %d sprites and %d quads, want one that is not drawn", err, w.Len(), len(enginetest.Quads(w, anime.View{})))
	}
}

func TestThousandsOfImagesPlayAndReload(t *testing.T) {
	const images = 4097
	files, text := fstest.MapFS{}, new(strings.Builder)
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression, BufferPool: new(oneBuffer)}
	for i := range images {
		encoded.Reset()
		if err := encoder.Encode(&encoded, &image.Gray{Pix: []byte{byte(i), byte(i >> 8)}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}); err != nil {
			t.Fatal(err)
		}
		files[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: bytes.Clone(encoded.Bytes())}
		fmt.Fprintf(text, "anime a%d { tex \"%[1]d.png\" size 1 script { T0..4 W99 } }\n", i)
	}
	files["a.anime"] = &fstest.MapFile{Data: []byte(text.String())}
	w := anime.NewWorld(anime.Config{})
	// Each load has 20,485 materials and goes on playing, so four fit only by sharing them.
	for round := range 4 {
		library, err := anime.Load(files, "a.anime")
		if err == nil {
			err = w.Reload(library)
		}
		if err == nil {
			err = w.Spawn(enginetest.EffectAt(library, images-1), anime.SpawnOptions{}).Err()
		}
		if err != nil {
			t.Fatalf("load %d: %v", round, err)
		}
		w.Step()
	}
	all := enginetest.Quads(w, anime.View{})
	if len(all) != 4 || all[0].Image != all[3].Image || all[3].Image.Pix[4] != (images-1)>>8 {
		t.Errorf("drawn: %v", all)
	}
}

type oneBuffer struct{ kept *png.EncoderBuffer }

func (b *oneBuffer) Get() *png.EncoderBuffer     { return b.kept }
func (b *oneBuffer) Put(kept *png.EncoderBuffer) { b.kept = kept }

func TestALibraryThatNoWorldCouldPlayIsRefusedAtLoad(t *testing.T) {
	var text strings.Builder
	for i := range 65536/5 + 1 {
		fmt.Fprintf(&text, "anime a%d { tex %[1]d size 1 script { T0..4 W1 } }\n", i)
	}
	_, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(text.String())}}, "a.anime")
	enginetest.WantCause(t, err, `a.anime:13108:7: with "a13107" the library draws in over 65536 different ways`)
}
