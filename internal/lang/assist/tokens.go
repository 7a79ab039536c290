package assist

import (
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// Kind says what a token, a completion or a symbol is.
type Kind string

// The kinds.
const (
	Comment   Kind = "comment"
	Keyword   Kind = "keyword"
	Field     Kind = "field"
	Value     Kind = "value"
	String    Kind = "string"
	Numeral   Kind = "number"
	Command   Kind = "command"
	Loop      Kind = "loop"
	Operator  Kind = "operator"
	Animation Kind = "animation"
	Parameter Kind = "parameter"
	Constant  Kind = "constant"
	// CurveName is also the kind of a gradient.
	CurveName Kind = "curve"
	Signal    Kind = "signal"
	Unit      Kind = "unit"
	// HexColor is a string that is a colour.
	HexColor Kind = "color"
	File     Kind = "file"
)

var kinds = map[syntax.TokenKind]Kind{
	syntax.TokenComment: Comment, syntax.TokenKeyword: Keyword, syntax.TokenField: Field,
	syntax.TokenWord: Value, syntax.TokenPick: Value, syntax.TokenString: String, syntax.TokenNumber: Numeral, syntax.TokenUnit: Unit,
	syntax.TokenCommand: Command, syntax.TokenForm: Command, syntax.TokenEase: Operator, syntax.TokenOperator: Operator,
}

func declares(t syntax.Token) bool {
	return t.Kind == syntax.TokenAnimation || t.Kind == syntax.TokenName
}

// A Token is a piece of one line, to be highlighted.
type Token struct {
	Range    Range `json:"range"`
	Kind     Kind  `json:"kind"`
	Declares bool  `json:"declares,omitempty"`
}

// Tokens returns a file's tokens, in order.
func (w *Workspace) Tokens(file string) []Token {
	d := w.document(file)
	all := d.structure().all
	tokens := make([]Token, 0, len(all))
	var op syntax.Op
	index := -1
	for _, t := range all {
		kind := kinds[t.Kind]
		if t.Kind != syntax.TokenComment {
			index++
			if m, isName := w.mention(d, index); isName {
				kind = w.kindOf(m)
			} else if _, isColor := d.hexColor(index); isColor {
				kind = HexColor
			}
		}
		if t.Kind == syntax.TokenCommand {
			op = t.Op
		}
		if kind == Command && (op == syntax.OpLoop || op == syntax.OpEndLoop) {
			kind = Loop
		}
		start := t.Start
		for line := range strings.SplitSeq(d.text[t.Start:t.End], "\n") {
			if kind != "" && line != "" {
				tokens = append(tokens, Token{d.span(start, start+len(line)), kind, declares(t)})
			}
			start += len(line) + 1
		}
	}
	return tokens
}
