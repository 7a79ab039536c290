package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// MaxFileSize bounds a source file, in bytes.
const MaxFileSize = 16 << 20

const endOfText rune = -1

// UnixLines makes every line end in \n.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Decode turns a file into text whose lines end in \n. Bytes that aren't UTF-8 pass
// through unchanged, so that a comment may be in any encoding.
func Decode(src []byte) (string, error) {
	// A source and an OBJ both start with an ASCII character, half of which is a zero in UTF-16.
	if len(src) >= 2 && min(src[0], src[1]) == 0 {
		if first := rune(max(src[0], src[1])); unicode.IsSpace(first) || unicode.IsPrint(first) {
			return "", errUnmarkedUTF16
		}
	}
	var text strings.Builder
	text.Grow(len(src))
	_, err := io.Copy(&text, transform.NewReader(bytes.NewReader(src), textunicode.BOMOverride(transform.Nop)))
	return UnixLines(text.String()), err
}

var errUnmarkedUTF16 = errors.New("the file looks like UTF-16 with no byte-order mark: save it as UTF-8")

// fold maps the full-width characters that an input method types to their ASCII twins.
func fold(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if r == '−' {
		return '-'
	}
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
		return p.Narrow()
	}
	return r
}

// FoldName returns a name as the parser reads it, with full-width letters and digits made ASCII.
func FoldName(name string) string { return strings.Map(fold, name) }

// lower converts an ASCII letter to lower case. It leaves other letters alone, so that the Kelvin sign isn't read as a K.
func lower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// isWordRune reports whether r can be part of a keyword. Digits can't, so that "size50" is a field and its value.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= lower(r) && lower(r) <= 'z' || r == '_'
	}
	return unicode.IsLetter(r) || unicode.IsMark(r)
}

func isNameRune(r rune) bool { return isWordRune(r) || unicode.IsDigit(r) }

// A cursor is a place in a text. Copying one is how the parser looks ahead.
type cursor struct {
	rest string
	pos  Pos
}

// peek returns the next character. Nearly all text is ASCII, so it and the methods below try a single byte first.
func (c *cursor) peek() rune {
	if c.rest != "" && c.rest[0] < utf8.RuneSelf {
		return rune(c.rest[0])
	}
	return c.peekWide()
}

func (c *cursor) peekWide() rune {
	if c.rest == "" {
		return endOfText
	}
	r, _ := utf8.DecodeRuneInString(c.rest)
	return fold(r)
}

func (c *cursor) next() {
	if c.rest == "" {
		return
	}
	size := 1
	if c.pos.Column++; c.rest[0] == '\n' {
		c.pos = Pos{c.pos.Line + 1, 1}
	} else if c.rest[0] >= utf8.RuneSelf {
		_, size = utf8.DecodeRuneInString(c.rest)
	}
	c.rest = c.rest[size:]
}

// mayStart reports whether the text could start with a byte, in either case. It is false for most texts that don't.
func (c *cursor) mayStart(first byte) bool {
	const caseBit = 'a' ^ 'A'
	return c.rest != "" && (c.rest[0]|caseBit == first|caseBit || c.rest[0] >= utf8.RuneSelf)
}

// accept consumes the ASCII text want, in either case, if it comes next.
func (c *cursor) accept(want string) bool { return c.mayStart(want[0]) && c.match(want, true) }

func (c *cursor) at(want string) bool { return c.mayStart(want[0]) && c.match(want, false) }

func (c *cursor) match(want string, consume bool) bool {
	ahead := *c
	for i := range len(want) {
		if lower(ahead.peek()) != lower(rune(want[i])) {
			return false
		}
		ahead.next()
	}
	if consume {
		*c = ahead
	}
	return true
}

func (c *cursor) atKeyword(keyword string) bool {
	if !c.mayStart(keyword[0]) {
		return false
	}
	ahead := *c
	return ahead.accept(keyword) && !isNameRune(ahead.peek())
}

func (c *cursor) atComment() bool { return c.at("#") || c.at("//") || c.at("/*") }

func (c *cursor) atNumber() bool {
	r := c.peek()
	return isDigit(r) || r == '-' || r == '+' || r == '.'
}

// since returns the text consumed after start, as it was typed.
func (c *cursor) since(start cursor) string { return start.rest[:len(start.rest)-len(c.rest)] }

// take consumes the characters that match, and returns them as they were typed.
func (c *cursor) take(matches func(rune) bool) string {
	start := *c
	for c.rest != "" && matches(c.peek()) {
		c.next()
	}
	return c.since(start)
}

// skipLine moves to the end of the line.
func (c *cursor) skipLine() {
	line, _, _ := strings.Cut(c.rest, "\n")
	c.rest = c.rest[len(line):]
	c.pos.Column += int32(utf8.RuneCountInString(line))
}

// digits consumes digits, and returns how many there were and the number that they make when written after those of n.
func (c *cursor) digits(n float64) (count int, _ float64) {
	for r := c.peek(); isDigit(r); r = c.peek() {
		count, n = count+1, float64(n*10)+float64(r-'0')
		c.next()
	}
	return count, n
}

// describeNext names what comes next, for a message.
func (c *cursor) describeNext() string {
	r, size := utf8.DecodeRuneInString(c.rest)
	switch {
	case size == 0:
		return "the end of the text"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("byte 0x%02X, which is not UTF-8 (save the file as UTF-8)", c.rest[0])
	case r == 0:
		return "a zero byte (this is not UTF-8 text, nor UTF-16 with a byte-order mark)"
	case isNameRune(r):
		ahead := *c
		return Quote(ahead.take(isNameRune))
	case r != '"' && strings.ContainsRune(quoteMarks, r):
		return fmt.Sprintf(`%c (a string goes in straight double quotes: "…")`, r)
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("%q (%U)", string(r), r)
	case r == '"':
		return "a string"
	case c.atForeignComment():
		return "a comment of another language (one starts with // here)"
	case r == ';':
		return `";" (only spaces and line breaks separate things)`
	case r == '=':
		return `"=" (only a space comes between a name and its value)`
	case r == '(' || r == '[' || r == '<':
		return fmt.Sprintf("%q (no brackets go round values)", string(r))
	case r == '*' || r == '/' || r == '+':
		return fmt.Sprintf("%q (there is no arithmetic)", string(r))
	}
	return strconv.Quote(string(r))
}

// A scanner reads the smallest pieces of the language, and reports the malformed ones.
type scanner struct {
	cursor
	file string
	// report is nil if the text has been parsed before, and its faults are known.
	report *Report
	// onComment, if it is set, receives each comment, and where the white space before it starts.
	onComment func(text string, spaceStart, pos Pos)
	// tokens, if it is set, receives what an editor needs.
	tokens *tokenList
	strays []stray
	// lostOn is the last line on which the scanner has met text that it couldn't read, and lostAgain counts the later times.
	lostOn, lostAgain int32
}

// lose is fail, for text that can't be read at all. What follows it on its line may well be misread, and so a line gets
// one such message. A long line of nonsense gets more, so that the report fills up and the reading stops.
func (s *scanner) lose(pos Pos, format string, args ...any) {
	const mostFollowOns = 8
	if s.lostAgain++; s.lostOn != pos.Line || s.lostAgain > mostFollowOns {
		s.lostOn, s.lostAgain = pos.Line, 0
		s.fail(pos, format, args...)
	}
}

func (s *scanner) fail(pos Pos, format string, args ...any) {
	if s.report == nil {
		return
	}
	s.report.Add(s.file, pos, format, args...)
	if s.report.Full() {
		s.rest = ""
	}
}

// expected says nothing if what comes next has been blamed already.
func (s *scanner) expected(what string) {
	// A wrong encoding or an invisible character is a fault of its own, whatever came before it on its line.
	if r := s.peek(); r == utf8.RuneError || r != endOfText && !isSpace(r) && !unicode.IsGraphic(r) {
		s.lostOn = 0
	}
	if s.report != nil && !s.report.Has(s.file, s.pos) {
		s.lose(s.pos, "expected %s, found %s", what, s.describeNext())
	}
}

// expectedValue is expected, for a place where a name with a $ could stand.
func (s *scanner) expectedValue(what string) {
	at, before := s.cursor, s.faultCount()
	s.expected(what)
	s.noteStray(at, before, true)
}

func (s *scanner) faultCount() int {
	if s.report == nil {
		return 0
	}
	return len(s.report.faults)
}

// noteStray ties the name at a place to the fault that has been reported since there were so many, if one has.
func (s *scanner) noteStray(at cursor, faults int, forValue bool) {
	if s.faultCount() > faults {
		s.strays = append(s.strays, stray{FoldName(at.take(isNameRune)), forValue, s.report.faults[faults]})
	}
}

// skipSpace passes white space and comments.
func (s *scanner) skipSpace() {
	if s.rest != "" && (s.rest[0] <= '#' || s.rest[0] == '/' || s.rest[0] >= utf8.RuneSelf) {
		s.skipSomeSpace()
	}
}

func (s *scanner) skipSomeSpace() {
	for {
		spaceStart := s.pos
		for r := s.peek(); r == ' ' || (r < ' ' || r >= utf8.RuneSelf) && isSpace(r); r = s.peek() {
			s.next()
		}
		start := s.cursor
		switch r := s.peek(); {
		case r != '#' && r != '/':
			return
		case s.accept("/*"):
			for !s.accept("*/") {
				if s.rest == "" {
					s.mark(Token{Kind: TokenComment}, start)
					s.fail(start.pos, "this comment is never closed with */")
					return
				}
				s.next()
			}
		case s.atComment():
			s.skipLine()
		default:
			return
		}
		s.mark(Token{Kind: TokenComment}, start)
		if s.onComment != nil {
			s.onComment(s.since(start), spaceStart, start.pos)
		}
	}
}

// acceptAfterSpace is accept, for text that white space and comments may precede.
func (s *scanner) acceptAfterSpace(want string) bool {
	s.skipSpace()
	return s.accept(want)
}

// number reads a number. It records r in the number's token, but leaves the caller to check the number against r.
func (s *scanner) number(r rule) (float64, bool) {
	s.skipSpace()
	start := s.cursor
	negative := s.accept("-")
	_ = negative || s.accept("+")
	whole, v := s.digits(0)
	decimals := 0
	if !s.at("..") && s.accept(".") {
		if decimals, v = s.digits(v); decimals == 0 {
			s.lose(start.pos, "a decimal point needs a digit after it")
			return 0, false
		}
	}
	switch {
	case whole+decimals == 0 && s.at(" ") && s.pos != start.pos:
		s.lose(s.pos, "a sign goes just before its number, with no space")
		return 0, false
	case whole+decimals == 0:
		s.expectedValue("a number")
		return 0, false
	case s.at("..."):
		s.fail(s.pos, `a range is written with two dots, as in 1..5 or 0..0.5, not with "..."`)
		return 0, false
	case s.at(".") && !s.at(".."):
		s.fail(s.pos, "a number has one decimal point at most")
		return 0, false
	}
	if ahead := s.cursor; ahead.accept("e") && ahead.atNumber() {
		s.fail(s.pos, "numbers have no exponents: write the digits out")
		return 0, false
	}
	if s.tokens != nil {
		s.mark(Token{Kind: TokenNumber, Limits: r.limits(noUnit)}, start)
	}
	// With so few digits, both sides of the division are exact, and so it is correctly rounded.
	const exactDigits = 15
	if whole+decimals > exactDigits {
		// The only possible error is overflow, and its result, an infinity, is out of every range.
		v, _ = strconv.ParseFloat(strings.Map(fold, s.since(start)), 64)
		return v, true
	}
	if v /= math.Pow10(decimals); negative {
		v = -v
	}
	return v, true
}

// quoted reads a string. There are no escapes, so that Windows paths can be typed as they are.
func (s *scanner) quoted() (string, bool) {
	start := s.cursor
	s.next()
	text := s.take(func(r rune) bool { return r != '"' && r != '\n' })
	closed := s.accept(`"`)
	s.mark(Token{Kind: TokenString}, start)
	if !closed {
		s.fail(start.pos, "this string has no closing quote on its line")
		return "", false
	}
	return text, true
}
