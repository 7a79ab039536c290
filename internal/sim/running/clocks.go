package running

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// wholeTick is a tick in the units that speeds count in. So many numbers divide it that a tenth or a third is exact.
const wholeTick = 7_207_200

const fastest = 8

// A ownClock is an effect's own time. Its zero value is the world's.
//
// The effect's ticks run as soon as its time passes the one before, and it is drawn behind them.
type ownClock struct {
	// faster is how much the speed is over 1, and wasFaster that on the last tick.
	faster, wasFaster int32
	// behind is how far its time is short of its last tick.
	behind int32
	// rounds is how many of its ticks are left in this one of the world's.
	rounds int32
	// ahead is its count of ticks, less the world's.
	ahead uint32
	// listed says that it is among the retimed.
	listed bool
}

// Clocks runs the effects that have a speed of their own. Such an effect is called retimed.
type Clocks struct {
	set     *Set
	retimed []ecs.Entity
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

// Frozen reports whether the effect is shown, but its time stands still.
func (fx *Effect) Frozen() bool {
	return !fx.Dormant() && (fx.Pause || fx.clock.faster == -wholeTick)
}

// AnyRetimed reports whether some effect has a speed of its own.
func (cs *Clocks) AnyRetimed() bool { return len(cs.retimed) > 0 }

// BeginTick readies the first round of a tick, and returns how many rounds it has.
func (cs *Clocks) BeginTick() (rounds int) {
	rounds = 1
	cs.retimed = slices.DeleteFunc(cs.retimed, func(entity ecs.Entity) bool {
		fx := cs.set.Alive(entity)
		if fx == nil {
			return true
		}
		switch p := &fx.clock; {
		case fx.Dormant() || p.faster == 0 && p.behind == 0 && !fx.Paused():
			*p = ownClock{faster: p.faster}
			cs.set.setState(entity, fx, store.Retimed|store.SitsOut, 0)
			return true
		case fx.Paused():
			p.rounds = 0
			p.ahead--
		default:
			p.pass(fx.Pending)
			rounds = max(rounds, int(p.rounds))
			cs.markForRound(entity, fx)
		}
		return false
	})
	return rounds
}

// pass lets one of the world's ticks pass.
func (p *ownClock) pass(starting bool) {
	if starting {
		p.behind = 0
	}
	if p.faster == 0 {
		// It gains a little on each tick, until it is in step with the world and costs no more than any other.
		p.behind = max(p.behind-wholeTick/16, 0)
	}
	p.behind -= wholeTick + p.faster
	p.rounds = max((wholeTick-1-p.behind)/wholeTick, 0)
	p.behind += p.rounds * wholeTick
	p.wasFaster, p.ahead = p.faster, p.ahead+uint32(min(p.rounds, 1))-1
}

// NextRound readies one of a tick's further rounds.
func (cs *Clocks) NextRound() {
	for _, entity := range cs.retimed {
		if fx := cs.set.Alive(entity); fx != nil && fx.clock.rounds > 0 && !fx.Paused() {
			fx.clock.rounds--
			fx.clock.ahead += uint32(min(fx.clock.rounds, 1))
			cs.markForRound(entity, fx)
		}
	}
}

func (cs *Clocks) markForRound(entity ecs.Entity, fx *Effect) {
	state := store.Retimed
	if fx.clock.rounds == 0 {
		state |= store.SitsOut
	}
	cs.set.setState(entity, fx, store.Retimed|store.SitsOut, state)
}

// TickOf returns the count of ticks on an effect's own clock.
func (cs *Clocks) TickOf(fx *Effect) uint32 { return cs.set.Tick + fx.clock.ahead }

// Fractions writes, by slot, each retimed effect's lag, that held to 1, and its lead.
func (cs *Clocks) Fractions(table []program.Lanes, world TickFraction) []program.Lanes {
	for _, entity := range cs.retimed {
		if fx := cs.set.Get(entity); fx != nil {
			phase := fx.FractionAt(world)
			table = reuse.Cover(table, entity.Index(), program.Lanes{})
			table[entity.Index()] = program.Lanes{phase.Lag, min(phase.Lag, 1), phase.Lead}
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
