package running

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
)

// maxPrewarm bounds the work that one Spawn can ask for.
const maxPrewarm = time.Minute

var (
	errNumber   = errors.New("anime: Position, Direction, Scale, Tint and PreScript need finite numbers up to 1e9")
	errScale    = errors.New("anime: Scale is negative; mirror an effect with a Matrix")
	errLayer    = errors.New("anime: Layer is over a billion")
	errPriority = errors.New("anime: Priority is over a billion")
	errRange    = errors.New("anime: Range must be a number from 0 to 1e9")
	errWarm     = errors.New("anime: Prewarm is over a minute")
)

// Check returns why an animation can't be started with some options, or nil.
func Check(a *program.Animation, options *host.Spawn) error {
	p, d, t := &options.Position, &options.Direction, &options.Tint
	switch {
	case !affine.UsableFour(p[0], p[1], p[2], options.Scale) || !affine.UsableFour(d[0], d[1], d[2], 0) || !affine.UsableFour(t[0], t[1], t[2], t[3]):
		return errNumber
	case options.Scale < 0:
		return errScale
	case options.Layer < -affine.Limit || options.Layer > affine.Limit:
		return errLayer
	case options.Priority < -affine.Limit || options.Priority > affine.Limit:
		return errPriority
	case options.Range < 0 || !affine.Usable(options.Range):
		return errRange
	case options.Prewarm > maxPrewarm:
		return errWarm
	case options.HasStart:
		return checkStart(a, &options.Start)
	}
	return nil
}

func checkStart(a *program.Animation, start *program.Start) error {
	switch {
	case !affine.Usable(start.Position[:]...) || !affine.Usable(start.Speed[:]...):
		return errNumber
	case start.Script < 0 || int(start.Script) >= len(a.Scripts):
		return fmt.Errorf("anime: %s has no script %d: it has %d, counted from 0", a.Name, start.Script, len(a.Scripts))
	case start.Frame < 0 || start.Frame >= int32(a.Frames):
		return fmt.Errorf("anime: %s has no frame %d: it has %d, counted from 0", a.Name, start.Frame, a.Frames)
	}
	return nil
}

// Start adds an effect, with options that have passed Check.
func (s *Set) Start(l *link.Link, animation int, options *host.Spawn, seed uint64, prewarmTicks int) ecs.Entity {
	entity, fx := s.slots.Add()
	fx.Link, fx.Extras, fx.Animation, fx.Key, fx.areas = l, &s.noExtras, uint32(animation), program.SeedKey(seed), options.Where
	s.Stats.Effects++
	s.Visibility.admit(entity.Index())
	if options.Tint != (mgl32.Vec4{}) {
		s.Visibility.setTint(entity.Index(), options.Tint)
	}
	if options.Layer != 0 {
		s.Visibility.Layers[entity.Index()] = int32(options.Layer)
		s.Visibility.setFlag(entity.Index(), Layered, true)
	}
	if options.HasStart || options.Owner != 0 || prewarmTicks > 0 {
		s.ownExtras(fx)
		fx.owner, fx.Prewarm, fx.start, fx.hasStart = options.Owner, int32(prewarmTicks), options.Start, options.HasStart
		position, speed := affine.At(&fx.start.Position), affine.At(&fx.start.Speed)
		*position, *speed = s.FlipY(position.Tamed()), s.FlipY(speed.Tamed())
	}
	if options.Priority != 0 {
		s.Budget.join(fx, int32(options.Priority))
	}
	s.queue(entity, fx)
	s.Movers.placeNew(entity.Index(), fx, options)
	s.prepareFor(entity.Index(), fx, l)
	if options.Target != nil {
		s.Targets.track(entity, fx, options.Target)
	}
	// Even an empty map costs something to range over.
	if len(options.Params)+len(options.Vectors)+len(options.Colors) > 0 {
		s.Params.setAll(entity, options)
	}
	if options.Range != 0 || l.Library.Animations[animation].Range != 0 {
		s.Sleep.enrol(entity, fx, options.Range)
	}
	return entity
}

// prepareFor readies an effect to play a library's sprites.
func (s *Set) prepareFor(slot uint32, fx *Effect, l *link.Link) {
	s.Params.reserve(l, slot)
	if l.Library.Inherits {
		fx.inherits, s.Movers.anyInherits = true, true
	}
	if l.Library.Seeks {
		fx.seeks = true
		s.Targets.admit(slot)
		s.Targets.refresh(slot, fx)
	}
}

// queue lists the effect's first sprite, which counts as live from now on.
func (s *Set) queue(entity ecs.Entity, fx *Effect) {
	s.addLive(fx, int(1+fx.unborn-fx.live))
	if !fx.Pending {
		fx.Pending, s.Pending = true, append(s.Pending, entity)
	}
	if fx.Prewarm > 0 {
		s.Warming = append(s.Warming, entity)
	}
}
