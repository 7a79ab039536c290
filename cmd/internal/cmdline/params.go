package cmdline

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// examples has, for each kind of parameter, what it is and a value as -param takes it.
var examples = map[syntax.ParamKind][2]string{
	syntax.NumberParam: {"a number", "0.5"},
	syntax.VectorParam: {"a vector", "1,2,3"},
	syntax.ColorParam:  {"a colour", "#ff8000"},
}

// A givenParam is the name and the kind of value that one -param had.
type givenParam struct {
	name string
	kind syntax.ParamKind
}

// setParam parses one -param.
func (s *Steering) setParam(text string) error {
	name, value, _ := strings.Cut(text, "=")
	given := givenParam{name: syntax.FoldName(strings.TrimSpace(name))}
	var vector Point
	number, isNumber := Number(value)
	switch ink, isColor := hexColor(value); {
	case given.name == "":
		return errParam
	case isNumber:
		s.set = s.set.WithParam(given.name, number)
	case isColor:
		s.set, given.kind = s.set.WithColor(given.name, ink), syntax.ColorParam
	case vector.Set(value) == nil:
		s.set, given.kind = s.set.WithVector(given.name, *vector.At), syntax.VectorParam
	default:
		return errParam
	}
	s.params = append(s.params, given)
	return nil
}

var errParam = errors.New("want a name and a number, a vector or a colour, such as throttle=0.5, area=1,2,3 or team=#ff8000")

// hexColor reads #rgb, #rrggbb or #rrggbbaa. It may be in quotes, as it is in a file.
func hexColor(text string) (color.NRGBA, bool) {
	digits, marked := strings.CutPrefix(strings.Trim(text, ` "`), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	levels, err := hex.DecodeString(digits)
	if !marked || err != nil || len(levels) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: levels[0], G: levels[1], B: levels[2], A: levels[3]}, true
}

// checkParams returns an error for the first -param that a library doesn't declare, or declares as another kind.
func (s *Steering) checkParams(declared []syntax.Param) error {
	names := make([]string, len(declared))
	for i, param := range declared {
		names[i] = param.Name
	}
	for _, given := range s.params {
		i := slices.Index(names, given.name)
		if i < 0 {
			return unknown("parameter", given.name, names)
		}
		if kind := declared[i].Kind; kind != given.kind {
			return fmt.Errorf("the parameter %s is %s, not %s: write it as %s=%s", syntax.Quote(given.name), examples[kind][0], examples[given.kind][0], given.name, examples[kind][1])
		}
	}
	return nil
}

// SpellParam returns a parameter and its default as -param takes them, followed by any limits that it declares.
func SpellParam(p syntax.Param) string {
	spell := func(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }
	value, least, most := spell(p.Default[0]), float32(0), float32(1)
	switch p.Kind {
	case syntax.ColorParam:
		c := stage.Settings{}.Color(p)
		return strings.TrimSuffix(fmt.Sprintf("%s=#%02x%02x%02x%02x", p.Name, c.R, c.G, c.B, c.A), "ff")
	case syntax.VectorParam:
		value, least, most = value+","+spell(p.Default[1])+","+spell(p.Default[2]), -syntax.MaxOperand, syntax.MaxOperand
	case syntax.NumberParam:
	}
	if p.Min != least || p.Max != most {
		value += "(" + spell(p.Min) + ".." + spell(p.Max) + ")"
	}
	return p.Name + "=" + value
}
