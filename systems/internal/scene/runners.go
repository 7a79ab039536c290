package scene

import (
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// Runners finds the rows that run in a round, for the passes that follow the step pass. That pass has already put them at the
// ends of their blocks, but removing or tidying rows may since have mixed them with the others again.
type Runners struct{ partitioner store.Partitioner }

// Gather brings a block's rows that run in a round together at its end. It returns the first of them, or the block's length if
// there are none.
func (r *Runners) Gather(t Tables, round store.Round, b *store.Block) (first int) {
	roster := &t.Effects.Clocks.Roster
	switch roster.Turnout(round, b.Columns.State) {
	case running.NoRows:
		return b.Len
	case running.SomeRows:
		t.Sprites.Revision++
		return r.partitioner.Partition(b, roster.SitsOut)
	default:
		return 0
	}
}
