package mesh

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An Error says what is wrong with an OBJ file, and where.
type Error struct {
	// Line and Column start at 1. Column counts characters.
	Line, Column int
	Cause        string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Cause) }

func errorAt(text string, offset int, cause string) *Error {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return &Error{strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1, cause}
}

// quote shortens a word, which in a broken file can be megabytes long.
func quote(word string) string {
	const most = 32
	if short := fmt.Sprintf("%.*s", most, word); len(short) < len(word) {
		word = short + "…"
	}
	return strconv.Quote(word)
}
