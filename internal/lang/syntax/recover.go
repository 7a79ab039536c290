package syntax

import (
	"slices"
	"strings"
)

// This file finds where reading can go on after a fault, so that one mistake gives one message.

// quoteMarks holds the language's own, and those that people type by habit or paste from a word processor.
const quoteMarks = "\"'`“”‘’"

// skipCharacterOrString passes a string whole, in any quotes, so that the # of a colour isn't taken for a comment.
func (c *cursor) skipCharacterOrString() {
	opens := strings.ContainsRune(quoteMarks, c.peek())
	c.next()
	for ahead, n := *c, 0; opens && n < longestQuoted && ahead.peek() != '\n'; n++ {
		closes := strings.ContainsRune(quoteMarks, ahead.peek())
		if ahead.next(); closes {
			*c = ahead
			return
		}
	}
}

// skipFault moves to where reading can go on after a fault: past the rest of a word and its operands.
func (s *scanner) skipFault() {
	for {
		if s.atForeignComment() {
			s.skipLine()
		}
		for s.rest != "" && !isSpace(s.peek()) && !strings.ContainsRune("(){}", s.peek()) && !s.atComment() {
			s.skipCharacterOrString()
		}
		s.skipSpace()
		if !s.skipBracketedValues() && !s.atNumber() && !s.at(",") && !s.at(`"`) && !s.at("$") {
			return
		}
	}
}

// atBracketedValues reports whether a "(" comes next that opens no loop, as a loop's count is followed by a command.
func (c *cursor) atBracketedValues() bool {
	ahead := scanner{cursor: *c}
	if !ahead.accept("(") {
		return false
	}
	ahead.skipSpace()
	ahead.take(func(r rune) bool { return isNameRune(r) || r == '.' || r == '$' })
	ahead.skipSpace()
	return !isWordRune(ahead.peek()) && !strings.ContainsRune("@~!(", ahead.peek())
}

// skipBracketedValues passes what other languages would write, as in push(0,1,0), and reports whether there was any.
func (c *cursor) skipBracketedValues() bool {
	if !c.atBracketedValues() {
		return false
	}
	c.next()
	for depth := 1; depth > 0 && c.rest != "" && !strings.ContainsRune("{}\n", c.peek()); c.skipCharacterOrString() {
		depth += bit(c.at("(")) - bit(c.at(")"))
	}
	return true
}

// skipToBrace moves to the line's next brace, or else to its end, and reports whether a "{" is there.
func (c *cursor) skipToBrace() bool {
	for c.rest != "" && !strings.ContainsRune("{}\n", c.peek()) && !c.atComment() {
		c.skipCharacterOrString()
	}
	return c.at("{")
}

// atForeignComment reports whether a comment of Lua, SQL or HTML comes next.
func (c *cursor) atForeignComment() bool { return c.at("--") || c.at("<!--") }

// atNextItem reports whether the command or field at hand has clearly ended.
func (p *parser) atNextItem() bool {
	ahead := p.cursor
	_, isCommand := p.wordAhead()
	return p.atScriptEnd() || p.at(")") || isCommand || findField(fields, ahead.take(isNameRune)) != nil
}

// atMisspelling reports whether a word that is near one of some others comes next, with a value after it.
func (c *cursor) atMisspelling(words []string) bool {
	ahead := scanner{cursor: *c}
	word := ahead.take(isWordRune)
	ahead.skipSpace()
	return word != "" && (ahead.atNumber() || ahead.at(`"`) || ahead.at("$")) && nearest(word, words) >= 0
}

// skipToDeclaration passes the rest of a declaration or an animation whose first line is at fault. Any name on that line
// may be the one that it was meant to declare.
func (p *parser) skipToDeclaration() {
	for inHeading, line := true, p.pos.Line; p.rest != "" && !p.atDeclaration(); p.skipSpace() {
		inHeading = inHeading && p.pos.Line == line && !p.at("{")
		var name string
		if p.accept(`"`) {
			name = p.take(func(r rune) bool { return r != '"' && r != '\n' })
			p.next()
		} else if name = p.take(isNameRune); name == "" {
			p.next()
		}
		if inHeading {
			p.excuse(name)
		}
	}
}

// excuse stops the uses of a name from being reported, when a fault has kept it from being declared.
func (p *parser) excuse(name string) {
	if p.report != nil {
		p.report.excuse(FoldName(name))
	}
}

// A misplacement is a declaration inside an animation.
type misplacement struct {
	kind declarationKind
	pos  Pos
}

// skipMisplacedDeclaration passes a declaration, if one comes next. It is reported only once the animation has ended,
// since the real fault may be a "}" that is missing before it.
func (p *parser) skipMisplacedDeclaration() bool {
	kind := slices.IndexFunc(declarationKeywords[:], p.atKeyword)
	if kind < 0 {
		return false
	}
	d := declaration{kind: declarationKind(kind)}
	if p.report != nil && len(p.misplaced) <= MaxErrors {
		p.misplaced = append(p.misplaced, misplacement{d.kind, p.pos})
	}
	p.take(isNameRune)
	p.skipSpace()
	p.excuse(p.take(isNameRune))
	report, tokens := p.report, p.tokens
	p.report, p.tokens = nil, nil
	if d.kind >= curveKind {
		p.skipToBrace()
		p.skipSpace()
		p.skipBraces()
	} else if !p.declaredValue(&d) {
		p.skipToBrace()
	}
	p.report, p.tokens = report, tokens
	return true
}

func (p *parser) reportMisplaced() {
	for _, m := range p.misplaced {
		p.fail(m.pos, "%s belongs outside anime { }, since a library's animations share it", declarationKeywords[m.kind])
	}
	p.misplaced = nil
}

// skipBraces passes a "{", if one comes next, and all up to the "}" that closes it.
func (c *cursor) skipBraces() {
	for depth := 0; c.rest != "" && (depth > 0 || c.at("{")); c.next() {
		depth += bit(c.at("{")) - bit(c.at("}"))
	}
}
