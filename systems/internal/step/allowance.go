package step

import (
	"math"
	"sort"

	"github.com/anime/anime/internal/sim/host"
)

// This file is the default rule on work, which "A bounded tick" in docs/levels.md describes for games.
//
// A sprite that runs at most host.WorkPerSprite commands in a tick is never charged. Any other is called busy, and its commands
// are paid for from the first of these that has anything left:
//
//  1. the sprite's credit for being new or for starting children. These commands are called starting work;
//  2. its effect's allowance, which is host.WorkPerSprite for each of the effect's sprites;
//  3. the world's spare, host.SpareWork.
//
// The spare is shared among families. A family is all the effects that were started from one animation. If it were shared
// among effects, enough copies of one runaway effect would leave nothing for any other.

// A bill is the work of one effect's busy sprites in a generation.
type bill struct {
	family uint32
	// allowance is what the round's earlier generations have left of the effect's allowance.
	allowance       int64
	starting, other int64
}

// excess returns the work that the spare must pay for.
func (b *bill) excess() int64 { return max(b.other-b.allowance, 0) }

// shares reports whether the effect relies on anything that its family shares. Only such an effect is ever ended.
func (b *bill) shares() bool { return b.starting > 0 || b.other > b.allowance }

// familyWork is the sum of a family's bills.
type familyWork struct{ starting, excess int64 }

// A spare divides host.SpareWork among families.
type spare struct {
	families sparse[familyWork]
	// mostStarting is the most starting work that a family may do in a round.
	mostStarting int64
	// share is the most of the spare that a family may have, as of the last division.
	share int64
}

func (s *spare) restart() {
	s.families.reset()
	s.share = host.SpareWork
}

// demand returns how much of the spare a family wants. One that has done too much starting work counts as wanting more than
// any share, because it is cut short and its true demand is never known.
func (s *spare) demand(f *familyWork) int64 {
	if f.starting > s.mostStarting {
		return math.MaxInt64
	}
	return f.excess
}

func (s *spare) isOver(f *familyWork) bool { return s.demand(f) > s.share }

// divide finds the largest share for which the spare is enough, given that a family which wants less takes only that.
// More demand can only lower the share, so a family that is over it stays over it.
func (s *spare) divide() {
	tooLarge := func(share int) bool {
		var taken int64
		for i := range s.families.values {
			taken += min(s.demand(&s.families.values[i]), int64(share))
		}
		return taken > host.SpareWork
	}
	if tooLarge(int(s.share)) {
		s.share = int64(sort.Search(int(s.share), tooLarge) - 1)
	}
}

// An account is what one worker has charged in the current generation.
type account struct {
	// bills are by slot.
	bills sparse[bill]
	spare spare
	// undivided is the excess that has been charged since the spare was last divided.
	undivided int64
	// ledger is only read while workers run.
	ledger *ledger
}

// creditChildren gives a row credit for an @ that starts at least one child.
func (v *vm) creditChildren(row int) {
	if !v.credited {
		v.credited = true
		for _, r := range v.rows {
			v.childCredit[r] = 0
		}
	}
	v.childCredit[row] += host.WorkPerChild
}

// chargeAccount charges some work for each row of a busy cohort, and returns the rows whose effects must be ended.
func (v *vm) chargeAccount(work int64) (over subset) {
	a := &v.meter.account
	forBirth := min(work, int64(v.birthCredit))
	v.birthCredit -= int(forBirth)
	var b *bill
	var billed uint32
	for i, row := range v.rows {
		starting := forBirth
		if v.credited {
			forChildren := min(work-forBirth, v.childCredit[row])
			v.childCredit[row] -= forChildren
			starting += forChildren
		}
		if slot := v.c.Effect[row]; b == nil || slot != billed {
			b, billed = v.billOf(slot), slot
		}
		before := b.excess()
		b.starting, b.other = b.starting+starting, b.other+work-starting
		if !b.shares() {
			continue
		}
		f, _ := a.spare.families.at(b.family)
		added := b.excess() - before
		f.starting, f.excess, a.undivided = f.starting+starting, f.excess+added, a.undivided+added
		if a.spare.isOver(f) {
			over |= 1 << (i % cohortRows)
		}
	}
	// A division takes time for each family, so it waits until the commands themselves have taken longer.
	if a.undivided > 1024+16*int64(len(a.spare.families.keys)) {
		a.undivided = 0
		a.spare.divide()
	}
	return over
}

// billOf returns the worker's bill for the effect in a slot.
func (p *scriptPass) billOf(slot uint32) *bill {
	a := &p.meter.account
	b, isNew := a.bills.at(slot)
	if isNew {
		fx := p.Effects.At(slot)
		b.family, b.allowance = fx.Link.FirstAnimation+fx.Animation, host.WorkPerSprite*int64(fx.Sprites())
		if spent := a.ledger.spent.find(slot); spent != nil {
			b.allowance = max(b.allowance-*spent, 0)
		}
	}
	return b
}

// A ledger adds up the workers' accounts over the generations of a round.
type ledger struct {
	// bills are the last generation's, and spent is how much of each effect's allowance the round has used. Both are by slot.
	bills sparse[bill]
	spent sparse[int64]
	spare spare
}

func (l *ledger) restart() {
	l.spent.reset()
	l.spare.restart()
}

// settle empties the workers' accounts into the ledger, and appends the slots of the effects that must be ended.
func (l *ledger) settle(workers []*worker, slots []uint32) []uint32 {
	l.bills.reset()
	for _, w := range workers {
		a := &w.script.meter.account
		for i, part := range a.bills.values {
			sum, _ := l.bills.at(a.bills.keys[i])
			*sum = bill{part.family, part.allowance, sum.starting + part.starting, sum.other + part.other}
		}
		a.bills.reset()
		a.spare.restart()
	}
	for i, b := range l.bills.values {
		spent, _ := l.spent.at(l.bills.keys[i])
		*spent += min(b.other, b.allowance)
		f, _ := l.spare.families.at(b.family)
		f.starting, f.excess = f.starting+b.starting, f.excess+b.excess()
	}
	l.spare.divide()
	for i, b := range l.bills.values {
		if b.shares() && l.spare.isOver(l.spare.families.find(b.family)) {
			slots = append(slots, l.bills.keys[i])
		}
	}
	return slots
}
