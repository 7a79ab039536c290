package running

import (
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// A Roster says which retimed effects sit out the current round of a tick. Outside those rounds, as in a prewarm, none does.
type Roster struct {
	// SitsOut has, by slot, 1 for each retimed effect that skips the round, and 0 for each that runs.
	SitsOut []uint8
	// slow and fast sum up the effects that aren't store.Fast and those that are, since the two never share a block.
	slow, fast struct{ anyRuns, anySitsOut bool }
}

// Clear ends a round.
func (r *Roster) Clear() { *r = Roster{SitsOut: r.SitsOut} }

// add enters a retimed effect, which runs if it has a tick left.
func (r *Roster) add(slot uint32, fx *Effect) {
	group := &r.slow
	if fx.State&store.Fast != 0 {
		group = &r.fast
	}
	r.SitsOut = reuse.Cover(r.SitsOut, slot, 0)
	if fx.clock.rounds > 0 {
		fx.State, r.SitsOut[slot], group.anyRuns = fx.State&^store.SitsOut, 0, true
	} else {
		fx.State, r.SitsOut[slot], group.anySitsOut = fx.State|store.SitsOut, 1, true
	}
}

// A Turnout is how many of a block's rows run in a round.
type Turnout int

// The turnouts. With SomeRows, only Roster.SitsOut can tell which rows run, and that may still be all or none.
const (
	NoRows Turnout = iota
	SomeRows
	AllRows
)

// Turnout returns how many of the rows of a block with some state run in the current round.
func (r *Roster) Turnout(round store.Round, state store.State) Turnout {
	group := r.slow
	if state&store.Fast != 0 {
		group = r.fast
	}
	switch {
	case !round.Runs(state):
		return NoRows
	case state&store.Retimed == 0 || !group.anySitsOut:
		return AllRows
	case group.anyRuns:
		return SomeRows
	default:
		return NoRows
	}
}
