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
	// It has run Done of its Rounds. placed members have started.
	Rounds, Done, placed int
	// Added is how many rounds this tick has added: a member that has an end must make up for the ticks that waking takes too.
	Added int
	// soonest is the first round after which a member has caught up.
	soonest int
}

type member struct {
	entity ecs.Entity
	// It runs the party's rounds from first up to end.
	first, end int
}

const (
	// A sleeper with more than soonTicks to run wakes in a party apart, so that it holds up no torch.
	soonTicks = 300
	// maxWarmUp caps the run-up of an effect whose script gives no longest life.
	maxWarmUp = 3600
	// The sleepers of a wave wake in about so many parties, of minGroupSize or more.
	groupsPerWave, minGroupSize = 3, 8
	// maxSpritesCounted keeps a loose bound from undoing the ration.
	maxSpritesCounted = 1 << 14
)

// Waking runs the sleepers that have come into range through the ticks that they missed.
// A wave is all those that have come into range since the last time that none was waking.
type Waking struct {
	set    *Set
	groups [2]CatchUpGroup
	// effects and sprites are the most that have been due at once.
	effects, sprites int
}

// ticksOwed returns how many ticks a sleeper must run to be as if it had never slept.
func (w *Waking) ticksOwed(slot uint32) int {
	v := &w.set.Sleep.states[slot]
	// This survey's tick has yet to run.
	age := (w.set.Sleep.ageOf(v) - int64(v.rate)) / wholeTick
	switch {
	case v.life.Endless:
		return int(min(v.life.WarmUp, maxWarmUp))
	case v.life.Longest == math.MaxInt64:
		return int(min(age, maxWarmUp))
	}
	return int(min(age, math.MaxInt32))
}

// Begin follows a Survey. It starts the nearest of the sleepers that are due, and returns the
// parties, and about how many sprites all those of the wave will have. Some parties may be empty.
func (w *Waking) Begin(budget int) (parties []CatchUpGroup, sprites int) {
	due := w.set.Sleep.due
	if len(due) == 0 && w.groups[0].Rounds+w.groups[1].Rounds == 0 {
		w.effects, w.sprites = 0, 0
		return nil, 0
	}
	for _, c := range due {
		sprites += int(min(w.set.Sleep.states[c.entity.Index()].life.Sprites, maxSpritesCounted))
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
	due := slices.DeleteFunc(w.set.Sleep.due, func(c dueSleeper) bool { return !open[min(w.ticksOwed(c.entity.Index())/(soonTicks+1), 1)] })
	slices.SortFunc(due, func(a, b dueSleeper) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return a.entity.Compare(b.entity)
	})
	size := max((w.effects+groupsPerWave-1)/groupsPerWave, minGroupSize)
	for _, c := range due {
		slot := c.entity.Index()
		fx, ticks := w.set.At(slot), w.ticksOwed(slot)
		p := &w.groups[min(ticks/(soonTicks+1), 1)]
		if ticks > 0 && len(p.members) == size || !w.set.Budget.HasRoom(w.set.Budget.priorityOf(fx), budget) {
			continue
		}
		w.set.Sleep.removeSleeper(slot, fx)
		w.set.Sleep.updateNear(slot, fx, w.set.Sleep.viewers.checked)
		w.set.Sleep.awake = append(w.set.Sleep.awake, c.entity)
		if ticks == 0 {
			w.set.queue(c.entity, fx)
			w.set.Clocks.list(c.entity, fx)
			continue
		}
		w.set.addLive(fx, 1)
		fx.Pending, fx.State = true, fx.State&^(store.Paused|store.Retimed|store.SitsOut)|p.State
		if fx.mover.deferred {
			w.set.Movers.place(&fx.mover, &fx.mover.latest, true)
		}
		p.members, p.Rounds = append(p.members, member{entity: c.entity, end: ticks}), max(p.Rounds, ticks)
	}
	for i := range w.groups {
		if p := &w.groups[i]; open[i] {
			// Each starts so as to finish with the rest.
			slices.SortStableFunc(p.members, func(a, b member) int { return b.end - a.end })
			for j := range p.members {
				p.members[j].first = p.Rounds - p.members[j].end
			}
		}
	}
}

// StartMembers hands place each of a party's members that starts on its next round.
func (w *Waking) StartMembers(p *CatchUpGroup, place func(slot uint32, fx *Effect)) {
	for ; p.placed < len(p.members) && p.members[p.placed].first <= p.Done; p.placed++ {
		m := &p.members[p.placed]
		if fx := w.effectOf(p, m); fx != nil && fx.Pending {
			place(m.entity.Index(), fx)
		}
	}
}

// effectOf returns a member's effect, unless that has caught up, ended or fallen asleep again.
func (w *Waking) effectOf(p *CatchUpGroup, m *member) *Effect {
	if fx := w.set.Alive(m.entity); fx != nil && fx.State&p.State != 0 {
		return fx
	}
	return nil
}

// schedule brings a party's rounds up to its members' ages, each of which runs at its own speed.
func (w *Waking) schedule(p *CatchUpGroup) {
	before := p.Rounds
	p.Rounds, p.soonest = 0, math.MaxInt
	for i := range p.members {
		if m := &p.members[i]; w.effectOf(p, m) != nil {
			m.end = m.first + w.ticksOwed(m.entity.Index())
			p.Rounds, p.soonest = max(p.Rounds, m.end), min(p.soonest, m.end)
		}
	}
	p.Added = max(p.Rounds-before, 0)
	p.ResetIfDone()
}

// ReleaseCaughtUp follows each of a party's rounds. The members that have caught up join the world.
func (w *Waking) ReleaseCaughtUp(p *CatchUpGroup) {
	if p.Done < p.soonest {
		return
	}
	for i := range p.members {
		m := &p.members[i]
		if fx := w.effectOf(p, m); fx != nil && m.end <= p.Done {
			w.set.setState(m.entity, fx, p.State, 0)
			w.set.Clocks.list(m.entity, fx)
			if fx.Pause {
				fx.State, fx.pausedAt = fx.State|store.Paused, TickFraction{}
			}
		}
	}
}

// ResetIfDone opens a party to others, if it has run its last round.
func (p *CatchUpGroup) ResetIfDone() {
	if p.Done >= p.Rounds {
		*p = CatchUpGroup{members: p.members[:0]}
	}
}

func (w *Waking) copyFrom(o *Waking) {
	w.effects, w.sprites = o.effects, o.sprites
	for i, group := range &o.groups {
		group.members = reuse.Copy(w.groups[i].members, group.members)
		w.groups[i] = group
	}
}
