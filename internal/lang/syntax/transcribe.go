package syntax

import (
	"cmp"
	"strconv"
	"strings"
)

// A transcriber is the listener that turns a text without faults into an outline. It keeps what was written, and looks up
// no name.
type transcriber struct {
	outline
	style Style
	paths map[Pos]string
	// open holds the loops and blocks that have yet to close, and last the index of the latest command's piece.
	open []transcribedNest
	last int
	// waits counts the commands so far that wait. lastWaitsOneTick says that the latest is a W1.
	waits            int
	lastWaitsOneTick bool
}

type transcribedNest struct {
	// index is that of its piece, and waits the transcriber's count as it opened.
	index, waits int
	bracket      bool
	// addsWait says that it was an over or a forever, and has become a bracket.
	addsWait bool
	// asTickLoop, unless empty, is its piece's text if it turns out to be an over or a forever.
	asTickLoop string
}

func (t *transcriber) read(text string, comments bool) {
	p := newParser("", text, nil, t)
	if comments {
		p.onComment = t.addComment
	}
	p.declarations()
}

func (t *transcriber) declare(d *declaration) {
	text := declarationKeywords[d.kind] + " " + d.name
	if d.kind < curveKind {
		text += " " + t.terms(d.terms, ",")
		if d.limits != nil {
			text += " in " + t.term(d.limits)
		}
		t.add(declarationPiece, d.start, text)
		return
	}
	t.add(openKeys, d.start, strings.TrimSpace(text+" "+spanWords[d.span]))
	for i := 0; i < len(d.terms); i += 2 {
		t.addWordy(commandPiece, d.terms[i].first.pos, t.terms(d.terms[i:i+2], ":"))
	}
	t.endSection(d.end)
}

func (t *transcriber) beginAnimation(d *definition) {
	text := d.name
	if d.base != "" {
		text += " like " + d.base
	}
	t.add(openAnimation, d.start, text)
}

func (t *transcriber) with(r *replacement) {
	t.add(fieldPiece, r.start, "with "+r.name.text+" "+r.bare.text+t.terms(r.terms, ","))
}

func (t *transcriber) beginSection(keyword string, pos Pos) {
	if keyword == "script" {
		t.add(openScript, pos, keyword)
	} else {
		t.add(openGroup, pos, keyword)
	}
}

func (t *transcriber) endSection(pos Pos) { t.add(closeSection, pos, "}") }

func (t *transcriber) field(s *setting) {
	word := s.word
	if len(s.terms) == 1 && s.terms[0].isNumber() {
		word = s.field.wordOf(s.terms[0].first.number)
	}
	t.add(fieldPiece, s.pos, strings.TrimSpace(s.name+" "+cmp.Or(word, t.terms(s.terms, ","))))
}

func (t *transcriber) command(ph *phrase) {
	tidy(ph)
	written := ph.spelling
	switch t.style {
	case InWords:
		toWord(ph)
	case InLetters:
		toLetter(ph)
	case AsWritten:
	}
	t.last, t.lastWaitsOneTick = len(t.pieces), ph.op == OpWait && ph.form == Plain && written != asPlay && ph.terms[0].is(1)
	t.waits += bit(ph.op.Spec().Facts&Waits != 0 || written == asTickLoop)
	next := piece{kind: commandPiece, wordy: ph.spelling >= asWord, pos: ph.pos, text: t.phrase(ph)}
	if ph.opens {
		n := transcribedNest{index: t.last, waits: t.waits, bracket: ph.op == OpLoop && ph.spelling == asLetter}
		n.addsWait = n.bracket && written == asTickLoop
		if ph.op == OpLoop && written == asLetter && t.style == InWords {
			ph.spelling = asTickLoop
			n.asTickLoop = t.phrase(ph)
		}
		next.kind, t.open = openNest, append(t.open, n)
	}
	t.pieces = append(t.pieces, next)
}

func (t *transcriber) endBlock(pos Pos, _ bool) {
	n := t.open[len(t.open)-1]
	t.open = t.open[:len(t.open)-1]
	if n.asTickLoop != "" && t.lastWaitsOneTick && t.waits == n.waits+1 {
		t.pieces[n.index].text = n.asTickLoop
		t.pieces = append(t.pieces[:t.last], t.pieces[t.last+1:]...)
	}
	t.lastWaitsOneTick = false
	if n.addsWait {
		t.add(commandPiece, pos, "W1")
	}
	if n.bracket {
		t.add(closeBracket, pos, ")")
	} else {
		t.pieces = append(t.pieces, piece{kind: closeBrace, wordy: t.pieces[n.index].wordy, pos: pos, text: "}"})
	}
}

func (t *transcriber) phrase(ph *phrase) string {
	text, comma := easeMarks[ph.ease]+ph.name(), ","
	if ph.spelling == asWord && (ph.op.Spec().unlike || ph.op == OpChild) {
		comma = ", "
	}
	var names []string
	for _, name := range ph.names {
		names = append(names, name.text)
	}
	operands := strings.Join(names, ",")
	if ph.op != OpChild {
		operands += t.terms(ph.terms, comma)
	}
	if ph.script != nil {
		operands += ":" + t.term(ph.script)
	}
	if ph.count != nil {
		operands += comma + t.term(ph.count)
	}
	if ph.distance != nil {
		operands += "/" + t.term(ph.distance)
	}
	if operands != "" && ph.spelling != asLetter {
		text += " "
	}
	if text += operands; ph.opens && (ph.op != OpLoop || ph.spelling != asLetter) {
		text += " {"
	}
	return text
}

func (t *transcriber) terms(terms []term, separator string) string {
	texts := make([]string, len(terms))
	for i := range terms {
		texts[i] = t.term(&terms[i])
	}
	return strings.Join(texts, separator)
}

func (t *transcriber) term(written *term) string {
	text := t.atom(written.last())
	if written.ranged {
		text = t.atom(&written.first) + unitMarks[written.first.unit] + ".." + text
	}
	unit, pick := unitMarks[written.last().unit], ""
	if written.pick != "" {
		pick = "$" + written.pick
	}
	if written.unitLast {
		return text + pick + unit
	}
	return text + unit + pick
}

// atom spells an atom without its unit.
func (t *transcriber) atom(a *atom) string {
	switch {
	case a.kind == stringAtom:
		return `"` + cmp.Or(t.paths[a.pos], a.text) + `"`
	case a.kind == nameAtom && a.negated:
		return "-$" + a.text
	case a.kind == nameAtom:
		return "$" + a.text
	case a.number == 0:
		return "0"
	}
	return strconv.FormatFloat(a.number, 'f', -1, 64)
}
