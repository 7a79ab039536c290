package mesh

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/affine"
)

// A scanner splits an OBJ file into statements, and those into words.
type scanner struct {
	text string
	// start is the offset of the last word, and at is that of the next byte.
	start, at int
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' }

// continuation returns the length of the backslash and line end that come next, or 0.
func (s *scanner) continuation() int {
	if s.text[s.at] != '\\' {
		return 0
	}
	for i := s.at + 1; i < len(s.text); i++ {
		if c := s.text[i]; c == '\n' {
			return i + 1 - s.at
		} else if !isBlank(c) {
			return 0
		}
	}
	return len(s.text) - s.at
}

// word returns the statement's next word, or "" at its end.
func (s *scanner) word() string {
	for s.at < len(s.text) {
		if isBlank(s.text[s.at]) {
			s.at++
		} else if n := s.continuation(); n > 0 {
			s.at += n
		} else {
			break
		}
	}
	s.start = s.at
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; isBlank(c) || c == '\n' || c == '#' || s.continuation() > 0 {
			break
		}
	}
	return s.text[s.start:s.at]
}

// skipWords passes over the rest of the statement.
func (s *scanner) skipWords() {
	for s.word() != "" {
		continue
	}
}

// skipNames is skipWords for names and paths. A backslash that ends one is part
// of it, and mustn't swallow the next line.
func (s *scanner) skipNames() {
	for s.word() != "" {
		if s.at < len(s.text) && s.text[s.at] == '\\' {
			return
		}
	}
}

// nextLine passes over the rest of the line, and reports whether there is another.
func (s *scanner) nextLine() bool {
	end := strings.IndexByte(s.text[s.at:], '\n')
	s.at += end + 1
	return end >= 0
}

// fail returns an error at the position of the last word that was read.
func (s *scanner) fail(cause string) error { return errorAt(s.text, s.start, cause) }

// numbers reads the rest of a statement that has from least to most numbers,
// and returns the first three.
func (s *scanner) numbers(least, most int, form string) (affine.Vec, error) {
	var first [3]float32
	for n := 0; ; n++ {
		word := s.word()
		switch {
		case word == "" && n < least:
			return affine.Vec{}, s.fail("a number is missing from " + form)
		case word == "":
			return *affine.At(&first), nil
		case n == most:
			return affine.Vec{}, s.fail("there are too many numbers for " + form)
		}
		x, err := parseNumber(word)
		if err != nil {
			return affine.Vec{}, s.fail(err.Error())
		}
		if n < len(first) {
			first[n] = x
		}
	}
}

func parseNumber(word string) (float32, error) {
	x, err := strconv.ParseFloat(word, 32)
	switch {
	case err == nil && math.Abs(x) <= affine.Limit:
		return float32(x), nil
	case strings.Contains(strings.ToLower(word), "nan"):
		return 0, fmt.Errorf("%s is NaN, not a number; repair the model and export it again", quote(word))
	case err == nil || errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is too large; a number must be within ±1e9", quote(word))
	case strings.Contains(word, ","):
		return 0, fmt.Errorf("%s has a comma; write decimals with a point, and put spaces between numbers", quote(word))
	}
	return 0, fmt.Errorf("%s is not a number", quote(word))
}
