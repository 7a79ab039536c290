package value

import "math"

// A Term is a number that each particle draws once, times a curve over its life.
type Term struct {
	Draw   Range
	Weight Curve
}

// A Track is a property over a particle's life: a sum of terms, whose draws are independent.
type Track []Term

// At returns a range with the mean and the spread that the track has at one time.
func (t Track) At(u float64) Range {
	var mean, variance float64
	for _, term := range t {
		part := term.Draw.Times(term.Weight(u))
		mean, variance = mean+part.Mean(), variance+part.Deviation()*part.Deviation()
	}
	return WithMoments(mean, math.Sqrt(variance))
}

// Mean returns the track's mean over time.
func (t Track) Mean() Curve { return func(u float64) float64 { return t.At(u).Mean() } }

// Flat reports whether the track never changes.
func (t Track) Flat() bool { return t.every(Curve.Flat) }

// Straight reports whether the track changes at a steady rate.
func (t Track) Straight() bool { return t.every(Curve.Straight) }

func (t Track) every(test func(Curve) bool) bool {
	for _, term := range t {
		if !term.Draw.Zero() && !test(term.Weight) {
			return false
		}
	}
	return true
}

// Random returns the terms that differ between particles.
func (t Track) Random() (random Track) {
	for _, term := range t {
		if !term.Draw.Fixed() && !term.Weight.Bounds().Zero() {
			random = append(random, term)
		}
	}
	return random
}

// Map returns the track with each weight replaced.
func (t Track) Map(replace func(Curve) Curve) Track {
	mapped := make(Track, len(t))
	for i, term := range t {
		mapped[i] = Term{term.Draw, replace(term.Weight)}
	}
	return mapped
}

// Integral returns the track of the area under this one, as a distance is to a speed.
func (t Track) Integral() Track { return t.Map(func(c Curve) Curve { return c.Integral }) }

// Split rewrites the track as draw × factor + rest, which a script can follow with one random number. That is exact unless
// two terms are random, and then it has the right mean and spread at each time. The factor's peak is 1, unless it is all 0.
func (t Track) Split() (draw Range, factor, rest Curve) {
	switch random := t.Random(); {
	case t.Flat():
		return t.At(0), Constant(1), Constant(0)
	case len(random) == 0:
		draw, factor = Exactly(1), t.Mean()
	case len(random) == 1:
		draw, factor = random[0].Draw, random[0].Weight
	default:
		draw = random[len(random)-1].Draw
		width := draw.Width()
		factor = func(u float64) float64 { return t.At(u).Width() / width }
	}
	if peak := roundIfNear(factor.Bounds().Peak()); peak != 0 && math.Abs(peak-1) > 0.005 {
		draw, factor = draw.Times(peak), factor.Times(1/peak)
	}
	rest = func(u float64) float64 { return t.At(u).Mean() - draw.Mean()*factor(u) }
	if math.Abs(rest.Bounds().Peak()) < 1e-3*math.Abs(draw.Peak()) {
		rest = Constant(0)
	}
	return draw, factor, rest
}

// roundIfNear returns x to two digits, if that hardly changes it. A peak that falls between two samples is found a little
// low, and would spoil its author's round number.
func roundIfNear(x float64) float64 {
	grain := math.Pow(10, math.Floor(math.Log10(math.Abs(x)))-1)
	if round := math.Round(x/grain) * grain; math.Abs(round-x) < 0.002*math.Abs(x) {
		return round
	}
	return x
}

// Ends returns the start and the end of a straight track, if no draw has a part in both.
func (t Track) Ends() (start, end Range, ok bool) {
	for _, term := range t.Random() {
		if math.Abs(term.Weight(0)) > 0.004 && math.Abs(term.Weight(1)) > 0.004 {
			return start, end, false
		}
	}
	return t.At(0), t.At(1), t.Straight()
}
