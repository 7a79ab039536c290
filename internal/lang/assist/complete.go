package assist

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Completion is something that can be written at the cursor.
type Completion struct {
	Label  string `json:"label"`
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
	Doc    string `json:"doc"`
	// Filter, if it is set, is what to match against the typing instead of Label, so that "wait" finds W.
	Filter string `json:"filter,omitempty"`
	Edit   Edit   `json:"edit"`
}

// Complete returns all that can stand where a word is being typed. The editor narrows it down.
func (w *Workspace) Complete(file string, at Position) []Completion {
	d := w.document(file)
	cursor := d.offset(at)
	c := completer{w: w, document: d, start: d.wordStart(cursor), end: cursor, list: []Completion{}}
	if !d.inComment(cursor) {
		c.complete()
	}
	where := d.span(c.start, c.end)
	for i := range c.list {
		c.list[i].Edit = Edit{where, c.list[i].Label}
	}
	return c.list
}

// A completer gathers what may replace the text from start to end.
type completer struct {
	w *Workspace
	*document
	start, end int
	list       []Completion
}

func (c *completer) offer(kind Kind, table ...syntax.Help) {
	for _, h := range table {
		c.list = append(c.list, Completion{Label: h.Name, Kind: kind, Detail: h.Usage, Doc: h.Meaning})
	}
}

// previous returns the index of the last token before the word that is being typed, or -1 if there is none.
func (c *completer) previous() int {
	i := c.tokenFrom(c.start) - 1
	for i >= 0 && c.tokens()[i].Start == c.start { // a forgotten brace
		i--
	}
	return i
}

func (c *completer) complete() {
	if i, found := c.tokenAt(c.end); found && c.tokens()[i].Kind == syntax.TokenString && c.tokens()[i].Start < c.end {
		c.inString(i)
		return
	}
	switch b := c.blockAt(c.start); b.keyword {
	case "script":
		c.inScript()
	case "pre_script":
		c.inFields(b, syntax.PreScriptHelp())
	case "anime":
		if c.inFields(b, syntax.FieldHelp()) {
			c.offer(Keyword, syntax.BlockHelp()...)
		}
	default:
		c.atTop()
	}
}

func (c *completer) atTop() {
	i := c.previous()
	switch {
	case i < 0 || c.tokens()[i].Kind != syntax.TokenKeyword:
		c.offer(Keyword, syntax.DeclarationHelp()...)
	case c.word(c.tokens()[i]) == "anime":
		c.offerNames(Animation, false)
	default:
		c.offerNames(Parameter, false)
	}
}

// offerNames offers the names that are declared or, if declared is false, those that are used but not yet declared.
func (c *completer) offerNames(kind Kind, declared bool) {
	c.end = c.wordEnd(c.end)
	seen := map[string]bool{}
	for _, declarations := range []bool{true, false} {
		for m := range c.w.mentions(c.name, kind) {
			if declares(m.token()) != declarations || seen[m.symbol()] || m.document == c.document && m.token().Start == c.start {
				continue
			}
			seen[m.symbol()] = true
			if declared && declarations {
				c.offer(kind, syntax.Help{Name: m.symbol(), Usage: m.heading(), Meaning: m.comment()})
			} else if !declared && !declarations {
				c.offer(kind, syntax.Help{Name: m.symbol(), Meaning: "Used in " + m.place(m.token().Start) + ", and not yet declared."})
			}
		}
	}
}

// inFields offers the values of the field before the cursor, or else the fields that the block lacks. It returns true if
// it offered fields.
func (c *completer) inFields(b block, table []syntax.Help) bool {
	c.end = c.wordEnd(c.end)
	tokens := c.tokens()
	if i := c.previous(); tokens[i].Kind == syntax.TokenField && c.lineOf(tokens[i].End) == c.lineOf(c.start) {
		if field, _ := c.help(i); field.Usage != field.Name {
			c.offer(Value, field.Values...)
			c.offerAssets(field.Name, `"`, "")
			return false
		}
	}
	if first, _ := utf8.DecodeRuneInString(c.text[c.start:c.end]); unicode.IsDigit(first) {
		return false
	}
	for _, t := range tokens[b.open:b.close] {
		if t.Kind == syntax.TokenField && t.Start != c.start {
			table = slices.DeleteFunc(table, func(h syntax.Help) bool { return h.Name == c.word(t) })
		}
	}
	c.offer(Field, table...)
	return true
}

func (c *completer) inString(i int) {
	t := c.tokens()[i]
	_, quote := utf8.DecodeRuneInString(c.text[t.Start:])
	start := t.Start + quote
	end := start + len(c.unquote(t))
	if c.end > end {
		return
	}
	typed := c.text[start:c.end]
	if c.start = start; end < t.End {
		c.end = end
	}
	c.offerAssets(c.word(c.tokens()[c.head(i)]), "", typed[:strings.LastIndexAny(typed, `/\`)+1])
}

var assetFields = map[string]struct {
	builtins   func() []string
	extensions []string
}{
	"tex":  {texture.Names, load.ImageExtensions},
	"mesh": {mesh.BuiltinNames, []string{".obj"}},
}

// offerAssets offers the built-in values of a field, and the files and folders in dir.
func (c *completer) offerAssets(field, quote, dir string) {
	assets, takesFiles := assetFields[field]
	if !takesFiles {
		return
	}
	for _, entry := range c.w.list(c.assetPath(dir)) {
		if name := entry.Name(); entry.IsDir() && quote == "" {
			c.offer(File, syntax.Help{Name: dir + name + "/"})
		} else if slices.Contains(assets.extensions, strings.ToLower(path.Ext(name))) {
			c.offer(File, syntax.Help{Name: quote + dir + name + quote})
		}
	}
	if dir == "" {
		for _, name := range assets.builtins() {
			name = syntax.BuiltinPrefix + name
			c.offer(Value, syntax.Help{Name: quote + name + quote, Meaning: describeSheet(name)})
		}
	}
}

func (c *completer) inScript() {
	mark, size := utf8.DecodeLastRuneInString(c.text[:c.start])
	switch syntax.FoldName(string(mark)) {
	case "@":
		c.offerNames(Animation, true)
	case "$":
		c.offerNames(Parameter, true)
		c.offer(Value, syntax.PickHelp()...)
	case "!":
		c.start -= size
		c.offerCommands(syntax.FirstWord)
	default:
		// Commands need no space between them, so the word is only the letters after the last number.
		before := strings.TrimRightFunc(c.text[:c.end], unicode.IsLetter)
		last, _ := utf8.DecodeLastRuneInString(before)
		c.start = len(before)
		if c.start < c.end || !unicode.IsDigit(last) && !strings.ContainsRune(",.-+:/", last) {
			c.offerCommands(0)
		}
	}
}

func (c *completer) offerCommands(first syntax.Op) {
	spreading := c.tokens()[c.previous()].Kind == syntax.TokenEase
	for op := range syntax.Ops {
		if op < first || op == syntax.OpEndLoop || spreading && op.Spec().Facts&syntax.Spreads == 0 {
			continue
		}
		help := op.Help()
		c.offer(Command, help)
		if op < syntax.FirstWord {
			c.list[len(c.list)-1].Filter = help.Name + " " + op.Spec().Word
		}
		c.offer(Command, help.Values...)
	}
	if first == 0 && !spreading {
		c.offer(Operator, syntax.EaseHelp()...)
	}
}
