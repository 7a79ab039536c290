package affine

import "math"

// Between returns the frame a fraction of the way from a to b. It rotates at an even rate, the shorter way round, and
// blends whatever else differs. If only one of the two is mirrored, the result has b's axes at every fraction.
func Between(a, b *Frame, fraction float32) Frame {
	if fraction >= 1 {
		return *b
	}
	between := *b
	between.Origin = a.Origin.Along(b.Origin.Sub(a.Origin), fraction)
	if a.Axes == b.Axes || a.Mirrored != b.Mirrored {
		return between
	}
	axis, degrees := turnBetween(&a.Axes, &b.Axes)
	var axes Axes
	for i := range axes {
		from, to := a.Axes[i], b.Axes[i].turned(axis, -degrees)
		axes[i] = from.Along(to.Sub(from), fraction).turned(axis, float32(degrees*fraction))
	}
	return NewFrame(axes, between.Origin, 1)
}

// turned returns v turned about a unit axis.
func (v Vec) turned(axis Vec, degrees float32) Vec {
	sin, cos := SinCos(degrees)
	return v.Scaled(float32(cos)).Along(axis.Cross(v), float32(sin)).Along(axis, float32(axis.Dot(v)*float32(1-cos)))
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
