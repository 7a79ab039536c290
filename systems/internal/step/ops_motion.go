package step

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file runs the commands that change a sprite's position, speed and angle.

// displace moves a row. That counts as motion, unless it is part of the birth.
func (v *vm) displace(row int, by affine.Vec) {
	v.c.Position.AddVec(row, by)
	if !v.opening {
		v.changes.moved.AddVec(row, by)
	}
}

// anchor returns the point that P and Y measure from. During an opening it is worked out afresh, so that a script that needs it
// only there doesn't have to store it.
func (v *vm) anchor(row int) affine.Vec {
	switch {
	case v.onParentAxes:
		return affine.Vec{}
	case !v.opening:
		return v.c.Optional[store.Anchor].Vec(row)
	case v.beingBorn:
		return v.birthplace(row)
	}
	return v.EffectOf(v.c, row).Home()
}

func (v *vm) place() {
	for i, r := range v.rows {
		row := int(r)
		v.c.Position.SetVec(row, v.anchor(row).Add(v.vector(i, row)))
		v.changes.moved.SetVec(row, affine.Vec{})
	}
	if v.c.Traits.Has(program.Trails) {
		v.breakTrails()
	}
}

func (v *vm) move() {
	for i, row := range v.rows {
		v.displace(int(row), v.vector(i, int(row)))
	}
}

func (v *vm) setSpeed() {
	for i, row := range v.rows {
		v.c.Speed.SetVec(int(row), affine.Vec{}.Add(v.vector(i, int(row))))
	}
}

func (v *vm) addSpeed() {
	for i, row := range v.rows {
		v.c.Speed.AddVec(int(row), v.vector(i, int(row)))
	}
}

// drag does what kernel.Drag does, but accepts any factor.
func (v *vm) drag() {
	bounded := func(x float32) float32 {
		if affine.Abs(x) < program.LeastSpeed {
			return 0
		}
		return min(max(x, -affine.Most), affine.Most)
	}
	for i, r := range v.rows {
		row, k := int(r), v.operand(i, 0)
		speed := v.c.Speed.Vec(row)
		// The floor will take back what this tick's G has added to a sprite that rests on it.
		resting := v.c.Traits.Has(program.Floored) && *v.c.FloorState(row)&program.FloorTouched != 0
		across := k
		if k != 0 && affine.Abs(k) <= 1 && max(affine.Abs(speed.X), affine.Abs(speed.Z)) < program.Slowest && (resting || affine.Abs(speed.Y) < program.Slowest) {
			across = 1
		}
		if !resting {
			k = across
		}
		v.c.Speed.SetVec(row, affine.Vec{X: bounded(speed.X * across), Y: bounded(speed.Y * k), Z: bounded(speed.Z * across)})
	}
}

func (v *vm) rotate(setSpin bool) {
	angles, spins, turned := &v.c.Position[components.AngleLane], &v.c.Speed[components.AngleLane], &v.changes.moved[components.AngleLane]
	for i, row := range v.rows {
		by := v.operand(i, 0)
		angle := angles[row] + by
		angles[row] = angle - float32(float32(math.RoundToEven(float64(angle*(1.0/360))))*360)
		if setSpin {
			spins[row] = v.operand(i, 1)
		}
		if !v.opening {
			turned[row] += by
		}
	}
}

func (v *vm) orbit() {
	var shears program.Shears
	if v.rowMask == 0 {
		shears = program.NewShears(float64(v.operand(0, 0)))
	} else {
		kernel.Shears(len(v.rows), kernel.From(v.unit, 0), store.Ones(), kernel.Expanded(v.operands))
	}
	turn := func(p affine.Vec) affine.Vec {
		if v.animation.Flat {
			p.X, p.Y = shears.Turn(p.X, p.Y)
		} else {
			p.Z, p.X = shears.Turn(p.Z, p.X)
		}
		return p
	}
	for i, r := range v.rows {
		if v.rowMask != 0 {
			shears = program.Shears{Sign: v.unit[0][i], Tangent: v.unit[1][i], Sine: v.unit[2][i]}
		}
		row := int(r)
		offset := v.c.Position.Vec(row).Sub(v.anchor(row))
		v.displace(row, turn(offset).Sub(offset))
		v.c.Speed.SetVec(row, turn(v.c.Speed.Vec(row)))
		if v.hasSpan(row) {
			v.trails[row].span = turn(v.trails[row].span)
		}
	}
}

func (v *vm) setPace() {
	for i, row := range v.rows {
		v.c.Optional[store.Traveller][store.Pace][row] = v.operand(i, 0)
	}
}

// tilt turns the sprites' own axes. With a ~, it turns them from where the last pass left the whole tilt to where this one leaves it.
func (v *vm) tilt(op *program.Op) {
	v.measureProgress(op)
	tilts, progress := v.c.Optional[store.Tilt], &v.applier.progress
	var turn affine.Turn
	var last [5]float32
	for i, r := range v.rows {
		degrees := v.operands.Vec(i & v.rowMask & (cohortRows - 1))
		before, after := 1-progress[kernel.ProgressBefore][i], 1-progress[kernel.ProgressAfter][i]
		if op.Ease == program.AtOnce {
			before, after = 0, 1
		}
		if now := [...]float32{degrees.X, degrees.Y, degrees.Z, before, after}; i == 0 || now != last {
			turn, last = affine.TurnBy(degrees.Scaled(before)).Inverse().Times(affine.TurnBy(degrees.Scaled(after))), now
		}
		q := affine.Turn(tilts.Lanes(int(r))).Times(turn).Unit()
		tilts.Set(int(r), q[0], q[1], q[2], q[3])
	}
}
