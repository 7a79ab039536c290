package running

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// sleepMargin is how many times its range an effect must be from every viewer to fall asleep.
const sleepMargin = 1.1

// A rangeState is what Sleep keeps for each effect that has a range, whether it is asleep or awake.
type rangeState struct {
	// own is a range that the game gave, in place of the script's.
	own float32
	// age is how old the effect was at the range check numbered since, and each later check adds rate to that.
	// So a sleeper ages without being visited. age and rate are in units of wholeTick.
	rate       int32
	age, since int64
	// life is what its script proves about its lifetime. It is filled in when the effect falls asleep.
	life program.Life
	// lastAge is the age in whole ticks at which it ends if it is still asleep.
	lastAge int64
	// nearAt and movedAt are its age when it was last in range, and when it last moved. teleports is its count of those by then.
	nearAt, movedAt int64
	teleports       uint16
}

// A sleeper holds all that a range check reads about a sleeping effect. radius is 0 for a slot that holds no sleeper.
type sleeper struct {
	at     affine.Vec
	radius float32
	// ends is the number of the range check at which its life is over.
	ends int64
}

// A bucket stands for bucketSize sleepers in consecutive slots, so that a range check can skip them all.
// None of them needs checking until the viewers' odometer reaches odometer, or the count of checks reaches ends.
type bucket struct {
	odometer float64
	ends     int64
}

const bucketSize = 64

// oldest is the greatest age in ticks that can be counted in units of wholeTick. No sleeper ever reaches it.
const oldest = math.MaxInt64 / wholeTick / 2

// Sleep finds the effects that are to fall asleep or wake. states and sleepers are indexed by slot.
type Sleep struct {
	set      *Set
	viewers  viewers
	states   []rangeState
	sleepers []sleeper
	buckets  []bucket
	// awake lists the effects that have a range and are not asleep.
	awake []ecs.Entity
	// due are the sleepers that the last range check found in range.
	due []dueSleeper
	// checks counts the range checks. There is one before each tick.
	checks int64
}

type dueSleeper struct {
	entity   ecs.Entity
	distance float32
	// group is the index of the catch-up group that it belongs in.
	group int
}

// Dormant reports whether the effect is asleep or still waking.
func (fx *Effect) Dormant() bool { return fx.Asleep || fx.State&store.Waking != 0 }

// originAndRange returns an effect's latest origin, and its range in the world, which is 0 if it has none.
func (sl *Sleep) originAndRange(slot uint32, fx *Effect) (origin affine.Vec, radius float32) {
	origin, scale := fx.DrawOrigin()
	if own := sl.states[slot].own; own > 0 {
		return origin, own
	}
	if radius = fx.Link.Library.Animations[fx.Animation].Range; radius > 0 {
		radius = max(radius*scale, affine.Least)
	}
	return origin, radius
}

// enrol gives an effect a fresh rangeState, if it has a range. An effect that is out of range falls asleep at once.
func (sl *Sleep) enrol(entity ecs.Entity, fx *Effect, own float32) {
	if !fx.hasRange && own == 0 && fx.Link.Library.Animations[fx.Animation].Range == 0 {
		return
	}
	slot := entity.Index()
	if int(slot) >= len(sl.states) {
		sl.states, sl.sleepers, sl.buckets = reuse.Cover(sl.states, slot, rangeState{}), reuse.Cover(sl.sleepers, slot, sleeper{}), reuse.Cover(sl.buckets, slot/bucketSize, bucket{})
	}
	if fx.hasRange {
		own = sl.states[slot].own
	}
	sl.states[slot] = rangeState{own: own, age: int64(fx.Prewarm) * wholeTick, since: sl.checks, movedAt: never, teleports: fx.mover.teleports}
	sl.set.Signals.clearLog(slot)
	listed := fx.hasRange && !fx.Asleep
	fx.hasRange = true
	sl.updateAgeRate(slot, fx)
	if fx.Dormant() || sl.updateNear(slot, fx, sl.viewers.given) {
		sl.putToSleep(entity, fx)
	} else if !listed {
		sl.awake = append(sl.awake, entity)
	}
}

// updateNear sets an effect's $near, and reports whether it should sleep.
func (sl *Sleep) updateNear(slot uint32, fx *Effect, viewers []affine.Vec) (far bool) {
	origin, radius := sl.originAndRange(slot, fx)
	var fraction float32
	if radius > 0 && !fx.mover.unplaced {
		fraction = nearest(viewers, origin) / radius
	}
	sl.set.Params.setNear(slot, fx, 1-fraction)
	return fraction > sleepMargin
}

// never is the movedAt of an effect that has not moved.
const never = math.MinInt64 / 2

// isDue reports whether an effect that is awake should fall asleep. One that has moved out of range may
// have left sprites behind within it, as a missile leaves smoke, so it stays awake until those have ended.
func (sl *Sleep) isDue(slot uint32, fx *Effect) bool {
	state := &sl.states[slot]
	age := sl.ageOf(state)
	if fx.mover.moving() || fx.mover.teleports != state.teleports {
		state.movedAt, state.teleports = age, fx.mover.teleports
	}
	if !sl.updateNear(slot, fx, sl.viewers.checked) {
		state.nearAt = age
		return false
	}
	if fx.Pending || fx.Dormant() || state.movedAt == never {
		return true
	}
	life := fx.Link.Library.Facts.Life(int(fx.Animation), int(fx.Start().Script))
	return age-min(state.nearAt, state.movedAt) >= min(life.Trail, maxWarmUp)*wholeTick
}

// updateAgeRate must be called after any change in how fast an effect ages.
func (sl *Sleep) updateAgeRate(slot uint32, fx *Effect) {
	if !fx.hasRange {
		return
	}
	state := &sl.states[slot]
	state.age, state.since, state.rate = sl.ageOf(state), sl.checks, wholeTick+fx.clock.faster
	if fx.Pause {
		state.rate = 0
	}
	if fx.Asleep {
		sl.updateSleeper(slot, fx)
	}
}

func (sl *Sleep) ageOf(state *rangeState) int64 {
	return state.age + (sl.checks-state.since)*int64(state.rate)
}

func (sl *Sleep) putToSleep(entity ecs.Entity, fx *Effect) {
	if fx.Stopped {
		sl.set.kill(entity, fx)
		return
	}
	slot := entity.Index()
	state := &sl.states[slot]
	state.life = fx.Link.Library.Facts.Life(int(fx.Animation), int(fx.Start().Script))
	if state.lastAge = state.life.Longest; state.lastAge > oldest && state.life.Expected < oldest {
		// Only a landing or a reach can end it, and a sleeper has no sprites to make one. So
		// it ends once it has slept for as long as its whole script could reasonably take.
		state.lastAge = sl.ageOf(state)/wholeTick + state.life.Expected
	}
	if !fx.Asleep {
		if !fx.Pending || fx.Purge {
			fx.Purge = true
			sl.set.markChanged(entity, fx)
		}
		fx.Asleep, fx.Pending, fx.State = true, false, fx.State&^store.Waking
		sl.set.Stats.Asleep++
		sl.set.addLive(fx, -int(fx.live))
		sl.set.Emissions.drop(fx)
		sl.set.Signals.takeBack(slot, fx)
		if m := &fx.mover; m.movers != nil {
			m.jumpTo(m.drawn())
		}
	}
	sl.updateSleeper(slot, fx)
}

// Evict takes away all of an effect's share of the budget. An effect that can sleep does so until there is room. Any other is ended.
func (sl *Sleep) Evict(entity ecs.Entity) {
	fx := sl.set.At(entity.Index())
	if fx.hasRange && !fx.Stopped && len(sl.viewers.given) > 0 {
		if _, radius := sl.originAndRange(entity.Index(), fx); radius > 0 {
			sl.putToSleep(entity, fx)
			return
		}
	}
	sl.set.Endings.End(entity.Index(), host.ErrBudget)
}

// updateSleeper must be called after any change to a sleeper's position, range or rate of ageing.
func (sl *Sleep) updateSleeper(slot uint32, fx *Effect) {
	s, state := &sl.sleepers[slot], &sl.states[slot]
	if s.at, s.radius = sl.originAndRange(slot, fx); s.radius == 0 {
		// A Reload has taken its range away.
		s.radius = math.MaxFloat32
	}
	s.ends = math.MaxInt64
	if rate := int64(state.rate); rate > 0 && state.lastAge < oldest {
		s.ends = state.since + (state.lastAge*wholeTick-state.age+rate-1)/rate
	}
	sl.buckets[slot/bucketSize] = bucket{}
}

func (sl *Sleep) removeSleeper(slot uint32, fx *Effect) {
	fx.Asleep, sl.sleepers[slot].radius = false, 0
	sl.states[slot].movedAt, sl.states[slot].teleports = never, fx.mover.teleports
	sl.set.Stats.Asleep--
}

// CheckRanges comes before each tick. It puts to sleep the effects that are out of range, ends
// the sleepers whose time is up, and lists those that are to wake.
func (sl *Sleep) CheckRanges() {
	if sl.viewers.advance() {
		clear(sl.buckets)
	}
	sl.awake = slices.DeleteFunc(sl.awake, func(entity ecs.Entity) bool {
		fx := sl.set.Alive(entity)
		if fx != nil && !fx.Asleep && sl.isDue(entity.Index(), fx) {
			sl.putToSleep(entity, fx)
		}
		return fx == nil || fx.Asleep
	})
	sl.due = sl.due[:0]
	for i, bucket := range sl.buckets {
		if bucket.odometer <= sl.viewers.odometer || bucket.ends <= sl.checks {
			sl.checkBucket(i)
		}
	}
	sl.checks++
}

func (sl *Sleep) checkBucket(number int) {
	slack, ends := float32(math.MaxFloat32), int64(math.MaxInt64)
	for slot := uint32(number * bucketSize); int(slot) < min((number+1)*bucketSize, len(sl.sleepers)); slot++ {
		switch s := &sl.sleepers[slot]; {
		case s.radius == 0:
		case s.ends <= sl.checks:
			sl.set.kill(sl.set.Entity(slot), sl.set.At(slot))
		default:
			distance := nearest(sl.viewers.checked, s.at)
			if distance <= s.radius {
				sl.due = append(sl.due, dueSleeper{entity: sl.set.Entity(slot), distance: distance})
			}
			if gap := distance - s.radius; gap < slack {
				slack = gap
			}
			ends = min(ends, s.ends)
		}
	}
	sl.buckets[number] = bucket{sl.viewers.odometer + float64(slack), ends}
}

func (sl *Sleep) copyFrom(o *Sleep) {
	sl.viewers = viewers{reuse.Copy(sl.viewers.given, o.viewers.given), reuse.Copy(sl.viewers.checked, o.viewers.checked), o.viewers.odometer}
	sl.states, sl.sleepers, sl.buckets = reuse.Copy(sl.states, o.states), reuse.Copy(sl.sleepers, o.sleepers), reuse.Copy(sl.buckets, o.buckets)
	sl.awake, sl.due, sl.checks = reuse.Copy(sl.awake, o.awake), sl.due[:0], o.checks
}

// Possible reports whether an effect might start asleep, and so need no share of the budget.
func (sl *Sleep) Possible(a *program.Animation, options *host.Spawn) bool {
	return len(sl.viewers.given) > 0 && (a.Range > 0 || options.Range > 0)
}
