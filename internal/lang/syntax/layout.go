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
		case paramPiece:
			p.start(0, next.text)
		default:
			i += p.animation(pieces[i:])
		}
	}
	return p.bytes()
}

// wantsGap reports whether a blank line goes before next. There is one after each animation and after each run of
// parameters. Next to a top-level comment, there is one if the source had one.
func (p *printer) wantsGap(previous, next piece) bool {
	if code := p.last().code; string(code) == "}" {
		return true
	} else if len(code) > 0 && next.kind != commentPiece {
		return next.kind != paramPiece
	}
	return next.pos.Line > previous.pos.Line+int32(strings.Count(previous.text, "\n"))+1
}

func (p *printer) last() *line { return &p.lines[len(p.lines)-1] }

func (p *printer) start(depth int, code string) {
	p.lines = append(p.lines, line{depth: depth, code: []byte(code)})
}

// join adds a piece to the last line.
func (p *printer) join(next piece) {
	l := p.last()
	if len(l.code) > 0 && next.kind != closeLoop {
		l.code = append(l.code, ' ')
	}
	l.code = append(l.code, next.text...)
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
	for ; pieces[i].kind != closeBlock; i++ {
		if next := pieces[i]; next.kind == openScript || next.kind == openPreScript {
			end := i + slices.IndexFunc(pieces[i:], func(q piece) bool { return q.kind == closeBlock })
			p.block(next, pieces[i+1:end])
			i = end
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

func (p *printer) block(opener piece, body []piece) {
	commented := slices.ContainsFunc(body, func(q piece) bool { return q.kind == commentPiece })
	p.start(1, keywordLine(opener.text+" {"))
	if !commented && fits(p.last().width()+len(" }"), body) {
		for _, next := range body {
			p.join(next)
		}
		p.join(piece{text: "}"})
		return
	}
	p.last().code = []byte(opener.text + " {")
	switch {
	case opener.kind == openPreScript:
		for _, next := range body {
			p.field(2, next)
		}
	case commented:
		p.keepLines(2, body)
	default:
		p.flow(2, body)
	}
	p.start(1, "}")
}

// fits reports whether the pieces fit on a line of which used columns are already taken.
func fits(used int, pieces []piece) bool {
	for _, next := range pieces {
		used += bit(next.kind != closeLoop) + utf8.RuneCountInString(next.text)
		if used > lineWidth {
			return false
		}
	}
	return true
}

// keepLines lays out a script with the author's own line breaks, because its comments refer to those lines.
func (p *printer) keepLines(depth int, body []piece) {
	for i, next := range body {
		if next.kind == commentPiece {
			p.comment(depth, next)
			continue
		}
		depth -= bit(next.kind == closeLoop)
		if i == 0 || body[i-1].kind == commentPiece || body[i-1].pos.Line != next.pos.Line {
			p.start(depth, "")
		}
		p.join(next)
		depth += bit(next.kind == openLoop)
	}
}

// flow fills lines with commands. Each loop has a line of its own, or several if it needs them.
func (p *printer) flow(depth int, body []piece) {
	for i := 0; i < len(body); i++ {
		if body[i].kind != openLoop {
			if i == 0 || body[i-1].kind == closeLoop || !fits(p.last().width(), body[i:i+1]) {
				p.start(depth, "")
			}
			p.join(body[i])
			continue
		}
		end := i
		for open := 1; open > 0; open += bit(body[end].kind == openLoop) - bit(body[end].kind == closeLoop) {
			end++
		}
		p.start(depth, body[i].text)
		if fits(p.last().width(), body[i+1:end+1]) {
			for _, next := range body[i+1 : end] {
				p.join(next)
			}
		} else {
			p.flow(depth+1, body[i+1:end])
			p.start(depth, "")
		}
		p.join(body[end])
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
