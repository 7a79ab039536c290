package collect

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// This file applies to a block what its rows' effects add when they are drawn: a tint, a frame, and that frame's mirroring.

// tint multiplies each row's colour by its effect's tint.
func (p *packer) tint() {
	rows, s := &p.rows, &p.source
	kernel.Tint(rows.N, kernel.From(&s.colors, 0), s.color, rows.Indices(&rows.Effect), &p.Effects.Visibility.Tints[0], math.MaxUint32)
	s.color = kernel.From(&s.colors, 0)
}

// leaveFrames converts a Local block to the world's coordinates.
func (p *packer) leaveFrames() {
	c, s := p.rows.Columns, &p.source
	for row := range p.rows.N {
		frame := p.EffectOf(c, row).DrawFrame()
		s.positions.SetVec(row, frame.Point(affine.Vec{X: s.position.Get(row, 0), Y: s.position.Get(row, 1), Z: s.position.Get(row, 2)}))
		s.sizes[scaleLane][row] = frame.Scale
	}
	s.position, s.scale = kernel.From(&s.positions, 0), kernel.From(&s.sizes, 0).Lane(scaleLane)
	if c.Traits.Has(program.FacesVelocity) || c.Pose == program.Streamlined {
		for row := range p.rows.N {
			s.motions.SetVec(row, p.DrawnMotion(c, row))
		}
		s.motion = kernel.From(&s.motions, 0)
	}
}

func (p *packer) mirror() {
	c, s := p.rows.Columns, &p.source
	for row := range p.rows.N {
		width, angle := s.size.Get(row, 0), s.angle.Get(row, 0)
		if c.Is(store.Mirrored) || p.EffectOf(c, row).DrawFrame().Mirrored {
			width, angle = -width, -angle
		}
		s.sizes[0][row], s.sizes[1][row], s.positions[components.AngleLane][row] = width, s.size.Get(row, 1), angle
	}
	s.size, s.angle = kernel.From(&s.sizes, 0), s.scratchAngles()
}

// spheresInWorld converts a Local block's spheres to the world's coordinates, and returns their centres. It changes the radii
// in place, which are the first lane of operands, and adds to each perMotion times its row's motion.
func (p *packer) spheresInWorld(centres kernel.Columns, perMotion float32) kernel.Columns {
	rows, s := &p.rows, &p.source
	for row, radius := range s.operands[0][:rows.N] {
		frame := p.EffectOf(rows.Columns, row).DrawFrame()
		radius = float32(radius*frame.Scale) + float32(perMotion*frame.Axes.Apply(rows.Motion().Vec(row)).Length())
		s.positions.SetVec(row, frame.Point(scene.VecAt(centres, row)))
		s.operands[0][row] = radius
	}
	return kernel.From(&s.positions, 0)
}
