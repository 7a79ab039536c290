//go:build !js

package ebitenanime

import (
	"os"
	"testing"

	"github.com/anime/anime/internal/dev/doctest"
)

func TestEverySnippetOfThe2DPageCompiles(t *testing.T) {
	compiler, err := doctest.NewCompiler("testdata/game.go")
	check(t, err)
	atlas, err := doctest.Read(os.DirFS("../.."), "docs/2d.md")
	check(t, err)
	for _, snippet := range atlas.Snippets {
		if err := compiler.Check(snippet); err != nil {
			t.Error(err)
		}
	}
	if len(atlas.Snippets) == 0 {
		t.Error("no snippets were found")
	}
}
