package texture

import (
	"math"
	"sync"
)

const (
	turn  = 2 * math.Pi
	sin60 = 0.8660254037844386
)

// least is min without the care for NaN and -0, which is slow.
func least(a, b float64) float64 { return 0.5 * (a + b - math.Abs(a-b)) }

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// smoothstep eases from 0 at from to 1 at to; from may be the greater.
func smoothstep(from, to, v float64) float64 {
	v = saturate((v - from) * (1 / (to - from)))
	return v * v * (3 - 2*v)
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// rim fades to nothing just inside the cell's edge, so that no quad shows.
func rim(radius float64) float64 { return smoothstep(0.97, 0.8, radius) }

// A curve approximates a function with cubic pieces, to about ten digits, so the error can't show in a byte. Reading one
// is inlined, unlike a call to package math. Its last piece is 0, and is used for every x beyond the end.
type curve [pieces + 1]struct{ a, b, c, d float64 }

const pieces = 1024

// fit makes c.at(x*pieces/end) give f(x), for x from 0 up to end.
func (c *curve) fit(end float64, f func(x float64) float64) {
	step, last := end/pieces, f(0)
	for i := range pieces {
		x := float64(i) * step
		y0, y1, y2, y3 := last, f(x+step/3), f(x+2*step/3), f(x+step)
		p := &c[i]
		p.a, p.b, p.c, p.d = y0, -5.5*y0+9*y1-4.5*y2+y3, 9*y0-22.5*y1+18*y2-4.5*y3, 4.5*(y3-y0)+13.5*(y1-y2)
		last = y3
	}
}

func (c *curve) at(x float64) float64 {
	p := &c[min(uint(int(x)), pieces)]
	x -= float64(int(x))
	return p.a + x*(p.b+x*(p.c+x*p.d))
}

var decays, sines, arctangents curve

// longestDecay is the x from which decay(x) counts as 0.
const longestDecay = 24

var fitCurves = sync.OnceFunc(func() {
	decays.fit(longestDecay, func(x float64) float64 { return math.Exp(-x) })
	sines.fit(turn, math.Sin)
	// This curve maps x/(x+y) to the angle from the y axis, in turns. It runs one piece past 1, so that it includes 1
	// itself.
	arctangents.fit(pieces/(pieces-1.0), func(t float64) float64 { return math.Atan2(t, 1-t) / turn })
})

// decay returns e to the power -x. x must not be negative.
func decay(x float64) float64 { return decays.at(x * (pieces / float64(longestDecay))) }

// bell is 1 at 0 and has fallen to about a third at ±width.
func bell(v, width float64) float64 {
	return decays.at(v * v * (pieces / float64(longestDecay) / (width * width)))
}

// sine returns the sine of an angle in turns, which must be above -64.
func sine(turns float64) float64 {
	turns = (turns + 64) * pieces
	return sines.at(turns - float64(int(turns)&-pieces))
}
