package systems

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
)

var (
	errEmission   = errors.New("anime: Emit needs a position and a normal of finite numbers up to 1e9")
	errAdjustment = errors.New("anime: EmitWith needs a Speed and a Scale of finite numbers up to 1e9, and a Scale that isn't negative")
)

// Emit starts an animation of a library within an effect, if that is alive.
func (e *Engine) Emit(entity ecs.Entity, library *program.Library, animation int, position, normal mgl32.Vec3, by host.Adjustment) error {
	switch child := &library.Animations[animation]; {
	case !e.Alive(entity):
		return nil
	case !affine.Usable(position[:]...) || !affine.Usable(normal[:]...):
		return errEmission
	case !affine.UsableFour(by.Speed[0], by.Speed[1], by.Speed[2], by.Scale) || by.Scale < 0:
		return errAdjustment
	case by.Frame < 0 || by.Frame >= int(child.Frames):
		return fmt.Errorf("anime: %s has no frame %d: it has %d, counted from 0", child.Name, by.Frame, child.Frames)
	case e.Effects.Get(entity).Dormant():
		return nil
	case e.Effects.Budget.Exceeds(e.Effects.Get(entity), 1, e.budget):
		e.Effects.Stats.Dropped++
		return host.ErrBudget
	}
	l, err := e.linkOf(library)
	if err == nil && by.HasColor {
		l, err = e.linkOf(l.WithExactColors(animation))
	}
	if err == nil {
		*affine.At(&by.Speed) = e.Effects.FlipY(affine.At(&by.Speed).Tamed())
		e.Effects.Emissions.Add(running.Emission{
			Effect: entity, Link: l, Animation: uint32(animation), Adjustment: by,
			Position: e.Effects.FlipY(affine.At(&position).Tamed()), Normal: e.Effects.FlipY(*affine.At(&normal)),
		})
	}
	return err
}

// Spawn starts an animation of a library as a new effect.
func (e *Engine) Spawn(library *program.Library, animation int, options *host.Spawn) (ecs.Entity, error) {
	if err := running.Check(&library.Animations[animation], options); err != nil {
		return ecs.Entity{}, err
	}
	// An effect that is dropped still uses up a seed, so that later effects get the same seeds either way.
	e.started++
	seed := options.Seed
	if seed == 0 {
		seed = e.seed + e.started*0x9e3779b97f4a7c15
	}
	hasRoom := e.Effects.Budget.HasRoom(int32(options.Priority), e.budget)
	if !hasRoom && !e.Effects.Sleep.Possible(&library.Animations[animation], options) {
		e.Effects.Stats.Dropped++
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
	entity := e.Effects.Start(l, animation, options, seed, prewarm)
	if !hasRoom && !e.Effects.Get(entity).Asleep {
		e.Effects.Stats.Dropped++
		e.Control(entity, host.Kill)
		return ecs.Entity{}, host.ErrBudget
	}
	if options.Prewarm > 0 {
		e.warmStarted(entity)
	}
	return entity, nil
}
