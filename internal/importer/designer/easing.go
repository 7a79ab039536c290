package designer

import (
	"math"

	"github.com/anime/anime/internal/importer/value"
)

// easings are the marks that may follow a ~, and the share of the change that each has made over time.
var easings = []struct {
	mark string
	done value.Curve
}{
	{"~<", func(u float64) float64 { return u * u }},
	{"~>", func(u float64) float64 { return u * (2 - u) }},
	{"~<>", func(u float64) float64 { return u * u * (3 - 2*u) }},
}

// alphaEasing returns the mark that best takes the alpha to one case of its end. Only Cocos clamps both ends before it blends
// them. The others clamp the blend, so an alpha that starts out of bounds is slow to change, and one that ends there is quick.
func (t *translator) alphaEasing(endCase value.Range) string {
	start, end := t.channel("start", "Alpha"), t.channel("finish", "Alpha")
	switch {
	case t.Player == Cocos:
		return "~"
	case len(t.endAlphas()) == 1:
	case !endCase.Fixed():
		end = endCase
	case endCase.From == 0:
		end.To = 0
	default:
		end.From = 1
	}
	// A mark must be clearly better than none.
	best, least := "~", easingMiss(value.Line(0, 1), start, end)-0.015
	for _, easing := range easings {
		if miss := easingMiss(easing.done, start, end); miss < least {
			best, least = easing.mark, miss
		}
	}
	return best
}

// easingMiss returns how far the mean and the spread of many particles are off, on average over a life, if they ease between
// clamped ends in place of clamping a blend.
func easingMiss(done value.Curve, start, end value.Range) (miss float64) {
	const samples = 12
	share := func(i int) float64 { return (float64(i) + 0.5) / samples }
	clamp := func(x float64) float64 { return min(max(x, 0), 1) }
	for age := range samples {
		var want, got []value.Share
		for i := range samples * samples {
			from, to := start.At(share(i%samples)), end.At(share(i/samples))
			want = append(want, value.Share{Range: value.Exactly(clamp(value.Line(from, to)(share(age)))), Weight: 1})
			got = append(got, value.Share{Range: value.Exactly(value.Line(clamp(from), clamp(to))(done(share(age)))), Weight: 1})
		}
		w, g := value.Merge(want), value.Merge(got)
		miss += math.Hypot(w.Mean()-g.Mean(), w.Deviation()-g.Deviation()) / samples
	}
	return miss
}
