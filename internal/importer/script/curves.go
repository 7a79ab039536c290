package script

import (
	"math"
	"slices"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// curveTolerance is how far a written curve may stray, as a share of its peak.
const curveTolerance = 0.004

// Curve declares a curve, and returns its name. what says what it is for, in one word.
func (d *Document) Curve(what string, c value.Curve) string {
	peak := math.Abs(c.Bounds().Peak())
	grain := 0.001
	if peak > 0 {
		grain = math.Pow(10, math.Ceil(math.Log10(peak)-0.01)-3)
	}
	return d.fit("curve", what, peak, func(x ...float64) string {
		// A key that falls between two samples is found a little off its value, which is usually a round one.
		if round := math.Round(x[0]/grain/50) * grain * 50; math.Abs(round-x[0]) < 0.003*peak {
			return Number(round)
		}
		return Number(math.Round(x[0]/grain) * grain)
	}, c)
}

// Gradient declares a gradient of red, green and blue, and returns its name.
func (d *Document) Gradient(what string, rgb [3]value.Curve) string {
	return d.fit("gradient", what, 1, Hex, rgb[:]...)
}

func (d *Document) fit(kind, what string, peak float64, spellKey func(...float64) string, curves ...value.Curve) string {
	keys, miss := value.Fit(syntax.MaxKeys, curveTolerance*peak, curves...)
	// A curve that starts a little late has its corner between two samples, so that key is found a little off the level.
	if len(keys) > 2 && keys[1].Time < 0.1 && slices.EqualFunc(keys[0].Values, keys[1].Values, func(a, b float64) bool { return math.Abs(a-b) < curveTolerance*peak }) {
		keys[1].Values = keys[0].Values
	}
	span := ""
	if stairs := value.Stairs(syntax.MaxKeys, curves...); stairs != nil && (len(stairs) < len(keys) || miss > curveTolerance*peak) {
		keys, span = stairs, " steps"
	} else if miss > 0.05*peak {
		d.Warn("the %s has more detail than a %s of %d keys holds, so some is lost", what, kind, syntax.MaxKeys)
	}
	return d.declare(kind, what, span, keys, spellKey)
}

// Steps declares a curve that holds each key's value until the next, and returns its name.
func (d *Document) Steps(what string, keys []value.Key) string {
	return d.declare("curve", what, " steps", keys, func(x ...float64) string { return Number(x[0]) })
}

func (d *Document) declare(kind, what, span string, keys []value.Key, spellKey func(...float64) string) string {
	// A curve holds past its first and last keys, so it needn't repeat their values at its ends.
	if len(keys) > 2 && span == "" && spellKey(keys[0].Values...) == spellKey(keys[1].Values...) {
		keys = keys[1:]
	}
	if n := len(keys); n > 1 && spellKey(keys[n-1].Values...) == spellKey(keys[n-2].Values...) {
		keys = keys[:n-1]
	}
	spelt := make([]string, len(keys))
	for i, key := range keys {
		spelt[i] = spell(key.Time, 6) + ":" + spellKey(key.Values...)
	}
	text := span + " { " + strings.Join(spelt, "  ") + " }"
	if d.curves[text] == "" {
		d.curves[text] = d.unique(d.Name + "_" + what)
		d.declarations = append(d.declarations, kind+" "+d.curves[text]+text)
	}
	return d.curves[text]
}

// Operand spells a number that follows a curve. The curve is declared with a peak of 1, so that the operand shows its size.
func (d *Document) Operand(what string, c value.Curve, unit string) string {
	bounds := c.Bounds()
	if bounds.Fixed() {
		return In(value.Exactly(bounds.From), unit)
	}
	return Picked(value.Range{To: bounds.Peak()}, unit, "$"+d.Curve(what, c.Times(1/bounds.Peak())))
}

// Operands is Operand for a curve that may need more keys than one holds. It returns operands that add up to it, each of
// which covers a stretch of the life and is 0 elsewhere.
func (d *Document) Operands(what string, c value.Curve, unit string) (operands []string) {
	const mostParts, keysInPart = 6, syntax.MaxKeys - 4
	peak := math.Abs(c.Bounds().Peak())
	keys, miss := value.Fit(mostParts*(keysInPart-1), 0.015*peak, c)
	if len(keys) <= syntax.MaxKeys {
		return []string{d.Operand(what, c, unit)}
	}
	if miss > 0.1*peak {
		d.Warn("the %s has more detail than %d curves hold, so some is lost", what, mostParts)
	}
	none := []float64{0}
	for first := 0; first < len(keys)-1; first += keysInPart {
		// Each part fades in over the span in which the one before fades out.
		last := min(first+keysInPart, len(keys))
		part := slices.Clone(keys[first:last])
		if first > 0 {
			part = slices.Insert(part, 0, value.Key{Time: keys[first-1].Time, Values: none})
		}
		if last == len(keys)-1 {
			part = append(part, keys[last])
		} else if last < len(keys) {
			part = append(part, value.Key{Time: keys[last].Time, Values: none})
		}
		name := d.declare("curve", what, "", part, func(x ...float64) string { return Number(math.Round(x[0]/peak*1000) / 1000) })
		operands = append(operands, Picked(value.Range{To: peak}, unit, "$"+name))
	}
	return operands
}
