package systems

import (
	"errors"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// A snapshot is an engine as it once was.
type snapshot struct {
	engine  *Engine
	effects running.Copy
	sprites store.Copy
	program link.Copy
	strips  strips.Table
	clock   clock
	started uint64
	serial  uint32
	lights  []publishedLight
	events  []host.Event
}

// Saved makes it a host.Snapshot.
func (*snapshot) Saved() {}

var (
	errEmpty   = errors.New("anime: nothing has been saved in the snapshot")
	errForeign = errors.New("anime: the snapshot is of another world")
	errBusy    = errors.New("anime: a system, a collider or a Follow can't save or restore its world")
)

// Save copies the engine's state.
func (e *Engine) Save(into *host.Snapshot) error {
	if e.busy {
		return errBusy
	}
	to, reused := (*into).(*snapshot)
	if !reused {
		to = new(snapshot)
		*into = to
	}
	// What follows must repeat however the game draws it.
	e.beOrderly()
	to.engine, to.clock, to.started, to.serial = e, e.clock, e.started, e.spawn.serial
	to.lights, to.events = reuse.Copy(to.lights, e.signals.lights), reuse.Copy(to.events, e.signals.events)
	e.program.Save(&to.program)
	e.effects.Save(&to.effects)
	e.sprites.Save(&to.sprites)
	e.spawn.strips.Save(&to.strips)
	return nil
}

// Restore brings back a state that this engine has saved.
func (e *Engine) Restore(saved host.Snapshot) error {
	from, ok := saved.(*snapshot)
	switch {
	case !ok:
		return errEmpty
	case from.engine != e:
		return errForeign
	case e.busy:
		return errBusy
	}
	e.clock, e.started, e.spawn.serial = from.clock, from.started, from.serial
	e.signals.lights, e.signals.events = reuse.Copy(e.signals.lights, from.lights), reuse.Copy(e.signals.events, from.events)
	e.program.Restore(&from.program)
	origin := e.effects.NoiseOrigin()
	e.effects.Restore(&from.effects)
	restored := e.effects.NoiseOrigin()
	// A sphere that was left where a later Shift put it would grow to span the two places.
	e.collect.picture.culling.shift(affine.At(&restored).Sub(*affine.At(&origin)))
	e.sprites.Restore(&from.sprites, &e.program.Steps)
	e.program.Regroup()
	e.spawn.strips.Restore(&from.strips)
	return nil
}

// beOrderly has births, lights and events come in an order that doesn't depend on how sprites
// are stored, from now on. That takes sorting, so a world does without until it needs it.
func (e *Engine) beOrderly() { e.spawn.orderly, e.signals.orderly = true, true }
