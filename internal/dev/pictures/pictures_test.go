package main

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/dev/gltest"
)

var docs = os.DirFS("../../../docs")

func TestMain(m *testing.M) { gltest.Main(m) }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestGalleryPageIsFresh(t *testing.T) {
	var want strings.Builder
	if err := writeGallery(&want); err != nil {
		t.Fatal(err)
	}
	if got := must(fs.ReadFile(docs, "gallery.md"))(t); string(got) != want.String() {
		t.Error(`docs/gallery.md is out of date: run "make pictures"`)
	}
	for _, name := range texture.Names() {
		if !strings.Contains(want.String(), "| `"+name+"` |") {
			t.Errorf("gallery.tmpl has no row for the texture %s", name)
		}
	}
	for _, name := range mesh.BuiltinNames() {
		if !strings.Contains(want.String(), "mesh-"+name+".png") {
			t.Errorf("gallery.tmpl has no row for the mesh %s", name)
		}
	}
}

func TestPicturesAreAllThereAndSmall(t *testing.T) {
	want := []string{"hero.anime"}
	for _, r := range must(listClips(docs))(t) {
		want = append(want, r.name+".gif")
	}
	for _, name := range texture.Names() {
		want = append(want, "texture-"+name+".png")
	}
	for _, name := range mesh.BuiltinNames() {
		want = append(want, "mesh-"+name+".png")
	}
	var got []string
	var total int64
	for _, entry := range must(fs.ReadDir(docs, "pictures"))(t) {
		got = append(got, entry.Name())
		total += must(entry.Info())(t).Size()
	}
	for _, name := range want {
		if !slices.Contains(got, name) {
			t.Errorf(`docs/pictures has no %s: run "make pictures"`, name)
		}
	}
	if total > 8_300_000 {
		t.Errorf("docs/pictures holds %d bytes, want 8.3 MB at most", total)
	}
}

func TestEverySceneShowsItsEffect(t *testing.T) {
	gltest.Context(t)
	c := must(newCamera())(t)
	for _, r := range must(listClips(docs))(t) {
		// The scenery is left out, so that the effect's lights change nothing and only its sprites can change the picture.
		r.side, r.scene.stride, r.scene.dissolve = 66, 8, 0
		r.scene.floor, r.scene.side, r.scene.back = 0, 0, 0
		backdrop := must(c.shoot(r.scene, anime.NewWorld(anime.Config{}), image.Pt(r.side, r.side)))(t)
		shows := func(picture *image.RGBA) bool { return !bytes.Equal(picture.Pix, backdrop.Pix) }
		if !slices.ContainsFunc(must(r.film(c))(t), shows) {
			t.Errorf("%s is never in view", r.name)
		}
	}
}

func TestDissolveFadesTheEndIntoWhatLedToTheStart(t *testing.T) {
	var pictures []*image.RGBA
	for _, level := range []uint8{30, 60, 7, 120, 210} {
		pictures = append(pictures, &image.RGBA{Pix: []uint8{level}})
	}
	var got []uint8
	for _, picture := range closeLoop(pictures, 2) {
		got = append(got, picture.Pix...)
	}
	if want := []uint8{7, 90, 110}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRelayLoopsExactly(t *testing.T) {
	gltest.Context(t)
	c := must(newCamera())(t)
	rain := must(must(effects.Load())(t).Effect("rain"))(t)
	first := galleryScenes["rain"]
	next := first
	next.skip += first.ticks
	size := image.Pt(64, 64)
	// Sprites at the same depth may be blended in either order, which rounds differently.
	alike := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !slices.EqualFunc(must(first.film(c, rain, size))(t)[0].Pix, must(next.film(c, rain, size))(t)[0].Pix, alike) {
		t.Error("the picture after the last is not the first")
	}
}

func TestAnOblongTextureKeepsItsShape(t *testing.T) {
	picture := textureThumbnail("hex")
	var drawn image.Rectangle
	for y := range thumbnailSide {
		for x := range thumbnailSide {
			if picture.RGBAAt(x, y) != thumbnailGround {
				drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if want := image.Rect(4, 20, 68, 52); drawn != want {
		t.Errorf("it covers %v, want %v", drawn, want)
	}
}
