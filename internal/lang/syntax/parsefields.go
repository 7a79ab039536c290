package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// body reads the fields and scripts of an animation, up to its closing brace.
func (p *parser) body() {
	for !p.atBlockEnd("anime") {
		pos := p.pos
		switch {
		case p.atKeyword("script"):
			if p.beginSection("script") {
				p.commands()
				p.endSection("script", pos)
			}
		case p.atKeyword("pre_script"):
			p.group("pre_script")
		case p.atKeyword("mask"):
			p.group("mask")
		case p.atKeyword("with"):
			p.replacement()
		case p.skipMisplacedDeclaration():
		default:
			p.field("")
		}
	}
}

// group reads a section that holds fields.
func (p *parser) group(keyword string) {
	if pos := p.pos; p.beginSection(keyword) {
		for !p.atBlockEnd("anime", "script") {
			if !p.skipMisplacedDeclaration() {
				p.field(keyword)
			}
		}
		p.endSection(keyword, pos)
	}
}

func (p *parser) beginSection(keyword string) bool {
	pos := p.pos
	p.acceptToken(TokenKeyword, keyword)
	if p.skipSpace(); !p.at("{") {
		if p.expected(`"{" after ` + keyword); !p.skipToBrace() {
			// As a field that is unknown, it keeps the animation from being blamed for lacking one.
			p.to.field(&setting{name: keyword, pos: pos})
			return false
		}
	}
	p.acceptToken(TokenOpen, "{")
	p.to.beginSection(keyword, pos)
	return true
}

// atBlockEnd reports whether a block ends here: at its brace or, if that was
// forgotten, at the end of the text or a keyword that belongs outside it.
func (s *scanner) atBlockEnd(outerKeywords ...string) bool {
	s.skipSpace()
	return s.rest == "" || s.peek() == '}' || slices.ContainsFunc(outerKeywords, s.atKeyword)
}

func (p *parser) endSection(keyword string, start Pos) {
	p.to.endSection(p.pos)
	if !p.acceptToken(TokenClose, "}") {
		where := ""
		if p.atKeyword("anime") {
			where = fmt.Sprintf(" before the anime on line %d, which can't stand inside it", p.pos.Line)
		}
		p.fail(start, `unbalanced brackets: this %s block has no closing "}"%s`, keyword, where)
	}
}

func (p *parser) replacement() {
	r := &replacement{start: p.pos}
	p.acceptToken(TokenKeyword, "with")
	r.name = p.name(TokenReplaced)
	var ok bool
	switch {
	case p.refuseBareColor():
	case r.name.text != "" && p.atTerm() && !p.atNameWithDigitFirst():
		if r.terms, ok = p.terms(nil, nil, asWord); !ok {
			p.skipFault()
		}
	default:
		r.bare = p.name(TokenReplaced)
		if ok = r.bare.text != ""; !ok {
			p.expected(`a name and what takes its place, as in "with width 2"`)
			p.skipFault()
		}
	}
	r.refused = !ok
	p.to.with(r)
}

// atNameWithDigitFirst reports whether a name such as 2nd comes next, which an animation may have.
func (p *parser) atNameWithDigitFirst() bool {
	ahead := p.cursor
	return ahead.take(isDigit) != "" && isWordRune(ahead.peek()) && !ahead.atKeyword("s")
}

func (p *parser) field(section string) {
	start := p.cursor
	s := &p.setting
	*s = setting{pos: start.pos, name: strings.ToLower(FoldName(p.take(isWordRune))), terms: s.terms[:0]}
	if s.field = findField(fieldsOf(section), s.name); s.field == nil {
		p.unknownField(s.name, s.pos, section)
	} else {
		p.mark(Token{Kind: TokenField}, start)
		s.refused = !p.fieldValue(s)
	}
	p.to.field(s)
}

func (p *parser) fieldValue(s *setting) (ok bool) {
	f := s.field
	if (f.name == "v" || f.rule.color) && p.refuseBareColor() {
		return false
	}
	p.skipSpace()
	s.valuePos = p.pos
	switch {
	case f.gradient != nil && (isNameRune(p.peek()) || p.acceptToken(TokenOperator, "$")):
		if s.word = p.name(TokenNameUse).text; s.word == "" {
			p.expected(f.usage)
		}
		return s.word != ""
	case f.words != nil && isWordRune(p.peek()):
		s.word, ok = p.fieldWord(f, f.name, f.usage)
		return ok
	case f.words != nil && p.at(`"`):
		p.expected(f.usage)
		p.skipFault()
		return false
	case f.most == 0 && f.gradient == nil && !p.atTerm():
		return true
	case f.onlyWords || !p.atTerm() || f.onlyText && p.atNumber():
		p.expectedValue(f.usage)
		if ahead := p.cursor; findField(fields, ahead.take(isWordRune)) == nil && !p.atKeyword("script") {
			p.skipFault()
		}
		return false
	}
	if s.terms, ok = p.terms(s.terms, []rule{f.rule, f.rule, f.rule, f.rule}, asWord); ok && p.atNumber() {
		p.expected("a comma or the next field")
		ok = false
	}
	if !ok {
		p.skipFault()
	}
	return ok
}

// fieldWord reads one of the words that may follow a field. name and usage are for the message.
func (p *parser) fieldWord(f *field, name, usage string) (string, bool) {
	pos := p.pos
	word := strings.ToLower(FoldName(p.takeToken(TokenWord, isWordRune)))
	known := slices.Contains(f.words, word)
	if !known {
		p.fail(pos, "%s has no value %s (write %s)%s", name, Quote(word), usage, p.hint(word, f.words))
	}
	return word, known
}

func (p *parser) unknownField(name string, pos Pos, section string) {
	known := fieldNames(fieldsOf(section))
	if section == "" {
		known = append(known, "script", "pre_script", "mask", "with")
	}
	_, isCommand := wordMeanings[name]
	switch {
	case name == "":
		p.expected("a field")
		if !p.at("{") {
			p.skipCharacterOrString()
		}
	case section != "" && findField(fields, name) != nil:
		p.fail(pos, "%s belongs outside %s { }", name, section)
	case findField(preScriptFields, name) != nil:
		p.fail(pos, "%s belongs inside pre_script { }", name)
	case findField(maskFields, name) != nil:
		p.fail(pos, "%s belongs inside mask { }", name)
	case name == OpBlend.Spec().Word:
		p.fail(pos, "%s is a command, and belongs inside script { }: the field is %s", name, blendField.name)
	case name == "true" || name == "false":
		p.fail(pos, "a flag takes no %s: it is on if it is written, and off if it isn't", name)
	case isCommand:
		p.fail(pos, "%s is a command, and belongs inside script { }", name)
	default:
		p.fail(pos, "unknown field %s%s", Quote(name), p.hint(name, known))
	}
	// Skip the unknown field's value, which is the rest of the line up to the next known field.
	for p.skipSpace(); p.rest != "" && p.pos.Line == pos.Line && !p.at("}") && !slices.ContainsFunc(known, p.atKeyword); p.skipSpace() {
		if p.at("{") || p.atMisspelling(known) {
			break
		} else if p.at(`"`) {
			p.quoted()
		} else if p.take(isNameRune) == "" {
			p.skipCharacterOrString()
		}
	}
	p.skipBraces()
}
