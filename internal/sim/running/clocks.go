package running

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// wholeTick is one tick, in the units that clocks count in. It has many divisors, so that a speed such as a tenth or a third is exact.
const wholeTick = 7_207_200

const fastest = 8

// clockBits are the bits of an effect's State that its clock decides.
const clockBits = store.Retimed | store.Fast | store.SitsOut

// An ownClock keeps the time of an effect that has a speed of its own. The zero value keeps the world's time.
//
// The effect runs a tick as soon as its time has passed the tick before. So its
// sprites are ahead of its time, and are drawn interpolated back to that time.
type ownClock struct {
	// faster is the effect's speed minus 1, in units of wholeTick. wasFaster is what that was on the last tick.
	faster, wasFaster int32
	// behind is how far its time is short of its last tick.
	behind int32
	// rounds is how many of its own ticks it has yet to run during the world's current tick.
	rounds int32
	// ahead is its count of ticks minus the world's. It wraps round if the effect is slower.
	ahead uint32
	// listed says that the effect is in Clocks.retimed.
	listed bool
}

// Clocks runs the effects that have a speed of their own. Such an effect is called retimed.
type Clocks struct {
	set     *Set
	retimed []ecs.Entity
	// Roster is made anew for each round, so a snapshot leaves it out.
	Roster Roster
}

func (cs *Clocks) copyFrom(o *Clocks) { cs.retimed = reuse.Copy(cs.retimed, o.retimed) }

// SetSpeed sets how many of its own ticks an effect runs in one of the world's.
func (cs *Clocks) SetSpeed(entity ecs.Entity, speed float32) {
	fx := cs.set.Alive(entity)
	if fx == nil || speed < 0 || math.IsNaN(float64(speed)) {
		return
	}
	faster := int32(math.Round(float64(min(speed, fastest))*wholeTick)) - wholeTick
	if faster == fx.clock.faster {
		return
	}
	cs.set.ownExtras(fx)
	fx.clock.faster = faster
	cs.set.Sleep.updateAgeRate(entity.Index(), fx)
	cs.list(entity, fx)
}

func (cs *Clocks) list(entity ecs.Entity, fx *Effect) {
	if fx.clock.faster != 0 && !fx.clock.listed {
		fx.clock.listed, cs.retimed = true, append(cs.retimed, entity)
	}
}

// Speed returns how many of its own ticks the effect runs in one of the world's.
func (fx *Effect) Speed() float32 { return float32(wholeTick+fx.clock.faster) / wholeTick }

// Frozen reports whether the effect is shown, but its time stands still.
func (fx *Effect) Frozen() bool {
	return !fx.Dormant() && (fx.Pause || fx.clock.faster == -wholeTick)
}

// AnyRetimed reports whether some effect has a speed of its own.
func (cs *Clocks) AnyRetimed() bool { return len(cs.retimed) > 0 }

// BeginTick prepares the first round of a tick, and returns how many rounds the tick has.
// A fast effect runs several ticks of its own in one of the world's, one in each round.
func (cs *Clocks) BeginTick() (rounds int) {
	rounds = 1
	cs.retimed = slices.DeleteFunc(cs.retimed, func(entity ecs.Entity) bool {
		fx := cs.set.Alive(entity)
		if fx == nil {
			return true
		}
		switch clock := &fx.clock; {
		case fx.Dormant() || clock.faster == 0 && clock.behind == 0 && !fx.Paused():
			*clock = ownClock{faster: clock.faster}
			cs.set.setState(entity, fx, clockBits, 0)
			return true
		case fx.Paused():
			clock.rounds = 0
			clock.ahead--
		default:
			clock.pass(fx.Pending)
			rounds = max(rounds, int(clock.rounds))
			state := store.Retimed
			if clock.faster > 0 {
				state |= store.Fast
			}
			cs.set.setState(entity, fx, store.Retimed|store.Fast, state)
			cs.Roster.add(entity.Index(), fx)
		}
		return false
	})
	return rounds
}

// pass lets one of the world's ticks pass.
func (clock *ownClock) pass(starting bool) {
	if starting {
		clock.behind = 0
	}
	if clock.faster == 0 {
		// An effect that is back at normal speed gains a little on each tick, until it is level with the world.
		// It then stops being retimed, and costs no more than any other effect.
		clock.behind = max(clock.behind-wholeTick/16, 0)
	}
	clock.behind -= wholeTick + clock.faster
	clock.rounds = max((wholeTick-1-clock.behind)/wholeTick, 0)
	clock.behind += clock.rounds * wholeTick
	clock.wasFaster, clock.ahead = clock.faster, clock.ahead+uint32(min(clock.rounds, 1))-1
}

// NextRound readies one of a tick's further rounds, which are for the Fast effects alone.
func (cs *Clocks) NextRound() {
	cs.Roster.Clear()
	for _, entity := range cs.retimed {
		if fx := cs.set.Alive(entity); fx != nil && fx.State&(store.Fast|store.Paused) == store.Fast {
			fx.clock.rounds = max(fx.clock.rounds-1, 0)
			fx.clock.ahead += uint32(min(fx.clock.rounds, 1))
			cs.Roster.add(entity.Index(), fx)
		}
	}
}

// TickOf returns the count of ticks on an effect's own clock.
func (cs *Clocks) TickOf(fx *Effect) uint32 { return cs.set.Tick + fx.clock.ahead }

// Fractions fills a table, by slot, with three numbers for each retimed effect: its lag, its lag capped at 1, and its lead.
func (cs *Clocks) Fractions(table []program.Lanes, world TickFraction) []program.Lanes {
	for _, entity := range cs.retimed {
		if fx := cs.set.Get(entity); fx != nil {
			fraction := fx.FractionAt(world)
			table = reuse.Cover(table, entity.Index(), program.Lanes{})
			table[entity.Index()] = program.Lanes{fraction.Lag, min(fraction.Lag, 1), fraction.Lead}
		}
	}
	return table
}

// FractionAt returns where an effect's picture stands, given where the world's does. A Retimed one's Lag may be up to 2.
func (fx *Effect) FractionAt(world TickFraction) TickFraction {
	switch {
	case fx.Paused():
		return fx.pausedAt
	case fx.State&store.Retimed == 0:
		return world
	}
	speed := float32(wholeTick+min(fx.clock.wasFaster, 0)) / wholeTick
	lag := float32(fx.clock.behind)/wholeTick + float32(world.Lag*speed)
	return TickFraction{Lag: lag, Lead: max(1-lag, 0)}
}
