package syntax

import (
	"slices"
	"strings"
)

// Parse reads the animations and parameters of a file, and adds its faults to report.
// They can be run only after Check, and only if the report is still empty.
func Parse(file string, src []byte, report *Report) ([]*Animation, []Param) {
	return parse(file, src, report, nil)
}

func parse(file string, src []byte, report *Report, o *outline) ([]*Animation, []Param) {
	if len(src) > MaxFileSize {
		report.Add(file, Pos{1, 1}, "the file is over %d MiB", MaxFileSize>>20)
		return nil, nil
	}
	text, err := Decode(src)
	if err != nil {
		report.Add(file, Pos{1, 1}, "%v", err)
		return nil, nil
	}
	report.setText(file, text)
	s := newScanner(file, text, report)
	s.outline = o
	return fileParser{s}.declarations()
}

// A fileParser reads anime blocks and their fields.
type fileParser struct{ *scanner }

func (p fileParser) declarations() (animations []*Animation, params []Param) {
	// To bound memory, repeated declarations are dropped. So are those after the first mostParams, which are already
	// enough for Check to refuse the file.
	const mostParams = MaxParams + MaxErrors + 1
	declared := map[Param]bool{}
	for p.skipSpace(); p.rest != ""; p.skipSpace() {
		switch {
		case p.atKeyword("anime"):
			if a := p.animation(); a != nil {
				animations = append(animations, a)
			}
		case p.atKeyword("param"):
			param, ok := p.param()
			if key := (Param{Name: param.Name, Default: param.Default}); ok && !declared[key] && len(params) < mostParams {
				declared[key], params = true, append(params, param)
			}
		default:
			p.expected(`"anime NAME {"`)
			p.skipToDeclaration()
		}
	}
	return animations, params
}

func (p fileParser) skipToDeclaration() {
	for ; p.rest != "" && !p.atKeyword("anime") && !p.atKeyword("param"); p.skipSpace() {
		if p.at(`"`) {
			p.next()
			p.take(func(r rune) bool { return r != '"' && r != '\n' })
			p.next()
		} else if p.take(isNameRune) == "" {
			p.next()
		}
	}
}

func (p fileParser) animation() *Animation {
	start := p.pos
	p.acceptToken(TokenKeyword, "anime")
	p.skipSpace()
	namePos := p.pos
	name := FoldName(p.takeToken(TokenAnimation, isNameRune))
	if name == "" || !p.acceptToken(TokenOpen, "{") {
		p.expected(`a name made of letters, digits and _, and then "{"`)
		p.skipToDeclaration()
		return nil
	}
	p.outline.add(openAnimation, start, name)
	d := newDraft(p.file, name, namePos, p.report)
	for !p.atBlockEnd("anime") {
		pos := p.pos
		switch {
		case p.atKeyword("script"):
			if p.openBlock("script", openScript) {
				d.addScript(parseScript(p.scanner, d), pos)
				p.closeBlock("script", pos)
			}
		case p.atKeyword("pre_script"):
			d.claim("pre_script", pos)
			if p.openBlock("pre_script", openPreScript) {
				for !p.atBlockEnd("anime", "script") {
					p.field(d, preScriptFields)
				}
				p.closeBlock("pre_script", pos)
			}
		default:
			p.field(d, fields, "script", "pre_script")
		}
	}
	p.closeBlock("anime", start)
	return d.Finish()
}

func (p fileParser) openBlock(keyword string, kind pieceKind) bool {
	p.outline.add(kind, p.pos, keyword)
	p.acceptToken(TokenKeyword, keyword)
	if p.acceptToken(TokenOpen, "{") {
		return true
	}
	p.expected(`"{" after ` + keyword)
	p.take(func(r rune) bool { return r != '\n' })
	return false
}

// atBlockEnd reports whether a block ends here: at its brace or, if that was
// forgotten, at the end of the text or a keyword that belongs outside it.
func (s *scanner) atBlockEnd(outerKeywords ...string) bool {
	s.skipSpace()
	return s.rest == "" || s.at("}") || slices.ContainsFunc(outerKeywords, s.atKeyword)
}

func (p fileParser) closeBlock(keyword string, start Pos) {
	p.outline.add(closeBlock, p.pos, "}")
	if !p.acceptToken(TokenClose, "}") {
		p.fail(start, `unbalanced brackets: this %s block has no closing "}"`, keyword)
	}
}

func (p fileParser) field(d *Draft, table []*field, blocks ...string) {
	start, pos := p.cursor, p.pos
	name := strings.ToLower(FoldName(p.take(isWordRune)))
	f := findField(table, name)
	if f == nil {
		p.unknownField(name, pos, append(fieldNames(table), blocks...))
		return
	}
	p.mark(Token{Kind: TokenField}, start)
	d.claim(name, pos)
	if name == "v" && p.refuseHexColor() {
		return
	}
	p.skipSpace()
	valuePos := p.pos
	if f.asset != nil && p.at(`"`) {
		if text, ok := p.quoted(); ok {
			d.setAsset(f, text, valuePos)
			p.outline.addAsset(pos, name, text)
		}
		return
	}
	values, ok := p.values(f)
	if !ok {
		d.refuse(f)
		return
	}
	d.set(f, valuePos, values)
	if p.outline != nil {
		p.outline.add(fieldPiece, pos, f.text(values))
	}
}

func (p fileParser) unknownField(name string, pos Pos, known []string) {
	switch {
	case name == "":
		p.expected("a field")
		if !p.at("{") {
			p.next()
		}
	case name == "param":
		p.fail(pos, "param belongs outside anime { }, since a library's animations share their parameters")
	case findField(preScriptFields, name) != nil:
		p.fail(pos, "%s belongs inside pre_script { }", name)
	case findField(fields, name) != nil:
		p.fail(pos, "%s belongs outside pre_script { }", name)
	default:
		p.fail(pos, "unknown field %s%s", Quote(name), Hint(name, known))
	}
	// Skip the unknown field's value, which is the rest of the line up to the next known field.
	for p.skipSpace(); p.rest != "" && p.pos.Line == pos.Line && !p.at("}") && !slices.ContainsFunc(known, p.atKeyword); p.skipSpace() {
		if p.at("{") {
			break
		} else if p.at(`"`) {
			p.quoted()
		} else if p.take(isNameRune) == "" {
			p.next()
		}
	}
	if p.accept("{") {
		p.take(func(r rune) bool { return r != '}' })
		p.next()
	}
}

func (p fileParser) values(f *field) ([]float64, bool) {
	if f.words != nil && isWordRune(p.peek()) {
		pos := p.pos
		word := strings.ToLower(FoldName(p.takeToken(TokenWord, isWordRune)))
		i := slices.Index(f.words, word)
		if i < 0 {
			p.fail(pos, "%s has no value %s (write %s)%s", f.name, Quote(word), f.usage, Hint(word, f.words))
		}
		return []float64{float64(i)}, i >= 0
	}
	if f.most == 0 && !p.atNumber() {
		return nil, true
	}
	if f.onlyWords || !p.atNumber() {
		p.expected(f.usage)
		if ahead := p.cursor; findField(fields, ahead.take(isWordRune)) == nil && !p.atKeyword("script") {
			p.skipFault()
		}
		return nil, false
	}
	var values []float64
	for more := true; more; more = p.acceptAfterSpace(",") {
		v, ok := p.number(f.rule)
		if ok && p.acceptAfterSpace("..") {
			p.fail(Pos{p.pos.Line, p.pos.Column - 2}, "%s can't take a range: only commands can", f.name)
			ok = false
		}
		if !ok {
			p.skipFault()
			return nil, false
		}
		values = append(values, v)
	}
	if p.atNumber() {
		p.expected("a comma or the next field")
		p.skipFault()
		return nil, false
	}
	return values, true
}
