package drawlist

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// clip returns one clip-space coordinate of a point (w = 1) or a vector (w = 0).
func (c *Camera) clip(row int, p *mgl32.Vec3, w float32) float32 {
	m := &c.ViewProjection
	return m[row]*p[0] + m[row+4]*p[1] + m[row+8]*p[2] + m[row+12]*w
}

// Heading returns the angle that turns a sprite's top toward its motion on screen, or 0 if it has none.
func (c *Camera) Heading(position, motion mgl32.Vec3) float32 {
	across := motion
	ray := c.Depth.Vec3()
	if c.Perspective {
		ray = position.Sub(c.Eye)
	}
	// Motion along the line of sight doesn't show.
	if depth := ray.Dot(c.Depth.Vec3()); depth > 0 {
		across = motion.Sub(ray.Mul(motion.Dot(c.Depth.Vec3()) / depth))
	}
	x, y := across.Dot(c.Right), across.Dot(c.Up)
	if x*x+y*y <= 1e-10*motion.Dot(motion) {
		return 0
	}
	return atan2Degrees(-x, y)
}

// atan2Degrees is math.Atan2 to within a hundredth of a degree, several times as fast.
func atan2Degrees(y, x float32) float32 {
	a, b := math.Abs(float64(y)), math.Abs(float64(x))
	// Measured from 45°, the tangent stays within ±1. Halving the angle shortens the series.
	t := (a - b) / (a + b)
	t /= 1 + math.Sqrt(1+t*t)
	t2 := t * t
	fromAxis := 45 + (360/math.Pi)*t*(1+t2*(-1.0/3+t2*(1.0/5+t2*(-1.0/7+t2*(1.0/9)))))
	return float32(math.Copysign(90-math.Copysign(90-fromAxis, float64(x)), float64(y)))
}

// Raise brings an instance nearer by some distance along its line of sight, and shrinks it to
// look the same. It stops short of the near and far planes, so that raising never hides a sprite.
func (c *Camera) Raise(in *Instance, distance float32) {
	p := in.Position
	step, shrink := c.Depth.Vec3().Mul(-distance), float32(0)
	if c.Perspective {
		depth := c.Depth.Dot(p.Vec4(1))
		if depth <= 0 {
			return
		}
		shrink = distance / depth
		step = c.Eye.Sub(p).Mul(shrink)
	}
	z, w, dz, dw := c.clip(2, &p, 1), c.clip(3, &p, 1), c.clip(2, &step, 0), c.clip(3, &step, 0)
	fraction := float32(1)
	for _, side := range [2]float32{1, -1} {
		if inside, closing := w+side*z, -(dw + side*dz); inside <= 0 {
			return
		} else if closing*fraction > 0.99*inside {
			fraction = 0.99 * inside / closing
		}
	}
	in.Position = p.Add(step.Mul(fraction))
	in.Size[0] *= 1 - shrink*fraction
	in.Size[1] *= 1 - shrink*fraction
}

// Snap moves an instance so that, unturned, its top left corner is on a whole pixel of a target.
func (c *Camera) Snap(in *Instance, target image.Point) {
	w := c.clip(3, &in.Position, 1)
	if in.Tag&Ground != 0 || w <= 0 {
		return
	}
	for row, axis := range [2]*mgl32.Vec3{&c.Right, &c.Up} {
		// Pixels count from the left, and from the top, as a 2D game counts them.
		half := [2]float64{float64(target.X) / 2, -float64(target.Y) / 2}[row]
		perUnit := float64(c.clip(row, axis, 0)/w) * half
		if perUnit == 0 {
			continue
		}
		edge := float64(c.clip(row, &in.Position, 1)/w)*half + math.Abs(half) - math.Abs(float64(in.Size[row])*perUnit)/2
		// The bias keeps rounding error from tipping an edge that lies on a half pixel.
		in.Position = in.Position.Add(axis.Mul(float32((math.Floor(edge+0.501) - edge) / perUnit)))
	}
}
