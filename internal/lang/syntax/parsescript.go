package syntax

import (
	"slices"
	"strings"
)

// An opener is a "(" or a "{" of a script that has yet to close.
type opener struct {
	pos   Pos
	brace bool
}

func (p *parser) atScriptEnd() bool { return p.atBlockEnd("anime", "script", "pre_script") }

// commands reads a script, up to its closing brace.
func (p *parser) commands() {
	braces := 0
	for {
		switch ended := p.atScriptEnd(); {
		case ended && braces > 0 && p.at("}"):
			for !p.open[len(p.open)-1].brace {
				p.closeForgotten()
			}
			braces--
			p.close()
			p.acceptToken(TokenClose, "}")
		case ended:
			for len(p.open) > 0 {
				p.closeForgotten()
			}
			return
		case p.peek() == ')':
			p.closeBracket()
		case p.skipMisplacedDeclaration():
		default:
			ph := p.command()
			if ph.opens {
				brace := ph.op != OpLoop || ph.spelling != asLetter
				braces += bit(brace)
				p.open = append(p.open, opener{ph.pos, brace})
			}
			p.to.command(ph)
		}
	}
}

func (p *parser) close() {
	p.open = p.open[:len(p.open)-1]
	p.to.endBlock(p.pos, false)
}

func (p *parser) closeBracket() {
	start := p.cursor
	if len(p.open) == 0 || p.open[len(p.open)-1].brace {
		p.next()
		p.fail(start.pos, `unbalanced brackets: this ")" has no "("`)
	} else {
		p.close()
		p.next()
	}
	p.mark(Token{Kind: TokenCommand, Op: OpEndLoop}, start)
}

func (p *parser) closeForgotten() {
	last := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	if last.brace {
		p.mark(Token{Kind: TokenClose}, p.cursor)
		p.fail(last.pos, `unbalanced brackets: this command's "{" has no "}"`)
	} else {
		p.fail(last.pos, `unbalanced brackets: this "(" has no ")"`)
	}
	p.to.endBlock(last.pos, true)
}

var easeMarks = [...]string{AtOnce: "", Linear: "~", EaseIn: "~<", EaseOut: "~>", EaseInOut: "~<>"}

// command reads one command, with any ~ before it and the brace of any block after it.
func (p *parser) command() *phrase {
	ph := &p.phrase
	*ph = phrase{pos: p.pos, terms: ph.terms[:0], names: ph.names[:0]}
	if p.peek() == '~' {
		for ph.ease = EaseInOut; !p.acceptToken(TokenEase, easeMarks[ph.ease]); {
			ph.ease--
		}
		if p.atScriptEnd() || p.at("~") || p.at(")") {
			p.expected("a command after " + easeMarks[ph.ease])
			ph.unknown = true
			return ph
		}
	}
	if ph.unknown = !p.commandName(ph); !ph.unknown && !ph.refused {
		ph.refused = !p.arguments(ph)
	}
	if ph.opens = ph.op == OpLoop && ph.spelling == asLetter; !ph.opens {
		p.block(ph)
	}
	return ph
}

func (p *parser) block(ph *phrase) {
	ph.opens = p.acceptToken(TokenOpen, "{")
	takes := ph.op.Spec().block
	switch {
	case ph.unknown || ph.refused:
	case ph.opens && takes == noBlock:
		p.lose(Pos{p.pos.Line, p.pos.Column - 1}, "%s takes no block", ph.name())
		ph.unknown = true
	case !ph.opens && takes == needsBlock:
		p.expected(`"{" (write ` + ph.usage() + ")")
		ph.unknown = true
	}
}

// refuseBrackets reports operands in brackets, as in push(0,1,0) or aim(), and skips them.
func (p *parser) refuseBrackets(ph *phrase) bool {
	if p.skipSpace(); p.peek() != '(' {
		return false
	}
	// After a command that needs no operands, the bracket may open a loop.
	needsSome := ph.op == OpChild || ph.op == OpUntil || ph.op.Spec().required > 0 && ph.form == Plain && ph.spelling != asPlay
	if !p.at("()") && (!needsSome || !p.atBracketedValues()) {
		return false
	}
	p.lose(p.pos, "no brackets go round operands: write %s", ph.usage())
	p.skipFault()
	return true
}

// arguments reads what follows a command's name.
func (p *parser) arguments(ph *phrase) bool {
	switch {
	case p.refuseBrackets(ph):
		return false
	case ph.op == OpChild:
		return p.child(ph)
	case ph.op == OpUntil:
		return p.names(ph, TokenSignal, 1)
	case ph.op.Spec().Facts&FollowsCurve != 0:
		return p.names(ph, TokenNameUse, 1+bit(ph.op == OpScaleAlong))
	case ph.spelling == asLetter:
		for _, form := range ph.op.Spec().forms {
			if p.acceptToken(TokenForm, formLetters[form]) {
				ph.form = form
				break
			}
		}
	case ph.op == OpFrame && p.acceptKeyword(TokenForm, formWords[Next]):
		ph.form = Next
	case ph.op == OpFrame && p.acceptKeyword(TokenForm, formWords[Random]):
		ph.form = Random
	case ph.op == OpLoop && ph.spelling == asWord && !p.atTerm():
		ph.form = Forever
	case ph.op == OpBlend && p.at(`"`):
		p.expected(ph.usage())
		p.skipFault()
		return false
	case ph.op == OpBlend && !p.atTerm() && isWordRune(p.peek()):
		word, ok := p.fieldWord(blendField, ph.name(), ph.usage())
		ph.names = append(ph.names, atom{text: word})
		return ok
	}
	return p.operands(ph)
}

func (p *parser) operands(ph *phrase) (ok bool) {
	if p.atTerm() {
		if ph.terms, ok = p.terms(ph.terms, ph.rules(), ph.spelling); ok && p.atNumber() {
			p.refuseExtraNumber(ph)
			ok = false
		}
		if !ok {
			p.skipFault()
		}
		return ok
	}
	if ph.form != Plain || ph.op.Spec().required == 0 || ph.spelling == asPlay {
		return true
	}
	if !isNameRune(p.peek()) && !strings.ContainsRune("()@{}~!", p.peek()) {
		p.expected("a number after " + ph.name())
		p.skipFault()
		return false
	}
	if ph.spelling != asLetter && p.acceptKeyword(TokenForm, alongWord) {
		p.fail(ph.pos, "only scale, alpha, color and speed go along a curve: give %s a curve as an operand, as in 0..5$NAME", ph.name())
		p.skipSpace()
		p.skipFault()
		return false
	}
	at, before := p.cursor, p.faultCount()
	p.lose(ph.pos, "wrong number of operands: %s has 0; write %s", ph.name(), ph.usage())
	p.noteStray(at, before, true)
	// A word that is no command is probably a name without its $, or a misspelt "next" or "along".
	if p.atStrayWord() {
		p.skipFault()
	}
	return false
}

// refuseExtraNumber reports what looks like a number, after a command's operands and with no comma before it.
func (p *parser) refuseExtraNumber(ph *phrase) {
	switch {
	case p.atForeignComment():
		p.expected("a command")
	case p.at("+") || p.at("- "):
		p.lose(p.pos, "there is no arithmetic, and only commas separate operands: write %s", ph.usage())
	default:
		p.lose(ph.pos, "wrong number of operands: %s has %d, and then a number with no comma before it; write %s", ph.name(), len(ph.terms), ph.usage())
	}
}

// names reads from one to most names, with commas between them.
func (p *parser) names(ph *phrase, kind TokenKind, most int) bool {
	for more := true; more; more = len(ph.names) < most && p.acceptAfterSpace(",") {
		if kind == TokenNameUse {
			p.acceptToken(TokenOperator, "$")
		}
		name := p.name(kind)
		if kind == TokenNameUse && (name.text == "" || slices.Contains(declarationKeywords[:], name.text)) && p.acceptAfterSpace("{") {
			p.lose(name.pos, "keys can't stand here: declare them outside anime { }, as in curve NAME { … }, and write %s", ph.usage())
			p.take(func(r rune) bool { return r != '}' })
			p.next()
			return false
		}
		if name.text == "" {
			p.expected("a name (write " + ph.usage() + ")")
			p.skipFault()
			return false
		}
		ph.names = append(ph.names, name)
	}
	if p.atTerm() || p.at(",") {
		p.fail(ph.pos, "wrong operands for %s: write %s", ph.name(), ph.usage())
		p.skipFault()
		return false
	}
	return true
}

// child reads what follows an emit.
func (p *parser) child(ph *phrase) bool {
	ph.names = append(ph.names, p.name(TokenChild))
	ok := ph.names[0].text != ""
	if !ok {
		p.expected("an animation's name after " + ph.name())
	}
	ph.terms = append(ph.terms, term{}, term{}, term{})
	if ok && p.acceptAfterSpace(":") {
		ph.script = &ph.terms[0]
		ok = p.term(ph.script, count, ph.spelling)
	}
	if ok && p.acceptComma() {
		ph.count = &ph.terms[1]
		ok = p.term(ph.count, childCount, ph.spelling)
	}
	if ok && p.acceptAfterSpace("/") {
		ph.distance = &ph.terms[2]
		ok = p.term(ph.distance, length, ph.spelling)
	}
	if ok && (p.atTerm() || p.at(",")) {
		p.fail(ph.pos, "wrong operands for %s: write %s", ph.name(), ph.usage())
		ok = false
	}
	if !ok {
		p.skipFault()
	}
	return ok
}
