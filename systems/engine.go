// Package systems puts the passes of a tick in order, and runs a game's own systems.
//
// A game needs only [Batch] from it. [Engine] is exported because package anime drives it, and may change: use World there.
//
// The engine's own passes are packages under internal: step runs scripts, physics and colour and scale; spawn admits births;
// follow moves sprites with their parents; contact meets the game's collider; signal publishes lights and events; and collect packs sprites for drawing. No pass imports
// another. To follow a tick, start at tick.go.
package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/pool"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/collect"
	"github.com/anime/anime/systems/internal/contact"
	"github.com/anime/anime/systems/internal/follow"
	"github.com/anime/anime/systems/internal/scene"
	"github.com/anime/anime/systems/internal/signal"
	"github.com/anime/anime/systems/internal/spawn"
	"github.com/anime/anime/systems/internal/step"
)

// An Engine is one world's sprites and effects. It is not for games: use World in package anime, which wraps it.
type Engine struct {
	Effects *running.Set
	sprites store.Store
	program *link.Program
	strips  strips.Table
	// tables points to the four fields above. It is what a pass is handed.
	tables scene.Tables
	// preview is what the game reads sprites through.
	preview scene.Preview
	budget  int
	pool    *pool.Pool
	clock   clock

	reconciler reconcilePass
	spawn      *spawn.Pass
	step       *step.Pass
	signals    *signal.Pass
	follow     *follow.Pass
	contact    *contact.Pass
	custom     customPass
	unseen     unseenKeeper
	collect    *collect.Pass

	highWater, effectsHighWater highWaterMark

	// moved is scratch space for the blocks whose moves may have changed since they were stepped.
	moved []*store.Block

	seed, started uint64
	// shift is the sum of the shifts that the game has asked for during this update. They are applied when it ends.
	shift affine.Vec
	// busy is set during an update, when the engine may call the game's code and that may call back. Such calls only record what is
	// to be done.
	busy bool
	// rewinds says that some view has had a Rewind. A Rewind of 0 then means the very end of a tick, where crossfades and ribbons'
	// tails have run on toward the next. A game that never rewinds is shown each tick's own frames and whole ribbons.
	rewinds bool
}

// mostSprites caps the budget, so that every count of sprites fits in 32 bits.
const mostSprites = 1 << 30

// NewEngine returns an empty engine.
func NewEngine(config host.Config) *Engine {
	budget := min(config.MaxSprites, mostSprites)
	if budget <= 0 {
		budget = host.DefaultMaxSprites
	}
	e := &Engine{budget: budget, seed: config.Seed, pool: pool.New(config.Workers), clock: newClock(config.TickRate, config.MaxCatchUp)}
	e.Effects = running.New(config.YDown)
	e.program = link.New(&e.sprites)
	e.tables = scene.Tables{Program: e.program, Effects: e.Effects, Strips: &e.strips, Sprites: &e.sprites}
	e.reconciler = reconcilePass{Tables: e.tables}
	e.spawn = spawn.New(e.tables, budget)
	e.step = step.New(e.tables, &e.spawn.Generation, e.pool, budget, config.MaxWork)
	e.signals = signal.New(e.Effects, budget)
	e.follow = follow.New(e.tables)
	e.contact = contact.New(e.tables, e.pool)
	e.custom = customPass{Tables: e.tables}
	e.preview.Tables = e.tables
	e.unseen = unseenKeeper{Tables: e.tables, latest: map[source]uint32{}}
	e.collect = collect.New(&e.preview, e.pool)
	return e
}

// Stats returns the engine's counts.
func (e *Engine) Stats() host.Stats {
	stats := e.Effects.Stats
	// An effect that starts in a full world counts at once, but displaces others' sprites only on its first tick.
	stats.Live = min(stats.Live, e.budget)
	return stats
}

// Clear kills every effect.
func (e *Engine) Clear() {
	e.Effects.Clear()
	e.signals.Clear()
	if !e.busy {
		e.reconcile()
		e.Effects.ForgetEnded()
		e.relink()
		e.strips = strips.Table{}
		e.releaseMemory()
		e.releaseEffects()
	}
}

// Alive reports whether an effect has any sprite left.
func (e *Engine) Alive(entity ecs.Entity) bool { return e.Effects.IsAlive(entity) }

// Control applies a command to an effect, if it is alive.
func (e *Engine) Control(entity ecs.Entity, command host.Command) {
	e.Effects.Control(entity, command, e.clock.fraction)
}

// Collect packs the sprites that a view shows into out, in drawing order.
func (e *Engine) Collect(out *drawlist.Contents, view *host.View) {
	fraction := e.clock.fraction
	// Only Step leaves a fraction with neither lag nor lead.
	if fraction == (running.TickFraction{}) && !e.busy {
		if view.Rewind > 0 {
			e.sprites.Require(program.Interpolated, &e.program.Deltas)
			fraction.Lag, e.rewinds = min(view.Rewind, 1), true
		}
		if e.rewinds {
			fraction.Lead = 1 - fraction.Lag
		}
	}
	e.preview.Refresh()
	e.pool.Measure(e.Effects.Stats.Live, func() { e.Effects.Stats.Drawn = e.collect.Run(out, view, fraction) })
}

// Bounds returns a box that holds an effect's sprites wherever they may now be drawn.
func (e *Engine) Bounds(entity ecs.Entity) (lo, hi mgl32.Vec3, ok bool) {
	if !e.Alive(entity) {
		return lo, hi, false
	}
	return e.collect.BoundsOf(entity.Index())
}

// Lights returns the lights of the last update that ran a tick. The slice is the engine's.
func (e *Engine) Lights() []host.Light {
	return e.signals.LightsAt(e.clock.fraction)
}

// Events returns the last update's events. The slice is the engine's.
func (e *Engine) Events() []host.Event { return e.signals.Published() }

// Inspect calls visit for each sprite that has run a tick. It is for traces and tests.
func (e *Engine) Inspect(visit func(program.SpriteState)) {
	e.preview.Refresh()
	for b := range e.preview.Blocks {
		for row := range b.Len {
			if !e.preview.Outdated(&b.Columns, row) && !b.Columns.Is(store.StandIn) {
				visit(e.tables.SpriteState(&b.Columns, row))
			}
		}
	}
}

// SetCollider sets the world that sprites meet, or with nil takes it away.
func (e *Engine) SetCollider(collider collide.Collider) { e.contact.Solids.Set(collider) }

// SetWind sets the wind, unless it isn't finite.
func (e *Engine) SetWind(wind mgl32.Vec3) {
	if affine.Usable(wind[:]...) {
		e.Effects.Wind = e.Effects.FlipY(affine.At(&wind).Tamed())
	}
}

// SetDensity sets the share of the thinnable children that are born. It ignores a NaN.
func (e *Engine) SetDensity(density float32) {
	if !math.IsNaN(float64(density)) {
		e.Effects.Thinning = uint64((1 - float64(min(max(density, 0), 1))) * (1 << 32))
	}
}
