package affine

import "github.com/go-gl/mathgl/mgl32"

// Axes are where a frame's X, Y and Z point.
type Axes [3]mgl32.Vec3

// Upright returns the world's axes at a scale.
func Upright(scale float32) Axes { return Axes{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}} }

// Apply returns the vector with coordinates v on these axes.
func (a *Axes) Apply(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(a[0][0]*v[0]) + float32(a[1][0]*v[1]) + float32(a[2][0]*v[2]),
		float32(a[0][1]*v[0]) + float32(a[1][1]*v[1]) + float32(a[2][1]*v[2]),
		float32(a[0][2]*v[0]) + float32(a[1][2]*v[1]) + float32(a[2][2]*v[2]),
	}
}

// Times returns inner's axes, given on a's, in the space that holds a.
func (a *Axes) Times(inner *Axes) Axes {
	return Axes{Tamed(a.Apply(inner[0])), Tamed(a.Apply(inner[1])), Tamed(a.Apply(inner[2]))}
}

func (a *Axes) determinant() float64 { return Dot(a[0], cross(a[1], a[2])) }

// Inverse returns the axes that undo a, or zeros if a is flat.
func (a *Axes) Inverse() Axes {
	var inverse Axes
	determinant := a.determinant()
	if determinant == 0 {
		return inverse
	}
	for row := range 3 {
		for column, x := range cross(a[(row+1)%3], a[(row+2)%3]) {
			inverse[column][row] = Tame(float32(float64(x) / determinant))
		}
	}
	return inverse
}

// Aim returns the axes that the shortest turn from +Y to direction gives.
// Straight down is half a turn about Z, which keeps a 2D effect in its plane.
func Aim(direction mgl32.Vec3) Axes {
	d := Unit(direction)
	sideways := float32(d[0]*d[0]) + float32(d[2]*d[2])
	switch {
	case sideways >= 1e-12:
		k := (1 - d[1]) / sideways
		xz := float32(-k * float32(d[0]*d[2]))
		return Axes{{1 - float32(k*float32(d[0]*d[0])), -d[0], xz}, d, {xz, -d[2], 1 - float32(k*float32(d[2]*d[2]))}}
	case d[1] < 0:
		return Axes{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}
	}
	return Upright(1)
}

// Frame is an effect's place in the world.
type Frame struct {
	Axes   Axes
	Origin mgl32.Vec3
	// Scale is the median length of the axes, so that a 2D game's (2, 2, 1) counts as 2.
	Scale    float32
	Mirrored bool
}

// NewFrame returns the frame with these axes, multiplied by scale.
func NewFrame(axes Axes, origin mgl32.Vec3, scale float32) Frame {
	f := Frame{Origin: Tamed(origin)}
	for i, axis := range axes {
		for j, x := range Scaled(axis, scale) {
			if x = min(max(x, -Limit), Limit); x >= 1/Limit || x <= -1/Limit {
				f.Axes[i][j] = x
			}
		}
	}
	x, y, z := Length(f.Axes[0]), Length(f.Axes[1]), Length(f.Axes[2])
	f.Scale = max(min(x, y), min(max(x, y), z))
	f.Mirrored = f.Axes.determinant() < 0
	return f
}

// FromMatrix returns the frame of m multiplied by scale, unless m isn't Usable.
func FromMatrix(m *mgl32.Mat4, scale float32) (Frame, bool) {
	if !Usable(m[:]...) {
		return Frame{}, false
	}
	axes := Axes{mgl32.Vec3(m[0:3]), mgl32.Vec3(m[4:7]), mgl32.Vec3(m[8:11])}
	origin := mgl32.Vec3(m[12:15])
	if scale == 1 && axes == Upright(1) {
		return Frame{Axes: axes, Origin: Tamed(origin), Scale: 1}, true
	}
	return NewFrame(axes, origin, scale), true
}

// Upright reports whether the frame only moves and evenly scales, and can be undone.
func (f *Frame) Upright() bool { return f.Scale > 0 && f.Axes == Upright(f.Scale) }

// Point returns the world position of a point in the frame.
func (f *Frame) Point(p mgl32.Vec3) mgl32.Vec3 { return f.Axes.Apply(p).Add(f.Origin) }

// Between returns the frame a fraction of the way from a to b. The axes keep their length as
// they turn. Across a mirroring or a turn of more than 90°, they are b's all the way.
func Between(a, b *Frame, fraction float32) Frame {
	if fraction >= 1 {
		return *b
	}
	between := *b
	between.Origin = Along(a.Origin, b.Origin.Sub(a.Origin), fraction)
	if a.Axes == b.Axes || a.Mirrored != b.Mirrored {
		return between
	}
	var axes Axes
	for i := range axes {
		if Dot(a.Axes[i], b.Axes[i]) < 0 {
			return between
		}
		from, to := Length(a.Axes[i]), Length(b.Axes[i])
		axes[i] = Scaled(Unit(Along(a.Axes[i], b.Axes[i].Sub(a.Axes[i]), fraction)), from+float32((to-from)*fraction))
	}
	return NewFrame(axes, between.Origin, 1)
}
