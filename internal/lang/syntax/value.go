package syntax

import (
	"math"
	"slices"
	"strconv"
)

// A value is a term whose names have been looked up. It keeps its units, since what they mean depends on the operand that
// it becomes.
type value struct {
	// ends and units are those of a range. A single number has both alike.
	ends   [2]float64
	units  [2]unit
	ranged bool
	picker picker
	// alone says that the value is its picker's own, times ends[1], which is 1 or -1.
	alone bool
	// color marks one channel of a colour. lane is its index, or that of one of a vector parameter's numbers.
	color bool
	lane  int
	// text is nil, or a string. It is a path or a colour, depending on where it is used.
	text *atom
	// file is where text is written, and pos where the value is used.
	file string
	pos  Pos
}

// A picker is what follows a $. At most one of its fields is set.
type picker struct {
	pick  Pick
	param *declaration
	curve *Curve
}

func (v *value) isPicked() bool { return v.picker != picker{} }

// isNumber reports whether v is one number, and known already.
func (v *value) isNumber() bool { return !v.ranged && !v.isPicked() && v.text == nil }

// A constant is the value of a const in one scope.
type constant struct {
	values   []value
	done, ok bool
}

const (
	// widestConstant is how many operands a constant may stand for.
	widestConstant = 4
	// deepestConstant bounds a chain of constants in which each is defined by the next.
	deepestConstant = 64
)

// evaluate appends the values of some terms to list.
func (s *scope) evaluate(list []value, file string, terms []term) (_ []value, ok bool) {
	for i := range terms {
		if list, ok = s.evaluateTerm(list, file, &terms[i]); !ok {
			return list, false
		}
	}
	return list, true
}

func (s *scope) evaluateTerm(list []value, file string, t *term) (_ []value, ok bool) {
	start := len(list)
	if list, ok = s.evaluateAtom(list, file, &t.first); !ok || !t.ranged && t.pick == "" {
		return list, ok
	}
	if t.ranged {
		if list, ok = s.evaluateAtom(list, file, &t.second); !ok {
			return list, false
		}
		if len(list) != start+2 || !list[start].isNumber() || !list[start+1].isNumber() {
			s.fail(file, t.first.pos, "each end of a range must be one number, or a constant that is one")
			return list, false
		}
		v, second := &list[start], &list[start+1]
		list, v.ranged, v.ends[1], v.units[1] = list[:start+1], true, second.ends[0], second.units[0]
		if v.units[0] == noUnit {
			v.units[0] = v.units[1]
		} else if v.units[1] == noUnit && v.ends[1] != 0 {
			s.fail(file, t.first.pos, "only the first end of this range has a unit: one after the range serves both")
			return list, false
		}
	}
	if t.pick == "" {
		return list, true
	}
	v := &list[start]
	if len(list) != start+1 || !v.ranged || v.isPicked() {
		s.fail(file, t.first.pos, "$ picks a point in a range, so it needs two ends: 0..5$name")
		return list, false
	}
	v.picker, ok = s.picker(file, &atom{text: t.pick, pos: t.pickPos}, "parameter")
	if index, known := s.paramIndexes[v.picker.param]; known && s.params[index].Kind != NumberParam {
		s.fail(file, t.pickPos, "%s has several numbers, so it can't pick from a range", Quote(t.pick))
		ok = false
	}
	return list, ok
}

func (s *scope) evaluateAtom(list []value, file string, a *atom) (_ []value, ok bool) {
	switch a.kind {
	case numberAtom:
		return append(list, value{ends: [2]float64{a.number, a.number}, units: [2]unit{a.unit, a.unit}, pos: a.pos}), true
	case stringAtom:
		return append(list, value{ends: [2]float64{1, 1}, text: a, file: file, pos: a.pos}), true
	default:
	}
	start := len(list)
	if d := s.values[a.text]; d != nil && d.kind == constKind {
		c := s.constant(d)
		list, ok = append(list, c.values...), c.ok
	} else {
		list, ok = s.pickerAlone(list, file, a)
	}
	for i := start; ok && i < len(list); i++ {
		v := &list[i]
		if v.pos = a.pos; a.negated {
			v.ends = [2]float64{-v.ends[0], -v.ends[1]}
		}
		if a.unit == noUnit {
			continue
		}
		if ok = v.units == [2]unit{} && v.text == nil; !ok {
			s.fail(file, a.pos, "$%s can't take a unit: it is a string, or has a unit already", a.text)
		}
		v.units = [2]unit{a.unit, a.unit}
	}
	return list, ok
}

// pickerAlone appends what a die, a parameter or a curve stands for when no range comes before it.
func (s *scope) pickerAlone(list []value, file string, name *atom) ([]value, bool) {
	by, ok := s.picker(file, name, "name")
	if !ok {
		return list, false
	}
	lanes, color := 1, false
	if by.param != nil {
		p := &s.params[s.paramIndexes[by.param]]
		lanes, color = p.lanes(), p.Kind == ColorParam
	}
	for lane := range lanes {
		list = append(list, value{ends: [2]float64{0, 1}, picker: by, alone: true, lane: lane, color: color})
	}
	return list, true
}

// picker looks up what follows a $. noun is what to call it if it is unknown.
func (s *scope) picker(file string, name *atom, noun string) (picker, bool) {
	if name.text == nearName {
		return picker{pick: Near}, true
	}
	if isDigit(rune(name.text[0])) {
		die, err := strconv.Atoi(name.text)
		if err != nil || die >= Dice {
			s.fail(file, name.pos, "there is no die %s: a sprite has $1 to $4, and its effect has $0", Quote("$"+name.text))
			return picker{}, false
		}
		return picker{pick: EffectDie + Pick(die)}, true
	}
	switch d := s.lookUp(file, name, noun); {
	case d == nil:
	case d.kind == paramKind:
		_, known := s.paramIndexes[d]
		if !known && s.declaringParams {
			s.fail(file, name.pos, "a parameter's default and limits can't come from another parameter")
		}
		return picker{param: d}, known
	case d.kind == curveKind:
		curve := s.curve(d)
		return picker{curve: curve}, curve != nil
	case d.kind == gradientKind:
		s.fail(file, name.pos, "%s is a gradient, which $ can't read: write color along %s", Quote(d.name), d.name)
	default:
		s.fail(file, name.pos, "%s is a constant: only a parameter, a curve, a die or near can pick from a range", Quote(d.name))
	}
	return picker{}, false
}

// constant returns what a const, or the with that replaces it, stands for.
func (s *scope) constant(d *declaration) *constant {
	if c := s.constants[d]; c != nil {
		if !c.done {
			s.fail(d.file, d.pos, "the constant %s is defined by itself", Quote(d.name))
		}
		return c
	}
	if s.constants == nil {
		s.constants = map[*declaration]*constant{}
	}
	c := new(constant)
	s.constants[d] = c
	in, file, pos, terms := s, d.file, d.pos, d.terms
	if b := s.binding(bindingKey{name: d.name}); b != nil {
		in, file, pos, terms = b.outer, b.file, b.name.pos, b.terms
	}
	if s.depth++; s.depth > deepestConstant {
		s.fail(file, pos, "constants are defined by one another too deeply: %d levels at most", deepestConstant)
	} else if !d.refused && s.afford(terms) {
		c.values, c.ok = in.evaluate(make([]value, 0, len(terms)), file, terms)
	}
	if s.depth--; len(c.values) > widestConstant {
		s.fail(file, pos, "a constant holds %d numbers at most", widestConstant)
		c.values, c.ok = nil, false
	}
	c.done = true
	return c
}

// afford counts the terms of a declaration as copied, if s is a copy's scope, and reports whether they may be.
func (s *scope) afford(terms []term) bool {
	const textPerTerm = 8
	return s.like == nil || s.spend(s.root, len(terms)*textPerTerm)
}

// numbers evaluates terms that must stand for numbers, and spreads each colour into its channels. It reuses list's memory.
func (s *scope) numbers(list []value, file string, terms []term) (_ []value, ok bool) {
	list, ok = s.evaluate(list[:0], file, terms)
	for i := 0; ok && i < len(list); i++ {
		v := list[i]
		if v.text == nil {
			continue
		}
		var channels []uint8
		if channels, ok = HexColor(v.text.text); !ok {
			s.fail(file, v.pos, `%s is not a number, nor a colour such as "#rgb", "#rrggbb" or "#rrggbbaa"`, Quote(v.text.text))
			break
		}
		list = slices.Insert(list, i, make([]value, len(channels)-1)...)
		for lane, channel := range channels {
			level := v.ends[0] * fullLevel * float64(channel) / math.MaxUint8
			list[i+lane] = value{ends: [2]float64{level, level}, color: true, lane: lane, pos: v.pos}
		}
	}
	return list, ok
}

// convert returns the ends of v in ticks, or what is wrong with its units or its being a colour. index is its place among
// the operands.
func (r rule) convert(v *value, index int) (ends [2]float64, why string) {
	switch {
	case v.color && !r.color:
		return ends, "a colour can't stand here"
	case v.color && v.lane != index:
		return ends, "a colour must come first"
	}
	if v.units == [2]unit{} {
		return v.ends, ""
	}
	for i, u := range v.units {
		if !r.quantity.suits(u) {
			return ends, "the unit " + unitMarks[u] + " doesn't suit this number, which takes " + r.quantity.units()
		}
		ends[i] = r.quantity.inTicks(v.ends[i], u)
		if u != noUnit && math.IsNaN(ends[i]) {
			return ends, quoteNumber(v.ends[i]) + unitMarks[u] + " is out of range: no number for one tick compounds to it"
		}
		if u != noUnit && r.whole {
			// A time that is too short to round to a tick is still not 0, which as a loop's count would mean for ever.
			ends[i] = math.Copysign(max(math.Round(math.Abs(ends[i])), float64(bit(u == seconds && ends[i] != 0))), ends[i])
		}
	}
	return ends, ""
}

// number returns a value that must be one known number, as in a field, or what is wrong with it.
func (r rule) number(v *value, index int) (float64, string) {
	switch {
	case v.alone:
		return 0, "only a command can take a parameter, a curve or a die"
	case v.ranged:
		return 0, "only a command can take a range"
	}
	ends, why := r.convert(v, index)
	if why == "" {
		why = r.refusal(ends[0], v.units[0])
	}
	return ends[0], why
}

// refusal says what is wrong with a number that has been converted from a unit, or returns "".
func (r rule) refusal(v float64, from unit) string {
	why := r.violation(v)
	switch {
	case why == "":
		return ""
	case from == seconds:
		return quoteNumber(v) + " ticks " + why
	case from != noUnit:
		return quoteNumber(v) + " a tick " + why
	}
	return quoteNumber(v) + " " + why
}
