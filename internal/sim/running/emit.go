package running

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// Emissions lists the sprites that the game has emitted into its effects, until they are born.
type Emissions struct {
	set  *Set
	list []Emission
}

func (es *Emissions) copyFrom(o *Emissions) { es.list = reuse.Copy(es.list, o.list) }

// An Emission is a sprite that the game has started within an effect. It counts as
// live from then on, which keeps the effect alive until it is born on the next tick.
type Emission struct {
	Effect ecs.Entity
	Link   *link.Link
	// Animation counts from the start of the link's library.
	Animation, RNG   uint32
	Position, Normal affine.Vec
}

// Add lists an emission for an effect that is alive.
func (es *Emissions) Add(e Emission) {
	slot := e.Effect.Index()
	fx := es.set.At(slot)
	es.set.ownExtras(fx)
	if !slices.Contains(fx.emittedFrom, e.Link) {
		// Even the effect's own library is held, in case a Reload takes it off that one.
		e.Link.Users++
		fx.emittedFrom = append(fx.emittedFrom, e.Link)
		es.set.prepareFor(slot, fx, e.Link)
	}
	e.RNG = program.EmittedKey(fx.Key, fx.emitted)
	fx.emitted++
	fx.unborn++
	es.set.Count(slot, 1)
	es.list = append(es.list, e)
}

// Take hands to bear each emission whose effect runs in a round, and takes it off the list and out of
// the sprite counts. In a prewarm, only is the one effect that runs. Otherwise it is the zero Entity.
func (es *Emissions) Take(round store.Round, only ecs.Entity, bear func(e *Emission, fx *Effect)) {
	waiting := es.list[:0]
	for i := range es.list {
		e := &es.list[i]
		switch fx := es.set.Alive(e.Effect); {
		case fx == nil:
		case !round.Runs(fx.State) || fx.Pending || only != (ecs.Entity{}) && e.Effect != only:
			waiting = append(waiting, *e)
		default:
			fx.unborn--
			es.set.Count(e.Effect.Index(), -1)
			bear(e, fx)
		}
	}
	clear(es.list[len(waiting):])
	es.list = waiting
}

func (es *Emissions) drop(entity ecs.Entity, fx *Effect) {
	if fx.unborn > 0 {
		fx.unborn, es.list = 0, slices.DeleteFunc(es.list, func(e Emission) bool { return e.Effect == entity })
	}
}
