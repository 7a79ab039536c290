package raster

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A ramp is a quantity that changes linearly over the screen. Its value at a pixel is its dot product with (x, y, 1).
type ramp = mgl64.Vec3

func valueAt(r ramp, x, y int) float64 {
	return r[0]*(float64(x)+0.5) + r[1]*(float64(y)+0.5) + r[2]
}

// A quad is a sprite projected on the screen. Its texture coordinates, each from 0 to 1, are u/q and v/q.
// A triangle is stored as the half of a quad in which those two add up to 1 or less.
type quad struct {
	u, v, q       ramp
	z             ramp    // in normalised device coordinates
	limits        [6]ramp // the four edges and the near and far planes; a pixel is inside if none is negative
	top, bottom   int
	width         int
	foreshortened bool
}

// project takes a sprite's four corners, or a triangle's three. It returns false if they have no area on screen.
func project(viewProjection mgl32.Mat4, corners []mgl32.Vec3, size image.Point) (quad, bool) {
	var screen [4]mgl64.Vec3 // x and y in pixels, times w; and w
	var depth [4]float64
	top, bottom := math.Inf(1), math.Inf(-1)
	for i, corner := range corners {
		clip := viewProjection.Mul4x1(corner.Vec4(1))
		x, y, w := float64(clip[0]), float64(clip[1]), float64(clip[3])
		screen[i], depth[i] = mgl64.Vec3{(w + x) * float64(size.X) / 2, (w - y) * float64(size.Y) / 2, w}, float64(clip[2])
		if w > 0 {
			top, bottom = min(top, screen[i][1]/w), max(bottom, screen[i][1]/w)
		} else {
			top, bottom = math.Inf(-1), math.Inf(1)
		}
	}
	// The screen point is u×across + v×down + origin, up to scale; the ramps are that matrix's inverse.
	origin, across, down := screen[0], screen[1].Sub(screen[0]), screen[2].Sub(screen[0])
	scale := 1 / origin.Dot(across.Cross(down))
	if math.IsNaN(scale) || math.IsInf(scale, 0) || scale == 0 {
		return quad{}, false
	}
	u, v, q := down.Cross(origin).Mul(scale), origin.Cross(across).Mul(scale), across.Cross(down).Mul(scale)
	z := u.Mul(depth[1] - depth[0]).Add(v.Mul(depth[2] - depth[0])).Add(q.Mul(depth[0]))
	one := ramp{0, 0, 1}
	limits := [6]ramp{u, q.Sub(u), v, q.Sub(v), one.Add(z), one.Sub(z)}
	if len(corners) == 3 {
		limits[1], limits[3] = q.Sub(u).Sub(v), one
	}
	return quad{
		u: u, v: v, q: q, z: z,
		limits:        limits,
		top:           int(mgl64.Clamp(math.Floor(top), 0, float64(size.Y))),
		bottom:        int(mgl64.Clamp(math.Ceil(bottom), 0, float64(size.Y))),
		width:         size.X,
		foreshortened: math.Abs(across[2])+math.Abs(down[2]) > math.Abs(origin[2])/256,
	}, true
}

// span returns the pixels of a row whose centres are inside. A centre on an edge
// counts on one side only, so that a sprite n pixels wide always covers n.
func (q *quad) span(y int) (from, to int) {
	left, right := 0.0, float64(q.width)
	for _, limit := range q.limits {
		value := valueAt(limit, 0, y)
		switch slope := limit[0]; {
		case slope > 0:
			left = max(left, firstPixelFrom(-value/slope))
		case slope < 0:
			right = min(right, firstPixelFrom(-value/slope))
		case value < tie*limit[1]:
			return 0, 0
		}
	}
	if left < right {
		return int(left), int(right)
	}
	return 0, 0
}

// tie is the distance from an edge, in pixels, within which a centre counts as on it. It allows for the corners' rounding to float32.
const tie = 1.0 / 512

func firstPixelFrom(x float64) float64 { return math.Ceil(x - tie) }

func (q *quad) at(x, y int) (u, v float64) {
	w := 1 / valueAt(q.q, x, y)
	return valueAt(q.u, x, y) * w, valueAt(q.v, x, y) * w
}

// hypot is like math.Hypot, but faster because it takes no care over overflow.
func hypot(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// rates returns the most that u and v change in a step of one pixel.
// Like a GPU, it takes the differences within a block of 2×2.
func (q *quad) rates(x, y int) (across, down float64) {
	u, v := q.at(x, y)
	uBeside, vBeside := q.at(x^1, y)
	uAbove, vAbove := q.at(x, y^1)
	return hypot(uBeside-u, uAbove-u), hypot(vBeside-v, vAbove-v)
}
