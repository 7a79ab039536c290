package importer_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/anime/anime/internal/importer"
)

func gzipped(data []byte) []byte {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	_, _ = w.Write(data) // A buffer can't fail.
	_ = w.Close()
	return file.Bytes()
}

// embedding returns a plist that holds an image, in lines as an editor wraps them.
func embedding(t *testing.T, name string, data []byte) string {
	var lines strings.Builder
	for line := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(data)), 68) {
		lines.WriteString("\n\t" + string(line))
	}
	return edited(t, name, "<dict>", "<dict><key>textureImageData</key><data>"+lines.String()+"</data>")
}

func pixelOf(t *testing.T, file importer.File, x, y int) color.NRGBA {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	return color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
}

func TestEmbeddedTIFFBecomesAPNG(t *testing.T) {
	want := color.NRGBA{255, 128, 0, 102}
	for _, img := range []interface {
		image.Image
		Set(x, y int, c color.Color)
	}{image.NewRGBA(image.Rect(0, 0, 3, 2)), image.NewNRGBA(image.Rect(0, 0, 3, 2))} {
		img.Set(2, 0, want)
		var file bytes.Buffer
		if err := tiff.Encode(&file, img, nil); err != nil {
			t.Fatal(err)
		}
		result := convert(t, "x", embedding(t, "whirl.plist", gzipped(file.Bytes())), importer.Options{})
		if len(result.Images) != 2 || result.Images[0].Name != "dot.png" || pixelOf(t, result.Images[0], 2, 0) != want {
			t.Fatalf("%T gave %d images, and the pixel %v", img, len(result.Images), pixelOf(t, result.Images[0], 2, 0))
		}
		// The players apply the alpha twice under this blend.
		if got := pixelOf(t, result.Images[1], 2, 0); got != (color.NRGBA{255, 255, 255, 102}) || !bytes.Contains(result.Source, []byte(`{ tex "dot_alpha.png" }`)) {
			t.Errorf("the mask has the pixel %v:\n%s", got, result.Source)
		}
	}
}

func TestEmbeddedImageThatIsDamagedOrHuge(t *testing.T) {
	result := convert(t, "x", embedding(t, "pop.plist", gzipped(dot)[:40]), withImages)
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "it doesn't inflate") || !bytes.Equal(result.Images[0].Data, dot) {
		t.Errorf("the named image doesn't stand in, or the warnings are %q", result.Warnings)
	}
	wantRefusal(t, embedding(t, "pop.plist", gzipped(make([]byte, importer.MaxSize+1))), "it inflates to over 32 MiB")
	wantRefusal(t, embedding(t, "pop.plist", whiteImage(9000, 1)), "it is 9000x1, and a side may be 8192 at most")
}

func TestImagesAreFoundByBaseName(t *testing.T) {
	var asked []string
	result := convert(t, "x", fixture(t, "brazier.p"), importer.Options{Find: func(name string) ([]byte, error) {
		asked = append(asked, name)
		return nil, fs.ErrNotExist
	}})
	const warning = `missing image: "dot.png" can't be found, so a built-in glow stands in`
	if asked[0] != "dot.png" || !slices.Equal(result.Warnings, []string{warning}) || result.Images != nil {
		t.Errorf("it asked for %q, and warned %q", asked, result.Warnings)
	}
	result = convert(t, "x", fixture(t, "brazier.p"), importer.Options{Images: []importer.File{{Name: "a/other.png", Data: whiteImage(4, 4)}, {Name: "b/DOT.png", Data: dot}}})
	if len(result.Images) != 1 || !bytes.Equal(result.Images[0].Data, dot) {
		t.Errorf("of two supplied images it took %v", result.Images)
	}
	uri := `"data:image/png;base64,` + base64.StdEncoding.EncodeToString(dot) + `"`
	result = convert(t, "x", edited(t, "fence.json", `"a.png", "b.png", "c.png"`, uri), importer.Options{})
	if len(result.Images) != 1 || !bytes.Equal(result.Images[0].Data, dot) {
		t.Errorf("a data URI gave %v", result.Warnings)
	}
}

func TestSeveralImagesShareASheet(t *testing.T) {
	images := []importer.File{{Name: "small.png", Data: whiteImage(4, 4)}, {Name: "large.png", Data: whiteImage(12, 8)}}
	result := convert(t, "x", fixture(t, "pulses.json"), importer.Options{Images: images})
	for _, want := range []string{`"small_sheet.png"`, "texdev  2,1", "size    12,8", "frame random"} {
		if !bytes.Contains(result.Source, []byte(want)) {
			t.Errorf("the source lacks %s:\n%s", want, result.Source)
		}
	}
	// pixi draws each at its own size, so the small one sits in the middle of its frame.
	for x, want := range map[int]uint8{4: 0, 5: 255, 6: 255, 7: 0, 13: 255} {
		if got := pixelOf(t, result.Images[0], x, 3).A; got != want {
			t.Errorf("the alpha at x = %d is %d", x, got)
		}
	}
}
