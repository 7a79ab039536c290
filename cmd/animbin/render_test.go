package main

import (
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"
)

const renderSource = `
anime lights { tex "builtin:square" size 5 script { C128,0,0 W2 C0,128,0,64 W2 T1 C0,0,32,128 W2 } }
anime spray  { script { (L @drop W1) } }
anime drop   { tex "builtin:glow" size 2 amb add script { B1 W20 } }
anime unseen { tex 3 size 5 script { W9 } }`

func TestRenderSheet(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": renderSource})
	if got, want := succeed(t, "render", "a.anime", "-o", "out.PNG", "-size", "60x20"), "texdev 2,2  n_anime 3\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
	sheet, err := png.Decode(strings.NewReader(contents(t, "out.PNG")))
	if err != nil || sheet.Bounds() != image.Rect(0, 0, 120, 40) {
		t.Fatalf("got %v, %v", sheet, err)
	}
	for at, want := range map[image.Point]color.NRGBA{
		{30, 10}: {255, 0, 0, 255}, {30, 1}: {255, 0, 0, 255}, {90, 10}: {0, 255, 0, 128}, {30, 30}: {0, 0, 255, 64}, {90, 30}: {}, {15, 10}: {},
	} {
		if got := sheet.At(at.X, at.Y); got != want {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestRenderFilm(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": renderSource})
	succeed(t, "render", "-o", "out.gif", "-size", "60x20", "-skip", "2", "-background", "#102030", "a.anime")
	film, err := gif.DecodeAll(strings.NewReader(contents(t, "out.gif")))
	if err != nil || len(film.Image) != 2 || film.Delay[0]+film.Delay[1] != 7 {
		t.Fatalf("got %+v, %v; want two pictures in 7/100 s", film, err)
	}
	if edge, lit := film.Image[0].At(0, 0), film.Image[1].At(30, 10); edge != (color.RGBA{16, 32, 48, 255}) || lit != (color.RGBA{16, 32, 112, 255}) {
		t.Errorf("the background is %v, and with blue added %v", edge, lit)
	}
}

func TestRenderDependsOnlyOnTheSeed(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": renderSource})
	succeed(t, "build", "-o", "a.animb", "a.anime")
	film := func(file, seed string) string {
		succeed(t, "render", "-o", "out.gif", "-anime", "spray", "-size", "32", "-ticks", "20", "-seed", seed, file)
		return contents(t, "out.gif")
	}
	if first := film("a.anime", "5"); first != film("a.animb", "5") || first == film("a.anime", "6") {
		t.Error("the film should be the same from a bundle, and differ with another seed")
	}
}

func TestRenderRefusalsLeaveTheOutputAlone(t *testing.T) {
	var dot strings.Builder
	if err := png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{
		"a.anime": renderSource, "bad.anime": "anime a { script { Q } }", "empty.anime": "", "out.png": dot.String(),
		"own.anime": `anime a { tex "out.png" size 1 script { W1 } }`,
	})
	for _, c := range []struct {
		status        int
		message, args string
	}{
		{exitUsage, "-o is required", "a.anime"},
		{exitUsage, "must end in .gif or .png", "-o a.anime a.anime"},
		{exitUsage, "no files", "-o out.png"},
		{exitUsage, "-ticks and -every", "-o out.png -ticks 0 a.anime"},
		{exitUsage, "-ticks and -every", "-o out.png -every -1 a.anime"},
		{exitUsage, "-ticks and -every", "-o out.png -skip 9223372036854775807 a.anime"},
		{exitUsage, "want a size", "-o out.png -size 0x5 a.anime"},
		{exitUsage, "want a size", "-o out.png -size 99999 a.anime"},
		{exitUsage, "hexadecimal", "-o out.png -background fff a.anime"},
		{exitUsage, "too many pixels", "-o out.png -size 8192 -anime spray a.anime"},
		{exitUsage, "also an input", "-o out.png own.anime"},
		{exitFailure, "bad.anime:1:20", "-o out.png bad.anime"},
		{exitFailure, "holds no animation", "-o out.png empty.anime"},
		{exitFailure, `did you mean "spray"`, "-o out.png -anime sprai a.anime"},
		{exitFailure, "shows nothing", "-o out.png -anime unseen a.anime"},
		{exitFailure, "ends after tick 6", "-o out.png -skip 6 a.anime"},
		{exitFailure, "cannot write", "-o missing/out.png a.anime"},
	} {
		refuse(t, c.status, c.message, append([]string{"render"}, strings.Fields(c.args)...)...)
	}
	if contents(t, "out.png") != dot.String() || contents(t, "a.anime") != renderSource {
		t.Error("a file was changed")
	}
}

func TestProgressOverwritesItself(t *testing.T) {
	var terminal strings.Builder
	p := progress{terminal: &terminal}
	p.show("longer")
	p.show("ok")
	p.clear()
	if got, want := terminal.String(), "\rlonger\rok    \r      \r"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
