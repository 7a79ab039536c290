package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	lineWidth   = 100
	indentWidth = 4
	// keywordWidth lines up the values of the fields.
	keywordWidth = 7
)

// A line is one line of the formatter's output. Its code or its comment may be empty.
type line struct {
	depth   int
	code    []byte
	comment []byte
	// endsLine says that the comment runs to the end of the line, so that nothing more can be added after it.
	endsLine bool
	// end is the last piece that was joined to the code, if any was.
	end *piece
}

func (l *line) width() int { return l.depth*indentWidth + utf8.RuneCount(l.code) }

// A printer arranges pieces into lines.
type printer struct{ lines []line }

func layOut(pieces []piece) []byte {
	var p printer
	for i := 0; i < len(pieces); i++ {
		next := pieces[i]
		if i > 0 && !next.trails && p.wantsGap(pieces[i-1], next) {
			p.start(0, "")
		}
		switch next.kind {
		case commentPiece:
			p.comment(0, next)
		case declarationPiece:
			p.start(0, next.text)
		case openKeys:
			i += p.section(0, pieces[i:])
		default:
			i += p.animation(pieces[i:])
		}
	}
	return p.bytes()
}

// wantsGap reports whether a blank line goes before next. There is one after each animation and after each run of
// other declarations. Next to a top-level comment, there is one if the source had one.
func (p *printer) wantsGap(previous, next piece) bool {
	if code := p.last().code; string(code) == "}" {
		return true
	} else if len(code) > 0 && next.kind != commentPiece {
		return next.kind == openAnimation
	}
	return next.pos.Line > previous.pos.Line+int32(strings.Count(previous.text, "\n"))+1
}

func (p *printer) last() *line { return &p.lines[len(p.lines)-1] }

func (p *printer) start(depth int, code string) {
	p.lines = append(p.lines, line{depth: depth, code: []byte(code)})
}

// join adds a piece to the last line.
func (p *printer) join(next *piece) {
	l := p.last()
	if len(l.code) > 0 {
		l.code = append(l.code, "  "[:gap(l.end, next)]...)
	}
	l.code, l.end = append(l.code, next.text...), next
}

// gap returns how many spaces go between two pieces on a line. previous may be nil.
func gap(previous, next *piece) int {
	switch {
	case next.kind == closeBracket:
		return 0
	case previous == nil || previous.kind == openNest || next.kind == closeBrace || next.kind == closeSection:
		return 1
	}
	return 1 + bit(previous.wordy || next.wordy)
}

func (p *printer) comment(depth int, c piece) {
	if !c.trails || len(p.lines) == 0 || p.last().endsLine {
		p.start(depth, "")
	}
	l := p.last()
	if len(l.comment) > 0 {
		l.comment = append(l.comment, ' ')
	}
	l.comment = append(l.comment, strings.TrimRightFunc(c.text, unicode.IsSpace)...)
	l.endsLine = !(&cursor{rest: c.text}).at("/*")
}

func keywordLine(text string) string {
	keyword, value, hasValue := strings.Cut(text, " ")
	if !hasValue {
		return keyword
	}
	return fmt.Sprintf("%-*s %s", keywordWidth, keyword, value)
}

// animation lays out the anime block that pieces starts with, and returns the index of its closing brace.
func (p *printer) animation(pieces []piece) int {
	p.start(0, "anime "+pieces[0].text+" {")
	i := 1
	for ; pieces[i].kind != closeSection; i++ {
		if next := pieces[i]; next.kind == openScript || next.kind == openGroup {
			i += p.section(1, pieces[i:])
		} else {
			p.field(1, next)
		}
	}
	p.start(0, "}")
	return i
}

func (p *printer) field(depth int, next piece) {
	if next.kind == commentPiece {
		p.comment(depth, next)
	} else {
		p.start(depth, keywordLine(next.text))
	}
}

// section lays out the script, group of fields or curve that pieces starts with, and returns the index of its closing brace.
func (p *printer) section(depth int, pieces []piece) int {
	end := slices.IndexFunc(pieces, func(q piece) bool { return q.kind == closeSection })
	opener, body := pieces[0], pieces[1:end]
	commented := slices.ContainsFunc(body, func(q piece) bool { return q.kind == commentPiece })
	// In words, a line is a sentence of the author's, so the lines are kept.
	authored := opener.pos.Line != pieces[end].pos.Line && slices.ContainsFunc(body, func(q piece) bool { return q.wordy })
	if p.start(depth, opener.text+" {"); depth > 0 {
		p.last().code = []byte(keywordLine(opener.text + " {"))
	}
	if !commented && !authored && p.joinIfFits(pieces[1:end+1]) {
		return end
	}
	p.last().code = []byte(opener.text + " {")
	first := len(p.lines)
	switch {
	case opener.kind == openGroup:
		for _, next := range body {
			p.field(depth+1, next)
		}
	case commented || authored:
		p.keepLines(depth+1, body)
		if commented || !slices.ContainsFunc(p.lines[first:], func(l line) bool { return l.width() > lineWidth }) {
			break
		}
		p.lines = p.lines[:first]
		fallthrough
	default:
		p.flow(depth+1, body)
	}
	p.start(depth, "}")
	return end
}

// joinIfFits adds pieces to the last line, if all of them fit there.
func (p *printer) joinIfFits(pieces []piece) bool {
	used, previous := p.last().width(), p.last().end
	for i := range pieces {
		next := &pieces[i]
		if used += gap(previous, next) + utf8.RuneCountInString(next.text); used > lineWidth {
			return false
		}
		previous = next
	}
	for i := range pieces {
		p.join(&pieces[i])
	}
	return true
}

// keepLines lays out a script with the author's own line breaks, which its comments may refer to.
func (p *printer) keepLines(depth int, body []piece) {
	for i := range body {
		next := &body[i]
		if next.kind == commentPiece {
			p.comment(depth, *next)
			continue
		}
		depth -= bit(next.closesNest())
		if i == 0 || body[i-1].kind == commentPiece || body[i-1].pos.Line != next.pos.Line {
			p.start(depth, "")
		}
		p.join(next)
		depth += bit(next.kind == openNest)
	}
}

// flow fills lines with commands. Each loop or block has a line of its own, or several if it needs them.
func (p *printer) flow(depth int, body []piece) {
	for i := 0; i < len(body); i++ {
		if body[i].kind != openNest {
			if i == 0 || body[i-1].closesNest() || !p.joinIfFits(body[i:i+1]) {
				p.start(depth, "")
				p.join(&body[i])
			}
			continue
		}
		end := i
		for open := 1; open > 0; open += bit(body[end].kind == openNest) - bit(body[end].closesNest()) {
			end++
		}
		p.start(depth, "")
		if p.join(&body[i]); !p.joinIfFits(body[i+1 : end+1]) {
			p.flow(depth+1, body[i+1:end])
			p.start(depth, "")
			p.join(&body[end])
		}
		i = end
	}
}

// bytes writes the lines out, lining up the comments that follow code on neighbouring lines.
func (p *printer) bytes() []byte {
	var out bytes.Buffer
	annotated := func(i int) bool { return i < len(p.lines) && len(p.lines[i].code) > 0 && len(p.lines[i].comment) > 0 }
	column := 0
	for i := range p.lines {
		l := &p.lines[i]
		out.WriteString(strings.Repeat(" ", l.depth*indentWidth))
		out.Write(l.code)
		if annotated(i) {
			if i == 0 || !annotated(i-1) {
				column = 0
				for j := i; annotated(j); j++ {
					column = max(column, min(p.lines[j].width(), lineWidth))
				}
			}
			out.WriteString(strings.Repeat(" ", max(column-l.width(), 0)+2))
		}
		out.Write(l.comment)
		out.WriteByte('\n')
	}
	return out.Bytes()
}
