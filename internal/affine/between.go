package affine

import "math"

// smallTurn is the most radians by which axes may turn and still be blended along straight lines.
// That leaves them short by an eighth of its square at most, which is 0.125%.
const smallTurn = 0.1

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
	default:
		f.turnBetween(&a.Axes, &b.Axes, fraction)
		return
	}
	f.Mirrored = b.Mirrored
}

func (f *Frame) turnBetween(a, b *Axes, fraction float32) {
	axis, degrees := turnBetween(a, b)
	back, on := turnAbout(axis, -degrees), turnAbout(axis, float32(degrees*fraction))
	var axes Axes
	for i, from := range a {
		axes[i] = on.apply(from.Along(back.apply(b[i]).Sub(from), fraction))
	}
	f.setAxes(axes[0], axes[1], axes[2], 1)
}

// A turn is a rotation about a unit axis.
type turn struct {
	axis           Vec
	sin, cos, rest float32
}

func turnAbout(axis Vec, degrees float32) turn {
	sin, cos := SinCos(degrees)
	return turn{axis, float32(sin), float32(cos), float32(1 - cos)}
}

func (t *turn) apply(v Vec) Vec {
	return v.Scaled(t.cos).Along(t.axis.Cross(v), t.sin).Along(t.axis, float32(t.axis.Dot(v)*t.rest))
}

// square returns right-handed orthonormal axes, built from a[first] and the axis after it.
func (a *Axes) square(first int) (Axes, bool) {
	x := a[first].Unit()
	z := x.Cross(a[(first+1)%3].Unit()).Unit()
	return Axes{x, z.Cross(x), z}, z != Vec{}
}

// turnBetween returns the turn that takes a to b, or none if either has collapsed to a line.
func turnBetween(a, b *Axes) (axis Vec, degrees float32) {
	for first := range 3 {
		from, fromSpans := a.square(first)
		to, toSpans := b.square(first)
		if fromSpans && toSpans {
			return turnBetweenSquare(&from, &to)
		}
	}
	return Vec{}, 0
}

func turnBetweenSquare(from, to *Axes) (axis Vec, degrees float32) {
	var twiceSin Vec
	twiceCos := float32(-1)
	for i := range from {
		twiceSin, twiceCos = twiceSin.Add(from[i].Cross(to[i])), twiceCos+from[i].Dot(to[i])
	}
	axis = twiceSin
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
	return axis.Unit(), angleOf(float64(twiceSin.Length()), float64(twiceCos))
}

// angleOf is math.Atan2 in degrees, for y ≥ 0 and not both 0, with the same bits on every processor.
func angleOf(y, x float64) float32 {
	if x < 0 {
		return 180 - angleOf(y, -x)
	}
	// Each round halves the angle, until two terms of the series are enough.
	const halvings = 6
	for range halvings {
		x += math.Sqrt(float64(x*x) + float64(y*y))
	}
	t := y / x
	return float32((t - float64(t*t)*t/3) * (1 << halvings * 180 / math.Pi))
}
