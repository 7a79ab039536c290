package stage

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/anime/anime"
)

func TestPackedSheetsAndMasksHavePlaceholders(t *testing.T) {
	library, err := anime.Load(fstest.MapFS{
		"a.json":  {Data: []byte(`{"frames": [{"filename": "a", "frame": {"x": 200, "y": 100, "w": 32, "h": 32}}], "meta": {"image": "a.png"}}`)},
		"a.anime": {Data: []byte(`anime a { sheet "a.json" tex 1 size 1 mask { tex 2 } script { wait 9 } }`)},
	}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect("a")
	if err != nil {
		t.Fatal(err)
	}
	in := InputsOf(effect)
	if names := in.Placeholders.Names(); !slices.Equal(names, []string{"tex 1", "tex 2"}) {
		t.Fatalf("there are placeholders for %v", names)
	}
	if atlas := in.Placeholders.textures[1]; atlas.Rect.Max != image.Pt(232, 132) || atlas.RGBAAt(200, 100).A != 255 || atlas.RGBAAt(199, 100).A != 0 {
		t.Errorf("the atlas is %v, and its tile isn't where the frame is", atlas.Rect)
	}
	if subject, _ := Prepare(effect, in, 1, Settings{}, 0); subject.Blank {
		t.Error("nothing shows")
	}
}
