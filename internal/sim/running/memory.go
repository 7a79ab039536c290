package running

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/reuse"
)

// effectWeight is about how many sprites take the memory of one effect that has Extras.
const effectWeight = 4

// Load returns how much memory the set needs now, counted in sprites.
func (s *Set) Load() int { return effectWeight*(s.Stats.Effects+s.killed) + len(s.Emissions.list) }

// TakePeak returns, in the units of Load, how large the set's tables and lists have had to be for what has come or gone since the last call.
// An effect counts when it ends, since that is when the tables may be able to shrink below its slot.
func (s *Set) TakePeak() (load int) {
	load, s.peak = s.peak, 0
	return load
}

// Release gives back the memory that a flood of effects or emissions has taken. It changes nothing that the simulation depends on.
func (s *Set) Release() {
	slots := s.slots.Shrink()
	s.releaseExtras()
	s.Budget.dropUnusedRanks()
	s.Budget.spare = nil
	s.Params.shrink(slots)
	s.Movers.shrink(slots)
	reuse.Shrink(&s.Visibility.Flags, slots)
	reuse.Shrink(&s.Visibility.Tints, slots)
	reuse.Shrink(&s.Visibility.Layers, slots)
	reuse.Shrink(&s.Targets.World, slots)
	reuse.Shrink(&s.Clocks.Roster.SitsOut, slots)
	reuse.Shrink(&s.Signals.logs, slots)
	reuse.Shrink(&s.Sleep.states, slots)
	reuse.Shrink(&s.Sleep.sleepers, slots)
	reuse.Shrink(&s.Sleep.buckets, (slots+bucketSize-1)/bucketSize)

	for _, list := range [...]*[]ecs.Entity{&s.Pending, &s.Warming, &s.Changed, &s.lingering, &s.Clocks.retimed, &s.Targets.trackers, &s.Sleep.awake} {
		reuse.Fit(list)
	}
	reuse.Fit(&s.Draining.list)
	reuse.Fit(&s.emptied)
	reuse.Fit(&s.Budget.ranks.list)
	reuse.Fit(&s.Budget.ranks.stale)
	reuse.Fit(&s.Emissions.list)
	reuse.Fit(&s.Restarts.list)
	s.Sleep.due = nil
	for i := range s.Waking.groups {
		s.Waking.groups[i].waiting = nil
		reuse.Fit(&s.Waking.groups[i].members)
	}
}

func (s *Set) releaseExtras() {
	s.allExtras, s.spareExtras = slices.DeleteFunc(s.allExtras, func(x *Extras) bool { return !x.inUse }), nil
	reuse.Fit(&s.allExtras)
}

func (ps *Params) shrink(slots int) {
	ps.slots = min(ps.slots, slots)
	for _, setting := range ps.all {
		reuse.Shrink(&setting.own, slots)
		reuse.Shrink(&setting.accepted, slots)
	}
}

// ForgetEnded empties the lists that otherwise drop an ended effect only on the next tick. Every effect must have ended.
func (s *Set) ForgetEnded() {
	s.Warming, s.Clocks.retimed, s.Targets.trackers, s.Sleep.awake = s.Warming[:0], s.Clocks.retimed[:0], s.Targets.trackers[:0], s.Sleep.awake[:0]
	clear(s.Emissions.list)
	s.Draining.list, s.Emissions.list = s.Draining.list[:0], s.Emissions.list[:0]
}
