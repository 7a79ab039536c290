package pixi

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// A formula gives a path's y for each x. pixi runs its text as JavaScript. Here it is parsed, and can only do arithmetic.
type formula func(x float64) float64

// longestFormula bounds the text, and with it how deeply the parser recurses.
const longestFormula = 1000

var (
	constants = map[string]float64{
		"E": math.E, "LN2": math.Ln2, "LN10": math.Ln10, "LOG2E": math.Log2E, "LOG10E": math.Log10E, "PI": math.Pi,
		"SQRT1_2": 1 / math.Sqrt2, "SQRT2": math.Sqrt2,
	}
	functions = map[string]func(float64) float64{
		"abs": math.Abs, "acos": math.Acos, "acosh": math.Acosh, "asin": math.Asin, "asinh": math.Asinh, "atan": math.Atan,
		"atanh": math.Atanh, "cbrt": math.Cbrt, "ceil": math.Ceil, "cos": math.Cos, "cosh": math.Cosh, "exp": math.Exp,
		"expm1": math.Expm1, "floor": math.Floor, "log": math.Log, "log1p": math.Log1p, "log10": math.Log10, "log2": math.Log2,
		"sin": math.Sin, "sinh": math.Sinh, "sqrt": math.Sqrt, "tan": math.Tan, "tanh": math.Tanh,
		"fround": func(x float64) float64 { return float64(float32(x)) },
		"round":  func(x float64) float64 { return math.Floor(x + 0.5) },
		"sign": func(x float64) float64 {
			if x == 0 {
				return 0
			}
			return math.Copysign(1, x)
		},
	}
	// operators also has the functions of two or more numbers.
	operators = map[string]func(a, b float64) float64{
		"atan2": math.Atan2, "hypot": math.Hypot, "max": math.Max, "min": math.Min, "pow": math.Pow, "**": math.Pow,
		"+": func(a, b float64) float64 { return a + b },
		"-": func(a, b float64) float64 { return a - b },
		"*": func(a, b float64) float64 { return a * b },
		"/": func(a, b float64) float64 { return a / b },
	}
	formulaToken = regexp.MustCompile(`[\d.]+|[A-Za-z_]\w*|\*\*|\S`)
)

// A formulaParser keeps its first error, and has no tokens left after that.
type formulaParser struct {
	tokens []string
	err    error
}

func parseFormula(text string) (formula, error) {
	if len(text) > longestFormula {
		return nil, fmt.Errorf("the path is over %d characters long", longestFormula)
	}
	p := formulaParser{tokens: formulaToken.FindAllString(strings.ReplaceAll(text, "Math.", ""), -1)}
	f := p.sum()
	if len(p.tokens) > 0 {
		p.unexpected()
	}
	if p.err != nil {
		return nil, fmt.Errorf("the path %s is refused: %w", syntax.Quote(text), p.err)
	}
	return f, nil
}

func (p *formulaParser) unexpected() formula {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("it ends too soon")
	default:
		p.err = fmt.Errorf("%s has no place in a formula of x", syntax.Quote(p.tokens[0]))
	}
	p.tokens = nil
	return nil
}

// accept takes the next token if it is one of those given, and returns it.
func (p *formulaParser) accept(tokens ...string) (token string) {
	if len(p.tokens) > 0 && slices.Contains(tokens, p.tokens[0]) {
		token, p.tokens = p.tokens[0], p.tokens[1:]
	}
	return token
}

func (p *formulaParser) expect(token string) {
	if p.accept(token) == "" {
		p.unexpected()
	}
}

func combine(operator string, left, right formula) formula {
	apply := operators[operator]
	return func(x float64) float64 { return apply(left(x), right(x)) }
}

func constant(c float64) formula { return func(float64) float64 { return c } }

func (p *formulaParser) chain(operand func() formula, joiners ...string) formula {
	f := operand()
	for joiner := p.accept(joiners...); joiner != ""; joiner = p.accept(joiners...) {
		f = combine(joiner, f, operand())
	}
	return f
}

func (p *formulaParser) sum() formula     { return p.chain(p.product, "+", "-") }
func (p *formulaParser) product() formula { return p.chain(p.power, "*", "/") }

func (p *formulaParser) power() formula {
	if sign := p.accept("+", "-"); sign != "" {
		return combine(sign, constant(0), p.power())
	}
	f := p.atom()
	if p.accept("**") != "" {
		return combine("**", f, p.power())
	}
	return f
}

func (p *formulaParser) atom() formula {
	if len(p.tokens) == 0 {
		return p.unexpected()
	}
	token := p.tokens[0]
	number, err := strconv.ParseFloat(token, 64)
	named, isNamed := constants[token]
	switch isWord := token[0] >= 'A'; {
	case p.accept("x") != "":
		return func(x float64) float64 { return x }
	case p.accept("(") != "":
		f := p.sum()
		p.expect(")")
		return f
	case err == nil && !isWord:
		p.accept(token)
		return constant(number)
	case isNamed:
		p.accept(token)
		return constant(named)
	case isWord && (functions[token] != nil || operators[token] != nil):
		return p.call(p.accept(token))
	}
	return p.unexpected()
}

func (p *formulaParser) call(function string) formula {
	p.expect("(")
	f := p.sum()
	if apply := functions[function]; apply != nil {
		argument := f
		f = func(x float64) float64 { return apply(argument(x)) }
	} else {
		p.expect(",")
		f = combine(function, f, p.sum())
		for function != "pow" && function != "atan2" && p.accept(",") != "" {
			f = combine(function, f, p.sum())
		}
	}
	p.expect(")")
	return f
}
