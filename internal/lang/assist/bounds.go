package assist

import (
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
)

// describeName returns the hover for a name: its declaration, its comment and, for an animation, the bounds on its cost.
func (w *Workspace) describeName(m mention) (Hover, bool) {
	if m.space == signalNames {
		return Hover{Code: "until " + m.symbol(), Lines: []string{fmt.Sprintf("A signal, which the game gives with Signal(%q) on the effect's handle.", m.symbol())}}, true
	}
	declarations := w.find(m, true, false)
	if len(declarations) == 0 {
		return Hover{}, false
	}
	h := Hover{Code: declarations[0].heading(), Lines: []string{}}
	if comment := declarations[0].comment(); comment != "" {
		h.Lines = append(h.Lines, comment)
	}
	if m.space == animationNames {
		h.Lines = append(h.Lines, w.Folder(path.Dir(m.name)).bounds(m.symbol())...)
	}
	return h, true
}

// heading returns the text of a declaration on one line. It has a curve's keys, but not an animation's block.
func (m mention) heading() string {
	tokens, last := m.tokens(), m.headingEnd(m.index-1)
	if m.space == valueNames && last+1 < len(tokens) && tokens[last+1].Kind == syntax.TokenOpen {
		last += len(m.operands(last+1)) + 2
	}
	return m.keyword() + " " + m.oneLine(m.token().Start, tokens[last].End)
}

// oneLine returns a part of the text without its comments and line breaks.
func (d *document) oneLine(start, end int) string {
	var text strings.Builder
	comments := d.structure().comments
	for i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= start }); i < len(comments) && comments[i].End <= end; i++ {
		text.WriteString(d.text[start:comments[i].Start] + " ")
		start = comments[i].End
	}
	return strings.Join(strings.Fields(syntax.FoldName(text.String()+d.text[start:end])), " ")
}

// comment returns the lines of comment just above a declaration, and any that ends its line.
func (m mention) comment() string {
	comments, start := m.structure().comments, m.tokens()[m.index-1].Start
	next := sort.Search(len(comments), func(i int) bool { return comments[i].Start > start })
	first, line := next, m.lineOf(start)
	for first > 0 && m.lineOf(comments[first-1].End) >= line-1 {
		c := comments[first-1]
		line = m.lineOf(c.Start)
		if strings.TrimSpace(m.text[m.lines[line]:c.Start]) != "" {
			break
		}
		first--
	}
	if next < len(comments) && m.lineOf(comments[next].Start) == m.lineOf(start) {
		next++
	}
	var words []string
	for _, c := range comments[first:next] {
		words = append(words, strings.Fields(strings.TrimLeft(strings.TrimSuffix(m.text[c.Start:c.End], "*/"), "#/*"))...)
	}
	return strings.Join(words, " ")
}

// bounds says what each script of an animation can cost.
func (f *Folder) bounds(name string) (lines []string) {
	f.check()
	index := -1
	if f.good != nil {
		index = slices.IndexFunc(f.good.animations, func(a *syntax.Animation) bool { return a.Name == name })
	}
	if index < 0 {
		return []string{"Its bounds can be proved once the folder has no errors."}
	}
	a := f.good.animations[index]
	for script := range a.Scripts {
		id := syntax.ScriptID{Animation: index, Script: script}
		inputs := f.good.analyzer.Inputs(id)
		line := describeCost(f.good.analyzer.Cost(id)) + describeInputs(&inputs, a.Declared)
		if len(a.Scripts) > 1 {
			line = fmt.Sprintf("Script %d: %s", script, line)
		}
		lines = append(lines, line)
	}
	if f.faults != nil {
		lines = append(lines, "These bounds are from before the folder's present errors.")
	}
	return lines
}

func describeCost(c analysis.Cost) string {
	var life string
	switch {
	case c.MinLife == analysis.Endless:
		life = "Lives for ever"
	case c.MaxLife == analysis.Endless:
		life = "Lives at least " + syntax.Plural(c.MinLife, "tick")
	case c.MinLife == c.MaxLife:
		life = "Lives " + syntax.Plural(c.MaxLife, "tick")
	default:
		life = fmt.Sprintf("Lives %d to %s", c.MinLife, syntax.Plural(c.MaxLife, "tick"))
	}
	sprites := func(n int64) string {
		if n == analysis.Endless {
			return "no bound on its sprites"
		}
		return "at most " + syntax.Plural(n, "sprite")
	}
	text := life + ", with " + sprites(c.MaxSprites)
	if c.MaxSpritesStopped > c.MaxSprites {
		text += " (" + sprites(c.MaxSpritesStopped) + " if stopped)"
	}
	return text + "."
}

func describeInputs(inputs *analysis.Inputs, declared []syntax.Param) string {
	var names []string
	for _, p := range inputs.Read(declared) {
		names = append(names, "$"+p.Name)
	}
	if inputs.Target {
		names = append(names, "the target")
	}
	if inputs.Collider {
		names = append(names, "the collider")
	}
	if inputs.Wind {
		names = append(names, "the wind")
	}
	for _, signal := range inputs.Signals {
		names = append(names, "the signal "+signal)
	}
	if names == nil {
		return ""
	}
	return " Reads " + strings.Join(names, ", ") + "."
}
