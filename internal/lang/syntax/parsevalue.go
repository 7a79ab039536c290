package syntax

import "strings"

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
	for more := true; more; more = p.acceptAfterSpace(",") {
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
	if r := lower(p.peek()); r != 's' && r != '/' {
		return true
	}
	start, ahead := p.cursor, p.cursor
	perTime := ahead.accept("/")
	word := ""
	if isWordRune(ahead.peek()) && (perTime || how >= asWord || !p.atSpeedCommand()) {
		word = strings.Map(lower, FoldName(ahead.take(isNameRune)))
	}
	switch {
	case word == "s" && !perTime:
		a.unit = seconds
	case word == "s":
		a.unit = perSecond
	case word == "s2" && perTime:
		a.unit = perSecondSquared
	case word != "" && (perTime || word == "sec" || word == "secs" || word == "seconds"):
		p.fail(p.pos, "unknown unit %s: the units are s, /s and /s2", Quote(ahead.since(start)))
		return false
	default:
		return true
	}
	if how == asLetter {
		p.fail(p.pos, "a unit can follow only a word's number: write %s in place of %s", p.phrase.unitWord(), p.phrase.op.Spec().Name)
		return false
	}
	p.cursor = ahead
	p.mark(Token{Kind: TokenUnit}, start)
	return true
}

// atSpeedCommand reports whether the s that comes next is the command S, which needs no space before it.
func (p *parser) atSpeedCommand() bool {
	ahead := scanner{cursor: p.cursor}
	ahead.next()
	ahead.skipSpace()
	return ahead.atNumber() || ahead.at("r") || ahead.at("$")
}
