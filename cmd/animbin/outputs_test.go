package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDumpNeverWritesItsSourceOverAnImage(t *testing.T) {
	var picture strings.Builder
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{"a.anime": `anime a { tex "t.png" size 1 script { W1 } }`, "t.png": picture.String()})
	succeed(t, "build", "-o", "a.animb", "a.anime")
	bundle := contents(t, "a.animb")
	absolute, err := filepath.Abs("t.png")
	if err != nil {
		t.Fatal(err)
	}
	for _, output := range []string{"t.png", "./t.png", absolute, "new/t.png", "newer/../newer/t.png"} {
		refuse(t, exitUsage, "would be written to the same file", "dump", "-o", output, "a.animb")
	}
	refuse(t, exitUsage, "is also an input", "dump", "-o", "./a.animb", "a.animb")
	if contents(t, "t.png") != picture.String() || contents(t, "a.animb") != bundle {
		t.Error("a file was changed")
	}
	if entries, _ := os.ReadDir("new"); len(entries) > 0 {
		t.Errorf("a refused dump left %v", entries)
	}
}
