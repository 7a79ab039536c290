package step

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
)

// This file runs the commands that pick a random place or direction. One that moves the sprite leaves its direction for a throw to reuse.

// drawnDirections returns the unit vectors of an O or a B, by place in the cohort.
func (v *vm) drawnDirections(inDegrees bool) *ecs.Column4 {
	n, polar := len(v.rows), kernel.From(v.operands, 0).Lane(1)
	if v.animation.Flat {
		kernel.FlatDirection(n, kernel.From(v.unit, 0), polar)
		return v.unit
	}
	if inDegrees {
		kernel.SinCos(n, kernel.From(v.unit, 0), polar)
		copy(v.operands[1][:n], v.unit[1][:])
	}
	kernel.Direction(n, kernel.From(v.unit, 0), polar)
	return v.unit
}

func (v *vm) offset(inDegrees bool) {
	v.aimed = true
	toward := v.drawnDirections(inDegrees)
	for i, row := range v.rows {
		v.directions[row] = toward.Vec(i)
		v.displace(int(row), toward.Vec(i).Scaled(float32(v.operand(i, 0)*v.c.Scale[row])))
	}
}

func (v *vm) burst(angled, inDegrees bool) {
	if angled || !v.aimed {
		v.drawnDirections(inDegrees)
	} else {
		for i, row := range v.rows {
			v.unit.SetVec(i, v.directions[row])
		}
	}
	c := v.c.Core
	for i, row := range v.rows {
		c.Speed.AddVec(int(row), v.unit.Vec(i).Scaled(float32(v.operand(i, 0)*c.Scale[row])))
	}
}

// spreadWithin runs a !ball or a !disc. It is an O whose length is drawn so that the points are evenly spread.
func (v *vm) spreadWithin(ball bool) {
	shares := &v.operands[3]
	if ball {
		kernel.CubeRoot(len(v.rows), kernel.At(&shares[0]))
	}
	for i, share := range shares[:len(v.rows)] {
		if !ball {
			share = float32(math.Sqrt(float64(share)))
		}
		v.operands[0][i] = float32(v.operands[0][i] * share)
	}
	v.offset(false)
}

// spreadOver runs a box, or else an outline. Each makes its own draws, since its operands leave no lanes for them.
func (v *vm) spreadOver(box bool) {
	v.aimed = true
	for i, r := range v.rows {
		row := int(r)
		by := v.operands.Vec(i & v.rowMask & (cohortRows - 1))
		if box {
			by = affine.Vec{X: float32((v.drawShare(row) - 0.5) * by.X), Y: float32((v.drawShare(row) - 0.5) * by.Y), Z: float32((v.drawShare(row) - 0.5) * by.Z)}
		} else {
			by = onOutline(affine.Abs(by.X), affine.Abs(by.Y), v.drawShare(row))
		}
		if v.directions[row] = by.Unit(); by == (affine.Vec{}) {
			v.directions[row] = affine.Vec{Y: 1}
		}
		v.displace(row, by.Scaled(v.c.Scale[row]))
	}
}

// onOutline returns the point that is a share of the way round a centred rectangle, anticlockwise from its bottom left corner.
func onOutline(width, height, share float32) affine.Vec {
	side := float32(1)
	if share >= 0.5 {
		side, share = -1, share-0.5
	}
	way := float32(2 * share * (width + height))
	return affine.Vec{X: min(way, width) - width/2, Y: max(way-width, 0) - height/2}.Scaled(side)
}
