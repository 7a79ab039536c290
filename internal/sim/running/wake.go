package running

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// A CatchUpGroup is some sleepers that catch up together, in rounds of their own, and are then shown together.
type CatchUpGroup struct {
	// State marks their sprites.
	State   store.State
	members []member
	// The group has run Done of its Rounds. Its first placed members have been given their first sprites.
	Rounds, Done, placed int
	// Added is how many rounds this tick has added to Rounds. A member with a finite life goes on ageing while it catches up.
	Added int
	// soonest is the first round after which a member has caught up.
	soonest int
	// waiting are the sleepers that are due on this tick and belong in the group, nearest first.
	waiting []dueSleeper
}

type member struct {
	entity ecs.Entity
	// The effect runs the group's rounds from first up to, but not including, end.
	first, end int
}

const (
	// The first group takes the sleepers that have under shortestRun ticks to run, and each later group those with up to twice
	// as many as the group before. A group's members finish together, so this keeps a long run from delaying a short one.
	shortestRun = 16
	// maxWarmUp is the most catch-up ticks for an effect whose script gives no longest life.
	maxWarmUp = 3600
	// The sleepers of a wave are split into about groupsPerWave groups, each of at least minGroupSize.
	groupsPerWave, minGroupSize = 3, 8
	// A sleeper adds at most maxSpritesCounted sprites to the work allowed, since the bound on its sprites may be very loose.
	maxSpritesCounted = 1 << 14
)

// Waking runs the sleepers that have come into range through the ticks that they missed.
// A wave is all those that have come into range since the last time that none was waking.
type Waking struct {
	set    *Set
	groups [store.WakingGroups]CatchUpGroup
	// effects and sprites are the most sleepers that have been due at once in this wave, and about how many sprites those will have.
	effects, sprites int
	// inWave says that some group may have members.
	inWave bool
}

// ticksMissed returns a sleeper's age in ticks. It leaves out the current tick, which the effect will run with the rest of the world.
func (w *Waking) ticksMissed(slot uint32) int64 {
	state := &w.set.Sleep.states[slot]
	return (w.set.Sleep.ageOf(state) - int64(state.rate)) / wholeTick
}

// ticksOwed returns how many ticks a sleeper must run to be as if it had never slept.
func (w *Waking) ticksOwed(slot uint32) int {
	state, age := &w.set.Sleep.states[slot], w.ticksMissed(slot)
	switch {
	case state.life.Endless:
		return int(min(state.life.WarmUp, maxWarmUp))
	case state.life.Longest == math.MaxInt64:
		return int(min(age, maxWarmUp))
	}
	return int(min(age, math.MaxInt32))
}

// Begin is called after CheckRanges. It lines up the sleepers that are due for their groups. It returns the groups,
// shortest runs first, and about how many sprites the sleepers of the wave will have. Any of the groups may be empty.
func (w *Waking) Begin(budget int) (groups []CatchUpGroup, sprites int) {
	due := w.set.Sleep.due
	if len(due) == 0 && !w.inWave {
		return nil, 0
	}
	for i := range due {
		slot := due[i].entity.Index()
		due[i].group = min(bits.Len(uint(w.ticksOwed(slot)/shortestRun)), len(w.groups)-1)
		sprites += int(min(w.set.Sleep.states[slot].life.Sprites, maxSpritesCounted))
	}
	slices.SortFunc(due, func(a, b dueSleeper) int {
		return cmp.Or(a.group-b.group, cmp.Compare(a.distance, b.distance), a.entity.Compare(b.entity))
	})
	w.effects, w.sprites, w.inWave = max(w.effects, len(due)), max(w.sprites, min(sprites, budget)), len(due) > 0
	for i := range w.groups {
		group, count := &w.groups[i], 0
		for count < len(due) && due[count].group == i {
			count++
		}
		group.State, group.waiting, due = store.State(i+1)*store.FirstWaking, due[:count], due[count:]
		w.schedule(group)
		w.inWave = w.inWave || group.Rounds > 0
	}
	if !w.inWave {
		w.effects, w.sprites = 0, 0
	}
	return w.groups[:], w.sprites
}

// Fill starts to wake the nearest of the sleepers that wait for a group, if the group is empty. It reports whether the group has rounds to run.
func (w *Waking) Fill(group *CatchUpGroup, budget int) bool {
	if group.Rounds > 0 {
		return true
	}
	size := max((w.effects+groupsPerWave-1)/groupsPerWave, minGroupSize)
	for ; len(group.waiting) > 0 && len(group.members) < size; group.waiting = group.waiting[1:] {
		// A system may have ended it since the range check.
		entity := group.waiting[0].entity
		if fx := w.set.Alive(entity); fx != nil && w.set.Budget.HasRoom(w.set.Budget.priorityOf(fx), budget) {
			w.wake(group, entity, fx)
		}
	}
	// Each member starts on the round that lets it finish together with the others.
	slices.SortStableFunc(group.members, func(a, b member) int { return b.end - a.end })
	for i := range group.members {
		m := &group.members[i]
		m.first, m.end = group.Rounds-m.end, group.Rounds
	}
	group.soonest = group.Rounds
	return group.Rounds > 0
}

// wake adds a sleeper to a group, or starts it at once if it has no ticks to catch up on.
func (w *Waking) wake(group *CatchUpGroup, entity ecs.Entity, fx *Effect) {
	slot, sleep := entity.Index(), &w.set.Sleep
	ticks := w.ticksOwed(slot)
	sleep.removeSleeper(slot, fx)
	sleep.updateNear(slot, fx, sleep.viewers.checked)
	sleep.awake = append(sleep.awake, entity)
	if ticks == 0 {
		w.set.Signals.giveAll(slot, fx)
		w.set.queue(entity, fx)
		w.set.Clocks.list(entity, fx)
		return
	}
	w.set.addLive(fx, 1)
	fx.Pending, fx.State = true, fx.State&^(store.Paused|clockBits)|group.State
	w.set.Movers.placeDeferred(fx)
	group.members, group.Rounds = append(group.members, member{entity: entity, end: ticks}), max(group.Rounds, ticks)
}

// StartMembers calls place for each member of a group that starts on the group's next round.
func (w *Waking) StartMembers(group *CatchUpGroup, place func(slot uint32, fx *Effect)) {
	for ; group.placed < len(group.members) && group.members[group.placed].first <= group.Done; group.placed++ {
		m := &group.members[group.placed]
		if fx := w.effectOf(group, m); fx != nil && fx.Pending {
			place(m.entity.Index(), fx)
		}
	}
}

// RepeatSignals gives a group's members the signals that they had been given by the time of its next round.
func (w *Waking) RepeatSignals(group *CatchUpGroup) {
	if len(w.set.Signals.logs) == 0 {
		return
	}
	for i := range group.members[:group.placed] {
		m := &group.members[i]
		if fx := w.effectOf(group, m); fx != nil {
			w.set.Signals.giveNext(m.entity.Index(), fx, w.ticksMissed(m.entity.Index())-int64(m.end-group.Done))
		}
	}
}

// effectOf returns a member's effect, unless that has caught up, ended or fallen asleep again.
func (w *Waking) effectOf(group *CatchUpGroup, m *member) *Effect {
	if fx := w.set.Alive(m.entity); fx != nil && fx.State&store.Waking == group.State {
		return fx
	}
	return nil
}

// schedule updates a group's rounds to match its members' ages. Each member ages at its own speed.
func (w *Waking) schedule(group *CatchUpGroup) {
	before := group.Rounds
	group.Rounds, group.soonest = 0, math.MaxInt
	for i := range group.members {
		if m := &group.members[i]; w.effectOf(group, m) != nil {
			m.end = m.first + w.ticksOwed(m.entity.Index())
			group.Rounds, group.soonest = max(group.Rounds, m.end), min(group.soonest, m.end)
		}
	}
	group.Added = max(group.Rounds-before, 0)
	group.resetIfDone()
}

// ReleaseCaughtUp is called after each of a group's rounds. The members that have caught up join the world.
func (w *Waking) ReleaseCaughtUp(group *CatchUpGroup) {
	if group.Done < group.soonest {
		return
	}
	for i := range group.members {
		m := &group.members[i]
		if fx := w.effectOf(group, m); fx != nil && m.end <= group.Done {
			w.set.setState(m.entity, fx, store.Waking, 0)
			w.set.Clocks.list(m.entity, fx)
			w.set.Signals.giveAll(m.entity.Index(), fx)
			if fx.Pause {
				fx.State, fx.pausedAt = fx.State|store.Paused, TickFraction{}
			}
		}
	}
	group.resetIfDone()
}

// resetIfDone empties a group that has run its last round, so that other sleepers can use it.
func (group *CatchUpGroup) resetIfDone() {
	if group.Done >= group.Rounds {
		*group = CatchUpGroup{State: group.State, members: group.members[:0], waiting: group.waiting}
	}
}

func (w *Waking) copyFrom(o *Waking) {
	w.effects, w.sprites, w.inWave = o.effects, o.sprites, o.inWave
	for i, group := range &o.groups {
		group.members, group.waiting = reuse.Copy(w.groups[i].members, group.members), nil
		w.groups[i] = group
	}
}
