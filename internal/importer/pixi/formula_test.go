package pixi

import (
	"math"
	"testing"
)

var formulasAtTwo = map[string]float64{
	"x": 2, "1 - 2 - x": -3, "2 + 3 * x": 8, "12 / x / 3": 2, "-x * -(1 + .5)": 3, "2 ** 3 ** x": 512, "pow(x, 3)": 8,
	"Math.sin(PI / x) * 20": 20, "max(1, 5, x)": 5, "round(-2.5) + sign(x)": -1, "log10(x * 50)": 2,
}

func TestFormula(t *testing.T) {
	for text, want := range formulasAtTwo {
		if f, err := parseFormula(text); err != nil {
			t.Error(err)
		} else if got := f(2); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"", "x x", "1..2", "sin", "sin(x, x)", "pow(x)", "x;", "inf", "NaN", "*", "(x", "x)", "y"} {
		if _, err := parseFormula(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for text := range formulasAtTwo {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plain, err := parseFormula(text)
		if err != nil || len(text)+2 > longestFormula {
			return
		}
		bracketed, err := parseFormula("(" + text + ")")
		if err != nil || bracketed(2) != plain(2) && !math.IsNaN(plain(2)) {
			t.Errorf("brackets change %q: %v", text, err)
		}
	})
}
