package systems

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
)

// SetParam sets a parameter for one effect, if it is alive.
func (e *Engine) SetParam(entity ecs.Entity, name string, value float32) error {
	return e.effects.SetParam(entity, name, value)
}

// SetWorldParam sets a parameter for the effects that haven't their own.
func (e *Engine) SetWorldParam(name string, value float32) { e.effects.SetWorldParam(name, value) }

// SetTarget sets an effect's target.
func (e *Engine) SetTarget(entity ecs.Entity, point mgl32.Vec3) { e.effects.SetTarget(entity, point) }

// SetSpeed sets how fast an effect's time runs.
func (e *Engine) SetSpeed(entity ecs.Entity, speed float32) { e.effects.SetSpeed(entity, speed) }

// SetViewers sets the points that effects' ranges are measured from.
func (e *Engine) SetViewers(points []mgl32.Vec3) { e.effects.SetViewers(points) }

// Err returns why the engine has lately ended an effect, or nil.
func (e *Engine) Err(entity ecs.Entity) error { return e.effects.Err(entity) }

// SetCollider sets the world that sprites meet, or with nil takes it away.
func (e *Engine) SetCollider(collider collide.Collider) { e.contact.collider = collider }

var errEmission = errors.New("anime: Emit needs a position and a normal of finite numbers up to 1e9")

// Emit starts an animation of a library within an effect, if that is alive.
func (e *Engine) Emit(entity ecs.Entity, library *program.Library, animation int, position, normal mgl32.Vec3) error {
	switch {
	case !e.Alive(entity):
		return nil
	case !affine.Usable(position[:]...) || !affine.Usable(normal[:]...):
		return errEmission
	case e.effects.Get(entity).Dormant():
		return nil
	case e.effects.Overdraws(e.effects.Get(entity), 1, e.spawn.budget):
		e.effects.Stats.Dropped++
		return host.ErrBudget
	}
	l, err := e.linkOf(library)
	if err == nil {
		e.effects.Emit(running.Emission{
			Effect: entity, Link: l, Animation: uint32(animation),
			Position: e.effects.Handed(affine.At(&position).Tamed()), Normal: e.effects.Handed(*affine.At(&normal)),
		})
	}
	return err
}

// AddSystem adds a system, to run at the end of every tick after those added before.
func (e *Engine) AddSystem(system func(Batch)) {
	e.sprites.Require(program.Lent, &e.program.Steps)
	e.custom.add(everyGroup, system)
}

// AddSystemFor is AddSystem for the sprites of the animations with one name.
func (e *Engine) AddSystemFor(animation string, system func(Batch)) {
	e.custom.add(e.program.Group(animation), system)
}

// EffectOf returns the effect of a sprite that this engine has lent, and otherwise false.
func (e *Engine) EffectOf(batch Batch, i int) (ecs.Entity, bool) {
	if batch.loan != e.custom.loan || !batch.holds(i) {
		return ecs.Entity{}, false
	}
	return e.effects.Entity(batch.loan.rows.Effect[i]), true
}
