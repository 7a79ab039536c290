package syntax

import (
	"slices"
	"strings"
)

// A File is a source that has been parsed. Resolve turns files into animations.
type File struct {
	name, text   string
	declarations []*declaration
	definitions  []*definition
	strays       []stray
}

// Name returns the name that the file was parsed under.
func (f *File) Name() string { return f.name }

// A stray is a word that stands where a command or a value should. It may turn out to be a name that lacks its emit or its $.
type stray struct {
	word     string
	forValue bool
	fault    *Error
}

// Parse reads a file, and adds the faults in its grammar to report. It needs no other file.
func Parse(file string, src []byte, report *Report) *File {
	text, ok := decodeSource(file, src, report)
	if !ok {
		return &File{name: file}
	}
	c := collector{File: &File{name: file, text: text}}
	p := newParser(file, text, report, &c)
	p.declarations()
	c.strays = p.strays
	return c.File
}

func decodeSource(file string, src []byte, report *Report) (string, bool) {
	if len(src) > MaxFileSize {
		report.Add(file, Pos{1, 1}, "the file is over %d MiB", MaxFileSize>>20)
		return "", false
	}
	text, err := Decode(src)
	if err != nil {
		report.Add(file, Pos{1, 1}, "%v", err)
		return "", false
	}
	report.setText(file, text)
	return text, true
}

// A collector is the listener that fills a File.
type collector struct {
	*File
	current *definition
}

func (c *collector) declare(d *declaration) { c.declarations = append(c.declarations, d) }

func (c *collector) beginAnimation(d *definition) {
	c.current, c.definitions = d, append(c.definitions, d)
}

func (c *collector) with(r *replacement) { c.current.withs = append(c.current.withs, r) }

func (c *collector) beginSection(keyword string, _ Pos) {
	c.current.scripts += bit(keyword == "script")
}

func (c *collector) command(ph *phrase) {
	c.current.plays = c.current.plays || ph.spelling == asPlay
	if d := c.current; d.scripts <= MaxScripts {
		d.lengths[d.scripts-1] += int32(1 + bit(ph.opens) + bit(ph.spelling == asTickLoop))
	}
}

func (*collector) endSection(Pos)     {}
func (*collector) field(*setting)     {}
func (*collector) endBlock(Pos, bool) {}

// A parser reads the grammar of the language, and tells a listener what it finds.
type parser struct {
	scanner
	to listener
	// phrase, setting and open are kept here only so that their memory is used again.
	phrase  phrase
	setting setting
	open    []opener
	// lettersEnd is the number of bytes left in the text after the last run of letters that proved to be commands.
	lettersEnd int
	// misplaced holds the declarations inside the animation that is being read.
	misplaced []misplacement
	// unclosed says that an animation has ended without its brace. If it held another, the rest of it is yet to come.
	unclosed bool
}

func newParser(file, text string, report *Report, to listener) *parser {
	p := &parser{to: to}
	p.reset(file, cursor{text, Pos{1, 1}}, report)
	return p
}

// reset moves the parser to another text. With a nil report, it passes over faults in silence.
func (p *parser) reset(file string, at cursor, report *Report) {
	p.file, p.cursor, p.report, p.lettersEnd, p.lostOn = file, at, report, len(at.rest), 0
}

func (p *parser) declarations() {
	for p.skipSpace(); p.rest != ""; p.skipSpace() {
		if kind := slices.IndexFunc(declarationKeywords[:], p.atKeyword); kind >= 0 {
			p.declaration(declarationKind(kind))
		} else if p.atKeyword("anime") {
			p.animation()
		} else if p.unclosed {
			p.unclosed = false
			p.skipToDeclaration()
		} else if pos := p.pos; p.accept("}") {
			p.lose(pos, `unbalanced brackets: this "}" has no "{"`)
			p.skipToDeclaration()
		} else {
			ahead := p.cursor
			hint := p.hint(ahead.take(isNameRune), append(declarationKeywords[:], "anime"))
			p.lose(p.pos, `expected "anime NAME {", found %s%s`, p.describeNext(), hint)
			if p.atForeignComment() {
				p.skipLine()
			}
			p.skipToDeclaration()
		}
	}
}

func (p *parser) atDeclaration() bool {
	return p.atKeyword("anime") || slices.ContainsFunc(declarationKeywords[:], p.atKeyword)
}

// name reads a name, which is empty if there is none.
func (p *parser) name(kind TokenKind) atom {
	p.skipSpace()
	pos := p.pos
	return atom{kind: nameAtom, pos: pos, text: FoldName(p.takeToken(kind, isNameRune))}
}

// acceptKeyword reads a keyword if it comes next, and isn't the start of a longer name.
func (p *parser) acceptKeyword(kind TokenKind, keyword string) bool {
	p.skipSpace()
	return p.atKeyword(keyword) && p.acceptToken(kind, keyword)
}

func (p *parser) animation() {
	d := &definition{file: p.file, start: p.pos}
	p.acceptToken(TokenKeyword, "anime")
	name := p.name(TokenAnimation)
	d.name, d.pos = name.text, name.pos
	want := `a name made of letters, digits and _, and then "{"`
	p.skipSpace()
	if pos := p.pos; p.acceptKeyword(TokenKeyword, "like") {
		d.base, d.likePos = p.name(TokenChild).text, pos
		want = `the name of an animation to copy, and then "{"`
	}
	if d.name == "" || d.likePos.Line > 0 && d.base == "" || !p.acceptToken(TokenOpen, "{") {
		p.expected(want)
		p.excuse(d.name)
		p.skipToDeclaration()
		return
	}
	d.body = p.cursor
	p.to.beginAnimation(d)
	p.body()
	d.size = len(d.body.rest) - len(p.rest)
	if d.unclosed = !p.at("}"); d.unclosed {
		p.misplaced, p.unclosed = nil, true
	}
	p.reportMisplaced()
	p.endSection("anime", d.start)
}

var declarationExamples = [...]string{
	constKind: `a name and its value, as in "const width 2"`, paramKind: `a name and its default, as in "param throttle 1"`,
	curveKind: `a name and its keys, as in "curve pop { 0:0 0.1:1 1:0 }"`, gradientKind: `a name and its keys, as in gradient heat { 0:"#fff" 1:"#f00" }`,
}

func (p *parser) declaration(kind declarationKind) {
	d := &declaration{kind: kind, file: p.file, start: p.pos}
	p.acceptToken(TokenKeyword, declarationKeywords[kind])
	name := p.name(TokenName)
	d.name, d.pos = name.text, name.pos
	switch {
	case d.name == "":
		p.expected(declarationExamples[kind])
		p.skipToDeclaration()
		return
	case kind >= curveKind:
		d.refused = !p.keys(d)
	default:
		d.refused = !p.declaredValue(d)
	}
	if d.refused {
		p.skipToDeclaration()
	}
	p.to.declare(d)
}

func (p *parser) declaredValue(d *declaration) (ok bool) {
	if p.refuseBareColor() {
		return false
	}
	if !p.atTerm() {
		p.expectedValue(declarationExamples[d.kind])
		return false
	}
	first := p.tokens.count()
	p.phrase.terms, ok = p.terms(p.phrase.terms[:0], nil, asWord)
	if d.terms = slices.Clone(p.phrase.terms); !ok || d.kind != paramKind {
		return ok
	}
	if !p.acceptKeyword(TokenKeyword, "in") {
		if p.atNumber() {
			p.expected(`a comma, or limits such as "in 0..500"`)
			return false
		}
		if len(d.terms) == 1 {
			p.tokens.limit(first, share, noUnit)
		}
		return true
	}
	d.limits = new(term)
	last := p.tokens.count()
	if !p.term(d.limits, anyNumber, asWord) {
		return false
	}
	if l := d.limits; l.ranged && l.first.kind == numberAtom && l.second.kind == numberAtom {
		p.tokens.setLimits(first, last, Limits{Min: float32(l.first.number), Max: float32(l.second.number)})
	}
	return true
}

func (p *parser) keys(d *declaration) bool {
	for span := Smooth; span <= Steps && d.span == Straight; span++ {
		if p.acceptKeyword(TokenWord, spanWords[span]) {
			d.span = span
		}
	}
	if !p.acceptToken(TokenOpen, "{") {
		ahead := p.cursor
		hint := p.hint(ahead.take(isNameRune), spanWords[Smooth:])
		p.fail(p.pos, "expected %s, found %s%s", declarationExamples[d.kind], p.describeNext(), hint)
		return false
	}
	ok := true
	for d.terms = p.phrase.terms[:0]; ok && p.atTerm(); {
		ok = p.key(d)
	}
	p.phrase.terms, d.terms = d.terms, slices.Clone(d.terms)
	if ok && p.at(",") {
		p.lose(p.pos, "a %s has no commas: a key has one value, and spaces separate the keys", declarationNouns[d.kind])
		ok = false
	} else if ok && !p.at("}") {
		p.expected(`a key such as 0.5:1, or "}"`)
		ok = false
	}
	d.end = p.pos
	p.acceptToken(TokenClose, "}")
	return ok
}

func (p *parser) key(d *declaration) bool {
	var time, value term
	if len(d.terms) == 2*MaxKeys {
		p.fail(p.pos, "too many keys: a %s has %d at most", declarationNouns[d.kind], MaxKeys)
		return false
	}
	if !p.atom(&time.first, share, asWord) {
		return false
	}
	if !p.acceptAfterSpace(":") {
		p.expected(`":" and a value after the key's time`)
		return false
	}
	if p.refuseBareColor() || !p.atom(&value.first, anyNumber, asWord) {
		return false
	}
	if p.at("..") {
		p.lose(p.pos, "a key has one value, and no range: for variety, give a range to a command before the loop")
		return false
	}
	d.terms = append(d.terms, time, value)
	return true
}

// hint is Hint, unless faults aren't being reported.
func (p *parser) hint(word string, candidates []string) string {
	if p.report == nil {
		return ""
	}
	return Hint(strings.ToLower(FoldName(word)), candidates)
}
