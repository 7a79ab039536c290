// Package doctest checks the Markdown pages: that their Go snippets compile, and that their links lead somewhere.
package doctest

import (
	"io/fs"
	"strings"
)

// A Page is a Markdown file, divided into its prose and its fenced Go.
type Page struct {
	Snippets []Snippet
	prose    []line
}

// A Snippet is a fenced block of Go.
type Snippet struct {
	Page string
	// Heading is the last heading above the snippet.
	Heading string
	// Line is the line of the Markdown file on which Code starts.
	Line int
	Code string
}

type line struct {
	number int
	text   string
}

// heading returns the line's text without its marks, if it is a heading.
func (l line) heading() (string, bool) {
	text, spaced := strings.CutPrefix(strings.TrimLeft(l.text, "#"), " ")
	return strings.TrimSpace(text), spaced && strings.HasPrefix(l.text, "#")
}

// Read reads a page.
func Read(fsys fs.FS, name string) (Page, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return Page{}, err
	}
	var page Page
	var fenced, isGo bool
	var heading string
	for i, text := range strings.Split(string(data), "\n") {
		current := line{i + 1, text}
		language, isFence := strings.CutPrefix(strings.TrimSpace(text), "```")
		switch {
		case isFence:
			fenced = !fenced
			if isGo = fenced && language == "go"; isGo {
				page.Snippets = append(page.Snippets, Snippet{Page: name, Heading: heading, Line: current.number + 1})
			}
		case isGo:
			page.Snippets[len(page.Snippets)-1].Code += text + "\n"
		case !fenced:
			page.prose = append(page.prose, current)
			if title, ok := current.heading(); ok {
				heading = title
			}
		}
	}
	return page, nil
}
