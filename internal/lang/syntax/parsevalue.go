package syntax

import (
	"slices"
	"strings"
)

// atTerm passes white space, and reports whether a value comes next.
func (p *parser) atTerm() bool {
	p.skipSpace()
	r := p.peek()
	return r == '$' || r == '"' || p.atNumber()
}

// mostTerms is how many terms of a list are kept. That is more than anything takes, and enough for a message to count.
const mostTerms = 16

// terms reads values with commas between them, and appends them to list. The rules only go into the tokens.
func (p *parser) terms(list []term, rules []rule, how spelling) ([]term, bool) {
	for more := true; more; more = p.acceptComma() {
		r := anyNumber
		if len(list) < len(rules) {
			r = rules[len(list)]
		}
		list = append(list[:min(len(list), mostTerms-1)], term{})
		if !p.term(&list[len(list)-1], r, how) {
			return list, false
		}
	}
	return list, true
}

// acceptComma reads a comma between two values. One that ends a command or a field is reported, and counts as none.
func (p *parser) acceptComma() bool {
	p.skipSpace()
	pos := p.pos
	if !p.accept(",") {
		return false
	}
	if p.atTerm() || !p.atNextItem() {
		return true
	}
	p.lose(pos, "a number must follow this comma: only spaces and line breaks separate commands and fields")
	return false
}

// term reads into t, which must be zero.
func (p *parser) term(t *term, r rule, how spelling) bool {
	firstToken := p.tokens.count()
	if !p.atom(&t.first, r, how) {
		return false
	}
	if t.ranged = p.acceptToken(TokenOperator, ".."); t.ranged && !p.atom(&t.second, r, how) {
		return false
	}
	if p.acceptToken(TokenOperator, "$") {
		pick := atom{pos: Pos{p.pos.Line, p.pos.Column - 1}}
		if !p.dollarName(&pick) {
			return false
		}
		t.pick, t.pickPos = pick.text, pick.pos
		if last := t.last(); last.unit == noUnit {
			if !p.unit(last, how) {
				return false
			}
			t.unitLast = last.unit != noUnit
		}
	}
	p.tokens.limit(firstToken, r, t.last().unit)
	return true
}

func (p *parser) atom(a *atom, r rule, how spelling) (ok bool) {
	p.skipSpace()
	a.pos = p.pos
	switch next := p.peek(); {
	case next == '"':
		a.kind = stringAtom
		a.text, ok = p.quoted()
		return ok
	case next == '$' || next == '-' && p.at("-$"):
		if a.negated = p.acceptToken(TokenOperator, "-$"); !a.negated {
			p.acceptToken(TokenOperator, "$")
		}
		ok = p.dollarName(a)
	default:
		a.number, ok = p.number(r)
		ok = ok && !p.refuseDetachedUnit()
	}
	return ok && p.unit(a, how)
}

// dollarName reads what follows a $.
func (p *parser) dollarName(a *atom) bool {
	a.kind = nameAtom
	p.skipSpace()
	start, kind := p.cursor, TokenPick
	if a.text = FoldName(p.take(isDigit)); a.text == "" {
		if a.text = FoldName(p.take(isNameRune)); a.text != nearName {
			kind = TokenNameUse
		}
	}
	p.mark(Token{Kind: kind}, start)
	if a.text == "" {
		p.expected("a name, near, or a die from 0 to 4 after $")
	}
	return a.text != ""
}

// unit reads the unit that follows a number, if there is one.
func (p *parser) unit(a *atom, how spelling) bool {
	if !strings.ContainsRune(unitInitials, lower(p.peek())) {
		return true
	}
	start, ahead := p.cursor, p.cursor
	text := strings.Map(lower, FoldName(ahead.takeUnit()))
	u := slices.Index(unitMarks[:], text)
	switch perTime := strings.HasPrefix(text, "/"); {
	case text == "":
		return true
	case u < 0 && (perTime || slices.Contains(foreignUnits, text) && !ahead.beforeOperand()):
		p.fail(p.pos, "unknown unit %s: the units are s, /s and /s2", Quote(ahead.since(start)))
		return false
	case u < 0, !perTime && how < asWord && p.atSpeedCommand():
		return true
	}
	a.unit = unit(u)
	if how == asLetter {
		p.fail(p.pos, "a unit can follow only a word's number: write %s in place of %s", p.phrase.unitWord(), p.phrase.op.Spec().Name)
		return false
	}
	p.cursor = ahead
	p.mark(Token{Kind: TokenUnit}, start)
	return true
}

// foreignUnits are those that people try. After a number, any other letters start a command or a field.
var foreignUnits = []string{
	"ms", "sec", "secs", "second", "seconds", "min", "t", "tick", "ticks", "f", "frames", "fps",
	"px", "px/s", "px/s2", "cm", "m", "m/s", "m/s2", "m/s²", "deg", "deg/s", "degrees", "°", "°/s", "rad", "%",
}

// unitInitials holds the first character of each unit, known or foreign.
const unitInitials = "s/mtfpcdr°%"

// takeUnit consumes what looks like a unit, known or not. A slash before a number or a $ is an emit's, and isn't taken.
func (c *cursor) takeUnit() string {
	start := *c
	// No unit is this long, and a run such as T1T1T1 mustn't be read again after each of its numbers.
	const longest = 24
	for len(start.rest)-len(c.rest) < longest {
		ahead := *c
		if r := c.peek(); ahead.accept("/") && isWordRune(ahead.peek()) || isNameRune(r) || strings.ContainsRune("%°²^", r) {
			c.next()
		} else {
			break
		}
	}
	return c.since(start)
}

// beforeOperand reports whether a value or an r form comes next, so that the letter before is a command, as the F in "W1f 5" is.
func (c *cursor) beforeOperand() bool {
	ahead := scanner{cursor: *c}
	ahead.skipSpace()
	_, isWord := ahead.wordAhead()
	return ahead.atNumber() || ahead.at("$") || ahead.at("r") && !isWord
}

// refuseDetachedUnit reports a unit that has a space before it, as in "1.5 s" or "30 / s", and skips to its end.
func (p *parser) refuseDetachedUnit() bool {
	if !p.at(" ") {
		return false
	}
	isBlank := func(r rune) bool { return r == ' ' }
	ahead := p.cursor
	ahead.take(isBlank)
	// A single letter may be a command, but none of the longer units can be read as commands.
	if start, word := ahead, ahead; strings.ContainsRune(unitInitials, word.peek()) {
		if text := word.takeUnit(); len(text) > 1 && slices.Contains(foreignUnits, text) {
			p.fail(start.pos, "unknown unit %s: the units are s, /s and /s2", Quote(text))
			p.cursor = word
			return true
		}
	}
	perTime := ahead.accept("/")
	ahead.take(isBlank)
	if isUnit := ahead.atKeyword("s") || perTime && ahead.atKeyword("s2"); !isUnit {
		return false
	}
	if ahead.take(isNameRune); !perTime && ahead.beforeOperand() {
		return false
	}
	p.fail(p.pos, "a unit follows its number with no space, as in 1.5s or 30/s")
	p.cursor = ahead
	return true
}

// atSpeedCommand reports whether the s that comes next is the command S, which needs no space before it.
func (p *parser) atSpeedCommand() bool {
	ahead := p.cursor
	ahead.next()
	return ahead.beforeOperand()
}
