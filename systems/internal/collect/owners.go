package collect

import (
	"math"

	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file applies to a block what its rows' effects add when they are drawn: a tint, a frame, and that frame's mirroring.

// adjustColor multiplies each row's colour by its effect's tint, if any may have one. If early is
// set it first rewinds the colour, which is otherwise left to the packing kernel.
func (p *packer) adjustColor(tinted, early bool) {
	rows, s := &p.rows, &p.source
	rewinds := rows.KeepsColor() && early
	if rewinds || !rows.KeepsColor() {
		s.colorLag = 0
	}
	n, out, previous := rows.N, kernel.From(&s.colors, 0), rows.Ints(&rows.PreviousColor)
	switch tints := p.Effects.Visibility.Tints; {
	case rewinds && rows.Traits.Has(program.ExactColor):
		if kernel.RewindExactly(n, out, s.color, previous, p.lags(heldLagLane)); tinted {
			kernel.Tint(n, out, out, rows.Indices(&rows.Effect), &tints[0], math.MaxUint32)
		}
	case rewinds && tinted:
		kernel.RewindAndTint(n, out, s.color, previous, p.lags(heldLagLane), rows.Indices(&rows.Effect), &tints[0], math.MaxUint32)
	case rewinds:
		kernel.RewindColor(n, out, s.color, previous, p.lags(heldLagLane))
	case tinted:
		kernel.Tint(n, out, s.color, rows.Indices(&rows.Effect), &tints[0], math.MaxUint32)
	default:
		return
	}
	s.color = out
}

// mayBeTinted reports whether any of the packer's rows may have a tint.
func (p *packer) mayBeTinted() bool {
	if p.tinted.flags == 0 {
		return false
	}
	if p.tinted.sieve.Full() {
		// Every row would pass, so the block needn't be fetched.
		return true
	}
	var found kernel.RowSet
	p.tinted.sieve.Find(p.rows.N, p.rows.Ints(&p.rows.Effect), &found)
	return found.Count(p.rows.N) > 0
}

// flipLane is the lane of the scratch operands that is negative for each row whose frame is mirrored.
const flipLane = 3

// leaveFrames converts a Local block to the world's coordinates.
func (p *packer) leaveFrames() {
	rows, s := &p.rows, &p.source
	slots := rows.Indices(&rows.Effect)
	s.scale = kernel.From(&s.sizes, 0).Lane(scaleLane)
	kernel.LeaveFrames(rows.N, kernel.From(&s.positions, 0), s.scale, kernel.At(&s.operands[flipLane][0]), s.position, slots, p.DrawFrames(), math.MaxUint32)
	s.position = kernel.From(&s.positions, 0)
	if rows.Traits.Has(program.FacesVelocity) || rows.Pose == program.Streamlined {
		kernel.TurnToWorld(rows.N, kernel.From(&s.motions, 0), rows.Motions(), slots, p.DrawFrames(), math.MaxUint32)
		s.motion = kernel.From(&s.motions, 0)
	}
}

// mirror negates the width and the angle of a Mirrored block's rows, or of the rows that leaveFrames has found to be mirrored.
func (p *packer) mirror() {
	rows, s := &p.rows, &p.source
	flips := kernel.At(&s.operands[flipLane][0])
	if rows.Is(store.Mirrored) {
		kernel.Fill(rows.N, flips, math.Float32bits(-1))
	}
	kernel.Mirror(rows.N, kernel.From(&s.sizes, 0), s.scratchAngles(), s.size, s.angle, flips)
	s.size, s.angle = kernel.From(&s.sizes, 0), s.scratchAngles()
}

// spheresInWorld converts a Local block's spheres to the world's coordinates, and returns their centres. It changes the radii
// in place, which are the first lane of operands, and adds to each perMotion times its row's motion.
func (p *packer) spheresInWorld(centres kernel.Columns, perMotion float32) kernel.Columns {
	rows, s := &p.rows, &p.source
	n, slots, out, motions := rows.N, rows.Indices(&rows.Effect), kernel.From(&s.positions, 0), kernel.From(&s.motions, 0)
	scale := kernel.From(&s.sizes, 0).Lane(scaleLane)
	kernel.LeaveFrames(n, out, scale, kernel.At(&s.operands[flipLane][0]), centres, slots, p.DrawFrames(), math.MaxUint32)
	kernel.TurnToWorld(n, motions, rows.Motions(), slots, p.DrawFrames(), math.MaxUint32)
	kernel.WidenSpheres(n, kernel.From(&s.operands, 0), scale, motions, math.Float32bits(perMotion))
	return out
}
