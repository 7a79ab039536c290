package collect

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// planeScratch is large, so it is made only when the first block that has axes of its own is packed.
type planeScratch struct {
	// x and y take a Local block's axes in the world. right and up take axes that are turned toward the camera.
	x, y, right, up ecs.Column4
	// staging takes the planes of a block whose overrun would reach into another worker's part of the list.
	staging [ecs.ColumnRows]drawlist.Plane
}

// These hold one of the world's axes in every row. In any column of X axes, the fourth lane is negative if the axes are
// mirrored.
var worldX, worldY, worldBack = filledWith(affine.Vec{X: 1}), filledWith(affine.Vec{Y: 1}), filledWith(affine.Vec{Z: -1})

func filledWith(v affine.Vec) *ecs.Column4 {
	q := new(ecs.Column4)
	for row := range ecs.ColumnRows {
		q.SetVec(row, v)
	}
	return q
}

// mirrorsItself reports whether a block is drawn on axes that carry its mirroring, so that its width mustn't be negated as
// well.
func mirrorsItself(c *store.Columns) bool {
	own := c.Pose == program.Lying || c.Pose == program.Hanging || c.Pose == program.Standing || c.Pose == program.Tumbling ||
		c.Traits.Has(program.InRibbon) && c.Traits.Has(program.Aligned)
	return own && (c.Is(store.Local) || c.Traits.Has(program.Aligned))
}

// axes returns each row's X and Y axes in the world: those that it was born on, those of its effect's frame, or else the
// world's own, which worlds then reports. It leaves the frame of a sprite that lies on the ground to groundAxes.
func (p *packer) axes() (x, y kernel.Columns, worlds bool) {
	rows := &p.rows
	if p.planes == nil {
		p.planes = new(planeScratch)
	}
	x, y, worlds = kernel.From(worldX, 0), kernel.From(worldY, 0), true
	if rows.Traits.Has(program.Aligned) {
		x, y, worlds = rows.Extra(store.AxisX), rows.Extra(store.AxisY), false
	}
	if rows.Traits.Has(program.Tilts) {
		x, y = p.tiltedAxes(x, y)
		worlds = false
	}
	if !rows.Is(store.Local) || worlds && rows.Pose == program.Lying {
		return x, y, worlds
	}
	var right, up affine.Vec
	var handed float32
	for row := range rows.N {
		if row == 0 || !worlds || rows.Effect[row] != rows.Effect[row-1] {
			own := axesOf(x, y, row)
			inWorld := p.EffectOf(rows.Columns, row).DrawFrame().Axes.Times(&own)
			right, up, handed = inWorld.Square()
		}
		p.planes.x.Set(row, right.X, right.Y, right.Z, handed)
		p.planes.y.SetVec(row, up)
	}
	return kernel.From(&p.planes.x, 0), kernel.From(&p.planes.y, 0), false
}

// tiltedAxes turns each row's axes by its tilt at the moment that is being drawn.
func (p *packer) tiltedAxes(x, y kernel.Columns) (_, _ kernel.Columns) {
	rows, lags := &p.rows, p.lags(heldLagLane)
	// An aligned sprite's axes carry its mirroring. Any other that was left behind has only its image mirrored.
	mirrored := rows.Is(store.Mirrored) && !rows.Traits.Has(program.Aligned)
	for row := range rows.N {
		turn := affine.Turn(rows.Optional[store.Tilt].Lanes(row)).Towards(rows.Optional[store.TiltBefore].Lanes(row), lags.Get(row, 0))
		if mirrored {
			turn = turn.Mirrored()
		}
		own, tilt, handed := axesOf(x, y, row), turn.Axes(), x.Get(row, 3)
		right := own.Apply(tilt[0])
		p.planes.x.Set(row, right.X, right.Y, right.Z, handed)
		p.planes.y.SetVec(row, own.Apply(tilt[1]))
	}
	return kernel.From(&p.planes.x, 0), kernel.From(&p.planes.y, 0)
}

// axesOf completes a row's X and Y axes with their Z.
func axesOf(x, y kernel.Columns, row int) affine.Axes {
	axes := affine.Axes{scene.VecAt(x, row), scene.VecAt(y, row)}
	if axes[2] = axes[0].Cross(axes[1]); x.Get(row, 3) < 0 {
		axes[2] = axes[2].Scaled(-1)
	}
	return axes
}

// groundAxes returns the right and up of a sprite that lies on the ground, which are its X and -Z, given its X and Y.
func (p *packer) groundAxes(x, y kernel.Columns) (right, up kernel.Columns) {
	rows, planes := &p.rows, p.planes
	switch {
	case rows.Traits.Has(program.Aligned | program.Tilts):
		kernel.Backward(rows.N, kernel.From(&planes.up, 0), x, y)
	case rows.Is(store.Local):
		// The axes aren't made square, so that the sprite shears with its frame.
		for row := range rows.N {
			axes := &p.EffectOf(rows.Columns, row).DrawFrame().Axes
			planes.x.SetVec(row, axes[0].Unit())
			planes.up.SetVec(row, axes[2].Unit().Scaled(-1))
		}
		x = kernel.From(&planes.x, 0)
	default:
		return x, kernel.From(worldBack, 0)
	}
	return x, kernel.From(&planes.up, 0)
}

// orient writes each row's plane, and puts the plane's index in place of the angle. It may overwrite the list's planes up to limit.
func (p *packer) orient(first, limit int) {
	rows, s := &p.rows, &p.source
	x, y, worlds := p.axes()
	n, lens, right, up := rows.N, p.lens.Table(), kernel.From(&p.planes.right, 0), kernel.From(&p.planes.up, 0)
	switch rows.Pose {
	case program.Lying:
		x, y = p.groundAxes(x, y)
	case program.Upright, program.FacingEye:
		if rows.Pose == program.FacingEye && !p.out.Camera.Perspective {
			// An orthographic view has no eye to face, so the sprite stands upright on screen.
			for axis, along := range p.out.Camera.Up {
				kernel.Fill(n, up.Lane(uintptr(axis)), math.Float32bits(along))
			}
			y = up
		}
		kernel.FaceAboutAxis(n, right, s.position, y, lens)
		if x = right; rows.Pose == program.FacingEye && (p.out.Camera.Perspective || p.tilt == 0) {
			kernel.FaceEye(n, up, s.position, right, lens)
			y = up
		}
	case program.Streamlined:
		kernel.Streamline(n, right, up, kernel.From(&s.sizes, 0), s.motion, s.size, s.scale, p.deltas.FixedField(program.AppearanceField))
		x, y, s.size, s.scale = right, up, kernel.From(&s.sizes, 0), store.Ones()
	default:
	}

	planes := p.out.Planes[first:]
	if first+kernel.RoundUp(n) > limit {
		planes = p.planes.staging[:]
	}
	switch out := kernel.Records(&planes[0]); {
	case rows.Pose == program.Tumbling:
		kernel.Tumble(n, out, rows.Extra(store.TumbleAxis), s.angle)
		if !worlds {
			turnPlanes(planes[:n], x, y)
		}
	case rows.Traits.Has(program.Meshed) && rows.Pose != program.FacingEye:
		kernel.SpinAboutUp(n, out, x, y, s.angle)
	default:
		kernel.SpinPlanes(n, out, x, y, s.angle)
	}
	if &planes[0] == &p.planes.staging[0] {
		copy(p.out.Planes[first:], planes[:n])
	}
	s.angle = s.scratchAngles()
	kernel.CountFrom(n, s.angle, drawlist.IndexBits(first))
}

// turnPlanes takes planes from each row's own axes to the world's.
func turnPlanes(planes []drawlist.Plane, x, y kernel.Columns) {
	for row := range planes {
		axes, plane := axesOf(x, y, row), &planes[row]
		plane.Right[3] = x.Get(row, 3)
		*affine.At(&plane.Right), *affine.At(&plane.Up) = axes.Apply(*affine.At(&plane.Right)), axes.Apply(*affine.At(&plane.Up))
	}
}
