package systems

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/drawlist"
	"github.com/anime/anime/internal/program"
)

// dress finishes a packed instance whose kind needs more than the kernel does,
// and reports whether the view shows it. plane is its place in Planes, if it needs one.
func (e *Engine) dress(in *drawlist.Instance, c *columns, row int, fx *effect, plane int) bool {
	t, scale, mirror := &c.transforms[row], c.sprites[row].Scale, c.kind&mirrored != 0
	position := affine.At(&in.Position)
	if c.kind&paused != 0 {
		*position = c.position(row).Along(c.motion(row), -fx.lag)
		in.Angle = t.Angle - (t.Spin+c.shifts[row][3])*fx.lag
	}
	if c.kind&framed != 0 {
		// The newest matrix, not the last tick's, so that the sprite never trails what it is attached to.
		frame := &fx.mover.target
		*position, scale, mirror = frame.Point(*position), frame.Scale, frame.Mirrored
		in.Size[0], in.Size[1] = in.Size[0]*scale, in.Size[1]*scale
	}
	if mirror && c.kind&(grounded|framed) != grounded|framed {
		in.Size[0], in.Angle = -in.Size[0], -in.Angle
	}
	if c.kind&dressed == 0 {
		return true
	}

	a, view, out := e.animationOf(c, row), &e.collect.view, e.collect.out
	if a.HiddenInFirstPerson && view.FirstPerson && (fx.owner == 0 || fx.owner == view.Owner) ||
		e.sheets[in.Tag.Sheet()].Image == nil {
		return false
	}
	if fx.kind&dressed != 0 {
		color, tint := &c.colors[row], &fx.tint
		in.Color[0], in.Color[1] = tinted(color.R*tint[0], 255), tinted(color.G*tint[1], 255)
		in.Color[2], in.Color[3] = tinted(color.B*tint[2], 255), tinted(color.A*tint[3], 128)
	}
	switch a.Facing {
	case program.FaceVelocity:
		motion := e.worldMotion(c, row)
		in.Angle += out.Camera.Heading(*position, motion)
		if stretch := a.Stretch * motion.Length(); in.Size[1] < 0 {
			in.Size[1] -= stretch
		} else {
			in.Size[1] += stretch
		}
	case program.FaceGround:
		axes := affine.Upright(1)
		if c.kind&framed != 0 {
			axes = fx.mover.target.Axes
		}
		sin, cos := program.SinCos(in.Angle)
		x, z, p := axes[0].Unit(), axes[2].Unit(), &out.Planes[plane]
		*affine.At(&p.Right), *affine.At(&p.Up) = x.Scaled(float32(cos)).Along(z, -float32(sin)), x.Scaled(-float32(sin)).Along(z, -float32(cos))
		in.Angle = float32(plane)
	}
	if a.Raise != 0 {
		out.Camera.Raise(in, a.Raise*scale)
	}
	return true
}

func tinted(channel, ceiling float32) uint8 {
	if channel > ceiling {
		return uint8(ceiling)
	}
	return uint8(channel + 0.5)
}
