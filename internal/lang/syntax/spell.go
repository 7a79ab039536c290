package syntax

import (
	"cmp"
	"strconv"
	"strings"
)

func spellNumber(v float32) string { return strconv.FormatFloat(float64(v), 'f', -1, 32) }

// Spell returns the shortest spelling of a command of a, without its block.
func Spell(c *Action, a *Animation) string { return speller{animation: a}.command(c) }

// A speller spells the commands of an animation's tree.
type speller struct {
	animation *Animation
	// curveNames holds any names that take the place of the curves' own.
	curveNames map[*Curve]string
}

func (s speller) command(c *Action) string {
	text := easeMarks[c.Ease] + c.Op.Spec().Name + formLetters[c.Form]
	switch {
	case c.Op == OpChild:
		return s.child(c)
	case c.Op == OpUntil:
		return text + " " + s.animation.Signals[c.Link]
	case c.Op == OpBlend && c.Args[0].Lo > float32(byteValue.max):
		return c.Op.Spec().Word + " " + blendField.wordOf(float64(c.Args[0].Lo))
	}
	var operands []string
	for _, o := range c.Args[:c.N] {
		if c.Does(FollowsCurve) {
			operands = append(operands, s.pick(o.Pick))
		} else if param, ok := o.Pick.Param(); !ok || s.animation.Params[param].Lane == 0 {
			operands = append(operands, s.operand(o, spellNumber))
		}
	}
	if c.Op >= FirstWord && c.N > 0 {
		text += " "
	}
	return text + strings.Join(operands, ",")
}

func (s speller) operand(o Operand, number func(float32) string) string {
	first, second := o.Ends()
	switch {
	case o.Itself && o.Reversed:
		return "-$" + s.pick(o.Pick)
	case o.Itself:
		return "$" + s.pick(o.Pick)
	case o.Pick != Chance:
		return number(first) + ".." + number(second) + "$" + s.pick(o.Pick)
	case o.Fixed():
		return number(first)
	}
	return number(first) + ".." + number(second)
}

func (s speller) pick(p Pick) string {
	if die, ok := p.Die(); ok {
		return strconv.Itoa(die)
	}
	if param, ok := p.Param(); ok {
		return s.animation.Params[param].Name
	}
	if i, ok := p.Curve(); ok {
		return cmp.Or(s.curveNames[s.animation.Curves[i]], s.animation.Curves[i].Name)
	}
	return nearName
}

func (s speller) child(c *Action) string {
	text, usual, distance := sourceName(s.animation.Children[c.Link].Name), exactly(1), ""
	if c.N == 2 {
		text += ":" + s.operand(c.Args[1], spellNumber)
	}
	if c.Form == Rate {
		return c.Op.Spec().Word + " " + text + ", " + s.operand(c.Args[0], spellPerSecond) + unitMarks[perSecond]
	}
	if c.ByDistance() {
		usual, distance = exactly(DefaultMost), "/"+s.operand(c.Args[2], spellNumber)
	}
	if c.Args[0] != usual {
		text += "," + s.operand(c.Args[0], spellNumber)
	}
	return c.Op.Spec().Name + text + distance
}

// spellPerSecond returns a short number that, with /s after it, gives the rate v.
func spellPerSecond(v float32) string {
	for digits := 0; ; digits++ {
		text := strconv.FormatFloat(float64(v)*ticksPerSecond, 'f', digits, 64)
		if read, _ := strconv.ParseFloat(text, 64); narrowRate(read/ticksPerSecond) == narrowRate(float64(v)) {
			return text
		}
	}
}

// text returns the canonical spelling of the field with these values.
func (f *field) text(values []float64) string {
	if f.most == 0 {
		return f.name
	}
	words := make([]string, len(values))
	for i, v := range values {
		if f.rule.whole {
			words[i] = cmp.Or(f.wordOf(v), strconv.FormatInt(int64(v), 10))
		} else {
			words[i] = spellNumber(narrow(v))
		}
	}
	return f.name + " " + strings.Join(words, ",")
}
