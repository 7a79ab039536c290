package step

import (
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/program"
)

// This file runs the ops that loop, wait and end a script.

// stopped returns the rows whose effect is stopped.
func (v *vm) stopped() (rows subset) {
	if v.Effects.Stopped == 0 {
		return 0
	}
	for i, row := range v.rows {
		if v.EffectOf(v.c, int(row)).Stopped {
			rows |= 1 << (i % cohortRows)
		}
	}
	return rows
}

// givingUp returns the rows that leave a forever-loop at a Land or a Hold as if they had landed, because their effect is overdue.
func (v *vm) givingUp(op *program.Op) (rows subset) {
	if v.Effects.Stopped == 0 || op.Code != program.Hold && !op.Has(program.InForeverLoop) {
		return 0
	}
	for i, row := range v.rows {
		if v.EffectOf(v.c, int(row)).Overdue {
			rows |= 1 << (i % cohortRows)
		}
	}
	return rows
}

func (v *vm) enterLoop(level uint8) {
	for i, row := range v.rows {
		v.c.Cursor(int(row)).Loops[level%4] = uint16(int32(v.operand(i, 0)) - 1)
	}
}

// countDown ends one trip round a loop, and returns the rows that have more to go.
func (v *vm) countDown(level uint8) (rows subset) {
	for i, row := range v.rows {
		if left := &v.c.Cursor(int(row)).Loops[level%4]; *left > 0 {
			*left--
			rows |= 1 << (i % cohortRows)
		}
	}
	return rows
}

func (v *vm) onLastPass(level uint8) (rows subset) {
	for i, row := range v.rows {
		if v.c.Cursor(int(row)).Loops[level%4] == 0 {
			rows |= 1 << (i % cohortRows)
		}
	}
	return rows
}

// restoreCount counts a loop down by the passes that its wait has played.
func (v *vm) restoreCount(level uint8) {
	for _, row := range v.rows {
		v.c.Cursor(int(row)).Loops[level%4] = uint16(v.c.Ticks(int(row)) - 1)
	}
}

// wait leaves the sprites to the kernels, which apply their delta from this tick on.
func (v *vm) wait(op *program.Op, pc uint32) {
	c := v.c.Core
	for i, row := range v.rows {
		ticks := op.Ticks
		switch {
		case op.Code == program.Play:
		case op.Code == program.PlayFor:
			ticks = uint32(max(int32(v.operand(i, 0)), 1))
		case op.Code == program.PlayLoop:
			ticks = uint32(c.Cursor(int(row)).Loops[op.Level%4])
			if !op.Has(program.SkipsFirstPass) {
				ticks++
			}
		case op.Stoppable && v.EffectOf(v.c, int(row)).Stopped:
			ticks = 1
		default:
			ticks = components.LapTicks
		}
		cursor := c.Cursor(int(row))
		cursor.PC, cursor.Laps = pc, 0
		if ticks > components.LapTicks {
			cursor.Laps = (ticks - 1) / components.LapTicks
			ticks -= cursor.Laps * components.LapTicks
		}
		c.SetWait(int(row), op.Delta, ticks)
	}
}

// end marks the sprites for removal. Until then they take a delta that does nothing, so that their lights get a valid colour.
func (v *vm) end(idle uint32) {
	v.changes.ended = append(v.changes.ended, v.rows...)
	for _, row := range v.rows {
		v.c.SetWait(int(row), idle, 0)
	}
}

// drawShare draws a number from 0 up to 1 for one row.
func (v *vm) drawShare(row int) float32 {
	v.c.RNG[row] += program.Stride
	return float32(program.Bits(v.c.RNG[row]) * program.Unit)
}

// unlucky returns the rows that skip the block of a chance.
func (v *vm) unlucky() (rows subset) {
	for i, row := range v.rows {
		if v.drawShare(int(row)) >= v.operand(i, 0) {
			rows |= 1 << (i % cohortRows)
		}
	}
	return rows
}
