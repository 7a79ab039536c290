package store

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

// Require gives all sprites, now and to come, traits that their scripts may not need. What the live ones would have kept of the
// last tick is worked out from their deltas.
func (s *Store) Require(traits program.Traits, deltas *program.Deltas) {
	if s.required&traits == traits {
		return
	}
	s.required |= traits
	for b := range s.Everywhere {
		c := &b.Columns
		before := *c
		s.grant(c, traits)
		for row := range b.Len {
			c.inferLastTick(row, &before, row, deltas)
		}
	}
}

// Promote copies a row to the table of an archetype that differs from its own only by having more traits, or by its group. The
// old row stays.
func (s *Store) Promote(from *Columns, row int, archetypeID uint32, deltas *program.Deltas) {
	b, to := s.Add(Kind{archetypeID, from.State}, 1)
	tracked := *from
	tracked.Optional[Motion] = from.Motion()
	b.Columns.adopt(to, &tracked, row)
	b.Columns.inferLastTick(to, from, row, deltas)
}

// inferLastTick fills in what a row that had fewer traits would have kept of the last tick.
func (c *Columns) inferLastTick(to int, before *Columns, from int, deltas *program.Deltas) {
	c.Motion().CopyRow(to, before.Motion(), from)
	size := before.SizeBefore(from, deltas)
	c.PreviousSize[0][to], c.PreviousSize[1][to] = size[0], size[1]
	if !before.KeepsColor() {
		c.PreviousColor[to] = before.guessColorBefore(from, deltas)
	}
}

func (c *Core) guessColorBefore(row int, deltas *program.Deltas) uint32 {
	color, delta := c.Color.Lanes(row), c.Delta(row)
	change, keep := deltas.Fields[program.ColorField][delta], deltas.Fields[program.ColorModeField][delta]
	for channel, ceiling := range [...]float32{255, 255, 255, 128} {
		// A channel that is at its limit has most likely been there for some time, so it isn't wound back.
		if x := color[channel]; x > 0 && x < ceiling && keep[channel/3] != 0 {
			color[channel] = min(max(x-change[channel], 0), ceiling)
		}
	}
	return kernel.PackColor(color[0], color[1], color[2], color[3])
}
