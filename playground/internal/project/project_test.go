package project

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/bundle"
)

func picture(t *testing.T, name string, width int) bundle.File {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
		t.Fatal(err)
	}
	return bundle.File{Name: name, Data: data.Bytes()}
}

// imageOf returns the image that a script's tex names.
func imageOf(t *testing.T, p *Project, path string) *image.RGBA {
	t.Helper()
	p.SetSource(`anime a { tex "` + path + `" size 1 script { W9 } }`)
	library, err := p.Compile()
	if err != nil {
		t.Fatal(path, p.Assist.Folder(".").Diagnostics())
	}
	effect, _ := library.Effect("a")
	world, frame := anime.NewWorld(anime.Config{}), new(anime.Frame)
	world.Spawn(effect, anime.SpawnOptions{})
	world.Step()
	world.Collect(frame, anime.View{View: mgl32.Ident4(), Projection: mgl32.Ident4()})
	return frame.Quad(0).Image
}

func TestAFileIsFoundByItsLastName(t *testing.T) {
	p := New("")
	p.SetAssets([]bundle.File{picture(t, "Fire.png", 2)})
	for path, want := range map[string]int{"Fire.png": 2, "fire.PNG": 2, `..\art\fire.png`: 2, "/art/fire.png": 2} {
		if got := imageOf(t, p, path).Rect.Dx(); got != want {
			t.Errorf("%s is %d wide, want %d", path, got, want)
		}
	}
	p.SetAssets([]bundle.File{picture(t, "Fire.png", 5)})
	if got := imageOf(t, p, "Fire.png").Rect.Dx(); got != 5 {
		t.Errorf("once replaced it is %d wide, want 5", got)
	}
}

func TestAScriptWithNothingToPlayIsBroken(t *testing.T) {
	for _, source := range []string{"", "param a 1", "anime a {"} {
		_, compiling := New(source).Compile()
		if _, bundling := New(source).Bundle(); !errors.Is(compiling, ErrBroken) || !errors.Is(bundling, ErrBroken) {
			t.Errorf("%q: the errors are %v and %v", source, compiling, bundling)
		}
	}
}

func TestTheReleasesBundlesOpen(t *testing.T) {
	names, _ := filepath.Glob("../../../testdata/release/*.animb")
	if len(names) == 0 {
		t.Fatal("there are no bundles")
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		// A bundle is also recognised by its contents, whatever its name.
		source, assets, err := Unpack("download (1)", data)
		if err != nil {
			t.Fatal(name, err)
		}
		p := New(*source)
		p.SetAssets(assets)
		if _, err := p.Compile(); err != nil {
			t.Error(name, p.Assist.Folder(".").Diagnostics())
		}
	}
}

func TestANameThatAScriptCouldNotWriteIsChanged(t *testing.T) {
	file := picture(t, `a"b.png`, 1)
	source, assets, err := Unpack(file.Name, file.Data)
	if err != nil || source != nil || assets[0].Name != "a_b.png" {
		t.Errorf("got %v, %v and %v", source, assets, err)
	}
	if _, _, err := Unpack("a.DDS", []byte("DDS ")); err == nil || !strings.Contains(err.Error(), "it is not a PNG, JPEG, GIF, BMP or WebP: save it as a PNG") {
		t.Errorf("the error is %v", err)
	}
}
