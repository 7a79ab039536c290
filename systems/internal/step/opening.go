package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// This file handles a script's opening: the commands at its start, which set a new sprite up and don't count as motion.

// birthOf returns the birth that started a row. The row must belong to the generation that is being born.
func (p *scriptPass) birthOf(row int) *outbox.Birth { return p.generation.Runs[p.runOf[row]].Birth }

// birthplace returns where such a row starts.
func (p *scriptPass) birthplace(row int) affine.Vec {
	r := &p.generation.Runs[p.runOf[row]]
	return r.Birth.Place(r.Ordinal + row - r.Row)
}

// endOpening converts the sprites from their parents' axes to their own, and makes their present state the one that their first
// picture starts from.
func (v *vm) endOpening() {
	if !v.opening {
		return
	}
	c := v.c.Core
	if v.onParentAxes {
		for _, r := range v.rows {
			row := int(r)
			b := v.birthOf(row)
			c.Position.SetVec(row, b.Axes.Apply(c.Position.Vec(row)).Add(v.birthplace(row)).Tamed())
			c.Speed.SetVec(row, b.Axes.Apply(c.Speed.Vec(row)).Tamed())
			c.Scale[row] = b.Scale
			if v.aimed {
				v.directions[row] = b.Axes.Apply(v.directions[row]).Unit()
			}
		}
	}
	if v.beingBorn && (v.animation.Inherit != 0 || v.generation.AnyAdjusted) {
		for _, row := range v.rows {
			c.Speed.AddVec(int(row), v.birthOf(int(row)).Inherited)
		}
	}
	if v.beingBorn && v.generation.AnyAfterHit {
		for _, r := range v.rows {
			if row := int(r); v.birthOf(row).AfterHit {
				c.Position.SetVec(row, inFront(c.Position.Vec(row), v.birthOf(row), v.EffectOf(v.c, row)))
			}
		}
	}
	if v.beingBorn && v.c.Traits.Has(program.InRibbon) && v.c.Traits.Has(program.Aligned) {
		v.noteRibbonOffsets()
	}
	if v.c.KeepsColor() {
		for _, row := range v.rows {
			rgb := rgbInRange(&c.Color, int(row), v.animation.Wrap)
			c.PreviousColor[row] = kernel.PackColor(rgb.X, rgb.Y, rgb.Z, clamped(c.Color[3][row], 128))
		}
	}
	if v.c.KeepsSize() {
		for _, row := range v.rows {
			c.PreviousSize[0][row], c.PreviousSize[1][row] = c.Size[0][row], c.Size[1][row]
		}
	}
	if v.c.Traits.Has(program.Tilts) {
		for _, row := range v.rows {
			v.c.Optional[store.TiltBefore].CopyRow(int(row), v.c.Optional[store.Tilt], int(row))
		}
	}
	v.opening, v.onParentAxes, v.trailed = false, false, false
	if v.beingBorn && v.c.Traits.Has(program.Collides) && v.c.Traits.Has(program.SpreadInAge) {
		// Other sprites are drawn ahead by their age. That could draw this one through a wall, so it makes the move, and has it swept.
		for _, r := range v.rows {
			row := int(r)
			v.displace(row, c.Speed.Vec(row).Scaled(v.c.Optional[store.Age][0][row]).Tamed())
		}
	}
}

// noteRibbonOffsets tells each strip how far its newest sprite's opening has moved it. A strip has one such sprite, so no two
// workers write to the same strip.
func (v *vm) noteRibbonOffsets() {
	for _, r := range v.rows {
		row := int(r)
		offset := v.c.Position.Vec(row).Sub(v.birthplace(row))
		if offset == (affine.Vec{}) {
			continue
		}
		if strip := &v.Strips.Strips[v.c.RibbonLane(store.RibbonStrip)[row]]; v.c.RibbonLane(store.RibbonOrdinal)[row]+1 == strip.Next {
			if v.c.Is(store.Local) {
				offset = strip.Newest.Axes.Apply(offset)
			}
			strip.Newest.Offset = offset.Tamed()
		}
	}
}
