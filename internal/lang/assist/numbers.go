package assist

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Number is a number in a source that the user can drag. It goes from Min to Max by Step, and is written with Decimals
// places. All of those are in its unit, which Range leaves out.
type Number struct {
	Range    Range   `json:"range"`
	Value    float64 `json:"value"`
	Min      float64 `json:"min"`
	Max      float64 `json:"max"`
	Step     float64 `json:"step"`
	Decimals int     `json:"decimals"`
}

const mostDecimals = 12

// Numbers returns the numbers in a file that can be dragged, in order.
func (w *Workspace) Numbers(file string) []Number {
	d := w.document(file)
	numbers := []Number{}
	var head syntax.Token
	for i, t := range d.tokens() {
		if !isOperand(t) {
			head = t
		}
		if t.Kind != syntax.TokenNumber {
			continue
		}
		n := Number{Range: d.span(t.Start, t.End), Value: d.value(t), Min: float64(t.Limits.Min), Max: float64(t.Limits.Max)}
		isCommand := head.Kind == syntax.TokenCommand
		_, fraction, _ := strings.Cut(d.spelling(t), ".")
		n.Decimals = len(fraction)
		isLevel := isCommand && head.Op.Spec().Facts&syntax.Colors != 0 && head.Op != syntax.OpAlpha
		// A constant that is written as a whole number may stand where only those can.
		mayCount := head.Kind == syntax.TokenKeyword && (d.word(head) == "const" || d.word(head) == "with") && n.Value != 0 && fraction == "" && !d.hasUnit(i)
		if !t.Limits.Whole && !isLevel && !mayCount {
			n.Decimals = max(n.Decimals, decimalsFor(n.Value))
		}
		n.Decimals = min(n.Decimals, mostDecimals)
		n.Step = math.Pow10(-n.Decimals)
		// A loop that is dragged to 0 would run for ever.
		if t.Limits.AboveMin || isCommand && head.Op == syntax.OpLoop && n.Value > 0 {
			n.Min += n.Step
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// hasUnit reports whether a unit serves the number that is token i.
func (d *document) hasUnit(i int) bool {
	const longestTerm = 6 // a..b$pick/s
	rest := d.tokens()[i:]
	return slices.ContainsFunc(d.terms(rest[:min(len(rest), longestTerm)])[0], func(t syntax.Token) bool { return t.Kind == syntax.TokenUnit })
}

// decimalsFor returns how many decimal places show v with two significant digits.
func decimalsFor(v float64) (decimals int) {
	if v == 0 {
		return 2
	}
	for v = math.Abs(v); v < 10 && decimals < mostDecimals; v *= 10 {
		decimals++
	}
	return decimals
}

// value reads a number token. One that overflows is held to a finite number.
func (d *document) value(t syntax.Token) float64 {
	v, _ := strconv.ParseFloat(d.spelling(t), 64)
	return max(-math.MaxFloat32, min(v, math.MaxFloat32))
}
