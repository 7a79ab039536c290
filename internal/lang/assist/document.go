package assist

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Position is a place in a file. Lines and characters count from 0, and characters are UTF-16 code units.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range includes its start, and not its end.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// An Edit replaces a range.
type Edit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

// A document is one version of a source file.
type document struct {
	name string
	// The line ends in text are all \n. lines holds the offset at which each line starts.
	text  string
	lines []int
	crlf  bool
	// unread is set for a file that is too large or can't be read.
	unread bool
	parsed *structure
	// last caches the latest result of position, so that it needn't count through a long line again for each token.
	last struct {
		offset int
		Position
	}
}

func decodeDocument(name string, data []byte) *document {
	text, _ := syntax.Decode(data) // it replaces what it can't decode
	return newDocument(name, text)
}

func newDocument(name, text string) *document {
	d := &document{name: name, crlf: strings.Contains(text, "\r\n"), lines: []int{0}}
	// The parser would drop a byte-order mark, but an editor that sends one counts it as a character.
	if rest, found := strings.CutPrefix(text, "\uFEFF"); found {
		text = " " + rest
	}
	d.text = syntax.UnixLines(text)
	for i := range len(d.text) {
		if d.text[i] == '\n' {
			d.lines = append(d.lines, i+1)
		}
	}
	return d
}

func (d *document) lineOf(offset int) int { return sort.SearchInts(d.lines, offset+1) - 1 }

func (d *document) position(offset int) Position {
	if line := d.lineOf(offset); line != d.last.Line || offset < d.last.offset {
		d.last.offset, d.last.Position = d.lines[line], Position{line, 0}
	}
	for _, r := range d.text[d.last.offset:offset] {
		d.last.Character += utf16.RuneLen(r)
	}
	d.last.offset = offset
	return d.last.Position
}

func (d *document) span(start, end int) Range { return Range{d.position(start), d.position(end)} }

func (d *document) offset(p Position) int { return d.advance(p.Line, p.Character, utf16.RuneLen) }

// advance returns the offset that is distance along a line. width says how much each character counts for.
func (d *document) advance(line, distance int, width func(rune) int) int {
	if line < 0 {
		return 0
	}
	if line >= len(d.lines) {
		return len(d.text)
	}
	for i, r := range d.text[d.lines[line]:] {
		if distance < width(r) || r == '\n' {
			return d.lines[line] + i
		}
		distance -= width(r)
	}
	return len(d.text)
}

// faultRange returns what to underline for a fault at pos.
func (d *document) faultRange(pos syntax.Pos) Range {
	start := d.advance(int(pos.Line)-1, int(pos.Column)-1, func(rune) int { return 1 })
	end := d.wordEnd(start)
	if i := d.tokenFrom(start); i < len(d.tokens()) && d.tokens()[i].Start == start {
		end = max(end, d.phraseEnd(i))
	} else if r, size := utf8.DecodeRuneInString(d.text[start:]); end == start && r != '\n' {
		end += size
		if r == '!' {
			end = d.wordEnd(end)
		}
	}
	return d.span(start, end)
}

func (d *document) wordEnd(offset int) int {
	return len(d.text) - len(strings.TrimLeftFunc(d.text[offset:], syntax.IsNameRune))
}

func (d *document) wordStart(offset int) int {
	return len(strings.TrimRightFunc(d.text[:offset], syntax.IsNameRune))
}
