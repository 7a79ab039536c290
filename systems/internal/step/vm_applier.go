package step

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// A cohortScratch is a copy of a cohort's columns, by place in the cohort, for the applier to work on.
type cohortScratch struct {
	// first and second are what the op changes or reads most. See apply.
	first, second, moved, anchor ecs.Column4
	scale, count                 ecs.Column
	slots, passes                ecs.IntColumn
}

// measureProgress works out how much of an op each row's pass does.
func (v *vm) measureProgress(op *program.Op) {
	v.ensureApplier()
	// With no ~, the passes count for nothing.
	passes, count := store.Zeros(), store.Ones()
	if op.Ease != program.AtOnce {
		passes, count = v.passesOf(op.Level-1, op.Register)
	}
	kernel.Progress(len(v.rows), kernel.From(&v.applier.progress, 0), passes, 0, count, kernel.Paged(op.Ease.Page(), store.Zeros()))
}

// passesOf returns how many passes of a loop each row has left, with this one, and 1 over the number of them all, which a register holds.
func (v *vm) passesOf(level, register uint8) (passes, count kernel.Columns) {
	v.ensureApplier()
	b, counts := v.scratch, v.c.Register(register)
	for i, row := range v.rows {
		b.passes[i], b.count[i] = uint32(v.c.Cursor(int(row)).Loops[level%4])+1, counts[row]
	}
	return kernel.At(&b.passes[0]), kernel.At(&b.count[0])
}

// widenOperands gives each row its own copy of the operands, if they have shared one.
func (v *vm) widenOperands() {
	if v.rowMask == 0 {
		v.rowMask = cohortRows - 1
		x := v.operands.Lanes(0)
		for i := range v.rows {
			v.operands.Set(i, x[0], x[1], x[2], x[3])
		}
	}
}

// weighOperands scales the operands of an op that adds, so that they are the part that this pass of the loop adds.
func (v *vm) weighOperands(op *program.Op) {
	v.measureProgress(op)
	v.widenOperands()
	for i, weight := range v.applier.progress[0][:len(v.rows)] {
		for lane := range v.operands {
			v.operands[lane][i] = float32(v.operands[lane][i] * weight)
		}
	}
}

func (v *vm) gather(to *ecs.Column4, from []ecs.Column) kernel.Columns {
	for lane := range from {
		for i, row := range v.rows {
			to[lane][i] = from[lane][row]
		}
	}
	return kernel.From(to, 0)
}

func (v *vm) scatter(to []ecs.Column, from *ecs.Column4) {
	for lane := range to {
		for i, row := range v.rows {
			to[lane][row] = from[lane][i]
		}
	}
}

// apply runs an op that the applier knows.
func (v *vm) apply(op *program.Op) {
	v.measureProgress(op)
	v.widenOperands()
	b, c, s := v.scratch, v.c, &v.applier.subject
	s.c, s.rows, s.flat, s.opening = c, v.rows, v.animation.Flat, nil
	if v.onParentAxes {
		s.opening = v.scriptPass
	}
	for i := range kernel.RoundUp(len(v.rows)) {
		row := v.rows[min(i, len(v.rows)-1)]
		b.scale[i], b.slots[i] = c.Scale[row], c.Effect[row]
	}
	s.scale, s.slots = kernel.At(&b.scale[0]), kernel.At(&b.slots[0])

	// The columns that the op changes are copied to the scratch's first, and back afterwards.
	var changed []ecs.Column
	moves := false
	switch op.Code {
	case program.SpreadFrame:
		v.spreadFrame(op)
		return
	case program.Scale, program.SetSize:
		changed, s.size = c.Size[:], kernel.From(&b.first, 0)
	case program.SetColor, program.Hue:
		changed, s.color = v.changeColors()[:], kernel.From(&b.first, 0)
	case program.Place, program.Toward, program.Aim, program.Wheel:
		changed, s.position, s.speed, moves = c.Position[:], kernel.From(&b.first, 0), v.gather(&b.second, c.Speed[:3]), true
		s.moved = v.gather(&b.moved, v.changes.moved[:])
	default:
		changed, s.speed, s.position = c.Speed[:3], kernel.From(&b.first, 0), v.gather(&b.second, c.Position[:3])
	}
	if op.Code == program.Place || op.Code == program.Swirl || op.Code == program.Wheel {
		for i, row := range v.rows {
			b.anchor.SetVec(i, v.anchor(int(row)))
		}
		s.anchor = kernel.From(&b.anchor, 0)
	}
	lanes := op.Lanes
	if op.Code == program.Pull {
		v.setContact(lanes)
		lanes = 0
	}
	v.gather(&b.first, changed)
	v.applier.apply(op.Code, lanes, kernel.Expanded(v.operands))
	v.scatter(changed, &b.first)
	if op.Code == program.Wheel {
		v.scatter(c.Speed[:3], &b.second)
		v.turnTrails(&v.applier.first)
	}
	if moves && !v.opening {
		v.scatter(v.changes.moved[:], &b.moved)
	}
}

func (v *vm) spreadFrame(op *program.Op) {
	b, s, kept := v.scratch, &v.applier.subject, v.c.Register(op.Immediate)
	for i, row := range v.rows {
		b.passes[i], b.count[i] = v.c.Image[row], kept[row]
	}
	s.image, s.kept = kernel.At(&b.passes[0]), kernel.At(&b.count[0])
	v.applier.apply(op.Code, 0, kernel.Expanded(v.operands))
	for i, row := range v.rows {
		v.c.Image[row] = b.passes[i]
	}
}
