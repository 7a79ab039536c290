package syntax

import (
	"slices"
	"strconv"
)

// This file changes how a phrase is written, and never what it means.

// isNumber reports whether the term is one number with no unit.
func (t *term) isNumber() bool {
	return t.first.kind == numberAtom && t.first.unit == noUnit && !t.ranged && t.pick == ""
}

func (t *term) is(v float64) bool { return t.isNumber() && t.first.number == v }

// tidy takes out of a phrase what makes no difference.
func tidy(ph *phrase) {
	for i := range ph.terms {
		t := &ph.terms[i]
		if a, b := &t.first, &t.second; t.ranged && t.pick == "" && a.kind == numberAtom && b.kind == numberAtom && a.unit == noUnit {
			a.number, b.number = min(a.number, b.number), max(a.number, b.number)
			if a.number == b.number {
				t.first, t.ranged = *b, false
			}
		}
	}
	if ph.op == OpLoop && len(ph.terms) == 1 && ph.terms[0].is(0) {
		ph.form, ph.terms = Forever, ph.terms[:0]
	}
	if ph.count != nil && (ph.distance == nil && ph.count.is(1) || ph.distance != nil && ph.count.is(DefaultMost)) {
		ph.count = nil
	}
}

// toWord spells a phrase with its word, if it has one. Of the r forms, only Ar has.
func toWord(ph *phrase) {
	if ph.spelling >= asWord || ph.form == Random && ph.op != OpFrame {
		return
	}
	ph.spelling = asWord
	if ph.op == OpBlend && len(ph.terms) == 1 && ph.terms[0].isNumber() {
		if word := blendField.wordOf(ph.terms[0].first.number); word != "" {
			ph.names, ph.terms = append(ph.names, atom{text: word}), ph.terms[:0]
		}
	}
}

// toLetter spells a phrase with its letter or its "!", if it has one and its units can be taken out.
func toLetter(ph *phrase) {
	if ph.op > OpLand || ph.spelling == asPlay || ph.count != nil && ph.count.hasUnit() {
		return
	}
	if ph.op == OpBlend && len(ph.names) > 0 {
		mode := blendField.valueOf(ph.names[0].text)
		if mode > byteValue.max {
			return
		}
		ph.names, ph.terms = ph.names[:0], append(ph.terms, term{first: atom{number: mode}})
	}
	if !removeUnits(ph) {
		return
	}
	if ph.spelling = asLetter; ph.op >= FirstWord {
		ph.spelling = asBangWord
	}
}

func (t *term) hasUnit() bool { return t.first.unit != noUnit || t.second.unit != noUnit }

// removeUnits converts a phrase's numbers to ticks. It changes nothing, and returns false, if that needs a name's value.
func removeUnits(ph *phrase) bool {
	terms, rules := slices.Clone(ph.terms), ph.rules()
	placeKnown := true
	for i := range terms {
		t := &terms[i]
		if t.hasUnit() {
			if !placeKnown || i >= len(rules) || t.first.kind != numberAtom || t.second.kind != numberAtom {
				return false
			}
			v := value{ends: [2]float64{t.first.number, t.last().number}, units: [2]unit{t.first.unit, t.last().unit}}
			if v.units[0] == noUnit {
				v.units[0] = v.units[1]
			}
			ends, why := rules[i].convert(&v, i)
			if why != "" {
				return false
			}
			// A curve may widen the range that it picks from, and would magnify any rounding.
			if t.pick == "" || isDigit(rune(t.pick[0])) {
				ends = [2]float64{shortest(ends[0]), shortest(ends[1])}
			}
			t.first, t.second, t.unitLast = atom{number: ends[0]}, atom{number: ends[1]}, false
		}
		// A name or a colour may stand for several operands.
		placeKnown = placeKnown && (t.ranged || t.first.kind == numberAtom || ph.op.Spec().hasOneQuantity())
	}
	copy(ph.terms, terms)
	return true
}

func (s *Spec) hasOneQuantity() bool {
	return !slices.ContainsFunc(s.operands, func(r rule) bool { return r.quantity != s.operands[0].quantity })
}

// shortest returns the number with the fewest digits that the engine takes for v.
func shortest(v float64) float64 {
	short, _ := strconv.ParseFloat(spellNumber(narrow(v)), 64)
	return short
}
