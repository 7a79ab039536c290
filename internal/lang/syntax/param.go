package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxParams is how many parameters a library may declare.
const MaxParams = 256

// A ParamKind says what a parameter holds.
type ParamKind uint8

// The kinds of parameter.
const (
	NumberParam ParamKind = iota
	VectorParam
	ColorParam
)

// A Param declares a value that the game may set.
type Param struct {
	Name string
	Kind ParamKind
	// Default has one number, a vector's three, or a colour's four, in which 128 means 1.0.
	Default [4]float32
	// Min and Max are the limits of each number. Min is below Max.
	Min, Max float32
	File     string
	Pos      Pos
}

// A Pick says what chooses the value within a range: chance, a die, the viewer's nearness or a parameter. A die is a
// random number that is drawn once, and stays the same for the life of a sprite or an effect.
type Pick uint16

// These are the picks. The sprite's four dice follow EffectDie. A pick from FirstParam up is FirstParam plus an index into
// Animation.Params, and one from FirstCurve up is FirstCurve plus an index into Animation.Curves.
const (
	Chance     Pick = iota
	EffectDie       // $0
	Near       = EffectDie + Dice
	FirstParam = Near + 1
	FirstCurve = FirstParam + 4*MaxParams
)

// Dice is the number of dice: the effect's one, and the sprite's four.
const Dice = 5

// Die returns the number of the die that p is, if it is one.
func (p Pick) Die() (int, bool) { return int(p) - int(EffectDie), p >= EffectDie && p < Near }

// Param returns p's index in Animation.Params, if it is a parameter.
func (p Pick) Param() (int, bool) { return int(p) - int(FirstParam), p >= FirstParam && p < FirstCurve }

// Curve returns p's index in Animation.Curves, if it is a curve.
func (p Pick) Curve() (int, bool) { return int(p) - int(FirstCurve), p >= FirstCurve }

const nearName = "near"

func (p Pick) spell(a *Animation) string {
	if die, ok := p.Die(); ok {
		return "$" + strconv.Itoa(die)
	}
	if param, ok := p.Param(); ok {
		return "$" + a.Params[param].Name
	}
	return "$" + nearName
}

var share = rule{max: 1}

// NewParam returns a declaration, and adds what is wrong with it to report.
func NewParam(file string, pos Pos, name string, value float64, report *Report) Param {
	name = FoldName(name)
	first, _ := utf8.DecodeRuneInString(name)
	switch why := share.violation(value); {
	case !unicode.IsLetter(first) || strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }):
		report.Add(file, pos, "the parameter %s needs a name that starts with a letter, and is made of letters, digits and _", Quote(name))
	case name == nearName:
		report.Add(file, pos, `a parameter can't be called "near": $near is how near the viewer is`)
	case why != "":
		report.Add(file, pos, "the default of %s: %s %s", Quote(name), quoteNumber(value), why)
	}
	return Param{Name: name, Default: [4]float32{narrow(value)}, Max: 1, File: file, Pos: pos}
}

func (p *Param) text() string { return "param " + p.Name + " " + spellNumber(p.Default[0]) }

func (p fileParser) param() (Param, bool) {
	start := p.pos
	p.acceptToken(TokenKeyword, "param")
	p.skipSpace()
	pos := p.pos
	name := p.takeToken(TokenParam, isNameRune)
	if p.skipSpace(); name == "" || !p.atNumber() {
		p.expected(`a name and its default, as in "param throttle 1"`)
		p.skipToDeclaration()
		return Param{Name: FoldName(name), File: p.file, Pos: pos}, name != ""
	}
	value, ok := p.number(share)
	if !ok {
		p.skipToDeclaration()
	}
	param := NewParam(p.file, pos, name, value, p.report)
	if p.outline != nil {
		p.outline.add(paramPiece, start, param.text())
	}
	return param, true
}

// pick reads what follows a $.
func (p *scriptParser) pick() (Pick, bool) {
	pos := Pos{p.pos.Line, p.pos.Column - 1}
	p.skipSpace()
	if digits := FoldName(p.takeToken(TokenPick, isDigit)); digits != "" {
		die, err := strconv.Atoi(digits)
		if err != nil || die >= Dice {
			p.fail(pos, "there is no die %s: a sprite has $1 to $4, and its effect has $0", Quote("$"+digits))
			return 0, false
		}
		return EffectDie + Pick(die), true
	}
	start := p.cursor
	switch name := FoldName(p.take(isNameRune)); name {
	case "":
		p.expected("a parameter's name, near, or a die from 0 to 4 after $")
		return 0, false
	case nearName:
		p.mark(Token{Kind: TokenPick}, start)
		return Near, true
	default:
		p.mark(Token{Kind: TokenParamUse}, start)
		return p.draft.param(name, pos)
	}
}

// param returns the pick for a parameter's name, and adds the name to the animation's list if it is new.
func (d *Draft) param(name string, pos Pos) (Pick, bool) {
	a := d.animation
	i := slices.IndexFunc(a.Params, func(p ParamUse) bool { return p.Name == name })
	if i < 0 {
		if len(a.Params) == MaxParams {
			d.fail(pos, "too many parameters: a library has %d at most", MaxParams)
			return 0, false
		}
		i, a.Params = len(a.Params), append(a.Params, ParamUse{Name: name, Pos: pos})
	}
	return FirstParam + Pick(i), true
}

// mergeParams returns each parameter once, in the order of their first declarations.
func mergeParams(params []Param, report *Report) (merged []Param) {
	indexes := map[string]int{}
	for _, p := range params {
		switch first, declared := indexes[p.Name]; {
		case !declared && len(merged) == MaxParams:
			report.Add(p.File, p.Pos, "too many parameters: a library has %d at most", MaxParams)
			return merged
		case !declared:
			indexes[p.Name], merged = len(merged), append(merged, p)
		case merged[first].Default != p.Default:
			report.Add(p.File, p.Pos, "the parameter %s has the default %s here, but %s in %s",
				Quote(p.Name), spellNumber(p.Default[0]), spellNumber(merged[first].Default[0]), place(merged[first].File, merged[first].Pos))
		}
	}
	return merged
}

func (c *checker) resolveParams(declared []Param) {
	names := make([]string, len(declared))
	for i, p := range declared {
		names[i] = p.Name
	}
	for _, a := range c.animations {
		a.Declared = declared
		for i := range a.Params {
			use := &a.Params[i]
			use.Index = slices.Index(names, use.Name)
			if use.Index >= 0 || c.report.Full() {
				continue
			}
			hint := Hint(use.Name, append(slices.Clip(names), nearName))
			if hint == "" {
				hint = "; declare it outside the animations, with its default: param NAME 1"
			}
			c.report.Add(a.File, use.Pos, "unknown parameter %s%s", Quote(use.Name), hint)
		}
	}
}
