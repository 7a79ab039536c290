// Package value describes what the imported formats animate: random ranges, curves over a life, and sums of their products.
package value

import "math"

// A Range is a number that is drawn evenly between its ends. They may be in either order, which matters once a die picks it.
type Range struct{ From, To float64 }

// Exactly returns the range that holds only x.
func Exactly(x float64) Range { return Range{x, x} }

// Around returns the range that reaches so far on either side of mean.
func Around(mean, reach float64) Range { return Range{mean - math.Abs(reach), mean + math.Abs(reach)} }

// WithMoments returns the range that has that mean and that standard deviation.
func WithMoments(mean, deviation float64) Range { return Around(mean, math.Sqrt(3)*deviation) }

// Min returns the lower end.
func (r Range) Min() float64 { return min(r.From, r.To) }

// Max returns the higher end.
func (r Range) Max() float64 { return max(r.From, r.To) }

// Peak returns the end that is farther from 0.
func (r Range) Peak() float64 {
	if math.Abs(r.From) > math.Abs(r.To) {
		return r.From
	}
	return r.To
}

// Width returns the distance between the ends.
func (r Range) Width() float64 { return math.Abs(r.To - r.From) }

// Mean returns the middle.
func (r Range) Mean() float64 { return (r.From + r.To) / 2 }

// Deviation returns the standard deviation of a draw.
func (r Range) Deviation() float64 { return r.Width() / math.Sqrt(12) }

// Fixed reports whether the ends are the same, but for rounding.
func (r Range) Fixed() bool { return r.Width() <= 1e-6*math.Abs(r.Peak())+1e-9 }

// Zero reports whether every draw is 0, but for rounding.
func (r Range) Zero() bool { return math.Abs(r.Peak()) < 1e-9 }

// At returns the number that is that share of the way from one end to the other.
func (r Range) At(share float64) float64 { return r.From + (r.To-r.From)*share }

// Times multiplies both ends.
func (r Range) Times(k float64) Range { return Range{r.From * k, r.To * k} }

// Plus adds to both ends.
func (r Range) Plus(x float64) Range { return Range{r.From + x, r.To + x} }

// Sorted puts the lower end first.
func (r Range) Sorted() Range { return Range{r.Min(), r.Max()} }

// Within moves each end that is outside the bounds onto them.
func (r Range) Within(lo, hi float64) Range {
	return Range{min(max(r.From, lo), hi), min(max(r.To, lo), hi)}
}

// A Share is a range, and how often it is the one that is drawn from.
type Share struct {
	Range
	Weight float64
}

// Clamped returns what is drawn if each draw is held within the bounds: the part of the range between them, and then each
// bound that it passes.
func (r Range) Clamped(lo, hi float64) []Share {
	inside := r.Sorted().Within(lo, hi)
	if inside.Fixed() {
		return []Share{{inside, 1}}
	}
	shares := []Share{{inside, inside.Width() / r.Width()}}
	if r.Min() < lo {
		shares = append(shares, Share{Exactly(lo), (lo - r.Min()) / r.Width()})
	}
	if r.Max() > hi {
		shares = append(shares, Share{Exactly(hi), (r.Max() - hi) / r.Width()})
	}
	return shares
}

// Merge returns the one range that has the same mean and spread as a mixture.
func Merge(shares []Share) Range {
	var weight, mean, variance float64
	for _, s := range shares {
		weight, mean = weight+s.Weight, mean+s.Weight*s.Mean()
	}
	mean /= weight
	for _, s := range shares {
		variance += s.Weight / weight * (s.Deviation()*s.Deviation() + (s.Mean()-mean)*(s.Mean()-mean))
	}
	return WithMoments(mean, math.Sqrt(variance))
}

// Bands cuts a range of positive numbers into at most so many parts, each of which spans about that ratio.
func (r Range) Bands(ratio float64, most int) []Share {
	if r.Fixed() || r.Max() <= 0 {
		return []Share{{r, 1}}
	}
	// Draws near 0 would take every band, and they are the ones that show least.
	floor := max(r.Min(), r.Max()/6)
	count := min(max(int(math.Ceil(math.Log(r.Max()/floor)/math.Log(ratio))), 1), most)
	bands := make([]Share, count)
	from := r.Min()
	for i := range bands {
		to := floor * math.Pow(r.Max()/floor, float64(i+1)/float64(count))
		bands[i], from = Share{Range{from, to}, (to - from) / r.Width()}, to
	}
	return bands
}
