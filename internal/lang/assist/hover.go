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
	if m, isName := w.mention(d, i); isName {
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
		// A curve's keys belong to its keyword.
		if i = head; d.tokens()[i].Kind == syntax.TokenOpen {
			i = d.head(i - 1)
		}
	}
	if t.Kind == syntax.TokenCommand && i+1 < len(d.tokens()) && d.tokens()[i+1].Kind == syntax.TokenForm {
		i++
	}
	help, found := d.help(i)
	h := Hover{Code: help.Usage, Lines: []string{help.Meaning}}
	if help.Short != "" {
		h.Lines = append(h.Lines, "Its short spelling is "+help.Short+".")
	}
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
		return commandHelp(t.Op, name), true
	case syntax.TokenForm, syntax.TokenWord:
		owner, _ := d.help(d.head(i))
		table = owner.Values
		if head := d.tokens()[d.head(i)]; head.Kind == syntax.TokenCommand && head.Op.Spec().Facts&syntax.FollowsCurve != 0 {
			return owner, true
		} else if t.Kind == syntax.TokenForm && len(name) == 1 {
			name = owner.Name + name
		}
	case syntax.TokenField:
		table = fieldHelp(d.blockAt(t.Start).keyword)
	case syntax.TokenKeyword:
		table = slices.Concat(syntax.DeclarationHelp(), syntax.BlockHelp())
		for _, declaration := range syntax.DeclarationHelp() {
			table = append(table, declaration.Values...)
		}
	case syntax.TokenUnit:
		table = syntax.UnitHelp()
	case syntax.TokenEase:
		table = syntax.EaseHelp()
	case syntax.TokenPick:
		table = syntax.PickHelp()
	case syntax.TokenOperator:
		table, name = syntax.OperatorHelp(), strings.TrimPrefix(name, "-")
	default:
	}
	if at := slices.IndexFunc(table, func(h syntax.Help) bool { return strings.EqualFold(h.Name, name) }); at >= 0 {
		return table[at], true
	}
	return syntax.Help{}, false
}

// commandHelp returns the help for a command in the spelling that it is written in.
func commandHelp(op syntax.Op, written string) syntax.Help {
	for _, help := range append(syntax.TickLoopHelp(), syntax.PlayHelp(), syntax.WordHelp(op)) {
		if help.Name == written {
			return help
		}
	}
	return syntax.ShortHelp(op)
}

// fieldHelp returns the fields of the block that has a keyword.
func fieldHelp(keyword string) []syntax.Help {
	switch keyword {
	case "pre_script":
		return syntax.PreScriptHelp()
	case "mask":
		return syntax.MaskHelp()
	}
	return syntax.FieldHelp()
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
