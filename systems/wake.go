package systems

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// The catching up in each tick is limited to a ration of work. A round's work is the
// number of sprites that it stepped, or the number of commands that it ran if that is more.
const (
	// roundCost is the work of a round that has next to no sprites.
	roundCost = 200
	// A tick's ration is leastRation plus the greater of two amounts: wakeRation for each
	// sprite that the sleepers will have, and half the sprites that the world has now.
	leastRation, wakeRation = 3200, 4.5
)

// wake runs the sleepers that have come into range through some of the ticks that they have missed.
func (e *Engine) wake() {
	groups, sprites := e.Effects.Waking.Begin(e.budget)
	if len(groups) == 0 {
		return
	}
	now, ration := e.Effects.Tick, leastRation+max(int(wakeRation*float64(sprites)), e.Effects.Stats.Live/2)
	defer func() { e.Effects.Tick = now }()
	for i := range groups {
		group := &groups[i]
		// Even with no ration left, a group runs more rounds than this tick has added, so it always finishes.
		least := max(group.Added, 1) + 1
		for rounds := 0; (ration > 0 || rounds < least) && e.Effects.Waking.Fill(group, e.budget); rounds++ {
			// Its ticks are numbered as the ones that lead up to now.
			e.Effects.Tick = now - uint32(group.Rounds-group.Done-1)
			ration -= e.wakeRound(group)
		}
	}
}

func (e *Engine) wakeRound(group *running.CatchUpGroup) (work int) {
	e.reconcile()
	e.Effects.Waking.StartMembers(group, e.spawn.PlaceRoot)
	e.Effects.Waking.RepeatSignals(group)
	group.Done++
	work = e.advanceSprites(store.Round(group.State), ecs.Entity{})
	e.Effects.Waking.ReleaseCaughtUp(group)
	e.signals.PublishFrozen(store.Round(group.State))
	e.finishRound(store.Round(group.State))
	return roundCost + max(work, e.step.Commands())
}
