package anime

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/reloadlog"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/systems"
)

// Config sets up a [World]. Its zero value is a good default, and a number
// that is zero or negative stands for its default.
type Config struct {
	// Seed, with the number of effects started before, seeds each effect that has no seed of its own.
	Seed uint64
	// Workers is the most goroutines that share a tick or a Collect. The default is GOMAXPROCS,
	// up to 8. A world uses one for every 12,000 sprites or 1,000 births, and only while
	// it measures that sharing is faster. The results never depend on it.
	Workers int
	// MaxSprites is the budget, which effects share by their Priority and then equally. It also caps
	// the lights and the events of one tick, and each effect's births in one. The default is 1,048,576. Memory is taken only as needed.
	MaxSprites int
	// TickRate is the ticks in a second, 60 by default and 10,000 at most.
	TickRate int
	// MaxCatchUp is the most time that one Update runs; the rest of a longer dt is forgotten.
	// It is a quarter of a second by default, and never less than a tick or more than an hour.
	MaxCatchUp time.Duration
	// YDown is for a game whose Y points down. Scripts stay y-up, while every position, direction
	// and matrix that the game gives or gets is y-down.
	YDown bool
	// MaxWork is the most commands that one effect may run in one tick. One that passes it is ended: see [ErrWork].
	// By default there is no fixed limit. Instead an effect may run 32 commands for each sprite that it has, and more for
	// those that it starts, and the whole world has 1,048,576 to spare: see "A bounded tick" in docs/levels.md.
	MaxWork int64
}

// A World runs effects. Make one with [NewWorld]; it needs no closing.
//
// A world and its handles are for one goroutine at a time. Worlds share nothing
// mutable, so each may have a goroutine of its own.
//
// A Follow callback, a collider or a system may start effects, use handles, and call Clear and Reload.
// Update and Step do nothing there. If one panics and the game recovers, the world carries on.
type World struct {
	engine opaqueEngine
	lights []Light
	events []Event
	reloadLog
}

// reloadLog tells package watch when a Restore has undone one of its reloads. The alias keeps the embedded field private.
type reloadLog = reloadlog.Log

// NewWorld returns an empty world.
func NewWorld(config Config) *World {
	return &World{engine: opaqueEngine(systems.NewEngine(host.Config(config)))}
}

// Update lets dt pass: it reads each effect's matrix once, then runs the fixed ticks that
// have fallen due, which may be none. [World.Collect] then draws between the last two
// ticks, so motion, growth and fading are smooth at any frame rate.
//
// A dt of zero or less changes nothing, and is an update with no events.
func (w *World) Update(dt time.Duration) { w.inside().Update(dt) }

// Step is an update of exactly one tick, for a game that has a fixed tick of its own.
// [World.Collect] then draws that tick as it is.
func (w *World) Step() { w.inside().Step() }

// Len returns the number of live sprites, emitters included.
func (w *World) Len() int { return w.inside().Stats().Live }

// Stats are a world's counts.
type Stats struct {
	// Effects is the number of live effects.
	Effects int
	// Live is the number of live sprites, emitters included.
	Live int
	// Drawn is the number of sprites that the last Collect packed.
	Drawn int
	// Dropped is the number of births that the budget has refused, in all.
	Dropped uint64
	// Asleep is the number of live effects that are out of range.
	Asleep int
	// These are what has been lost in all: the sprites that were removed to give other effects their share of the
	// budget, the lights and events that it refused, and the effects that were ended for too much work.
	Displaced, DroppedLights, DroppedEvents, Overworked uint64
}

// Stats returns the world's counts.
func (w *World) Stats() Stats { return Stats(w.inside().Stats()) }

// Clear kills every effect. Systems, bound textures and meshes, the collider, the viewers, the wind, the density and the world's parameters stay.
func (w *World) Clear() {
	w.inside().Clear()
	w.lights, w.events = emptied(w.lights, 0), emptied(w.events, 0)
}

// emptied returns a list to add so many to. It gives back the memory that a flood has taken.
func emptied[T Light | Event](list []T, wanted int) []T {
	if cap(list) > max(1<<16, 8*wanted) {
		return nil
	}
	return list[:0]
}

// Reload restarts each running effect that library defines differently, on that definition, with the same
// handle, place, seed and options. One whose animations, images and meshes haven't changed plays on. A PreScript that no longer fits is dropped.
// Each is drawn and counted as it was until its next tick, so a paused one restarts when it goes on.
// Stopped effects drain as they were. Look effects up again to start the new definitions.
//
// A nil library, which is what [Load] returns for a broken edit, changes nothing. So does one that
// takes the world past its limits (see [Handle.Err]) or has a rect outside a bound image, which are the only errors.
func (w *World) Reload(library *Library) error {
	if library == nil || library.inside().Program() == nil {
		return nil
	}
	return w.inside().Reload(library.inside().Program())
}

// AddSystem adds a system of the game's own, such as wind or collision. At the end of every
// tick it is called with each batch of running sprites, on the goroutine that called Update,
// after the systems added before it. A nil system is ignored.
func (w *World) AddSystem(system func(systems.Batch)) {
	if system != nil {
		w.inside().AddSystem(system)
	}
}

// AddSystemFor is [World.AddSystem] for the sprites of the animations with one name, in any library.
// The other sprites cost no more for it. Added during a tick, it starts with the next.
// The name isn't checked, since its library may come later.
func (w *World) AddSystemFor(animation string, system func(systems.Batch)) {
	if system != nil {
		w.inside().AddSystemFor(syntax.FoldName(animation), system)
	}
}

// HandleOf returns the handle of the effect that a batch's sprite i belongs to, while a system has that batch.
func (w *World) HandleOf(batch systems.Batch, i int) Handle {
	if entity, ok := w.inside().EffectOf(batch, i); ok {
		return Handle{engine: w.engine, entity: entity}
	}
	return Handle{}
}

// SetCollider sets the world that bounce and land meet, from the next tick on. With nil they meet nothing.
// Call it again to move a collider, which then pushes the sprites that it meets.
func (w *World) SetCollider(collider collide.Collider) {
	if nilcheck.IsNil(collider) {
		collider = nil
	}
	w.inside().SetCollider(collider)
}

// SetWind sets the wind, in units a tick, that sprites with the field wind drift with. A wind that isn't finite is ignored.
func (w *World) SetWind(wind mgl32.Vec3) { w.inside().SetWind(wind) }

// SetDensity is a quality setting from 0 to 1, which starts at 1. Of the drawn, childless sprites that scripts start many of, only that
// share is born from then on, evenly spread. They are the same sprites as at full density. No lone sprite, ribbon, light or event
// is ever dropped. A NaN is ignored.
func (w *World) SetDensity(density float32) { w.inside().SetDensity(density) }

// A Light is a point light that a script's light command asks for.
type Light struct {
	Position mgl32.Vec3
	// Radius is in world units.
	Radius float32
	// Color is the sprite's r, g and b times its effect's tint, with 1 for the script's 128.
	Color  mgl32.Vec3
	Handle Handle
}

// Lights returns the lights to draw this frame with. Through an update with no tick they
// move and fade with their sprites, and a pause freezes them. After an update with several ticks, each
// effect has the lights of the last tick on which it had any.
//
// The slice is reused by the next call.
func (w *World) Lights() []Light {
	lights := w.inside().Lights()
	w.lights = emptied(w.lights, len(lights))
	for _, l := range lights {
		w.lights = append(w.lights, Light{l.Position, l.Radius, l.Color, Handle{engine: w.engine, entity: l.Effect}})
	}
	return w.lights
}

// An Event is what a script's event command tells the game: that a sound is due, say.
type Event struct {
	// Number is the command's operand, from 0 to 255.
	Number   int
	Position mgl32.Vec3
	// Handle equals the one that started the effect, even if the effect has since ended.
	Handle Handle
	// Normal and Speed are zero unless the event is in the block of a land or a bounce. They are then the surface's normal, and
	// the motion that the hit cut short, in units a tick.
	Normal, Speed mgl32.Vec3
}

// Events returns the events of all the ticks of the last update, tick by tick.
//
// The slice is reused by the next call.
func (w *World) Events() []Event {
	w.events = emptied(w.events, len(w.inside().Events()))
	for _, e := range w.inside().Events() {
		w.events = append(w.events, Event{e.Number, e.Position, Handle{engine: w.engine, entity: e.Effect}, e.Normal, e.Speed})
	}
	return w.events
}
