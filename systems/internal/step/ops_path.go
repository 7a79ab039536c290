package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
)

// This file counts the children of an @ whose count is a fraction, or that starts one for each distance travelled.

// countByFraction returns the whole part of a row's count, and carries the fraction over to the next time.
func (v *vm) countByFraction(i, row int, register uint8) int {
	carry := &v.c.Register(register)[row]
	total := float64(*carry) + float64(v.operand(i, 0))
	count := min(program.Whole(total), int(v.operand(i, 3)))
	*carry = affine.Tame(float32(total - float64(count)))
	return count
}

// A path is what one row keeps for an @ with a distance: see program.PathRegisters.
type path struct {
	v        *vm
	row      int
	register uint8
}

func (s path) at(which uint8) *float32 { return &s.v.c.Register(s.register + which)[s.row] }

// advance moves the start of the path up to the sprite, and returns how far the sprite has come since the last time. After a
// teleport that is zero.
func (s path) advance() affine.Vec {
	v, x, y, z := s.v, s.at(program.PathStart), s.at(program.PathStart+1), s.at(program.PathStart+2)
	now := v.Effects.WorldPosition(v.c, s.row, v.storedPosition(s.row))
	travelled, teleports := now.Sub(affine.Vec{X: *x, Y: *y, Z: *z}), *s.at(program.PathTeleports)
	*x, *y, *z = now.X, now.Y, now.Z
	*s.at(program.PathTeleports) = float32(v.TeleportsOf(v.c, s.row))
	if v.opening || teleports != *s.at(program.PathTeleports) {
		return affine.Vec{}
	}
	return travelled.Tamed()
}

func (v *vm) markPaths(first, paths uint8) {
	for _, row := range v.rows {
		for i := range paths {
			s := path{v, int(row), first + i*program.PathRegisters}
			s.beginTick()
			s.advance()
		}
	}
}

// beginTick must be called before the path is used. It reports whether this is the first use on this tick.
func (s path) beginTick() (first bool) {
	tick := float32(s.v.Effects.Clocks.TickOf(s.v.EffectOf(s.v.c, s.row))%(1<<23) + 1)
	if first = *s.at(program.PathTick) != tick; first {
		*s.at(program.PathTick), *s.at(program.PathBorn) = tick, 0
	}
	return first
}

// countByDistance returns how many children fit along the path that a row has travelled, and where they go in the world.
func (v *vm) countByDistance(i, row int, register uint8) (count int, line lineup) {
	s := path{v, row, register}
	tookTime := s.beginTick()
	travelled, carry, born := s.advance(), s.at(program.PathCarry), s.at(program.PathBorn)
	distance := max(float64(v.operand(i, 2))*float64(v.worldScale(row)), affine.Least)
	gaps := float64(travelled.Length()) / distance
	if gaps == 0 {
		return 0, line
	}
	total, most := float64(*carry)+gaps, max(int(v.operand(i, 0)-*born), 0)
	count = program.Whole(min(total, float64(most+1)))
	if count > most {
		// The children that are allowed are spread over the whole path, and the rest are forgotten.
		count, gaps, total = most, float64(max(most, 1)), float64(most)
	}
	*carry = affine.Tame(float32(total - float64(count)))
	*born += float32(count)
	share := float32(1 / max(gaps, 1e-6))
	line = lineup{spacing: travelled.Scaled(share), behind: max(*carry, 0)}
	// A path that began on this tick, as a bolt of lightning's does, was laid in an instant.
	if tookTime {
		line.ageStep = min(share, 1/max(float32(count-1)+line.behind, 1e-6))
	}
	return count, line
}
