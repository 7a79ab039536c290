package doctest

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var repository = os.DirFS("../../..")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pages(t *testing.T) []string {
	t.Helper()
	var all []string
	for _, pattern := range []string{"*.md", "docs/*.md", "bench/*/*.md", "editors/*/*.md"} {
		names, err := fs.Glob(repository, pattern)
		check(t, err)
		if len(names) == 0 {
			t.Fatalf("no page matches %s", pattern)
		}
		all = append(all, names...)
	}
	return all
}

func TestEverySnippetCompiles(t *testing.T) {
	compiler, err := NewCompiler("testdata/game.go")
	check(t, err)
	// go test reuses a result until a file that the test opened has changed. It can't see what go list opens, so the packages'
	// folders are read here.
	for _, folder := range []string{".", "collide", "components", "effects", "gpu", "systems", "watch"} {
		_, err := fs.ReadDir(repository, folder)
		check(t, err)
	}
	compiled := 0
	for _, name := range pages(t) {
		if name == "docs/2d.md" {
			continue // it needs Ebitengine, so contrib/ebitenanime compiles it
		}
		page, err := Read(repository, name)
		check(t, err)
		for _, snippet := range page.Snippets {
			if name == "docs/embedding.md" && snippet.Heading == "donburi" {
				continue // donburi is not a dependency
			}
			if err := compiler.Check(snippet); err != nil {
				t.Error(err)
			}
			compiled++
		}
	}
	if compiled == 0 {
		t.Error("no snippets were found")
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, name := range pages(t) {
		broken, err := BrokenLinks(repository, name)
		check(t, err)
		for _, link := range broken {
			t.Error(link)
		}
	}
}

func TestAWrongSnippetIsReportedAtItsLine(t *testing.T) {
	compiler, err := NewCompiler("testdata/game.go")
	check(t, err)
	for code, want := range map[string]string{
		"unused := 1\nworld.Leap()":          "a.md:5: world.Leap undefined",
		"func f() {\nworld.Update(pedal)\n}": "a.md:5: cannot use pedal",
		"a := 1\na := 2":                     "a.md:5: no new variables",
		"world.Step(]":                       "a.md:4: expected operand",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll("# A\n\n```go\n"+code+"\n```\n```sh\nls\n```\n", "\n", lineEnd)
			page, err := Read(fstest.MapFS{"a.md": {Data: []byte(text)}}, "a.md")
			check(t, err)
			if len(page.Snippets) != 1 {
				t.Fatalf("%q has %d snippets, want 1", text, len(page.Snippets))
			}
			if err := compiler.Check(page.Snippets[0]); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q gave %v, want %s", text, err, want)
			}
		}
	}
}

func TestOnlyBrokenLinksAreReported(t *testing.T) {
	got, err := BrokenLinks(fstest.MapFS{
		"b.md": {Data: []byte("## `Draw`, in 2D\r\n```sh\n# comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n" +
			"[a](#top) [`b`](../b.md#draw-in-2d) [c](../docs) [d](https://example.com/x) `f[i](x)`\n" +
			"[e](b.md) [f](../b.md#comment)\n" +
			`[<img src="x.gif">](#end)`)},
	}, "docs/a.md")
	check(t, err)
	want := []string{
		"docs/a.md:3: there is no file docs/b.md",
		"docs/a.md:3: b.md has no heading #comment",
		"docs/a.md:4: there is no file docs/x.gif",
		"docs/a.md:4: docs/a.md has no heading #end",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
