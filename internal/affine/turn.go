package affine

import "math"

// A Turn is a rotation, as a unit quaternion: x, y and z, and then w.
type Turn [4]float32

// NoTurn leaves everything as it is.
var NoTurn = Turn{3: 1}

// TurnBy returns the turn by some degrees about X, then about the Y that this leaves, and then about the Z that those leave.
func TurnBy(degrees Vec) Turn {
	whole := NoTurn
	for axis, angle := range degrees.Array() {
		if angle != 0 {
			sin, cos := SinCos(angle / 2)
			part := Turn{3: float32(cos)}
			part[axis] = float32(sin)
			whole = whole.Times(part)
		}
	}
	return whole
}

func (q Turn) vec() Vec { return Vec{q[0], q[1], q[2]} }

// Times returns q followed by a turn about the axes that q leaves.
func (q Turn) Times(r Turn) Turn {
	a, b := q.vec(), r.vec()
	v := a.Cross(b).Along(a, r[3]).Along(b, q[3])
	return Turn{v.X, v.Y, v.Z, float32(q[3]*r[3]) - a.Dot(b)}
}

// Inverse returns the turn that undoes q.
func (q Turn) Inverse() Turn { return Turn{-q[0], -q[1], -q[2], q[3]} }

// Mirrored returns q as it looks when X is negated.
func (q Turn) Mirrored() Turn { return Turn{q[0], -q[1], -q[2], q[3]} }

func (q Turn) dot(r Turn) float32 { return q.vec().Dot(r.vec()) + float32(q[3]*r[3]) }

// Unit takes away the error in length that many products leave.
func (q Turn) Unit() Turn {
	k := float32(1 / math.Sqrt(float64(q.dot(q))))
	return Turn{float32(q[0] * k), float32(q[1] * k), float32(q[2] * k), float32(q[3] * k)}
}

// Towards returns a turn that is some of the way to r, by the shorter way round.
func (q Turn) Towards(r Turn, fraction float32) Turn {
	kept := 1 - fraction
	if q.dot(r) < 0 {
		fraction = -fraction
	}
	for i := range q {
		q[i] = float32(q[i]*kept) + float32(r[i]*fraction)
	}
	return q.Unit()
}

// Axes returns where the turn takes X, Y and Z.
func (q Turn) Axes() Axes {
	x, y, z, w := q[0], q[1], q[2], q[3]
	sum := func(a, b, c, d float32) float32 { return float32(2 * (float32(a*b) + float32(c*d))) }
	return Axes{
		{1 - sum(y, y, z, z), sum(x, y, z, w), sum(x, z, -y, w)},
		{sum(x, y, -z, w), 1 - sum(x, x, z, z), sum(y, z, x, w)},
		{sum(x, z, y, w), sum(y, z, -x, w), 1 - sum(x, x, y, y)},
	}
}
