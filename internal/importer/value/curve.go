package value

import (
	"math"
	"slices"
)

// A Curve gives a number for each share of a life, from 0 to 1. Each format has its own rules between keys, so a curve is
// a function, and gets keys again only when it is written.
type Curve func(u float64) float64

// Constant returns the curve that is always x.
func Constant(x float64) Curve { return func(float64) float64 { return x } }

// Line returns the curve that runs straight from one number to another.
func Line(from, to float64) Curve { return Range{from, to}.At }

// Times returns the curve multiplied by k.
func (c Curve) Times(k float64) Curve { return func(u float64) float64 { return k * c(u) } }

// steps is how many spans a curve is sampled in, so a key's time has three decimals.
const steps = 1000

// Bounds returns the least and the greatest value.
func (c Curve) Bounds() Range {
	bounds := Exactly(c(0))
	for i := 1; i <= steps; i++ {
		x := c(float64(i) / steps)
		bounds = Range{min(bounds.From, x), max(bounds.To, x)}
	}
	return bounds
}

// Flat reports whether the curve never changes.
func (c Curve) Flat() bool { return c.Bounds().Fixed() }

// Straight reports whether the curve is as good as a line.
func (c Curve) Straight() bool {
	_, miss := Fit(2, 0, c)
	return miss <= 0.004*c.Bounds().Width()+1e-9
}

// Integral returns the area under the curve from 0 to u.
func (c Curve) Integral(u float64) (area float64) {
	const spans = 200
	for i := range spans {
		area += c(u*(float64(i)+0.5)/spans) * u / spans
	}
	return area
}

// A Key is the value of each of some curves at one time.
type Key struct {
	Time   float64
	Values []float64
}

func sample(curves []Curve) []Key {
	keys := make([]Key, steps+1)
	for i := range keys {
		keys[i].Time = float64(i) / steps
		for _, c := range curves {
			keys[i].Values = append(keys[i].Values, c(keys[i].Time))
		}
	}
	return keys
}

// Fit returns few keys that, joined by lines, stay within a tolerance of the curves. If the most that are allowed don't
// suffice, miss says how far off they are.
func Fit(most int, tolerance float64, curves ...Curve) (keys []Key, miss float64) {
	samples := sample(curves)
	kept := []int{0, steps}
	for {
		worst, before := 0, 0
		miss = 0
		for i := 1; i < len(kept); i++ {
			if at, distance := farthest(samples, kept[i-1], kept[i]); distance > miss {
				worst, before, miss = at, i, distance
			}
		}
		if miss <= tolerance || len(kept) >= most {
			break
		}
		kept = slices.Insert(kept, before, worst)
	}
	// A key that was the worst when it was added may have been made needless by later ones.
	for i := len(kept) - 2; i > 0; i-- {
		if _, distance := farthest(samples, kept[i-1], kept[i+1]); distance <= tolerance {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	for _, i := range kept {
		keys = append(keys, samples[i])
	}
	return keys, miss
}

// farthest returns the sample that lies farthest from the line between two others.
func farthest(samples []Key, from, to int) (at int, distance float64) {
	for i := from + 1; i < to; i++ {
		for lane, x := range samples[i].Values {
			line := Range{samples[from].Values[lane], samples[to].Values[lane]}
			if d := math.Abs(x - line.At(float64(i-from)/float64(to-from))); d > distance {
				at, distance = i, d
			}
		}
	}
	return at, distance
}

// Stairs returns a key for each value that the curves hold, or nil if they slope or take more keys than that.
func Stairs(most int, curves ...Curve) (keys []Key) {
	for _, key := range sample(curves) {
		if len(keys) == 0 || !slices.Equal(key.Values, keys[len(keys)-1].Values) {
			if keys = append(keys, key); len(keys) > most {
				return nil
			}
		}
	}
	return keys
}

// Sampled returns a curve that looks its values up, in place of one that is slow to work out.
func (c Curve) Sampled() Curve {
	samples := sample([]Curve{c})
	return func(u float64) float64 { return samples[min(max(int(math.Round(u*steps)), 0), steps)].Values[0] }
}
