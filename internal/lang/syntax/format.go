package syntax

import (
	"slices"
	"unicode/utf8"
)

// A Style says how Format spells commands.
type Style uint8

// The styles.
const (
	AsWritten Style = iota
	// InWords and InLetters leave alone a command that has no such spelling.
	InWords
	InLetters
)

// Format returns a source file in the canonical layout, with its comments, as UTF-8.
// It looks at that file alone, so the names and images that it uses need not exist.
func Format(file string, src []byte) ([]byte, error) { return FormatIn(AsWritten, file, src) }

// FormatIn is Format, with the commands spelt in a style.
func FormatIn(style Style, file string, src []byte) ([]byte, error) {
	var report Report
	ResolveWith([]*File{Parse(file, src, &report)}, &report, Options{Partial: true})
	if err := report.Err(); err != nil {
		return nil, err
	}
	t := transcriber{style: style}
	t.read(report.files[file].text, true)
	// Text that isn't UTF-8 is refused. Its encoding would be a guess, and a wrong guess would garble the file for good.
	if i := slices.IndexFunc(t.pieces, func(p piece) bool { return !utf8.ValidString(p.text) }); i >= 0 {
		report.Add(file, t.pieces[i].pos, "this is not UTF-8, but Shift-JIS or another older encoding: save the file as UTF-8 to format it")
		return nil, report.Err()
	}
	// The parser tells of a piece only once it is complete, and so after any comment inside it or just behind it. Sorting
	// restores the source's order.
	slices.SortStableFunc(t.pieces, func(a, b piece) int { return a.pos.compare(b.pos) })
	text := layOut(t.pieces)
	if len(text) > MaxFileSize {
		report.Add(file, Pos{}, "once laid out, the file would be over %d MiB", MaxFileSize>>20)
		return nil, report.Err()
	}
	return text, nil
}

// Join returns files that have no faults as one source, in the canonical layout and without comments. paths gives, by file
// and position, the strings to put in place of those that are written.
func Join(files []*File, paths map[string]map[Pos]string) []byte {
	var t transcriber
	for _, f := range files {
		t.paths = paths[f.name]
		t.read(f.text, false)
	}
	return layOut(t.pieces)
}
