package syntax

import "strings"

// A Quotation is a command's text, for a message. Finding the text takes a search, which is put off until it is printed.
type Quotation struct {
	command   Command
	animation *Animation
}

// Text quotes a command of a as it is written, on one line and without its block.
func (c Command) Text(a *Animation) Quotation { return Quotation{c, a} }

// String gives only the command's word if the command isn't written in the animation's own file.
func (q Quotation) String() string {
	p := parser{scanner: scanner{cursor: q.animation.source}}
	for p.rest != "" && p.pos.Line < q.command.Pos.Line {
		p.skipLine()
		p.next()
	}
	for p.rest != "" && p.pos.compare(q.command.Pos) < 0 {
		p.next()
	}
	text, rest := "", p.rest
	p.lettersEnd = len(rest)
	p.onComment = func(comment string, _, _ Pos) {
		text, rest = text+rest[:len(rest)-len(p.rest)-len(comment)]+" ", p.rest
	}
	// The wait that ends a pass of an over stands at its closing brace.
	if p.atScriptEnd() || p.command().unknown {
		return q.command.Op.Spec().Word
	}
	text = strings.TrimSuffix(text+rest[:len(rest)-len(p.rest)], "{")
	return strings.Join(strings.Fields(text), " ")
}
