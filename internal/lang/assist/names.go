package assist

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Location is a range in a file.
type Location struct {
	File  string `json:"file"`
	Range Range  `json:"range"`
}

// A mention is a token that is the name of an animation or a parameter.
type mention struct {
	*document
	index int
}

func (m mention) token() syntax.Token { return m.tokens()[m.index] }
func (m mention) kind() Kind          { return kinds[m.token().Kind] }
func (m mention) symbol() string      { return m.spelling(m.token()) }
func (m mention) location() Location {
	return Location{m.name, m.span(m.token().Start, m.token().End)}
}

func (w *Workspace) mentionAt(file string, at Position) (mention, bool) {
	d := w.document(file)
	offset := d.offset(at)
	i, found := d.tokenAt(offset)
	if !found {
		return mention{}, false
	}
	// The cursor may be on the @ or the $, or at the end of a name that a bracket follows.
	for _, near := range []int{i, i + 1, i - 1} {
		if near < 0 || near == len(d.tokens()) {
			continue
		}
		m, on := mention{d, near}, d.spelling(d.tokens()[i])
		touches := near == i || near > i && (on == "@" || on == "$") || near < i && m.token().End == offset
		if touches && (m.kind() == Animation || m.kind() == Parameter) {
			return m, true
		}
	}
	return mention{}, false
}

// mentions yields every mention of one kind in the folder that a file is in.
func (w *Workspace) mentions(file string, kind Kind) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for _, d := range w.Folder(path.Dir(file)).documents {
			for i := range d.tokens() {
				if m := (mention{d, i}); m.kind() == kind && !yield(m) {
					return
				}
			}
		}
	}
}

// find returns the mentions of the same name as m: its declarations, its uses or both.
func (w *Workspace) find(m mention, declarations, uses bool) (found []mention) {
	name := m.symbol()
	for other := range w.mentions(m.name, m.kind()) {
		if declared := declares(other.token()); (declared && declarations || !declared && uses) && other.symbol() == name {
			found = append(found, other)
		}
	}
	return found
}

func locations(mentions []mention) []Location {
	list := make([]Location, len(mentions))
	for i, m := range mentions {
		list[i] = m.location()
	}
	return list
}

// Definition returns where the name at a position is declared, or the file that a string there names.
func (w *Workspace) Definition(file string, at Position) []Location {
	if m, found := w.mentionAt(file, at); found {
		return locations(w.find(m, true, false))
	}
	d := w.document(file)
	if i, found := d.tokenAt(d.offset(at)); found && d.tokens()[i].Kind == syntax.TokenString {
		name := d.assetPath(d.unquote(d.tokens()[i]))
		if info, err := fs.Stat(w.disk, name); err == nil && info.Mode().IsRegular() {
			return []Location{{File: name}}
		}
	}
	return []Location{}
}

func (d *document) unquote(t syntax.Token) string { return strings.Trim(d.text[t.Start:t.End], `"＂`) }

func (d *document) assetPath(written string) string {
	return load.AssetPath(d.name, written)
}

// References returns where the name at a position is used in its folder.
func (w *Workspace) References(file string, at Position, withDeclarations bool) []Location {
	m, found := w.mentionAt(file, at)
	if !found {
		return []Location{}
	}
	return locations(w.find(m, withDeclarations, true))
}

// NameAt returns the range of the animation's or parameter's name at a position.
func (w *Workspace) NameAt(file string, at Position) (Range, bool) {
	m, found := w.mentionAt(file, at)
	if !found {
		return Range{}, false
	}
	return m.location().Range, true
}

// Rename returns every place at which to write a new name for the one at a position, or an error that says why it can't be
// renamed.
func (w *Workspace) Rename(file string, at Position, name string) ([]Location, error) {
	m, found := w.mentionAt(file, at)
	if !found {
		return nil, errors.New("only an animation or a parameter can be renamed")
	}
	if err := syntax.CheckName(name, m.kind() == Parameter); err != nil {
		return nil, err
	}
	old, name := m.symbol(), syntax.FoldName(name)
	for other := range w.mentions(file, m.kind()) {
		if name != old && declares(other.token()) && other.symbol() == name {
			return nil, fmt.Errorf("the name %s is taken, in %s", syntax.Quote(name), other.place(other.token().Start))
		}
	}
	for _, d := range w.Folder(path.Dir(file)).documents {
		if d.unread {
			return nil, fmt.Errorf("%s can't be read, and may use the name", path.Base(d.name))
		}
		if offset, found := d.skipped(old); found {
			return nil, fmt.Errorf("an error hides what %s means in %s: fix that first", syntax.Quote(old), d.place(offset))
		}
	}
	return locations(w.find(m, true, true)), nil
}

func (d *document) place(offset int) string {
	return fmt.Sprintf("%s:%d", path.Base(d.name), d.lineOf(offset)+1)
}

// skipped searches for a name in the text that the parser skipped because of errors.
func (d *document) skipped(name string) (offset int, found bool) {
	for _, t := range append(slices.Clip(d.structure().all), syntax.Token{Start: len(d.text), End: len(d.text)}) {
		words := strings.FieldsFunc(syntax.FoldName(d.text[offset:t.Start]), func(r rune) bool { return !syntax.IsNameRune(r) })
		if slices.Contains(words, name) {
			return offset + max(0, strings.Index(d.text[offset:t.Start], name)), true
		}
		offset = t.End
	}
	return 0, false
}
