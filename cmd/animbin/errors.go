package main

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/syntax"
)

// printError prints each fault in err, with its source line and a caret if it has a place.
func printError(c console, err error) {
	var joined interface{ Unwrap() []error }
	var faults syntax.Errors
	var exported *anime.Error
	switch {
	case errors.As(err, &joined):
		for _, each := range joined.Unwrap() {
			printError(c, each)
		}
	case errors.As(err, &faults):
		for _, f := range faults {
			c.eprintf("%v\n%s", f, excerpt(f.Source, int(f.Pos.Column)))
		}
	case errors.As(err, &exported):
		c.eprintf("%v\n%s", exported, excerpt(exported.Source, exported.Column))
	default:
		c.eprintf("animbin: %v\n", err)
	}
}

// excerptReach is how many characters are shown on each side of the caret.
const excerptReach = 100

// excerpt returns a source line, and below it a caret that points at a column.
func excerpt(source string, column int) string {
	if source == "" {
		return ""
	}
	var text, caret strings.Builder
	at := 0
	for _, r := range source {
		at++
		if at < column-excerptReach {
			continue
		}
		if at > column+excerptReach {
			text.WriteString("…")
			break
		}
		if at > 1 && at == column-excerptReach {
			r = '…'
		} else if r != '\t' && !unicode.IsGraphic(r) {
			r = unicode.ReplacementChar // a control character could upset the terminal
		}
		text.WriteRune(r)
		if at < column {
			caret.WriteString(blankFor(r))
		}
	}
	return "\t" + text.String() + "\n\t" + caret.String() + "^\n"
}

// blankFor returns white space that is as wide as r on a terminal.
func blankFor(r rune) string {
	switch kind := width.LookupRune(r).Kind(); {
	case r == '\t':
		return "\t"
	case unicode.Is(unicode.Mn, r):
		return ""
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return "  "
	}
	return " "
}
