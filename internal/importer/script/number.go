package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// TicksPerSecond is the rate at which the other engines are taken to step.
const TicksPerSecond = 60

// Number spells x to four digits, and with no exponent.
func Number(x float64) string { return spell(x, 4) }

func spell(x float64, digits int) string {
	if !(math.Abs(x) >= 1e-6) {
		return "0"
	}
	decimals := max(digits-1-int(math.Floor(math.Log10(math.Abs(x)))), 0)
	text := strconv.FormatFloat(x, 'f', min(decimals, 8), 64)
	if strings.Contains(text, ".") {
		text = strings.TrimRight(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Range spells a range that chance picks from.
func Range(r value.Range) string { return Picked(r.Sorted(), "", "") }

// In spells a range with a unit. A plain 0 needs none.
func In(r value.Range, unit string) string { return Picked(r.Sorted(), unit, "") }

// Picked spells a range whose number a die or a curve picks.
func Picked(r value.Range, unit, pick string) string {
	// Both ends are rounded alike, so that one which is nearly 0 reads as 0.
	if grain := math.Pow(10, math.Floor(math.Log10(math.Abs(r.Peak())))-3); grain > 1e-9 && grain < 1 {
		r = value.Range{From: math.Round(r.From/grain) * grain, To: math.Round(r.To/grain) * grain}
	}
	switch from, to := Number(r.From), Number(r.To); {
	case from != to:
		return from + ".." + to + unit + pick
	case from == "0":
		return from
	default:
		return from + unit
	}
}

// Ticks is a range of whole ticks.
type Ticks struct{ Min, Max int }

// Mean returns the middle.
func (t Ticks) Mean() float64 { return float64(t.Min+t.Max) / 2 }

// Range returns the ticks as a range of numbers.
func (t Ticks) Range() value.Range { return value.Range{From: float64(t.Min), To: float64(t.Max)} }

// TicksOf rounds a range of seconds to ticks that a loop can count.
func TicksOf(seconds value.Range) Ticks {
	ticks := seconds.Times(TicksPerSecond).Within(1, syntax.MaxOperand)
	return Ticks{int(math.Round(ticks.Min())), int(math.Round(ticks.Max()))}
}

// Spell writes the ticks in seconds, with the fewest decimals that round back to them. One tick stays as it is.
func (t Ticks) Spell(pick string) string {
	switch {
	case t.Max == 1:
		return "1"
	case t.Min == t.Max:
		return seconds(t.Min) + "s"
	}
	return seconds(t.Min) + ".." + seconds(t.Max) + "s" + pick
}

func seconds(ticks int) string {
	// Rounding down keeps the longest time within the language's limit.
	x := math.Round(float64(ticks)*100/TicksPerSecond) / 100
	return strconv.FormatFloat(min(x, math.Floor(syntax.MaxOperand*100.0/TicksPerSecond)/100), 'f', -1, 64)
}

// Hex spells a colour whose channels go from 0 to 1.
func Hex(rgb ...float64) string {
	text := `"#`
	for _, x := range rgb {
		text += fmt.Sprintf("%02x", int(math.Round(255*min(max(x, 0), 1))))
	}
	return text + `"`
}
