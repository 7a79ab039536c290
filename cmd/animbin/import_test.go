package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const importedDir = "../../internal/importer/testdata/effects/"

func filesIn(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		names[i] = filepath.Base(name)
	}
	return names
}

func TestImportWritesSourceAndImagesThatPlay(t *testing.T) {
	image := contents(t, releaseDir+"sheet.png")
	inFolderWith(t, map[string]string{
		"in/brazier.p": contents(t, importedDir+"brazier.p"), "in/art/DOT.PNG": image,
		"geyser.json": contents(t, importedDir+"geyser.json"), "drop.png": image,
	})
	succeed(t, "import", "-o", "out/brazier.anime", "in/brazier.p")
	succeed(t, "import", "-o", "out/spring.anime", "-anime", "spring", "-image", "drop.png", "geyser.json")
	succeed(t, "import", "-o", "out/brazier.anime", "in/brazier.p")
	if got := filesIn(t, "out/*"); !slices.Equal(got, []string{"brazier.anime", "dot.png", "drop.png", "spring.anime"}) {
		t.Errorf("it wrote %q", got)
	}
	succeed(t, "vet", "out/*.anime")
	succeed(t, "render", "-o", "spring.gif", "-size", "32", "-ticks", "20", "-anime", "spring", "out/*.anime")

	got := animbin("import", "-o", "plain.anime", "geyser.json")
	if got.status != 0 || !strings.HasPrefix(got.stderr, "geyser.json: warning: missing image") || !strings.Contains(contents(t, "plain.anime"), "builtin:glow") {
		t.Errorf("with no image: %+v", got)
	}
}

func TestImportSaysWhichImagesItHadNoUseFor(t *testing.T) {
	image := contents(t, releaseDir+"sheet.png")
	inFolderWith(t, map[string]string{"a.pex": contents(t, importedDir+"torch.pex"), "art/one.png": image, "art/two.png": image})
	got := animbin("import", "-o", "a.anime", "-image", "art/one.png", "-image", "art/two.png", "a.pex")
	if want := "a.pex: warning: -image art/two.png is unused, since the effect has all the images that it can show\n"; got.status != 0 || got.stderr != want {
		t.Errorf("got %+v, want %s", got, want)
	}
}

func TestImportNeverReplacesAFileWithAnImage(t *testing.T) {
	effect := strings.Replace(contents(t, importedDir+"brazier.p"), `C:\Users\me\art\dot.png`, "../../dot.png", 1)
	inFolderWith(t, map[string]string{"in/a.p": effect, "in/dot.png": contents(t, releaseDir+"sheet.png"), "out/dot.png": "mine", "out/dot-2.png/x": ""})
	succeed(t, "import", "-o", "out/a.anime", "in/a.p")
	if contents(t, "out/dot.png") != "mine" || contents(t, "out/dot-3.png") != contents(t, "in/dot.png") || !strings.Contains(contents(t, "out/a.anime"), `"dot-3.png"`) {
		t.Errorf("it wrote %q", filesIn(t, "out/*"))
	}
	if got := filesIn(t, "*"); !slices.Equal(got, []string{"in", "out"}) {
		t.Errorf("outside the output's folder there are %q", got)
	}
}

func TestImportLeavesItsOutputAloneOnAFault(t *testing.T) {
	effect := contents(t, importedDir+"torch.pex")
	inFolderWith(t, map[string]string{"a.pex": effect, "cut.pex": effect[:200], "a.anime": "old", "pex.anime": effect, "dot.png": "no image"})
	refuse(t, exitUsage, "-o is required", "import", "a.pex")
	refuse(t, exitUsage, "must end in .anime", "import", "-o", "a.pex", "cut.pex")
	refuse(t, exitUsage, "name one file", "import", "-o", "a.anime")
	refuse(t, exitFailure, "cut.pex: the XML is cut short", "import", "-o", "a.anime", "cut.pex")
	refuse(t, exitFailure, "none.png: ", "import", "-o", "a.anime", "-image", "none.png", "a.pex")
	refuse(t, exitFailure, `a.pex: the image "dot.png": it is not a PNG`, "import", "-o", "a.anime", "a.pex")
	if err := os.Remove("dot.png"); err != nil {
		t.Fatal(err)
	}
	refuse(t, exitFailure, "a.anime exists, and animbin import didn't write it", "import", "-o", "a.anime", "a.pex")
	refuse(t, exitUsage, "is also an input", "import", "-o", "pex.anime", "pex.anime")
	if contents(t, "a.anime") != "old" || contents(t, "pex.anime") != effect {
		t.Error("a file has changed")
	}
}
