package assist

import (
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Curve is the declaration of a curve or a gradient, for an editor that draws it.
type Curve struct {
	Name     string `json:"name"`
	Gradient bool   `json:"gradient"`
	// Span is "smooth", "steps" or "".
	Span string `json:"span"`
	// Range goes from its opening brace to its closing one, and includes both.
	Range Range `json:"range"`
	Keys  []Key `json:"keys"`
}

// A Key is a curve's Value, or a gradient's Color, at a time. Range covers the time and the value.
type Key struct {
	Range Range   `json:"range"`
	Time  float64 `json:"time"`
	Value float64 `json:"value"`
	Color Color   `json:"color"`
}

// Curves returns those of a file's curves and gradients whose keys can all be read. A constant gives its value.
func (w *Workspace) Curves(file string) []Curve {
	d := w.document(file)
	tokens, curves := d.tokens(), []Curve{}
	for _, b := range d.structure().blocks {
		closing := tokens[b.close]
		if keywordKinds[b.keyword] != CurveName || closing.Start == closing.End {
			continue
		}
		c := Curve{Name: d.spelling(tokens[b.first+1]), Gradient: b.keyword == "gradient", Range: d.span(tokens[b.open].Start, closing.End)}
		if span := tokens[b.open-1]; span.Kind == syntax.TokenWord {
			c.Span = d.word(span)
		}
		if w.readKeys(&c, d, b.open+1, b.close) {
			curves = append(curves, c)
		}
	}
	return curves
}

// readKeys fills in a curve's keys from the tokens between two indexes, and reports whether they are all sound.
func (w *Workspace) readKeys(c *Curve, d *document, i, end int) bool {
	c.Keys = []Key{}
	for i < end {
		start := d.tokens()[i].Start
		time, next := w.literal(d, i, 0)
		if next >= end || !time.isNumber {
			return false
		}
		value, after := w.literal(d, next, 0)
		if c.Gradient && !value.isColor || !c.Gradient && !value.isNumber {
			return false
		}
		c.Keys, i = append(c.Keys, Key{d.span(start, d.tokens()[after-1].End), time.number, value.number, value.color}), after
	}
	return true
}

// A literal is a number or a colour, if it is either.
type literal struct {
	isNumber, isColor bool
	number            float64
	color             Color
}

// literal reads the number, the colour or the constant that starts with token i, and returns the index after it. depth is
// how many constants have led here.
func (w *Workspace) literal(d *document, i, depth int) (l literal, next int) {
	const deepest = 8
	t := d.tokens()[i]
	if c, isColor := d.hexColor(i); isColor || t.Kind == syntax.TokenNumber {
		return literal{isNumber: !isColor, isColor: isColor, number: d.value(t), color: c.Color}, i + 1
	}
	if t.Kind != syntax.TokenOperator || i+1 == len(d.tokens()) || d.tokens()[i+1].Kind != syntax.TokenNameUse || depth == deepest {
		return l, i + 1
	}
	m, found := w.declaration(d.name, valueNames, d.spelling(d.tokens()[i+1]))
	if !found || m.keyword() != "const" || len(m.operands(m.index)) == 0 {
		return l, i + 2
	}
	if l, next = w.literal(m.document, m.index+1, depth+1); next != m.headingEnd(m.index-1)+1 {
		return literal{}, i + 2
	}
	if strings.HasPrefix(d.spelling(t), "-") {
		l.number, l.isColor = -l.number, false
	}
	return l, i + 2
}

// Textures returns the string of each tex in a file, with its quotes.
func (w *Workspace) Textures(file string) []Range {
	d := w.document(file)
	tokens, ranges := d.tokens(), []Range{}
	for i, t := range tokens {
		if t.Kind == syntax.TokenString && d.isAssetField(tokens[i-1]) && d.word(tokens[i-1]) == "tex" {
			ranges = append(ranges, d.span(t.Start, t.End))
		}
	}
	return ranges
}

func (d *document) isAssetField(t syntax.Token) bool {
	_, takesFiles := assetFields[d.word(t)]
	return t.Kind == syntax.TokenField && takesFiles
}
