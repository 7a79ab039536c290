package systems

import (
	"errors"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/signal"
)

// A Snapshot is an engine as it once was.
type Snapshot struct {
	engine  *Engine
	effects running.Copy
	sprites store.Copy
	program link.Copy
	strips  strips.Table
	clock   clock
	started uint64
	serial  uint32
	signals signal.Saved
}

var (
	errEmpty   = errors.New("anime: nothing has been saved in the snapshot")
	errForeign = errors.New("anime: the snapshot is of another world")
	errBusy    = errors.New("anime: a system, a collider or a Follow can't save or restore its world")
)

// Save copies the engine's state.
func (e *Engine) Save(to *Snapshot) error {
	if e.busy {
		return errBusy
	}
	// What follows must repeat however the game draws it.
	e.sortByAge()
	to.engine, to.clock, to.started, to.serial = e, e.clock, e.started, e.spawn.Save()
	e.signals.Save(&to.signals)
	e.program.Save(&to.program)
	e.Effects.Save(&to.effects)
	e.sprites.Save(&to.sprites)
	e.strips.Save(&to.strips)
	return nil
}

// Restore brings back a state that this engine has saved.
func (e *Engine) Restore(from *Snapshot) error {
	switch {
	case from.engine == nil:
		return errEmpty
	case from.engine != e:
		return errForeign
	case e.busy:
		return errBusy
	}
	e.clock, e.started = from.clock, from.started
	e.spawn.Restore(from.serial)
	e.signals.Restore(&from.signals)
	e.program.Restore(&from.program)
	origin := e.Effects.NoiseOrigin()
	e.Effects.Restore(&from.effects)
	restored := e.Effects.NoiseOrigin()
	// A sphere that was left where a later Shift put it would grow to span the two places.
	e.collect.Shift(affine.At(&restored).Sub(*affine.At(&origin)))
	e.sprites.Restore(&from.sprites, &e.program.Deltas)
	e.program.Regroup()
	e.strips.Restore(&from.strips)
	return nil
}

// sortByAge has births, lights and events come in an order that doesn't depend on how sprites
// are stored, from now on. That takes sorting, so a world does without until it needs it.
func (e *Engine) sortByAge() { e.spawn.ByAge, e.signals.ByAge = true, true }
