package running

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// Draining times the effects that have been stopped. Stop lets a sprite go on
// waiting for its landing, and without a limit one that never lands would never end.
type Draining struct {
	set  *Set
	list []drainingEffect
}

type drainingEffect struct {
	entity    ecs.Entity
	ticksLeft int
}

func (d *Draining) copyFrom(o *Draining) { d.list = reuse.Copy(d.list, o.list) }

func (d *Draining) add(entity ecs.Entity) {
	d.list = append(d.list, drainingEffect{entity, program.Patience})
}

// Count counts a tick for each stopped effect that runs in a round, and marks those that have become Overdue.
func (d *Draining) Count(round store.Round) {
	kept := d.list[:0]
	for _, e := range d.list {
		switch fx := d.set.Alive(e.entity); {
		case fx == nil:
		case !round.Runs(fx.State):
			kept = append(kept, e)
		case e.ticksLeft > 0:
			kept = append(kept, drainingEffect{e.entity, e.ticksLeft - 1})
		default:
			fx.Overdue = true
			d.set.markChanged(e.entity, fx)
		}
	}
	d.list = kept
}
