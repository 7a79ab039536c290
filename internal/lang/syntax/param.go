package syntax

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
	// HasAlpha says that a colour's default is written with an alpha, so that scripts read all four numbers.
	HasAlpha bool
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

// lanes returns how many operands the parameter stands for.
func (p *Param) lanes() int {
	if p.Kind == NumberParam {
		return 1
	}
	return 3 + bit(p.HasAlpha)
}

// valueText returns the parameter's default, and any limits of its own, as a source gives them.
func (p *Param) valueText() string {
	if p.Kind == ColorParam {
		return spellColor(p.Default[:p.lanes()], fullLevel)
	}
	text, usual := spellNumber(p.Default[0]), share
	if p.Kind == VectorParam {
		text, usual = text+","+spellNumber(p.Default[1])+","+spellNumber(p.Default[2]), anyNumber
	}
	if float64(p.Min) != usual.min || float64(p.Max) != usual.max {
		text += " in " + spellNumber(p.Min) + ".." + spellNumber(p.Max)
	}
	return text
}
