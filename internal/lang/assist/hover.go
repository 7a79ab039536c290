package assist

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Hover explains a range, with a heading in the language and some paragraphs.
type Hover struct {
	Range Range    `json:"range"`
	Code  string   `json:"code"`
	Lines []string `json:"lines"`
}

// Hover explains what is at a position.
func (w *Workspace) Hover(file string, at Position) (Hover, bool) {
	d := w.document(file)
	i, found := d.tokenAt(d.offset(at))
	if !found {
		return Hover{}, false
	}
	t := d.tokens()[i]
	var h Hover
	if m := (mention{d, i}); m.kind() == Animation || m.kind() == Parameter {
		h, found = w.describeName(m)
	} else {
		h, found = d.describe(i)
	}
	h.Range = d.span(t.Start, t.End)
	return h, found
}

// Signature explains the command or field whose operands are being typed at a position.
func (w *Workspace) Signature(file string, at Position) (Hover, bool) {
	d := w.document(file)
	offset, tokens := d.offset(at), d.tokens()
	last := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset }) - 1
	if last < 0 || d.inComment(offset) {
		return Hover{}, false
	}
	head := d.head(last)
	t, since := tokens[head], d.text[min(tokens[last].End, offset):offset]
	// A space ends the operands, unless it comes before the first or after a comma.
	ended := strings.ContainsAny(since, " \t") && last != head && !strings.HasPrefix(since, ",")
	help, found := d.help(head)
	if !found || ended || strings.Contains(since, "\n") || help.Usage == help.Name || t.Kind != syntax.TokenCommand && t.Kind != syntax.TokenField {
		return Hover{}, false
	}
	return Hover{d.span(t.Start, d.phraseEnd(head)), help.Usage, []string{help.Meaning}}, true
}

func (d *document) describe(i int) (Hover, bool) {
	t, head := d.tokens()[i], d.head(i)
	if t.Kind == syntax.TokenNumber || t.Kind == syntax.TokenString {
		i = head
	}
	if t.Kind == syntax.TokenCommand && i+1 < len(d.tokens()) && d.tokens()[i+1].Kind == syntax.TokenForm {
		i++
	}
	help, found := d.help(i)
	h := Hover{Code: help.Usage, Lines: []string{help.Meaning}}
	if t.Kind == syntax.TokenString && help.Name == "tex" {
		if sheet := describeSheet(d.unquote(t)); sheet != "" {
			h.Lines = append(h.Lines, sheet)
		}
	}
	return h, found
}

// help finds token i in the language's tables.
func (d *document) help(i int) (syntax.Help, bool) {
	t := d.tokens()[i]
	name := d.word(t)
	var table []syntax.Help
	switch t.Kind {
	case syntax.TokenCommand:
		return t.Op.Help(), true
	case syntax.TokenForm, syntax.TokenWord:
		owner, _ := d.help(d.head(i))
		if table = owner.Values; t.Kind == syntax.TokenForm {
			name = owner.Name + name
		}
	case syntax.TokenField:
		table = slices.Concat(syntax.FieldHelp(), syntax.PreScriptHelp())
	case syntax.TokenKeyword:
		table = slices.Concat(syntax.DeclarationHelp(), syntax.BlockHelp())
	case syntax.TokenEase:
		table = syntax.EaseHelp()
	case syntax.TokenPick:
		table = syntax.PickHelp()
	case syntax.TokenOperator:
		table = syntax.OperatorHelp()
	default:
	}
	if at := slices.IndexFunc(table, func(h syntax.Help) bool { return strings.EqualFold(h.Name, name) }); at >= 0 {
		return table[at], true
	}
	return syntax.Help{}, false
}

// describeSheet says which texdev and n_anime fields go with a built-in texture, if it needs any.
func describeSheet(tex string) string {
	name, builtin := strings.CutPrefix(strings.ToLower(tex), syntax.BuiltinPrefix)
	sheet, _ := texture.Layout(name)
	if !builtin || sheet.Frames < 2 {
		return ""
	}
	text := fmt.Sprintf("A sheet of %d frames, which needs texdev %d,%d", sheet.Frames, sheet.Columns, sheet.Rows)
	if sheet.Frames < sheet.Columns*sheet.Rows {
		text += fmt.Sprint(" and n_anime ", sheet.Frames)
	}
	return text + "."
}
