package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
)

// countByFraction makes a row's count whole, and keeps the rest for next time.
func (v *vm) countByFraction(i, row int, register uint8) int {
	carry := &v.c.Register(register)[row]
	total := float64(*carry) + float64(v.operand(i, 0))
	count := min(program.Whole(total), int(v.operand(i, 3)))
	*carry = affine.Tame(float32(total - float64(count)))
	return count
}

// A path is one row's program.StrewRegisters.
type path struct {
	v        *vm
	row      int
	register uint8
}

func (s path) at(which uint8) *float32 { return &s.v.c.Register(s.register + which)[s.row] }

// advance moves the mark up to the sprite, and returns the way that it has come since. A teleport leaves none.
func (s path) advance() affine.Vec {
	v, x, y, z := s.v, s.at(program.PathStart), s.at(program.PathStart+1), s.at(program.PathStart+2)
	now := v.Effects.WorldPosition(v.c, s.row, v.storedPosition(s.row))
	way, jumps := now.Sub(affine.Vec{X: *x, Y: *y, Z: *z}), *s.at(program.PathTeleports)
	*x, *y, *z = now.X, now.Y, now.Z
	*s.at(program.PathTeleports) = float32(v.TeleportsOf(v.c, s.row))
	if v.opening || jumps != *s.at(program.PathTeleports) {
		return affine.Vec{}
	}
	return way.Tamed()
}

func (v *vm) markPaths(first, strews uint8) {
	for _, row := range v.rows {
		for i := range strews {
			path{v, int(row), first + i*program.PathRegisters}.advance()
		}
	}
}

// countByDistance returns how many children a row's way has room for, the step from one to the
// next in the world, and how many steps the last is behind the parent.
func (v *vm) countByDistance(i, row int, register uint8) (count int, spacing affine.Vec, behind float32) {
	s := path{v, row, register}
	way, carry, born := s.advance(), s.at(program.PathCarry), s.at(program.PathBorn)
	if tick := float32(v.Effects.Clocks.TickOf(v.EffectOf(v.c, row))%(1<<23) + 1); *s.at(program.PathTick) != tick {
		*s.at(program.PathTick), *born = tick, 0
	}
	distance := max(float64(v.operand(i, 2))*float64(v.worldScale(row)), affine.Least)
	steps := float64(way.Length()) / distance
	if steps == 0 {
		return 0, spacing, 0
	}
	total, most := float64(*carry)+steps, max(int(v.operand(i, 0)-*born), 0)
	count = program.Whole(min(total, float64(most+1)))
	if count > most {
		// Those that are allowed cover all the way, and the rest are forgotten.
		count, steps, total = most, float64(max(most, 1)), float64(most)
	}
	*carry = affine.Tame(float32(total - float64(count)))
	*born += float32(count)
	return count, way.Scaled(float32(1 / max(steps, 1e-6))), max(*carry, 0)
}
