package main

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// releaseDir holds files of the first release. If a test of them fails, mend the code and never the files.
const releaseDir = "../../testdata/release/"

func TestReleasedFilesRunAsTheyDid(t *testing.T) {
	// A later release may draw other random numbers. The random parts of "chance" add up to less than this.
	slack := map[string]float64{"chance": 2}
	for _, seed := range []string{"0", "1", "2"} {
		fromSource := succeed(t, "trace", releaseDir+"release.anime", "-ticks", "24", "-seed", seed)
		compareTraces(t, fromSource, contents(t, releaseDir+"release.jsonl"), slack)
		if succeed(t, "trace", releaseDir+"release.animb", "-ticks", "24", "-seed", seed) != fromSource {
			t.Error("the bundle runs differently from its source")
		}
	}
}

// A trace doesn't show the fields that only affect drawing.
func TestReleasedFilesKeepTheirLook(t *testing.T) {
	var texts [][]byte
	for _, name := range []string{"release.anime", "release.animb"} {
		animations, err := load.Files(load.OS, releaseDir+name)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, syntax.Print(animations))
		first, streak, orbiter, decal := animations[0], animations[1], animations[2], animations[3]
		if first.Columns != 3 || first.Rows != 2 || first.Raise != 2.5 || first.Mode != 1 || !first.Nearest ||
			streak.Facing != material.FacingVelocity || streak.Stretch != 1.5 || streak.Texture.Image == nil ||
			orbiter.Texture.Number != 7 || orbiter.Nearest || !orbiter.Attach || decal.Facing != material.FacingGround {
			t.Errorf("%s is read as:\n%s", name, syntax.Print(animations))
		}
		if got := first.Texture.Image.RGBAAt(4, 3); got != (color.RGBA{200, 200, 50, 255}) {
			t.Errorf("%s: the last cell is %v", name, got)
		}
	}
	if !bytes.Equal(texts[0], texts[1]) {
		t.Errorf("the bundle is read as:\n%s\nand its source as:\n%s", texts[1], texts[0])
	}
}
