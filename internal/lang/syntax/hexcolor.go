package syntax

import (
	"strconv"
	"strings"
)

// refuseHexColor reports a colour such as #ff8000 where numbers belong, skips it, and returns true. Otherwise the # would
// start a comment, which would swallow the rest of the line and cause puzzling errors.
func (s *scanner) refuseHexColor() bool {
	ahead := s.cursor
	ahead.take(func(r rune) bool { return r != '\n' && isSpace(r) })
	start := ahead
	isComment := ahead.accept("#")
	if !isComment && !ahead.accept("0x") {
		return false
	}
	channels, ok := hexChannels(FoldName(ahead.take(isNameRune)))
	if !ok {
		return false
	}
	if isComment {
		// If the numbers come on a later line, it is only a comment.
		past := scanner{cursor: start, report: new(Report)}
		if past.skipSpace(); past.atNumber() {
			return false
		}
	}
	s.cursor = ahead
	s.fail(start.pos, "colours are not written in hex, and # starts a comment: for %s write C%s in a script, as 128 means 1.0",
		Quote(ahead.since(start)), strings.Join(channels, ","))
	return true
}

// hexChannels converts hex digits (RGB, RGBA, RRGGBB or RRGGBBAA) to the operands of a C command.
func hexChannels(digits string) (channels []string, ok bool) {
	width, full := 1, uint64(0xf)
	switch len(digits) {
	case 3, 4:
	case 6, 8:
		width, full = 2, 0xff
	default:
		return nil, false
	}
	for i := 0; i < len(digits); i += width {
		level, err := strconv.ParseUint(digits[i:i+width], 16, 8)
		if err != nil {
			return nil, false
		}
		channels = append(channels, strconv.FormatUint((level*128+full/2)/full, 10))
	}
	return channels, true
}
