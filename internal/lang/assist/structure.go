package assist

import (
	"sort"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// A structure is a document's tokens, and how they nest.
type structure struct {
	// all is every token. tokens is all but the comments, which may stand between any two others.
	all, tokens, comments []syntax.Token
	blocks                []block
}

// A block is what lies between two braces. It holds indexes into the document's tokens.
type block struct {
	keyword            string
	first, open, close int
	// nested says that it is a loop or a block inside a script, whose keyword and first it shares.
	nested bool
}

func (d *document) structure() *structure {
	if d.parsed != nil {
		return d.parsed
	}
	s := &structure{all: syntax.Tokens(d.text)}
	d.parsed = s
	var open []int
	keyword := 0
	for _, t := range s.all {
		switch t.Kind {
		case syntax.TokenComment:
			s.comments = append(s.comments, t)
			continue
		case syntax.TokenKeyword:
			if !d.continuesDeclaration(t) {
				keyword = len(s.tokens)
			}
		case syntax.TokenOpen:
			nested := len(open) > 0 && s.blocks[open[len(open)-1]].keyword == "script"
			open = append(open, len(s.blocks))
			s.blocks = append(s.blocks, block{keyword: d.word(s.tokens[keyword]), first: keyword, open: len(s.tokens), nested: nested})
		case syntax.TokenClose:
			s.blocks[open[len(open)-1]].close = len(s.tokens)
			open = open[:len(open)-1]
		default:
		}
		s.tokens = append(s.tokens, t)
	}
	return s
}

// continuesDeclaration reports whether a token is a keyword that follows a declared name.
func (d *document) continuesDeclaration(t syntax.Token) bool {
	return t.Kind == syntax.TokenKeyword && (d.word(t) == "like" || d.word(t) == "in")
}

// headingEnd returns the index of the last token of the declaration whose keyword is token i, not counting its block.
func (d *document) headingEnd(i int) int {
	i += len(d.operands(i))
	if i+1 < len(d.tokens()) && d.continuesDeclaration(d.tokens()[i+1]) {
		i += 1 + len(d.operands(i+1))
	}
	return i
}

func (d *document) tokens() []syntax.Token { return d.structure().tokens }

// spelling returns a token's text as the parser reads a name. word also puts it in lower case, as the parser reads a
// keyword.
func (d *document) spelling(t syntax.Token) string { return syntax.FoldName(d.text[t.Start:t.End]) }
func (d *document) word(t syntax.Token) string     { return strings.ToLower(d.spelling(t)) }

// tokenFrom returns the index of the first token that ends after offset, or else the number of tokens.
func (d *document) tokenFrom(offset int) int {
	tokens := d.tokens()
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].End > offset })
}

// tokenAt returns the index of the token that a cursor is on or, failing that, of the token that ends at the cursor.
func (d *document) tokenAt(offset int) (int, bool) {
	tokens, i := d.tokens(), d.tokenFrom(offset)
	if i < len(tokens) && tokens[i].Start <= offset {
		return i, true
	}
	for i--; i >= 0 && tokens[i].End == offset; i-- {
		if tokens[i].Start < offset {
			return i, true
		}
	}
	return 0, false
}

// blockAt returns the innermost block around an offset.
func (d *document) blockAt(offset int) (found block) {
	s := d.structure()
	for _, b := range s.blocks {
		if s.tokens[b.open].End <= offset && offset <= s.tokens[b.close].Start {
			found = b
		}
	}
	return found
}

func (d *document) inComment(offset int) bool {
	for _, c := range d.structure().comments {
		text := d.spelling(c)
		closed := len(text) >= len("/**/") && strings.HasPrefix(text, "/*") && strings.HasSuffix(text, "*/")
		if c.Start < offset && (offset < c.End || offset == c.End && !closed) {
			return true
		}
	}
	return false
}

// isOperand reports whether a token belongs to the command, field or keyword before it.
func isOperand(t syntax.Token) bool {
	switch t.Kind {
	case syntax.TokenKeyword, syntax.TokenOpen, syntax.TokenClose, syntax.TokenField, syntax.TokenCommand, syntax.TokenEase:
		return false
	default:
		return true
	}
}

// head returns the index of the command, field or keyword that token i belongs to.
func (d *document) head(i int) int {
	for i > 0 && isOperand(d.tokens()[i]) {
		i--
	}
	return i
}

// operands returns the tokens that belong to the one at i.
func (d *document) operands(i int) []syntax.Token {
	rest := d.tokens()[i+1:]
	n := 0
	for n < len(rest) && isOperand(rest[n]) {
		n++
	}
	return rest[:n]
}

// phraseEnd returns the end of the phrase that starts with token i. A phrase is a whole command, a field's values, or an
// operand.
func (d *document) phraseEnd(i int) int {
	tokens := d.tokens()
	if tokens[i].Kind == syntax.TokenEase && i+1 < len(tokens) && tokens[i+1].Kind == syntax.TokenCommand {
		i++
	}
	switch t := tokens[i]; {
	case t.Kind == syntax.TokenCommand, t.Kind == syntax.TokenNumber && tokens[d.head(i)].Kind == syntax.TokenField:
		i += len(d.operands(i))
	case t.Kind == syntax.TokenOperator:
		i += min(1, len(d.operands(i)))
	case t.Kind == syntax.TokenNumber:
		i += len(d.terms(tokens[i : i+1+len(d.operands(i))])[0]) - 1
	}
	return tokens[i].End
}

// terms cuts some operands into terms. A term is a number, a string, a name or a range, with any unit and pick.
func (d *document) terms(operands []syntax.Token) (terms [][]syntax.Token) {
	start := 0
	for i, t := range operands {
		if i+1 == len(operands) || !d.continuesTerm(t, operands[i+1]) {
			terms, start = append(terms, operands[start:i+1]), i+1
		}
	}
	return terms
}

func (d *document) continuesTerm(t, next syntax.Token) bool {
	parted := strings.ContainsAny(syntax.FoldName(d.text[t.End:next.Start]), ",:/")
	return t.Kind == syntax.TokenOperator || next.Kind == syntax.TokenUnit || next.Kind == syntax.TokenOperator && !parted
}
