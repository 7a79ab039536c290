package kernel

import "github.com/anime/anime/internal/render/drawlist"

// A Lens is a camera in the form that the kernels read. gen/collect.go depends on the order of its fields.
type Lens struct {
	// right's fourth number is the camera's Handedness.
	right, up, forward Lanes
	// The line of sight to a point is ray's first three numbers, plus the point times its fourth.
	ray Lanes
	// near and far are planes, positive inside.
	near, far Lanes
}

// NewLens returns a camera's lens.
func NewLens(c *drawlist.Camera) Lens {
	l := Lens{right: c.Right.Vec4(c.Handedness()), up: c.Up.Vec4(0), forward: c.Depth, ray: c.Eye.Vec4(0)}
	if c.Perspective {
		l.ray = Lanes{-c.Eye[0], -c.Eye[1], -c.Eye[2], 1}
	}
	z, w := c.ViewProjection.Row(2), c.ViewProjection.Row(3)
	l.near, l.far = w.Add(z), w.Sub(z)
	return l
}

// Table returns the lens as an argument.
func (l *Lens) Table() *Lanes { return Records(l) }
