package main

import (
	"image"
	"slices"
	"testing"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// release3Dir holds files of the third release. If a test of them fails, mend the code and never the files.
const release3Dir = "../../testdata/release3/"

func fromThirdRelease(t *testing.T, test func(t *testing.T, files []string)) {
	t.Run("sources", func(t *testing.T) { test(t, []string{release3Dir + "words.anime", release3Dir + "shading.anime"}) })
	t.Run("bundle", func(t *testing.T) { test(t, []string{release3Dir + "release.animb"}) })
}

func TestThirdReleaseRunsAsItDid(t *testing.T) {
	fromThirdRelease(t, func(t *testing.T, files []string) {
		flags := []string{"trace", "-anime", "words", "-floor", "-3", "-target", "0,2,0", "-wind", "2,0,0", "-signal", "go@3", "-ticks", "30"}
		compareTraces(t, succeed(t, slices.Concat(flags, files)...), contents(t, release3Dir+"words.jsonl"), nil)
	})
}

func TestThirdReleaseKeepsItsShading(t *testing.T) {
	fromThirdRelease(t, func(t *testing.T, files []string) {
		animations := animationsByName(t, files)
		burning := animations["burning"]
		got := burning.Shading
		want := syntax.Shading{
			Lit: 0.75, Fog: 0.25, Erodes: true, Erode: 0.125, Edge: [4]float32{1, 0, 0, 1}, Ramp: got.Ramp, Fill: true, Rim: -2, HasShader: true, Shader: 3,
			Tiling: syntax.Tiling{Scroll: [2]float32{0.5, 0}, Times: [2]float32{2, 3}},
			Mask:   syntax.Mask{Texture: got.Mask.Texture, Tiling: syntax.Tiling{Scroll: [2]float32{0, 0.25}, Times: [2]float32{4, 1}}, Warp: 0.5},
		}
		if got != want || got.Ramp.At(1)[1] != 1 || got.Mask.Texture.Image.RGBAAt(4, 4).R != 200 {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if burning.Amb != material.AmbScreen || animations["stain"].Amb != material.AmbMultiply || burning.Mesh.Mesh == nil {
			t.Errorf("they are read as:\n%s", syntax.Print([]*syntax.Animation{burning, animations["stain"]}))
		}
		for name, a := range animations {
			if a.Texture.Kind != syntax.NoAsset && a.Texture.Image == nil {
				t.Errorf("%s has nothing to draw", name)
			}
		}
	})
}

func TestThirdReleaseKeepsItsPackedSheet(t *testing.T) {
	want := []material.PackedFrame{{Area: image.Rect(8, 0, 16, 8)}, {Area: image.Rect(0, 8, 6, 12), Offset: image.Pt(2, 1), Rotated: true}}
	fromThirdRelease(t, func(t *testing.T, files []string) {
		if got := animationsByName(t, files)["dust"].Packing; got.Size != image.Pt(8, 8) || !slices.Equal(got.Frames, want) {
			t.Errorf("got %+v, want the frames %+v", got, want)
		}
	})
}
