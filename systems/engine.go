// Package systems runs effects: the passes of a tick, and the pass that collects for drawing.
//
// A game needs only [Batch] from it, to write a system of its own. [Engine] is exported
// only because package anime must drive it: use World there.
//
// Each pass is a type that is handed the columns and tables that it uses. The Engine owns
// those, and puts the passes in order: see tick.go.
package systems

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/pool"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// An Engine is one world's sprites and effects. It is not for games: use World in package anime, which wraps it.
type Engine struct {
	effects running.Set
	sprites store.Store
	program *link.Program
	pool    *pool.Pool
	clock   clock

	sweep   sweepPass
	spawn   spawnPass
	step    stepPass
	signals signalPass
	contact contactPass
	custom  customPass
	collect collectPass
	bounds  boundsPass

	tide tide

	seed, started uint64
	// shift is what the game has asked for from inside this update.
	shift affine.Vec
	// busy is set while the engine may call the game, which may call back. Until it
	// is cleared, such calls only record what is to be done.
	busy bool
}

// mostSprites keeps counts within 32 bits.
const mostSprites = 1 << 30

// NewEngine returns an empty engine.
func NewEngine(config host.Config) *Engine {
	budget := min(config.MaxSprites, mostSprites)
	if budget <= 0 {
		budget = host.DefaultMaxSprites
	}
	maxWork := config.MaxWork
	if maxWork <= 0 {
		maxWork = host.DefaultMaxWork(budget)
	}
	e := &Engine{seed: config.Seed, pool: pool.New(config.Workers), clock: newClock(config.TickRate, config.MaxCatchUp)}
	e.effects.YDown = config.YDown
	e.program = link.New(&e.sprites)
	shared := tables{e.program, &e.effects, new(strips.Table)}
	e.sweep = sweepPass{tables: shared, sprites: &e.sprites}
	e.spawn = spawnPass{tables: shared, sprites: &e.sprites, budget: budget}
	e.spawn.rationing = rationing{tables: shared, sprites: &e.sprites, budget: budget}
	e.step.init(shared, &e.spawn.generation, e.pool, budget, maxWork)
	e.signals = signalPass{effects: &e.effects, budget: budget}
	e.contact.init(shared, e.pool)
	e.custom = customPass{tables: shared, store: &e.sprites}
	e.collect.init(shared, e.pool)
	e.bounds = boundsPass{tables: shared}
	return e
}

// tables are what a sprite's columns refer to by index.
type tables struct {
	program *link.Program
	effects *running.Set
	strips  *strips.Table
}

func (t tables) effectOf(c *store.Columns, row int) *running.Effect {
	return t.effects.At(c.Effect[row])
}

// Stats returns the engine's counts.
func (e *Engine) Stats() host.Stats {
	stats := e.effects.Stats
	// An effect that starts in a full world displaces others' sprites only on its first tick.
	stats.Live = min(stats.Live, e.spawn.budget)
	return stats
}

// Spawn starts an animation of a library as a new effect.
func (e *Engine) Spawn(library *program.Library, animation int, options *host.Spawn) (ecs.Entity, error) {
	if err := running.Check(&library.Animations[animation], options); err != nil {
		return ecs.Entity{}, err
	}
	// An effect that is dropped still takes its turn, so that later ones keep their seeds.
	e.started++
	seed := options.Seed
	if seed == 0 {
		seed = e.seed + e.started*0x9e3779b97f4a7c15
	}
	hasRoom := e.effects.HasRoom(int32(options.Priority), e.spawn.budget)
	if !hasRoom && !e.effects.MaySleep(&library.Animations[animation], options) {
		e.effects.Stats.Dropped++
		return ecs.Entity{}, host.ErrBudget
	}
	l, err := e.linkOf(library)
	if err != nil {
		return ecs.Entity{}, err
	}
	prewarm := 0
	if options.Prewarm > 0 {
		prewarm = e.clock.ticksIn(options.Prewarm)
	}
	entity := e.effects.Start(l, animation, options, seed, prewarm)
	if !hasRoom && !e.effects.Get(entity).Asleep {
		e.effects.Stats.Dropped++
		e.Control(entity, host.Kill)
		return ecs.Entity{}, host.ErrBudget
	}
	if options.Prewarm > 0 {
		e.warmStarted(entity)
	}
	return entity, nil
}

func (e *Engine) linkOf(library *program.Library) (*link.Link, error) {
	if l := e.program.Find(library); l != nil {
		return l, nil
	}
	if e.program.Crowded(library) {
		e.relink()
	}
	return e.program.Add(library)
}

// relink lets go of the libraries that no effect is playing, unless a tick is using them.
func (e *Engine) relink() {
	if !e.busy {
		e.settle()
		e.program.Relink()
	}
}

// Reload restarts the running effects that library has an animation for, by name.
func (e *Engine) Reload(library *program.Library) error {
	l, err := e.linkOf(library)
	if err != nil {
		return err
	}
	e.effects.Reload(l)
	e.catchUp()
	e.relink()
	return nil
}

// Clear kills every effect.
func (e *Engine) Clear() {
	e.effects.Clear()
	e.signals.clear()
	e.relink()
	if !e.busy {
		e.releaseMemory()
	}
}

// Alive reports whether an effect has any sprite left.
func (e *Engine) Alive(entity ecs.Entity) bool { return e.effects.Alive(entity) != nil }

// Control applies a command to an effect, if it is alive.
func (e *Engine) Control(entity ecs.Entity, command host.Command) {
	e.effects.Control(entity, command, e.clock.phase)
}

// SetTint sets what an effect's colours are multiplied by when they are drawn.
func (e *Engine) SetTint(entity ecs.Entity, tint mgl32.Vec4) { e.effects.SetTint(entity, tint) }

// Move gives an effect a new matrix. A jump is not motion: it leaves no trail.
func (e *Engine) Move(entity ecs.Entity, matrix *mgl32.Mat4, jump bool) {
	e.effects.Move(entity, matrix, jump)
}

// BindTexture sets the image of a numbered texture, or with nil takes it away.
// It refuses an image that some playing library's rect is outside.
func (e *Engine) BindTexture(number int, img image.Image) error {
	if e.program.CheckTexture(number, img) != nil {
		e.relink() // the rect may be in a library that has stopped playing
		if err := e.program.CheckTexture(number, img); err != nil {
			return err
		}
	}
	e.program.BindTexture(number, img)
	return nil
}

// BindMesh is BindTexture for a numbered mesh.
func (e *Engine) BindMesh(number int, m *mesh.Mesh) {
	e.program.BindMesh(number, m)
	e.collect.picture.culling.stale = true
}

// Collect packs the sprites that a view shows into out, in drawing order.
func (e *Engine) Collect(out *drawlist.Contents, view *host.View) {
	e.settle()
	if view.Cull {
		e.beOrderly()
	}
	e.collect.open(&e.sprites, out, view, e.clock.phase, !e.busy)
	e.settle()
	e.pool.Measure(e.effects.Stats.Live, func() { e.collect.run(&e.sprites) })
	e.effects.Stats.Drawn = len(out.Instances) - e.collect.picture.ribbons.heads
}

// Bounds returns a box that holds an effect's sprites wherever they may now be drawn.
func (e *Engine) Bounds(entity ecs.Entity) (lo, hi mgl32.Vec3, ok bool) {
	if !e.Alive(entity) {
		return lo, hi, false
	}
	return e.bounds.of(&e.sprites, entity.Index())
}

// Lights returns the lights of the last update that ran a tick. The slice is the engine's.
func (e *Engine) Lights() []host.Light {
	e.settle()
	return e.signals.lightsAt(e.clock.phase)
}

// Events returns the last update's events. The slice is the engine's.
func (e *Engine) Events() []host.Event { return e.signals.events }

// Inspect calls visit for each sprite that has run a tick.
func (e *Engine) Inspect(visit func(program.Snapshot)) {
	e.settle()
	for b := range e.sprites.Blocks {
		for row := range b.Len {
			visit(e.sweep.snapshot(&b.Columns, row))
		}
	}
}

// Update runs the ticks that fall due in dt.
func (e *Engine) Update(dt time.Duration) {
	if e.busy {
		return
	}
	e.signals.events = e.signals.events[:0]
	if dt <= 0 {
		return
	}
	// A world that only ever steps is spared keeping each sprite's last colour and size.
	e.sprites.Require(program.Interpolated, &e.program.Steps)
	e.update(e.clock.pass(dt))
}

// Step runs one tick, as an update of its own.
func (e *Engine) Step() {
	if !e.busy {
		e.signals.events = e.signals.events[:0]
		e.update(updatePlan{timePasses: true, ticks: 1, first: 1})
	}
}
