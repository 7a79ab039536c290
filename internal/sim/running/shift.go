package running

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
)

// Shift moves every position that the set holds.
func (s *Set) Shift(offset affine.Vec) {
	shift := func(point *affine.Vec) { *point = point.Add(offset).Tamed() }
	for slot, fx := range s.slots.All {
		shift(&fx.Origin)
		if m := &fx.mover; m.movers != nil {
			t := m.trajectory()
			for _, origin := range [...]*affine.Vec{&t.from, &m.drawn().Origin, &m.now().Origin, &t.before} {
				shift(origin)
			}
			// The game is about to shift its own matrix too, and that must not be taken for a move.
			place := affine.At((*[4]float32)(m.input().latest[12:]))
			*place = place.Add(s.FlipY(offset))
		}
		if int(slot) < len(s.Targets.World) {
			shift(affine.At(&s.Targets.World[slot]))
		}
		if fx.Asleep {
			s.Sleep.updateSleeper(slot, fx)
		}
	}
	for i := range s.Emissions.list {
		shift(&s.Emissions.list[i].Position)
	}
	for _, points := range [...][]affine.Vec{s.Sleep.viewers.given, s.Sleep.viewers.checked} {
		for i := range points {
			shift(&points[i])
		}
	}
	for axis, x := range offset.Array() {
		s.shifted[axis] += float64(x)
	}
}

// NoiseOrigin returns where the middle of the noise field is.
func (s *Set) NoiseOrigin() program.Lanes {
	return program.Lanes{float32(s.shifted[0]), float32(s.shifted[1]), float32(s.shifted[2])}
}
