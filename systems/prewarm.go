package systems

import "github.com/anime/anime/ecs"

// warmNow prewarms the effects that ask for it, unless the engine is in the middle of something.
func (e *Engine) warmNow() {
	if !e.busy {
		e.busy = true
		defer func() { e.busy = false }()
		e.warm()
	}
}

// warm runs each warming effect through ordinary ticks, alone in the nursery.
// Effects that are started meanwhile wait for the next call.
func (e *Engine) warm() {
	count := len(e.warming)
	for i := range count {
		entity := e.warming[i]
		if fx := e.alive(entity); fx != nil && fx.unread {
			e.read(&fx.mover)
		}
		e.sweep(false)
		if fx := e.alive(entity); fx != nil && fx.pending && fx.kind&paused == 0 {
			e.prewarm(entity, fx)
		}
	}
	e.warming = append(e.warming[:0], e.warming[count:]...)
}

func (e *Engine) prewarm(entity ecs.Entity, fx *effect) {
	e.store, e.nursery = e.nursery, e.store
	e.reserveSerials(1)
	e.placeRoot(entity, fx)
	for ticks := fx.prewarm; ticks > 0 && e.alive(entity) != nil && !fx.purge; ticks-- {
		e.advanceSprites()
		e.discardSignals()
		e.finishTick()
	}
	e.store, e.nursery = e.nursery, e.store
	for from := range e.nursery.blocks {
		for row := range from.Len {
			to, toRow := e.store.add(from.Columns.kind, 1)
			moveRow(&to.Columns, toRow, &from.Columns, row)
		}
		from.Len = 0
	}
	e.nursery.tidy()
}
