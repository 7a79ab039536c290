package systems

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// Waking is rationed by work, counted in sprites stepped or, if they are more, in commands run.
const (
	// roundCost is the work of a round that has next to no sprites.
	roundCost = 200
	// A tick's ration is leastRation, and wakeRation for each sprite that the sleepers will have or, if that is more, half the world's work.
	leastRation, wakeRation = 2000, 4.5
)

// wake runs the sleepers that have come into range through some of the ticks that they have missed.
func (e *Engine) wake() {
	parties, sprites := e.Effects.Waking.Begin(e.budget)
	if len(parties) == 0 {
		return
	}
	now, ration := e.Effects.Tick, leastRation+max(int(wakeRation*float64(sprites)), e.Effects.Stats.Live/2)
	defer func() { e.Effects.Tick = now }()
	for i := range parties {
		p := &parties[i]
		// Whatever the ration, it gains on its members' ages.
		for rounds := 0; p.Done < p.Rounds && (ration > 0 || rounds <= max(p.Added, 1)); rounds++ {
			// Its ticks are those that lead up to now.
			e.Effects.Tick = now - uint32(p.Rounds-p.Done-1)
			ration -= e.wakeRound(p)
		}
		p.ResetIfDone()
	}
}

func (e *Engine) wakeRound(p *running.CatchUpGroup) (work int) {
	e.reconcile()
	e.Effects.Waking.StartMembers(p, e.spawn.PlaceRoot)
	p.Done++
	work = e.advanceSprites(store.Round(p.State), ecs.Entity{})
	e.Effects.Waking.ReleaseCaughtUp(p)
	e.signals.PublishFrozen(store.Round(p.State))
	e.finishRound(store.Round(p.State))
	return roundCost + max(work, e.step.Commands())
}
