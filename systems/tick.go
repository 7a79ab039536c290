package systems

import (
	"time"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/step"
)

// catchUp carries out the restarts and prewarms that needn't wait for a tick.
func (e *Engine) catchUp() { e.update(updatePlan{}) }

func (e *Engine) update(plan updatePlan) {
	switch {
	case e.busy:
	case e.runTicks(plan):
		e.relink()
	default:
		e.dropOldLibraries(plan.ticks)
	}
}

// runTicks runs the ticks of one update, and reports whether any effect moved to another library.
func (e *Engine) runTicks(plan updatePlan) (reloaded bool) {
	e.busy = true
	// This is deferred because the game's code may panic during a tick, and the game may recover and carry on.
	defer e.endUpdate(&plan)
	if plan.timePasses {
		e.dropStandIns(plan.ticks)
		e.Effects.Movers.ReadMatrices()
		e.Effects.Movers.Measure(plan.dt, e.clock.period)
		e.Effects.Targets.Read()
		e.contact.Solids.BeginUpdate(plan.length())
	}
	if plan.ticks > 0 {
		e.signals.ExpireLights()
	}
	for i := range plan.ticks {
		e.Effects.Resume()
		reloaded = e.Effects.Restarts.Run(true) || reloaded
		e.warm()
		e.tick(plan.progress(i), plan.ticks-1-i)
	}
	reloaded = e.Effects.Restarts.Run(false) || reloaded
	e.warm()
	if plan.timePasses {
		e.unseen.settle()
		if plan.ticks == 0 || e.Effects.Clocks.AnyRetimed() {
			e.rehearse()
		}
	}
	return reloaded
}

func (e *Engine) endUpdate(plan *updatePlan) {
	e.busy = false
	e.unseen.settle()
	if plan.timePasses {
		e.Effects.Movers.Finish()
		e.contact.Solids.EndUpdate()
		e.clock.fraction = plan.fractionAfter
	}
	e.applyShift()
}

// tick runs one tick of the world. fraction says how far through its update it falls, which places the effects that move.
// ticksLeft is how many more that update will run.
//
// A tick has one round for all that runs, and then another for each further tick that is due to an effect with a higher speed.
func (e *Engine) tick(fraction float32, ticksLeft int) {
	e.noteEffects()
	e.Effects.Sleep.CheckRanges()
	e.reconcile()
	e.program.Regroup()
	e.wake()
	if e.Effects.Clocks.AnyRetimed() {
		e.sprites.Require(program.Interpolated, &e.program.Deltas)
	}
	rounds := e.Effects.Clocks.BeginTick()
	defer e.Effects.Clocks.Roster.Clear()
	e.Effects.Tick++
	e.pool.NextTick()
	e.contact.Solids.Advance(fraction)
	roundsLeft := rounds*(ticksLeft+1) - 1
	load := e.runRound(0, fraction, roundsLeft)
	for i := 1; i < rounds; i++ {
		e.Effects.Clocks.NextRound()
		e.runRound(store.Round(store.Fast), fraction, roundsLeft-i)
	}
	e.contact.Solids.EndTick(e.spawn.NextSerial())
	e.strips.Shrink(&e.sprites, e.Effects.Tick)
	if e.highWater.note(load) {
		e.releaseMemory()
	}
}

// runRound runs one tick of each effect that takes part in a round. It returns how many sprites, lights and events the round
// held. roundsLeft is about how many more rounds the update will run.
func (e *Engine) runRound(round store.Round, fraction float32, roundsLeft int) (load int) {
	firstNew := e.spawn.NextSerial()
	e.Effects.Draining.Count(round)
	e.reconcile()
	e.Effects.Movers.Advance(round, fraction)
	if round == 0 {
		e.spawn.PlaceRoots()
	}
	e.pool.Measure(e.Effects.Stats.Live, func() { e.advanceSprites(round, ecs.Entity{}) })
	load = e.Effects.Stats.Live + e.signals.Queued()
	e.signals.Publish(round)
	e.finishRound(round)
	e.unseen.keep(firstNew, roundsLeft)
	return load
}

// advanceSprites steps a round's sprites, then the children that those start, then their children, and so on. Workers only
// queue births, which are admitted in the order of the blocks, so the result doesn't depend on the workers.
//
// In a prewarm, only names the one effect that runs. The result is the work that was done, counted in sprites stepped.
func (e *Engine) advanceSprites(round store.Round, only ecs.Entity) (work int) {
	e.spawn.BeginRound()
	outboxes, work := e.step.Advance(round)
	e.spawn.QueueEmissions(&outboxes[len(outboxes)-1], round, only)
	stats := &e.Effects.Stats
	for {
		e.spawn.CountDeaths(outboxes)
		ended := e.step.EndOverworked()
		if ended {
			e.reconciler.run(true)
		}
		children, lights, events := e.step.Refused()
		stats.DroppedLights, stats.DroppedEvents = stats.DroppedLights+lights, stats.DroppedEvents+events
		e.highWater.hold(outboxes)
		e.signals.Gather(outboxes, ended)
		born := e.spawn.Admit(outboxes, children)
		if born == 0 {
			break
		}
		work += born * step.BirthCost
		outboxes = e.step.RunBirths(born)
	}
	e.step.EndSignals(true)
	e.sprites.Tidy()
	e.strips.Tidy(&e.sprites)
	return work
}

func (e *Engine) finishRound(round store.Round) {
	e.Effects.ReleaseEmptied()
	ranks := e.follow.Begin(round, e.spawn.LeaderPlaces())
	e.contact.Begin(round, e.spawn.FirstNew)
	moved := append(e.moved[:0], e.contact.Run(round, 0)...)
	for rank := uint8(1); rank <= ranks; rank++ {
		e.follow.Carry(rank)
		moved = append(moved, e.contact.Run(round, rank)...)
	}
	e.moved = e.follow.AppendLit(moved)
	e.signals.FollowMoves(e.moved)
	clear(e.moved)
	e.custom.run(round)
}

// Update runs the ticks that fall due in dt.
func (e *Engine) Update(dt time.Duration) {
	if e.busy {
		return
	}
	e.signals.ClearEvents()
	if dt <= 0 {
		return
	}
	// Drawing between ticks needs each sprite's last colour and size. A world that only calls Step is spared keeping them.
	e.sprites.Require(program.Interpolated, &e.program.Deltas)
	e.update(e.clock.pass(dt))
}

// Step runs one tick, as an update of its own.
func (e *Engine) Step() {
	if !e.busy {
		e.signals.ClearEvents()
		e.update(e.clock.step())
	}
}
