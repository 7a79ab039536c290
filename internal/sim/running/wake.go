package running

import (
	"cmp"
	"math"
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
}

type member struct {
	entity ecs.Entity
	// The effect runs the group's rounds from first up to, but not including, end.
	first, end int
}

const (
	// A sleeper with more than soonTicks to run wakes in a separate group, so that it doesn't delay the quick ones.
	soonTicks = 300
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
	groups [2]CatchUpGroup
	// effects and sprites are the most sleepers that have been due at once in this wave, and about how many sprites those will have.
	effects, sprites int
}

// ticksOwed returns how many ticks a sleeper must run to be as if it had never slept.
func (w *Waking) ticksOwed(slot uint32) int {
	state := &w.set.Sleep.states[slot]
	// The age includes the current tick, which the effect will run with the rest of the world.
	age := (w.set.Sleep.ageOf(state) - int64(state.rate)) / wholeTick
	switch {
	case state.life.Endless:
		return int(min(state.life.WarmUp, maxWarmUp))
	case state.life.Longest == math.MaxInt64:
		return int(min(age, maxWarmUp))
	}
	return int(min(age, math.MaxInt32))
}

// Begin is called after CheckRanges. It starts to wake the nearest of the sleepers that are due. It returns the
// catch-up groups, some of which may be empty, and about how many sprites the sleepers of the wave will have.
func (w *Waking) Begin(budget int) (groups []CatchUpGroup, sprites int) {
	due := w.set.Sleep.due
	if len(due) == 0 && w.groups[0].Rounds+w.groups[1].Rounds == 0 {
		w.effects, w.sprites = 0, 0
		return nil, 0
	}
	for _, sleeper := range due {
		sprites += int(min(w.set.Sleep.states[sleeper.entity.Index()].life.Sprites, maxSpritesCounted))
	}
	w.effects, w.sprites = max(w.effects, len(due)), max(w.sprites, min(sprites, budget))
	w.groups[0].State, w.groups[1].State = store.WakingSoon, store.WakingLate
	open := [...]bool{w.groups[0].Rounds == 0, w.groups[1].Rounds == 0}
	if open[0] || open[1] {
		w.fillGroups(open, budget)
	}
	for i := range w.groups {
		w.schedule(&w.groups[i])
	}
	return w.groups[:], w.sprites
}

func (w *Waking) fillGroups(open [2]bool, budget int) {
	due := slices.DeleteFunc(w.set.Sleep.due, func(sleeper dueSleeper) bool { return !open[min(w.ticksOwed(sleeper.entity.Index())/(soonTicks+1), 1)] })
	slices.SortFunc(due, func(a, b dueSleeper) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return a.entity.Compare(b.entity)
	})
	size := max((w.effects+groupsPerWave-1)/groupsPerWave, minGroupSize)
	for _, sleeper := range due {
		slot := sleeper.entity.Index()
		fx, ticks := w.set.At(slot), w.ticksOwed(slot)
		group := &w.groups[min(ticks/(soonTicks+1), 1)]
		if ticks > 0 && len(group.members) == size || !w.set.Budget.HasRoom(w.set.Budget.priorityOf(fx), budget) {
			continue
		}
		w.set.Sleep.removeSleeper(slot, fx)
		w.set.Sleep.updateNear(slot, fx, w.set.Sleep.viewers.checked)
		w.set.Sleep.awake = append(w.set.Sleep.awake, sleeper.entity)
		if ticks == 0 {
			w.set.queue(sleeper.entity, fx)
			w.set.Clocks.list(sleeper.entity, fx)
			continue
		}
		w.set.addLive(fx, 1)
		fx.Pending, fx.State = true, fx.State&^(store.Paused|store.Retimed|store.SitsOut)|group.State
		if fx.mover.deferred {
			w.set.Movers.place(&fx.mover, &fx.mover.latest, true)
		}
		group.members, group.Rounds = append(group.members, member{entity: sleeper.entity, end: ticks}), max(group.Rounds, ticks)
	}
	for i := range w.groups {
		if group := &w.groups[i]; open[i] {
			// Each member starts on the round that lets it finish together with the others.
			slices.SortStableFunc(group.members, func(a, b member) int { return b.end - a.end })
			for j := range group.members {
				group.members[j].first = group.Rounds - group.members[j].end
			}
		}
	}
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

// effectOf returns a member's effect, unless that has caught up, ended or fallen asleep again.
func (w *Waking) effectOf(group *CatchUpGroup, m *member) *Effect {
	if fx := w.set.Alive(m.entity); fx != nil && fx.State&group.State != 0 {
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
	group.ResetIfDone()
}

// ReleaseCaughtUp is called after each of a group's rounds. The members that have caught up join the world.
func (w *Waking) ReleaseCaughtUp(group *CatchUpGroup) {
	if group.Done < group.soonest {
		return
	}
	for i := range group.members {
		m := &group.members[i]
		if fx := w.effectOf(group, m); fx != nil && m.end <= group.Done {
			w.set.setState(m.entity, fx, group.State, 0)
			w.set.Clocks.list(m.entity, fx)
			if fx.Pause {
				fx.State, fx.pausedAt = fx.State|store.Paused, TickFraction{}
			}
		}
	}
}

// ResetIfDone empties a group that has run its last round, so that other sleepers can use it.
func (group *CatchUpGroup) ResetIfDone() {
	if group.Done >= group.Rounds {
		*group = CatchUpGroup{members: group.members[:0]}
	}
}

func (w *Waking) copyFrom(o *Waking) {
	w.effects, w.sprites = o.effects, o.sprites
	for i, group := range &o.groups {
		group.members = reuse.Copy(w.groups[i].members, group.members)
		w.groups[i] = group
	}
}
