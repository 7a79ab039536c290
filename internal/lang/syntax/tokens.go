package syntax

// TokenKind says what the parser took a piece of text for.
type TokenKind uint8

// The kinds of token.
const (
	TokenComment TokenKind = iota
	TokenKeyword
	TokenOpen
	// TokenClose is empty if the brace was forgotten, and then stands where the block ends.
	TokenClose
	TokenField
	// TokenWord is a field's value, such as add.
	TokenWord
	TokenString
	TokenNumber
	TokenCommand
	TokenForm
	TokenEase
	// TokenOperator is a "..", a "$" or a "-$".
	TokenOperator
	// TokenPick is a die's number, or near.
	TokenPick
	TokenAnimation
	TokenChild
	// TokenName declares a constant, a parameter, a curve or a gradient, and TokenNameUse stands for one.
	TokenName
	TokenNameUse
	// TokenReplaced is either of a with's names, which may be a value's or an animation's.
	TokenReplaced
	TokenSignal
	TokenUnit
)

// A Token is a piece of a text, between two byte offsets.
type Token struct {
	Kind TokenKind
	// Op is set for a TokenCommand.
	Op         Op
	Start, End int
	// Limits is set for a TokenNumber.
	Limits Limits
}

// Limits says which numbers may stand in a place.
type Limits struct {
	Min, Max        float32
	Whole, AboveMin bool
}

// Tokens parses a decoded text and returns its tokens in order. It reads on past errors. Commas, colons, slashes and
// whatever the parser had to skip are in no token.
func Tokens(text string) []Token {
	if len(text) > MaxFileSize {
		return nil
	}
	p := newParser("", text, nil, &collector{File: new(File)})
	p.tokens = &tokenList{size: len(text)}
	p.declarations()
	return p.tokens.tokens
}

// A tokenList records tokens. A nil one records nothing.
type tokenList struct {
	tokens []Token
	size   int
}

func (l *tokenList) count() int {
	if l == nil {
		return 0
	}
	return len(l.tokens)
}

func (l *tokenList) setOp(i int, op Op) {
	if l != nil {
		l.tokens[i].Op = op
	}
}

// limit gives a rule, as it is in a unit, to the numbers among the tokens from an index on.
func (l *tokenList) limit(from int, r rule, u unit) {
	if l != nil {
		l.setLimits(from, len(l.tokens), r.limits(u))
	}
}

func (l *tokenList) setLimits(from, to int, limits Limits) {
	for i := from; i < to; i++ {
		if l.tokens[i].Kind == TokenNumber {
			l.tokens[i].Limits = limits
		}
	}
}

// limits returns the numbers that the rule accepts when a unit follows them.
func (r rule) limits(u unit) Limits {
	switch {
	case u == noUnit:
		return Limits{float32(r.min), float32(r.max), r.whole, r.aboveMin}
	case r.quantity == factor:
		return Limits{Max: MaxOperand}
	case r.quantity == approach:
		return Limits{Min: -MaxOperand, Max: 1}
	}
	one := r.quantity.inTicks(1, u)
	return Limits{Min: float32(r.min / one), Max: float32(r.max / one), AboveMin: r.aboveMin}
}

// mark records the text consumed since start as a token, if tokens are being recorded.
func (s *scanner) mark(token Token, start cursor) {
	if l := s.tokens; l != nil && (len(start.rest) > len(s.rest) || token.Kind == TokenClose) {
		token.Start, token.End = l.size-len(start.rest), l.size-len(s.rest)
		l.tokens = append(l.tokens, token)
	}
}

// acceptToken is acceptAfterSpace, for text that is a token.
func (s *scanner) acceptToken(kind TokenKind, want string) bool {
	if s.skipSpace(); s.tokens == nil {
		return s.accept(want)
	}
	start := s.cursor
	found := s.accept(want)
	s.mark(Token{Kind: kind}, start)
	return found
}

// takeToken is take, for text that is a token.
func (s *scanner) takeToken(kind TokenKind, matches func(rune) bool) string {
	start := s.cursor
	text := s.take(matches)
	s.mark(Token{Kind: kind}, start)
	return text
}

// IsNameRune reports whether r can be part of an animation's or a parameter's name.
func IsNameRune(r rune) bool { return isNameRune(fold(r)) }
