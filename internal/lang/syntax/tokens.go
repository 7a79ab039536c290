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
	// TokenOperator is a ".." or a "$".
	TokenOperator
	// TokenPick is a die's number, or near.
	TokenPick
	TokenAnimation
	TokenChild
	TokenParam
	TokenParamUse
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
	s := newScanner("", text, new(Report))
	s.tokens = &tokenList{size: len(text)}
	fileParser{s}.declarations()
	return s.tokens.tokens
}

// A tokenList records tokens. A nil one records nothing.
type tokenList struct {
	tokens []Token
	size   int
	faults int
}

// overlooks counts an error, and reports whether the parser should ignore it and read on. There is a limit, because each
// error costs a search for a hint.
func (l *tokenList) overlooks() bool {
	if l == nil {
		return false
	}
	l.faults++
	return l.faults <= 100*MaxErrors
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
	s.skipSpace()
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
