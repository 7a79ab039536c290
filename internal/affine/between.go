package affine

import "math"

// smallTurn is the most radians by which axes may turn and still be blended along straight lines.
// That leaves them short by an eighth of its square at most, which is 0.03%.
const smallTurn = 0.05

// Towards returns the point a fraction of the way from v to w. From 1 on, that is exactly w.
func (v Vec) Towards(w Vec, fraction float32) Vec {
	if fraction >= 1 {
		return w
	}
	return v.Along(w.Sub(v), fraction)
}

// SetAxesBetween gives f the axes that are a fraction of the way from a's to b's, and leaves its origin alone. They rotate at an even
// rate, the shorter way round, and blend whatever else differs. If only one of the two is mirrored, they are b's at every fraction.
// f may be a or b.
func (f *Frame) SetAxesBetween(a, b *Frame, fraction float32) {
	x, y, z := b.Axes[0].Sub(a.Axes[0]), b.Axes[1].Sub(a.Axes[1]), b.Axes[2].Sub(a.Axes[2])
	// A turn of square axes moves their three ends by squared distances that add up to twice its square.
	switch change := x.Dot(x) + y.Dot(y) + z.Dot(z); {
	case fraction >= 1 || change == 0 || a.Mirrored != b.Mirrored:
		f.Axes, f.Scale = b.Axes, b.Scale
	case change <= float32(2*smallTurn*smallTurn*b.Scale)*b.Scale:
		f.Axes[0], f.Axes[1], f.Axes[2] = a.Axes[0].Along(x, fraction), a.Axes[1].Along(y, fraction), a.Axes[2].Along(z, fraction)
		f.Scale = a.Scale + float32((b.Scale-a.Scale)*fraction)
	case f.Axes.setOnArcs(&a.Axes, &b.Axes, fraction):
		f.Scale = a.Scale + float32((b.Scale-a.Scale)*fraction)
	default:
		f.turnBetween(&a.Axes, &b.Axes, fraction)
		return
	}
	f.Mirrored = b.Mirrored
}

// moderateTurn is the most radians for which the series in setOnArcs are right to 0.05%.
const moderateTurn = 0.6

// setOnArcs turns axes a fraction of the way from one set to another, several times as fast as Frame.turnBetween does. It reports
// false, and does nothing, unless both are at right angles, have the same lengths, and are no more than a moderateTurn apart.
func (a *Axes) setOnArcs(from, to *Axes, t float32) bool {
	const tolerance = 1e-3
	var weights [3]float32
	for i, axis := range to {
		weights[i] = 1 / axis.Dot(axis)
	}
	// spin is the turn's axis times its sine, and square is nearly its angle squared.
	var spin Vec
	var square, flaws float32
	for i, next := range [...]int{1, 2, 0} {
		chord, half := to[i].Sub(from[i]), float32(weights[i]/2)
		spin, square = spin.Along(from[i].Cross(chord), half), square+float32(chord.Dot(chord)*half)
		growth, skewFrom, skewTo := float32(from[i].Dot(from[i])*weights[i])-1, from[i].Dot(from[next]), to[i].Dot(to[next])
		skew := float32(float32(skewFrom*weights[i])*skewFrom) + float32(float32(skewTo*weights[i])*skewTo)
		flaws += float32(growth*growth) + float32(skew*weights[next])
	}
	// An axis of no length gives a NaN, which fails these too.
	if rigid, moderate := flaws <= tolerance*tolerance, square <= moderateTurn*moderateTurn; !rigid || !moderate {
		return false
	}
	// The end of each axis moves on a circle. It goes some way along the chord, and some way at right angles to that.
	bulge, twelfth := float32(t*(t-1)), float32(square/12)
	along := t + float32(float32(bulge*twelfth)*(1-float32(2*t)))
	across := float32(float32(bulge/2) * (1 + float32(twelfth*(2-bulge))))
	for i := range a {
		chord := to[i].Sub(from[i])
		a[i] = from[i].Along(chord, along).Along(spin.Cross(chord), across)
	}
	return true
}

// turnBetween is SetAxesBetween for a turn of any size.
func (f *Frame) turnBetween(a, b *Axes, fraction float32) {
	whole := turnBetween(a, b)
	sin, cos := SinCos(float32(angleOf(float64(whole.sin), float64(whole.cos)) * fraction))
	back, part := turn{whole.axis, -whole.sin, whole.cos}, turn{whole.axis, float32(sin), float32(cos)}
	var axes Axes
	for i, from := range a {
		axes[i] = part.apply(from.Along(back.apply(b[i]).Sub(from), fraction))
	}
	f.setAxes(axes[0], axes[1], axes[2], 1)
}

// A turn is a rotation about a unit axis.
type turn struct {
	axis     Vec
	sin, cos float32
}

func (t *turn) apply(v Vec) Vec {
	return v.Scaled(t.cos).Along(t.axis.Cross(v), t.sin).Along(t.axis, float32(t.axis.Dot(v)*float32(1-t.cos)))
}

// square returns right-handed orthonormal axes, built from a[first] and the axis after it.
func (a *Axes) square(first int) (Axes, bool) {
	x := a[first].Unit()
	z := x.Cross(a[(first+1)%3].Unit()).Unit()
	return Axes{x, z.Cross(x), z}, z != Vec{}
}

// turnBetween returns the turn that takes a to b, or none if either has collapsed to a line.
func turnBetween(a, b *Axes) turn {
	for first := range 3 {
		from, fromSpans := a.square(first)
		to, toSpans := b.square(first)
		if fromSpans && toSpans {
			return turnBetweenSquare(&from, &to)
		}
	}
	return turn{cos: 1}
}

func turnBetweenSquare(from, to *Axes) turn {
	var twiceSin Vec
	twiceCos := float32(-1)
	for i := range from {
		twiceSin, twiceCos = twiceSin.Add(from[i].Cross(to[i])), twiceCos+from[i].Dot(to[i])
	}
	axis := twiceSin
	if twiceCos < 0 {
		// Near a half turn the sine vanishes, so it can't give the axis. The axis is found from how points move instead,
		// since each moves at right angles to it.
		axis = Vec{}
		for i := range from {
			across := to[i].Sub(from[i]).Cross(to[(i+1)%3].Sub(from[(i+1)%3]))
			if across.Dot(across) > axis.Dot(axis) {
				axis = across
			}
		}
		if axis.Dot(twiceSin) < 0 {
			axis = axis.Scaled(-1)
		}
	}
	if axis = axis.Unit(); axis == (Vec{}) {
		return turn{cos: 1}
	}
	return turn{axis, float32(twiceSin.Length() / 2), float32(twiceCos / 2)}
}

// angleOf is math.Atan2 in degrees, for y ≥ 0 and not both 0, with the same bits on every processor.
func angleOf(y, x float64) float32 {
	if x < 0 {
		return 180 - angleOf(y, -x)
	}
	// Each round halves the angle, until four terms of the series are enough.
	const halvings = 3
	for range halvings {
		x += math.Sqrt(float64(x*x) + float64(y*y))
	}
	t := y / x
	t2 := float64(t * t)
	series := 1 - float64(t2*(1.0/3-float64(t2*(1.0/5-float64(t2*(1.0/7))))))
	return float32(float64(t*series) * (1 << halvings * 180 / math.Pi))
}
