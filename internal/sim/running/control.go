package running

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/store"
)

// Control applies a command to an effect, if it is alive. A pause freezes the effect's picture at the tick fraction now.
func (s *Set) Control(entity ecs.Entity, command host.Command, now TickFraction) {
	fx := s.Alive(entity)
	if fx == nil {
		return
	}
	switch command {
	case host.Stop:
		s.stop(entity, fx)
	case host.Kill:
		s.kill(entity, fx)
	case host.Pause:
		s.ownExtras(fx)
		fx.Pause = true
		s.Sleep.updateAgeRate(entity.Index(), fx)
		// An effect that is waking is paused later, once it has caught up.
		if fx.State&(store.Paused|store.Waking) == 0 {
			fx.pausedAt = fx.FractionAt(now)
			s.setState(entity, fx, store.Paused, store.Paused)
		}
	case host.Resume:
		if fx.Pause {
			fx.Pause = false
			s.Sleep.updateAgeRate(entity.Index(), fx)
			s.markChanged(entity, fx)
		}
	case host.Hide, host.Show:
		s.Visibility.setFlag(entity.Index(), Hidden, command == host.Hide)
	}
}

func (s *Set) stop(entity ecs.Entity, fx *Effect) {
	if fx.Dormant() {
		s.kill(entity, fx)
	} else if !fx.Stopped {
		fx.Stopped = true
		s.Stopped++
		s.Draining.add(entity)
		s.markChanged(entity, fx)
	}
}

func (s *Set) kill(entity ecs.Entity, fx *Effect) {
	if fx.Asleep {
		s.Sleep.removeSleeper(entity.Index(), fx)
	}
	s.killedSprites += int(fx.live)
	s.addLive(fx, -int(fx.live))
	s.Stats.Effects--
	s.markKilled(entity.Index(), fx)
	fx.Purge = true
	s.markChanged(entity, fx)
}

// Clear kills every effect.
func (s *Set) Clear() {
	for slot, fx := range s.slots.All {
		if !fx.Killed {
			s.kill(s.slots.Entity(slot), fx)
		}
		// One that lingers loses its stand-ins too.
		fx.Purge = true
		s.markChanged(s.slots.Entity(slot), fx)
	}
	s.Restarts.drop(func(restart, *Effect) bool { return true })
}

func (s *Set) markChanged(entity ecs.Entity, fx *Effect) {
	if !fx.changed {
		fx.changed, s.Changed = true, append(s.Changed, entity)
	}
}

// setState sets some bits of an effect's State. If that changes the State, it lists the effect as changed.
func (s *Set) setState(entity ecs.Entity, fx *Effect, mask, state store.State) {
	if fx.State&mask != state {
		fx.State = fx.State&^mask | state
		s.markChanged(entity, fx)
	}
}

// Resume lets the effects that are no longer to be paused run again, from wherever the game has put them
// meanwhile. It is called only before a tick, so that the picture never steps back in time.
func (s *Set) Resume() {
	for _, entity := range s.Changed {
		if fx := s.Get(entity); fx != nil && fx.resuming() {
			fx.State &^= store.Paused
			s.Movers.placeDeferred(fx)
		}
	}
}

func (fx *Effect) resuming() bool { return fx.Paused() && !fx.Pause }

// MostlyKilled reports whether the killed effects that wait to be reconciled hold more memory than the rest.
func (s *Set) MostlyKilled() bool {
	const few = 1024
	return s.killed+s.killedSprites > s.Stats.Effects+s.Stats.Live+few
}

// Reconciled is called after the sprites have been reconciled. It frees the killed
// effects, and empties Changed except for the effects that are waiting to resume.
func (s *Set) Reconciled() {
	anyKilled := s.killed > 0
	s.killedSprites = 0
	s.Changed = slices.DeleteFunc(s.Changed, func(entity ecs.Entity) bool {
		switch fx := s.Get(entity); {
		case fx == nil:
			return true
		case fx.Killed && fx.Purge:
			s.killed--
			s.release(entity.Index(), fx)
			return true
		default:
			fx.Purge, fx.changed = false, fx.resuming()
			return !fx.changed
		}
	})
	if anyKilled {
		s.Pending = slices.DeleteFunc(s.Pending, func(entity ecs.Entity) bool { return s.Get(entity) == nil })
	}
}
