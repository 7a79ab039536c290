package systems

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// warmStarted prewarms an effect that Spawn has started. If the game's own code panics
// meanwhile, the game never gets the handle, so the effect is killed.
func (e *Engine) warmStarted(entity ecs.Entity) {
	warmed := false
	defer func() {
		if !warmed {
			e.Control(entity, host.Kill)
		}
	}()
	e.catchUp()
	warmed = true
}

// warm prewarms the effects that ask for it. Effects that a callback starts meanwhile wait for the next call.
func (e *Engine) warm() {
	if len(e.Effects.Warming) == 0 {
		return
	}
	done := 0
	defer func() { e.Effects.Warming = append(e.Effects.Warming[:0], e.Effects.Warming[done:]...) }()
	for _, entity := range e.Effects.Warming {
		if fx := e.Effects.Alive(entity); fx != nil && fx.Unread {
			e.Effects.Movers.ReadFirst(fx)
		}
		done++
		// Reconciling reads every sprite in the world, so it waits for the tick unless this effect's old
		// sprites must go first, or the game has killed so many that they would pile up until then.
		if fx := e.Effects.Alive(entity); fx != nil && fx.Purge || e.Effects.MostlyKilled() {
			e.reconcile()
		}
		switch fx := e.Effects.Alive(entity); {
		case fx == nil || !fx.Pending:
		case fx.Paused():
			e.Effects.Warming = append(e.Effects.Warming, entity)
		default:
			e.prewarm(entity, fx)
		}
	}
}

// prewarm runs an effect through ordinary ticks, with all others set aside.
func (e *Engine) prewarm(entity ecs.Entity, fx *running.Effect) {
	e.program.Regroup()
	e.sprites.Isolate()
	now := e.Effects.Tick
	defer func() {
		e.sprites.Rejoin(0)
		e.Effects.Tick = now
	}()
	// Its ticks are numbered as the ones that led up to now, or from 0 if the world is younger than that.
	e.Effects.Tick -= min(now, uint32(fx.Prewarm))
	fx.State &^= store.SitsOut
	e.spawn.PlaceRoot(entity.Index(), fx)
	for ticks := fx.Prewarm; ticks > 0 && e.Alive(entity) && !fx.Asleep; ticks-- {
		e.Effects.Tick++
		e.advanceSprites(0, entity)
		e.signals.Discard()
		e.finishRound(0)
	}
}
