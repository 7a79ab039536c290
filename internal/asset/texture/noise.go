package texture

import "sync"

// These are bounds on the values of turbulence and billows. Painters use them to skip the texels that no noise could make
// visible.
const strongestTurbulence, highestBillow = 0.93, 0.35

// turbulence is four octaves of gradient noise, from about -1 to 1, with four
// large features to the unit.
var turbulence = sync.OnceValue(func() *field {
	return tabulate(func(r *row, values *line) {
		r.addSwell(values, &zeros, 0.75, 1, 0, r.y, 4)
		r.addSwell(values, values, 0.375, 1, 0, r.y, 8)
		r.addSwell(values, values, 0.18, 1, 0, r.y, 16)
		r.addSwell(values, values, 0.08, 1, 0, r.y, 32)
	})
})

// billows is a packing of round bumps with creases between them, from about
// -0.5 to 0.5, five to the unit.
var billows = sync.OnceValue(func() *field {
	const period = 5
	return tabulate(func(r *row, nearest *line) {
		for i := range r.to {
			nearest[i] = 1
		}
		y := r.y * period
		for row := int(y) - 1; row <= int(y)+1; row++ {
			for column := -1; column <= period; column++ {
				site := (row+period)%period*period + (column+period)%period
				siteX, dy := float64(column)+random(site, 1), float64(row)+random(site, 2)-y
				for i := max(0, (column-1)*r.to/period); i < min(r.to, (column+2)*r.to/period+1); i++ {
					if dx := siteX - r.x[i]*period; dx*dx+dy*dy < nearest[i] {
						nearest[i] = dx*dx + dy*dy
					}
				}
			}
		}
		for i := range r.to {
			nearest[i] = 0.35 - 1.5*nearest[i]/(1+nearest[i]*0.6)
		}
	})
})

// A swellLine is Perlin's noise along one y, on a lattice that wraps after period cells.
type swellLine struct {
	period, low, high int
	y, ease           float64
}

func newSwellLine(y float64, period int) swellLine {
	y = (y + 64) * float64(period)
	row := int(y)
	y -= float64(row)
	return swellLine{period, row % period * period, (row + 1) % period * period, y, smoothstep(0, 1, y)}
}

// crossing gives the noise's value and slope where the line crosses a column of the lattice.
func (s *swellLine) crossing(column int) (value, slope float64) {
	column = int(uint32(column) % uint32(s.period))
	low, high := s.low+column, s.high+column
	return 2 * mix(spread(low, s.period+1)*s.y, spread(high, s.period+1)*(s.y-1), s.ease), 2 * mix(spread(low, s.period), spread(high, s.period), s.ease)
}

// swell is one octave of noise, from about -1 to 1, that repeats every unit. It
// is computed, because a field's interpolation shows in thin lines and slopes.
// Coordinates must be above -64.
func swell(x, y float64, period int) float64 {
	s := newSwellLine(y, period)
	x = (x + 64) * float64(period)
	left, leftSlope := s.crossing(int(x))
	right, rightSlope := s.crossing(int(x) + 1)
	t := x - float64(int(x))
	return mix(left+leftSlope*t, right+rightSlope*(t-1), t*t*(3-2*t))
}

// addSwell sets sum to base plus weight*swell(x*scale+shift, y, period). scale must be positive.
func (r *row) addSwell(sum, base *line, weight, scale, shift, y float64, period int) {
	s, xs, i, to := newSwellLine(y, period), r.x, r.from, r.to
	scale, shift = scale*float64(period), (shift+64)*float64(period)
	column := int(xs[min(i, len(xs)-1)]*scale + shift)
	right, rightSlope := s.crossing(column)
	for ; i < to; column++ {
		left, leftSlope, start := right, rightSlope, shift-float64(column)
		right, rightSlope = s.crossing(column + 1)
		for ; i < to && xs[i]*scale+start < 1; i++ {
			t := xs[i]*scale + start
			sum[i] = base[i] + weight*mix(left+leftSlope*t, right+rightSlope*(t-1), t*t*(3-2*t))
		}
	}
}

// random hashes an index and a stream to a number from 0 to 1.
func random(index, stream int) float64 {
	h := uint32(index+1)*0x9e3779b1 ^ uint32(stream+1)*0x85ebca6b
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float64(h^h>>16) / (1 << 32)
}

// spread is like random, but returns a number from -1 to 1.
func spread(index, stream int) float64 { return 2*random(index, stream) - 1 }
