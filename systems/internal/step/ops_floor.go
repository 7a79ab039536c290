package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file runs the K command. A K only lifts a sprite and puts a floor in force: kernel.MoveOverFloor does the bouncing.

// floorLevel returns the stored height of the i-th row's floor.
func (v *vm) floorLevel(i, row int) float32 {
	scale := v.c.Scale[row]
	if v.onParentAxes {
		scale = v.birthOf(row).Scale
	}
	return v.c.Optional[store.Floor][store.FloorBase][row] + float32(v.operand(i, 1)*scale)
}

// lift raises the rows that are below the op's floor onto it, and returns them. With stop, they also stop falling.
func (v *vm) lift(stop bool) (lifted subset) {
	heights, speeds, moved := &v.c.Position[1], &v.c.Speed[1], &v.changes.moved[1]
	for i, row := range v.rows {
		level := v.floorLevel(i, int(row))
		if v.onParentAxes {
			level = (level - v.birthplace(int(row)).Y) / max(v.birthOf(int(row)).Scale, 1/affine.Limit)
		}
		if heights[row] >= level {
			continue
		}
		// A lift cancels this tick's move downward. Beyond that it is a jump.
		moved[row] = min(moved[row]+(level-heights[row]), 0)
		heights[row] = level
		if stop && speeds[row] < 0 {
			speeds[row] = 0
		}
		lifted |= 1 << (i % cohortRows)
	}
	return lifted
}

// setFloor puts the op's floor in force, unless a higher one has been set on this tick.
func (v *vm) setFloor(state uint32) {
	floor := v.c.Optional[store.Floor]
	for i, r := range v.rows {
		row := int(r)
		level := v.floorLevel(i, row)
		if v.floored && level < floor[store.FloorLevel][row] {
			continue
		}
		floor[store.FloorLevel][row], floor[store.FloorBounce][row] = level, v.operand(i, 0)
		*v.c.FloorState(row) = *v.c.FloorState(row)&program.FloorTouched | state
	}
	v.floored = true
}

// clearFloor ends the floor: after this tick's move if it was set on this tick to bounce it, and otherwise at once.
func (v *vm) clearFloor() {
	for _, row := range v.rows {
		if state := v.c.FloorState(int(row)); v.floored && *state&program.FloorBounces != 0 {
			*state |= program.FloorExpires
		} else {
			v.c.Optional[store.Floor][store.FloorLevel][row] = program.NoFloor
		}
	}
}

// belowFloor returns the rows that are below the floor in force.
func (v *vm) belowFloor() (below subset) {
	for i, row := range v.rows {
		if v.c.BelowFloor(int(row)) {
			below |= 1 << (i % cohortRows)
		}
	}
	return below
}
