package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const (
	paramsSource = "param power 0.25\n"
	formsSource  = paramsSource + `
anime a {
    script  { (L @b,2..0$power @b:1,8/0.5 !turn 3 !toward 0.1 W1) }
}

anime b {
    script  { !ball 1..2$0 (4..9$1 ~C1,2,3 ~<Z1 ~>!scale 2,3 ~<>Y9..1$4 !noise 0.1,2,0.01 W1) }
    script  { !disc 0..1$near (9 !pull 0.1,0.5 !aim !bounce 0.5,0.1 W1) (9 !land W1) }
}
`
)

func TestParametersAndNamedCommandsSurviveBuildDumpAndFmt(t *testing.T) {
	for _, source := range []string{formsSource, paramsSource} {
		untidy := strings.NewReplacer("\n", " ", "~<Z", "~<z", "!noise ", "!NOISE  ", "0.25", ".250").Replace(source)
		inFolderWith(t, map[string]string{"tidy.anime": source, "untidy.anime": untidy})
		for _, file := range []string{"tidy.anime", "untidy.anime"} {
			if got := succeed(t, "fmt", file); got != source {
				t.Errorf("fmt %s gave:\n%s", file, got)
			}
		}
		if got := animbin("build", "-o", "one.animb", "untidy.anime"); got.status != 0 {
			t.Fatalf("build: %+v", got)
		}
		succeed(t, "dump", "-o", "out.anime", "one.animb")
		if got := contents(t, "out.anime"); got != source {
			t.Errorf("dump gave:\n%s", got)
		}
		if got := animbin("build", "-o", "two.animb", "out.anime"); got.status != 0 || contents(t, "one.animb") != contents(t, "two.animb") {
			t.Errorf("the bundles differ: %+v", got)
		}
	}
}

func TestBundleOfParametersServesOtherFiles(t *testing.T) {
	inFolderWith(t, map[string]string{"params.anime": paramsSource, "a.anime": "anime a { script { P0..8$power,0,0 W1 } }"})
	refuse(t, 0, "the files hold no animation", "build", "-o", "params.animb", "params.anime")
	if got := succeed(t, "trace", "params.animb", "a.anime"); !strings.Contains(got, `"pos":[2,0,0]`) {
		t.Errorf("got %s", got)
	}
}

func TestClassicRefusesWhatItCannotExpressByName(t *testing.T) {
	for _, command := range []string{"Z1..5$power", "W1..5$1", "~Z4", "~<>V-8", "!scale 2", "!land", "!noise 1,2", "@b/2"} {
		inFolderWith(t, map[string]string{"a.anime": paramsSource + "anime a { script { (4 " + command + " W1) } } anime b { script { W1 } }"})
		refuse(t, exitFailure, fmt.Sprintf("a.anime:2:23: classic bytecode cannot express %q", command), "build", "-classic", "-o", "a.bin", "a.anime")
	}
}

func TestClassicTakesWordsThatHaveAClassicForm(t *testing.T) {
	inFolderWith(t, map[string]string{
		"words.anime":   "const up 0,120/s,0 anime a { texdev 2,1 script { speed $up blend add over 0.5s { frame next grow 3 } end } }",
		"letters.anime": "anime a { texdev 2,1 script { S0,2,0 T1 (30 An Z3 W1) EE } }",
		"other.anime":   "anime a { script { blend screen\nchance 1 { end } } }",
	})
	succeed(t, "build", "-classic", "-o", "words.bin", "words.anime")
	succeed(t, "build", "-classic", "-o", "letters.bin", "letters.anime")
	if contents(t, "words.bin") != contents(t, "letters.bin") {
		t.Errorf("words give %x, and letters %x", contents(t, "words.bin"), contents(t, "letters.bin"))
	}
	refuse(t, exitFailure, `other.anime:1:20: classic bytecode cannot express "blend screen"`, "build", "-classic", "-o", "a.bin", "other.anime")
	refuse(t, exitFailure, `other.anime:2:1: classic bytecode cannot express "chance 1"`, "build", "-classic", "-o", "a.bin", "other.anime")
}

func TestFmtConvertsSpellings(t *testing.T) {
	const letters, words = "anime a {\n    script {\n        (9 Z1 W1)  // swell\n    }\n}\n", "anime a {\n    script {\n        over 9 { grow 1 }  // swell\n    }\n}\n"
	inFolderWith(t, map[string]string{"a.anime": letters})
	for _, step := range [][2]string{{"-words", words}, {"-w", words}, {"-letters", letters}} {
		if succeed(t, "fmt", "-w", step[0], "a.anime"); contents(t, "a.anime") != step[1] {
			t.Errorf("fmt %s gave:\n%s", step[0], contents(t, "a.anime"))
		}
	}
	refuse(t, 2, "not both", "fmt", "-words", "-letters", "a.anime")
}

// A path starts from the file that it is written in, even if a copy or a constant takes it to another.
func TestABundleKeepsNamesCopiesAndTheirImages(t *testing.T) {
	sheet := contents(t, releaseDir+"sheet.png")
	inFolderWith(t, map[string]string{
		"one/a.anime": `const image "dot.png" anime a { script { emit b } } // gone
			anime b { tex $image size 1 mask { tex "mask.png" } script { wait 1s } }`,
		"two/c.anime": `anime c like a { with image "dot.png" }`,
		"one/dot.png": sheet, "one/mask.png": sheet + "1", "two/dot.png": sheet + "2",
	})
	succeed(t, "build", "-o", "one.animb", "one/a.anime", "two/c.anime")
	succeed(t, "dump", "-o", "out/all.anime", "one.animb")
	const want = `const image "dot.png"

anime a {
    script  { emit b }
}

anime b {
    tex     $image
    size    1
    mask    { tex "mask.png" }
    script  { wait 1s }
}

anime c like a {
    with    image "dot-2.png"
}
`
	if got := contents(t, "out/all.anime"); got != want {
		t.Errorf("dump gave:\n%s", got)
	}
	if contents(t, "out/mask.png") != sheet+"1" || contents(t, "out/dot-2.png") != sheet+"2" {
		t.Error("the images are mixed up")
	}
	if succeed(t, "build", "-o", "two.animb", "out/all.anime"); contents(t, "one.animb") != contents(t, "two.animb") {
		t.Error("the bundles differ")
	}
	if err := os.Remove("one/mask.png"); err != nil {
		t.Fatal(err)
	}
	if got := animbin("vet", "one/a.anime", "two/c.anime"); strings.Count(got.stderr, "missing image") != 1 || !strings.HasPrefix(got.stderr, `one/a.anime:2:43: missing image "mask.png"`) {
		t.Errorf("got %+v", got)
	}
}
