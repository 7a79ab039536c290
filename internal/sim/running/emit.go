package running

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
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
	Adjustment       host.Adjustment
	// next is the index of the same effect's next emission, so that one effect's can be found without a search.
	next int32
}

// Add lists an emission for an effect that is alive.
func (es *Emissions) Add(e Emission) {
	slot := e.Effect.Index()
	fx := es.set.At(slot)
	es.set.ownExtras(fx)
	if e.Link != fx.Link {
		es.set.prepareFor(slot, fx, e.Link)
		es.set.Params.accept(slot, fx, e.Link)
	}
	e.RNG = program.EmittedKey(fx.Key, fx.emitted)
	fx.emitted++
	es.set.Count(slot, 1)
	es.append(e, fx, fx.unborn == 0)
	fx.unborn++
	es.set.peak = max(es.set.peak, len(es.list))
}

// append adds an emission to the list, and to its effect's chain unless it is to be the first of a new one.
func (es *Emissions) append(e Emission, fx *Effect, first bool) {
	index := int32(len(es.list))
	if first {
		fx.firstUnborn = index
	} else {
		es.list[fx.lastUnborn].next = index
	}
	fx.lastUnborn, es.list = index, append(es.list, e)
}

// Take hands to bear each emission whose effect runs in a round, and takes it off the list and out of
// the sprite counts. In a prewarm, only is the one effect that runs. Otherwise it is the zero Entity.
func (es *Emissions) Take(round store.Round, only ecs.Entity, bear func(e *Emission, fx *Effect)) {
	take := func(e *Emission, fx *Effect) {
		fx.unborn--
		es.set.Count(e.Effect.Index(), -1)
		bear(e, fx)
		*e = Emission{}
	}
	if only != (ecs.Entity{}) {
		if fx := es.set.Alive(only); fx != nil && round.Runs(fx.State) && !fx.Pending {
			for fx.unborn > 0 {
				take(es.unchain(fx), fx)
			}
		}
		return
	}
	// An effect that is waking has no emissions.
	if store.State(round)&store.Waking != 0 {
		return
	}
	old := es.list
	es.list = old[:0]
	for i := range old {
		switch fx := es.set.Alive(old[i].Effect); {
		case fx == nil:
		case !round.Runs(fx.State) || fx.Pending:
			es.append(old[i], fx, fx.firstUnborn == int32(i))
		default:
			take(&old[i], fx)
		}
	}
	clear(old[len(es.list):])
}

// unchain takes the first emission off an effect's chain. It stays in the list until the next tick, so the caller must blank it.
func (es *Emissions) unchain(fx *Effect) *Emission {
	e := &es.list[fx.firstUnborn]
	fx.firstUnborn = e.next
	return e
}

// drop forgets an effect's emissions.
func (es *Emissions) drop(fx *Effect) {
	for ; fx.unborn > 0; fx.unborn-- {
		*es.unchain(fx) = Emission{}
	}
}

// Any reports whether some emission may be waiting.
func (es *Emissions) Any() bool { return len(es.list) > 0 }

// Each calls visit for each emission that is waiting, and leaves it on the list.
func (es *Emissions) Each(visit func(e *Emission, fx *Effect)) {
	for i := range es.list {
		if fx := es.set.Alive(es.list[i].Effect); fx != nil {
			visit(&es.list[i], fx)
		}
	}
}
