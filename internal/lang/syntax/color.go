package syntax

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// fullLevel is the operand that stands for 1.0 in a colour.
const fullLevel = 128

// HexColor returns the three or four channels, each from 0 to 255, of "#rgb", "#rrggbb" or "#rrggbbaa".
func HexColor(text string) (channels []uint8, ok bool) {
	digits, ok := strings.CutPrefix(FoldName(text), "#")
	width, repeat := 2, uint64(1)
	if len(digits) == 3 {
		width, repeat = 1, 0x11
	} else if len(digits) != 6 && len(digits) != 8 {
		return nil, false
	}
	for i := 0; ok && i < len(digits); i += width {
		level, err := strconv.ParseUint(digits[i:i+width], 16, 8)
		channels, ok = append(channels, uint8(level*repeat)), err == nil
	}
	return channels, ok
}

// spellColor returns a colour in quotes. full is the value that stands for 1.0.
func spellColor(channels []float32, full float64) string {
	text := `"#`
	for _, c := range channels {
		text += fmt.Sprintf("%02x", int(math.Round(float64(c)/full*math.MaxUint8)))
	}
	return text + `"`
}

// refuseBareColor reports a colour such as #ff8000 that lacks its quotes, skips it, and returns true. Otherwise the # would
// start a comment, which would swallow the rest of the line and cause puzzling errors.
func (s *scanner) refuseBareColor() bool {
	ahead := s.cursor
	ahead.take(func(r rune) bool { return r != '\n' && isSpace(r) })
	start := ahead
	isComment := ahead.accept("#")
	if !isComment && !ahead.accept("0x") {
		return false
	}
	color := "#" + FoldName(ahead.take(isNameRune))
	if _, ok := HexColor(color); !ok {
		return false
	}
	if isComment {
		// If the value comes on a later line, it is only a comment.
		past := scanner{cursor: start}
		if past.skipSpace(); past.atNumber() && !past.atKey() || past.at(`"`) || past.at("$") {
			return false
		}
	}
	s.cursor = ahead
	s.fail(start.pos, "a colour goes in quotes, since # starts a comment: write %q", color)
	return true
}

// atKey reports whether the number that comes next is the time of a gradient's key.
func (c *cursor) atKey() bool {
	ahead := *c
	ahead.take(func(r rune) bool { return isDigit(r) || r == '.' })
	return ahead.at(":")
}
