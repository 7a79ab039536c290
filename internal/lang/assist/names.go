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

// A space is one of a library's sets of names.
type space uint8

const (
	animationNames space = iota
	// valueNames are those of constants, parameters, curves and gradients.
	valueNames
	signalNames
)

// A mention is a token that is a name.
type mention struct {
	*document
	index int
	space space
}

// mention returns a document's token as a mention, if it is a name.
func (w *Workspace) mention(d *document, index int) (mention, bool) {
	m := mention{document: d, index: index}
	switch m.token().Kind {
	case syntax.TokenAnimation, syntax.TokenChild:
	case syntax.TokenName, syntax.TokenNameUse:
		m.space = valueNames
	case syntax.TokenSignal:
		m.space = signalNames
	case syntax.TokenReplaced:
		m.space = w.replacedSpace(d, d.head(index))
	default:
		return m, false
	}
	return m, true
}

// replacedSpace returns the space of the names in the with whose keyword is a document's token. Where an animation and a
// value have the same name, what replaces it tells them apart.
func (w *Workspace) replacedSpace(d *document, with int) space {
	names := d.operands(with)
	declared := func(s space, t syntax.Token) bool {
		_, found := w.declaration(d.name, s, d.spelling(t))
		return found
	}
	bare := len(names) > 1 && names[1].Kind == syntax.TokenReplaced
	if declared(animationNames, names[0]) && (!declared(valueNames, names[0]) || bare && !declared(valueNames, names[1])) {
		return animationNames
	}
	return valueNames
}

type spacedName struct {
	space space
	name  string
}

// declaration returns the first declaration of a name in the folder that a file is in.
func (w *Workspace) declaration(file string, s space, name string) (mention, bool) {
	f := w.Folder(path.Dir(file))
	if f.declarations == nil {
		f.declarations = map[spacedName]mention{}
		for _, d := range slices.Backward(f.documents) {
			for i, t := range slices.Backward(d.tokens()) {
				if declares(t) {
					m, _ := w.mention(d, i)
					f.declarations[spacedName{m.space, m.symbol()}] = m
				}
			}
		}
	}
	m, found := f.declarations[spacedName{s, name}]
	return m, found
}

// keyword returns the keyword of a mention that declares a name.
func (m mention) keyword() string { return m.word(m.tokens()[m.index-1]) }

var keywordKinds = map[string]Kind{"anime": Animation, "const": Constant, "param": Parameter, "curve": CurveName, "gradient": CurveName}

// kindOf says what a name stands for. One that has no declaration may be anything, and is shown as a parameter.
func (w *Workspace) kindOf(m mention) Kind {
	switch {
	case m.space == animationNames:
		return Animation
	case m.space == signalNames:
		return Signal
	case declares(m.token()):
		return keywordKinds[m.keyword()]
	}
	if declaration, found := w.declaration(m.name, m.space, m.symbol()); found {
		return keywordKinds[declaration.keyword()]
	}
	return Parameter
}

func (m mention) token() syntax.Token { return m.tokens()[m.index] }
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
		m, isName := w.mention(d, near)
		on := d.spelling(d.tokens()[i])
		touches := near == i || near > i && (on == "@" || on == "$" || on == "-$") || near < i && m.token().End == offset
		if touches && isName {
			return m, true
		}
	}
	return mention{}, false
}

// mentions yields every mention of one space in the folder that a file is in.
func (w *Workspace) mentions(file string, s space) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for _, d := range w.Folder(path.Dir(file)).documents {
			for i := range d.tokens() {
				if m, isName := w.mention(d, i); isName && m.space == s && !yield(m) {
					return
				}
			}
		}
	}
}

// find returns the mentions of the same name as m: its declarations, its uses or both.
func (w *Workspace) find(m mention, declarations, uses bool) (found []mention) {
	name := m.symbol()
	for other := range w.mentions(m.name, m.space) {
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

// Signals returns the names of the signals in the folder that a file is in, in the order of their first use.
func (w *Workspace) Signals(file string) []string {
	names, seen := []string{}, map[string]bool{}
	for m := range w.mentions(file, signalNames) {
		if !seen[m.symbol()] {
			names, seen[m.symbol()] = append(names, m.symbol()), true
		}
	}
	return names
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

// NameAt returns the range of the name at a position.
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
		return nil, errors.New("only a name can be renamed")
	}
	if err := syntax.CheckName(name, m.space == valueNames); err != nil {
		return nil, err
	}
	old, name := m.symbol(), syntax.FoldName(name)
	for other := range w.mentions(file, m.space) {
		if name != old && (declares(other.token()) || m.space == signalNames) && other.symbol() == name {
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
