package fault

import (
	"errors"
	"strings"
	"testing"

	"github.com/anime/anime"
)

func TestPrint(t *testing.T) {
	var got strings.Builder
	Print(&got, "tool", errors.Join(
		errors.New("no luck"),
		&anime.Error{File: "a.anime", Line: 2, Column: 5, Cause: "what?", Source: "\tＷ1 Q\x1b"},
	))
	if want := "tool: no luck\na.anime:2:5: what?\n\t\tＷ1 Q\uFFFD\n\t\t    ^\n"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func TestExcerptOfALongLine(t *testing.T) {
	f := &anime.Error{Source: strings.Repeat("a", 5000) + "Q" + strings.Repeat("b", 5000), Column: 5001}
	if before, rest := Excerpt(f, 3); before != "…aa" || rest != "Qbbb…" {
		t.Errorf("got %q and %q", before, rest)
	}
}
