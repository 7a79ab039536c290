package affine

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Axes are where a frame's X, Y and Z point.
type Axes [3]Vec

// Upright returns the world's axes at a scale.
func Upright(scale float32) Axes { return Axes{{X: scale}, {Y: scale}, {Z: scale}} }

// IsUpright reports whether these are the world's axes at a scale.
func (a *Axes) IsUpright(scale float32) bool {
	return a[0] == Vec{X: scale} && a[1] == Vec{Y: scale} && a[2] == Vec{Z: scale}
}

// Apply returns the vector with coordinates v on these axes.
func (a *Axes) Apply(v Vec) Vec { return a[0].Scaled(v.X).Along(a[1], v.Y).Along(a[2], v.Z) }

// Times returns the product a × inner. It converts axes that are given relative to a into the space that a itself is given
// in.
func (a *Axes) Times(inner *Axes) Axes {
	return Axes{a.Apply(inner[0]).Tamed(), a.Apply(inner[1]).Tamed(), a.Apply(inner[2]).Tamed()}
}

func (a *Axes) determinant() float64 { return a[0].wideDot(a[1].Cross(a[2])) }

// Inverse returns the axes that undo a, or zeros if a is flat.
func (a *Axes) Inverse() Axes {
	determinant := a.determinant()
	if determinant == 0 {
		return Axes{}
	}
	over := func(x float32) float32 { return Tame(float32(float64(x) / determinant)) }
	x, y, z := a[1].Cross(a[2]), a[2].Cross(a[0]), a[0].Cross(a[1])
	return Axes{{over(x.X), over(y.X), over(z.X)}, {over(x.Y), over(y.Y), over(z.Y)}, {over(x.Z), over(y.Z), over(z.Z)}}
}

// Square orthonormalises the axes, keeping the direction of X, and returns the new X and Y. handed is -1 if Z is opposite
// to X × Y, and otherwise 1. Axes that have collapsed give the world's X and Y.
func (a *Axes) Square() (x, y Vec, handed float32) {
	x, z := a[0].Unit(), a[2].Unit()
	if y = a[1].Unit(); y == (Vec{}) {
		y = z.Cross(x)
	}
	normal := x.Cross(y).Unit()
	if normal == (Vec{}) {
		return Vec{X: 1}, Vec{Y: 1}, 1
	}
	if handed = 1; normal.Dot(z) < 0 {
		handed = -1
	}
	return x, normal.Cross(x), handed
}

// Aim returns the world's axes after the shortest rotation that takes +Y to direction. For straight down that is half a
// turn about Z, which keeps a 2D effect in its plane.
func Aim(direction Vec) Axes {
	d := direction.Unit()
	sideways := float32(d.X*d.X) + float32(d.Z*d.Z)
	switch {
	case sideways >= 1e-12:
		k := (1 - d.Y) / sideways
		xz := float32(-k * float32(d.X*d.Z))
		return Axes{{1 - float32(k*float32(d.X*d.X)), -d.X, xz}, d, {xz, -d.Z, 1 - float32(k*float32(d.Z*d.Z))}}
	case d.Y < 0:
		return Axes{{X: -1}, {Y: -1}, {Z: 1}}
	}
	return Upright(1)
}

// Frame is an effect's place in the world.
type Frame struct {
	Axes   Axes
	Origin Vec
	// Scale is the median length of the axes, so that a 2D game's (2, 2, 1) counts as 2.
	Scale    float32
	Mirrored bool
}

// NewFrame returns the frame with these axes, multiplied by scale.
func NewFrame(axes Axes, origin Vec, scale float32) Frame {
	f := Frame{Origin: origin.Tamed()}
	f.setAxes(axes[0], axes[1], axes[2], scale)
	return f
}

// SetAxes gives the frame the axes of m, multiplied by scale. m's numbers must be Usable.
func (f *Frame) SetAxes(m *mgl32.Mat4, scale float32) {
	f.setAxes(Vec{m[0], m[1], m[2]}, Vec{m[4], m[5], m[6]}, Vec{m[8], m[9], m[10]}, scale)
}

func (f *Frame) setAxes(x, y, z Vec, scale float32) {
	if scale != 1 {
		x, y, z = x.Scaled(scale), y.Scaled(scale), z.Scaled(scale)
	}
	x = Vec{withinLimit(x.X), withinLimit(x.Y), withinLimit(x.Z)}
	y = Vec{withinLimit(y.X), withinLimit(y.Y), withinLimit(y.Z)}
	z = Vec{withinLimit(z.X), withinLimit(z.Y), withinLimit(z.Z)}
	f.Axes[0], f.Axes[1], f.Axes[2] = x, y, z
	// Numbers that aren't negative are in the same order as their bits, which are faster to compare.
	a, b, c := math.Float64bits(x.wideDot(x)), math.Float64bits(y.wideDot(y)), math.Float64bits(z.wideDot(z))
	f.Scale = float32(math.Sqrt(math.Float64frombits(max(min(a, b), min(max(a, b), c)))))
	f.Mirrored = x.wideDot(y.Cross(z)) < 0
}

// withinLimit returns 0 for a number that is smaller than 1/Limit, and ±Limit for one that is larger than Limit.
func withinLimit(x float32) float32 {
	bits := math.Float32bits(x)
	size := bits &^ signBit
	if size > math.Float32bits(Limit) {
		bits ^= size ^ math.Float32bits(Limit)
	}
	if size < math.Float32bits(1/Limit) {
		bits = 0
	}
	return math.Float32frombits(bits)
}

// FromMatrix returns the frame of m multiplied by scale. It returns false if m's numbers aren't Usable.
func FromMatrix(m *mgl32.Mat4, scale float32) (f Frame, usable bool) {
	if !UsableMatrix(m) {
		return f, false
	}
	f.Origin = Vec{m[12], m[13], m[14]}.Tamed()
	f.SetAxes(m, scale)
	return f, true
}

// UsableMatrix is Usable for a matrix, and faster.
func UsableMatrix(m *mgl32.Mat4) bool { return UsableAxes(m) && UsableOrigin(m) }

// UsableAxes reports whether a matrix's first three columns are Usable.
func UsableAxes(m *mgl32.Mat4) bool {
	return (excess(m[0])|excess(m[1])|excess(m[2])|excess(m[3])|excess(m[4])|excess(m[5])|
		excess(m[6])|excess(m[7])|excess(m[8])|excess(m[9])|excess(m[10])|excess(m[11]))&signBit == 0
}

// UsableOrigin reports whether a matrix's last column is Usable.
func UsableOrigin(m *mgl32.Mat4) bool {
	return (excess(m[12])|excess(m[13])|excess(m[14])|excess(m[15]))&signBit == 0
}

// excess has its sign bit set if x isn't Usable.
func excess(x float32) uint32 { return math.Float32bits(Limit) - math.Float32bits(x)&^signBit }

// Compare reports whether two matrices differ in any bit of their axes, and in any bit of their last column.
func Compare(a, b *mgl32.Mat4) (turned, moved bool) {
	x, y := (*[4][4]uint32)(unsafe.Pointer(a)), (*[4][4]uint32)(unsafe.Pointer(b))
	return x[0] != y[0] || x[1] != y[1] || x[2] != y[2], x[3] != y[3]
}

// Upright reports whether the frame only translates and scales uniformly, by a factor above 0.
func (f *Frame) Upright() bool { return f.Scale > 0 && f.Axes.IsUpright(f.Scale) }

// Point returns the world position of a point in the frame.
func (f *Frame) Point(p Vec) Vec { return f.Axes.Apply(p).Add(f.Origin) }

// Product returns a × b.
func Product(a, b *mgl32.Mat4) (product mgl32.Mat4) {
	for i := range product {
		for j := range 4 {
			product[i] += float32(a[i%4+4*j] * b[i/4*4+j])
		}
	}
	return product
}

// Meet returns the point whose dot products with a, b and c are those in at, or zero if there is no one such point.
func Meet(a, b, c, at Vec) Vec {
	determinant := a.wideDot(b.Cross(c))
	if determinant == 0 {
		return Vec{}
	}
	x, y, z := b.Cross(c), c.Cross(a), a.Cross(b)
	solve := func(cofactors Vec) float32 { return float32(cofactors.wideDot(at) / determinant) }
	return Vec{solve(Vec{x.X, y.X, z.X}), solve(Vec{x.Y, y.Y, z.Y}), solve(Vec{x.Z, y.Z, z.Z})}
}
