package assist

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/packed"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Completion is something that can be written at the cursor.
type Completion struct {
	Label  string `json:"label"`
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
	Doc    string `json:"doc"`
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
	b := c.blockAt(c.start)
	mark, size := utf8.DecodeLastRuneInString(c.text[:c.start])
	switch mark := syntax.FoldName(string(mark)); {
	case mark == "$" && b.keyword == "script":
		c.offerNames(valueNames, "const", "param", "curve")
		c.offer(Value, syntax.PickHelp()...)
	case mark == "$":
		c.offerNames(valueNames, "const")
	case mark == "@" && b.keyword == "script":
		c.offerNames(animationNames, "anime")
	case mark == "!" && b.keyword == "script":
		c.start -= size
		c.offerShortCommands(true)
	case b.keyword == "script":
		c.inScript()
	case b.keyword == "anime":
		if !c.inWith() && c.inFields(b) {
			c.offerKeywords(b)
		}
	case b.keyword == "pre_script" || b.keyword == "mask":
		c.inFields(b)
	case b.keyword == "":
		c.atTop()
	}
}

func (c *completer) atTop() {
	i := c.previous()
	if i < 0 {
		c.offer(Keyword, syntax.DeclarationHelp()...)
		return
	}
	switch t, head := c.tokens()[i], c.head(i); {
	case t.Kind == syntax.TokenKeyword && c.word(t) == "like":
		c.offerNames(animationNames, "anime")
	case t.Kind == syntax.TokenKeyword && c.word(t) == "anime":
		c.offerUndeclared(animationNames, Animation)
	case t.Kind == syntax.TokenKeyword && c.word(t) != "in":
		c.offerUndeclared(valueNames, keywordKinds[c.word(t)])
	case t.Kind == syntax.TokenKeyword:
	case c.lineOf(t.End) == c.lineOf(c.start) && c.tokens()[head].Kind == syntax.TokenKeyword:
		// A parameter's "in" follows its default. The other words follow the name.
		if help, _ := c.help(head); declares(t) != (help.Name == "param") {
			c.offer(Keyword, help.Values...)
		}
	default:
		c.offer(Keyword, syntax.DeclarationHelp()...)
	}
}

// others yields the mentions of a space, but for the word that is being typed.
func (c *completer) others(s space) iter.Seq[mention] {
	c.end = c.wordEnd(c.end)
	return func(yield func(mention) bool) {
		for m := range c.w.mentions(c.name, s) {
			if (m.document != c.document || m.token().Start != c.start) && !yield(m) {
				return
			}
		}
	}
}

// offerNames offers the names that are declared with one of some keywords.
func (c *completer) offerNames(s space, keywords ...string) {
	seen := map[string]bool{}
	for m := range c.others(s) {
		if declares(m.token()) && slices.Contains(keywords, m.keyword()) && !seen[m.symbol()] {
			seen[m.symbol()] = true
			c.offer(c.w.kindOf(m), syntax.Help{Name: m.symbol(), Usage: m.heading(), Meaning: m.comment()})
		}
	}
}

// offerUndeclared offers the names that are used but not declared, as no signal is.
func (c *completer) offerUndeclared(s space, kind Kind) {
	seen := map[string]bool{}
	for m := range c.others(s) {
		seen[m.symbol()] = seen[m.symbol()] || declares(m.token())
	}
	for m := range c.others(s) {
		if !seen[m.symbol()] {
			seen[m.symbol()] = true
			c.offer(kind, syntax.Help{Name: m.symbol(), Meaning: "Used in " + m.place(m.token().Start) + "."})
		}
	}
}

// offerKeywords offers the keywords that an anime block may hold.
func (c *completer) offerKeywords(b block) {
	isCopy := slices.ContainsFunc(c.tokens()[b.first:b.open], c.continuesDeclaration)
	c.offer(Keyword, slices.DeleteFunc(syntax.BlockHelp(), func(h syntax.Help) bool { return h.Name == "with" && !isCopy })...)
}

// inWith offers what a with may replace, or what may take its place. It returns false if the cursor isn't in one.
func (c *completer) inWith() bool {
	i := c.previous()
	head := c.head(i)
	if t := c.tokens()[head]; t.Kind != syntax.TokenKeyword || c.word(t) != "with" || i > head+1 {
		return false
	}
	if i == head {
		c.offerNames(valueNames, "const", "curve", "gradient")
		c.offerNames(animationNames, "anime")
	} else if old, _ := c.w.mention(c.document, i); old.space == animationNames {
		c.offerNames(animationNames, "anime")
	} else if declared, found := c.w.declaration(c.name, valueNames, old.symbol()); found && c.w.kindOf(declared) == CurveName {
		c.offerNames(valueNames, declared.keyword())
	}
	return true
}

// inFields offers the values of the field before the cursor, or else the fields that the block lacks. It returns true if
// it offered fields.
func (c *completer) inFields(b block) bool {
	c.end = c.wordEnd(c.end)
	tokens, table := c.tokens(), fieldHelp(b.keyword)
	if i := c.previous(); tokens[i].Kind == syntax.TokenField && c.lineOf(tokens[i].End) == c.lineOf(c.start) {
		if field, _ := c.help(i); field.Usage != field.Name {
			c.offer(Value, field.Values...)
			c.offerAssets(field.Name, `"`, "")
			switch field.Name {
			case "ramp":
				c.offerNames(valueNames, "gradient")
			case "tag":
				c.offerTags(`"`)
			}
			return false
		}
	}
	if first, _ := utf8.DecodeRuneInString(c.text[c.start:c.end]); unicode.IsDigit(first) {
		return false
	}
	for _, t := range tokens[b.open:b.close] {
		if t.Kind == syntax.TokenField && t.Start != c.start && c.blockAt(t.Start) == b {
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
	field := c.word(c.tokens()[c.head(i)])
	if field == "tag" {
		c.offerTags("")
	}
	c.offerAssets(field, "", typed[:strings.LastIndexAny(typed, `/\`)+1])
}

var assetFields = map[string]struct {
	builtins   func() []string
	extensions []string
}{
	"tex":   {texture.Names, load.ImageExtensions},
	"sheet": {func() []string { return nil }, []string{".json"}},
	"mesh":  {mesh.BuiltinNames, []string{".obj"}},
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

// offerTags offers the tags of the sheet that the animation at the cursor names.
func (c *completer) offerTags(quote string) {
	b, tokens := c.blockAt(c.start), c.tokens()
	for i := b.open + 1; i < b.close; i++ {
		if tokens[i].Kind != syntax.TokenString || c.word(tokens[i-1]) != "sheet" {
			continue
		}
		name := c.assetPath(c.unquote(tokens[i]))
		// Opening a pipe could block for ever.
		if info, err := fs.Stat(c.w.disk, name); err != nil || !info.Mode().IsRegular() {
			return
		}
		data, _ := load.Read(c.w.disk, name, packed.MaxFileSize) // a sheet that can't be read has no tags
		if sheet, err := packed.Parse(data); err == nil {
			for _, tag := range sheet.Tags() {
				c.offer(Value, syntax.Help{Name: quote + tag + quote})
			}
		}
		return
	}
}
