package running

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
)

// A Set is a world's effects. It owns their records and their lives, from Start to release.
// Each other job belongs to one of its parts, which keeps its own state and can save it.
type Set struct {
	Movers     Movers
	Clocks     Clocks
	Params     Params
	Signals    Signals
	Targets    Targets
	Visibility Visibility
	Budget     Budget
	Sleep      Sleep
	Waking     Waking
	Restarts   Restarts
	Emissions  Emissions
	Endings    Endings
	Draining   Draining

	affine.YDown

	slots ecs.Slots[Effect]
	counts
	// Pending lists the effects that have yet to place their first sprite, and Warming those that are to be prewarmed.
	// Changed lists the effects whose sprites must be reconciled with their records.
	Pending, Warming, Changed []ecs.Entity
	// emptied has the slots of the effects that may have no sprites left.
	emptied []uint32
	// lingering lists the effects that have ended, but whose stand-ins are still being drawn.
	lingering []ecs.Entity

	// noExtras is shared by all the effects that need no Extras of their own.
	noExtras               Extras
	allExtras, spareExtras []*Extras
	// peak is for TakePeak.
	peak int
}

// counts are the set's plain numbers, which a snapshot copies all at once.
type counts struct {
	// Tick counts the world's ticks. It is also the clock of the !noise field.
	Tick  uint32
	Stats host.Stats
	// Wind is in the engine's coordinates, and in units a tick.
	Wind affine.Vec
	// Thinning is the share of the children that the world's density drops, out of 2³².
	Thinning uint64
	// Stopped counts the effects that have been stopped and are still draining.
	Stopped int
	// AnyStandIns says that the store may hold stand-ins.
	AnyStandIns bool
	// Unsettled says that an update is under way, and has made stand-ins for sprites that may still be alive. None is drawn meanwhile.
	Unsettled bool
	// killed counts the effects that have been killed, but whose records are not yet freed.
	killed int
	// killedSprites counts the sprites that those effects had.
	killedSprites int
	// shifted is the sum of all the shifts of the world's origin.
	shifted [3]float64
}

// New returns an empty set.
func New(yDown bool) *Set {
	s := &Set{YDown: affine.YDown(yDown)}
	s.Movers.set, s.Clocks.set, s.Params.set, s.Targets.set, s.Visibility.set, s.Budget.set = s, s, s, s, s, s
	s.Sleep.set, s.Waking.set, s.Restarts.set, s.Emissions.set, s.Endings.set, s.Draining.set = s, s, s, s, s, s
	s.Signals.set = s
	return s
}

// Slots returns the length that a table needs in order to be indexed by any effect's slot.
func (s *Set) Slots() int { return len(s.Visibility.Flags) }

// At returns the effect in a slot.
func (s *Set) At(slot uint32) *Effect { return s.slots.At(slot) }

// Entity returns the entity of the effect in a slot.
func (s *Set) Entity(slot uint32) ecs.Entity { return s.slots.Entity(slot) }

// Get returns an effect, even a killed one, or nil once it is freed.
func (s *Set) Get(entity ecs.Entity) *Effect { return s.slots.Get(entity) }

// Alive returns an effect, or nil if it has ended.
func (s *Set) Alive(entity ecs.Entity) *Effect {
	if !s.slots.Active(entity) {
		return nil
	}
	return s.slots.At(entity.Index())
}

// IsAlive reports whether an effect has yet to end. A game may ask that of thousands of handles on every frame, so it is kept small
// enough to be inlined there.
func (s *Set) IsAlive(entity ecs.Entity) bool { return s.slots.Active(entity) }

// markKilled ends an effect, but keeps its record.
func (s *Set) markKilled(slot uint32, fx *Effect) {
	s.killed++
	fx.Killed = true
	s.slots.Retire(slot)
}

// IsKilled reports whether the effect in a slot has been killed.
func (s *Set) IsKilled(slot uint32) bool { return s.killed > 0 && s.At(slot).Killed }

// ownExtras gives an effect Extras of its own, if it is still using the shared ones. Call it before changing them.
func (s *Set) ownExtras(fx *Effect) {
	if fx.Extras != &s.noExtras {
		return
	}
	if last := len(s.spareExtras) - 1; last >= 0 {
		fx.Extras, s.spareExtras = s.spareExtras[last], s.spareExtras[:last]
	} else {
		fx.Extras = new(Extras)
		s.allExtras = append(s.allExtras, fx.Extras)
	}
	fx.inUse = true
}

// Count adds to an effect's number of sprites, or takes from it.
func (s *Set) Count(slot uint32, sprites int) {
	fx := s.slots.At(slot)
	s.addLive(fx, sprites)
	if fx.live == 0 && !fx.emptied {
		fx.emptied, s.emptied = true, append(s.emptied, slot)
	}
}

// ReleaseEmptied ends the effects whose last sprite left no children.
func (s *Set) ReleaseEmptied() {
	for _, slot := range s.emptied {
		if fx := s.slots.At(slot); fx.live == 0 && !fx.Killed && !fx.Asleep {
			s.Stats.Effects--
			if fx.Lingers && s.AnyStandIns {
				// It has ended as a killed effect has, but its stand-ins stay.
				s.markKilled(slot, fx)
				s.lingering = append(s.lingering, s.Entity(slot))
			} else {
				s.release(slot, fx)
			}
		} else {
			fx.emptied = false
		}
	}
	s.emptied = s.emptied[:0]
}

// ReleaseLingering frees the effects that have ended, and were kept only for their stand-ins. Those must have been removed.
func (s *Set) ReleaseLingering() {
	for _, entity := range s.lingering {
		if fx := s.Get(entity); fx != nil && !fx.Purge {
			s.killed--
			s.release(entity.Index(), fx)
		}
	}
	s.lingering = s.lingering[:0]
}

func (s *Set) release(slot uint32, fx *Effect) {
	if fx.Stopped {
		s.Stopped--
	}
	if x := fx.Extras; x != &s.noExtras {
		s.Movers.forget(&x.mover)
		*x = Extras{}
		s.spareExtras = append(s.spareExtras, x)
	}
	if fx.hasParams {
		s.Params.forget(slot)
	}
	s.Targets.forget(slot)
	s.Visibility.forget(slot)
	s.slots.Remove(slot)
	s.peak = max(s.peak, effectWeight*int(slot))
}

// addLive is the one place where an effect's count of sprites changes.
func (s *Set) addLive(fx *Effect, sprites int) {
	s.Stats.Live += sprites
	fx.live += int32(sprites)
	if fx.rank != 0 {
		s.Budget.count(fx, sprites)
	}
}
