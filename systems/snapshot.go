package systems

import (
	"errors"

	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/contact"
	"github.com/anime/anime/systems/internal/signal"
)

// A Snapshot is a copy of an engine's state. Its zero value is empty.
type Snapshot struct {
	// owner is the address of the engine's clock. An *Engine would tell engines apart as well, but a game's linker would
	// then keep every method that reflection could reach through it.
	owner   *clock
	effects running.Copy
	sprites store.Copy
	program link.Copy
	strips  strips.Table
	clock   clock
	started uint64
	serial  uint32
	signals signal.Saved
	solids  contact.SavedSolids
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
	to.owner, to.clock, to.started, to.serial = &e.clock, e.clock, e.started, e.spawn.NextSerial()
	e.signals.Save(&to.signals)
	e.contact.Solids.Save(&to.solids)
	e.program.Save(&to.program)
	e.Effects.Save(&to.effects)
	e.sprites.Save(&to.sprites)
	e.strips.Save(&to.strips)
	return nil
}

// Restore brings back a state that this engine has saved.
func (e *Engine) Restore(from *Snapshot) error {
	switch {
	case from.owner == nil:
		return errEmpty
	case from.owner != &e.clock:
		return errForeign
	case e.busy:
		return errBusy
	}
	e.clock, e.started = from.clock, from.started
	e.signals.Restore(&from.signals)
	e.contact.Solids.Restore(&from.solids)
	e.program.Restore(&from.program)
	e.Effects.Restore(&from.effects)
	e.sprites.Restore(&from.sprites, &e.program.Deltas)
	e.spawn.Restore(from.serial)
	e.program.Regroup()
	e.strips.Restore(&from.strips)
	return nil
}
