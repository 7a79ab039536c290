package assist

import (
	"strconv"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Symbol is a declaration or, with the kind Keyword, a section of an animation.
type Symbol struct {
	Name      string   `json:"name"`
	Detail    string   `json:"detail"`
	Kind      Kind     `json:"kind"`
	Range     Range    `json:"range"`
	NameRange Range    `json:"nameRange"`
	Children  []Symbol `json:"children,omitempty"`
}

// Symbols returns the outline of a file.
func (w *Workspace) Symbols(file string) []Symbol {
	d := w.document(file)
	tokens, blocks := d.tokens(), d.structure().blocks
	symbols := []Symbol{}
	scripts := 0
	for i, t := range tokens {
		if declares(t) {
			m, _ := w.mention(d, i)
			last := d.headingEnd(i - 1)
			s := Symbol{Name: m.symbol(), Kind: w.kindOf(m), Range: d.span(tokens[i-1].Start, tokens[last].End), NameRange: d.span(t.Start, t.End)}
			s.Detail = d.oneLine(t.End, tokens[last].End)
			symbols, scripts = append(symbols, s), 0
		}
		if t.Kind != syntax.TokenOpen {
			continue
		}
		b, owner := blocks[0], &symbols[len(symbols)-1]
		blocks = blocks[1:]
		keyword := tokens[b.first]
		whole := d.span(keyword.Start, tokens[b.close].End)
		if _, isOwners := keywordKinds[b.keyword]; isOwners {
			owner.Range = whole
			continue
		}
		if b.nested {
			continue
		}
		name := b.keyword
		if name == "script" {
			name += " " + strconv.Itoa(scripts)
			scripts++
		}
		owner.Children = append(owner.Children, Symbol{Name: name, Kind: Keyword, Range: whole, NameRange: d.span(keyword.Start, keyword.End)})
	}
	return symbols
}
