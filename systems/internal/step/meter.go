package step

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// This file counts the commands that the VM runs, which are called work, and ends the effects that run too many. The rule is
// in limit.go if the game has set Config.MaxWork, and otherwise in allowance.go.
//
// Each worker counts only what it has run itself. It cuts a sprite short as soon as its own counts prove that the effect must
// be ended. The counts of all the workers together can only be higher, so which effects are ended never depends on who ran what.

// A meter holds one worker's counts.
type meter struct {
	// total is all the commands that the worker has run in this round.
	total int64
	// Only one of these is in use: fixed if its limit is above 0.
	fixed   fixedLimit
	account account
	// checked says that a sprite of the current block has run long enough that it could have been cut short.
	checked bool
}

// checkEvery is how many commands a cohort runs between one check and the next. A sprite that keeps within
// host.WorkPerSprite is never checked.
const checkEvery = host.WorkPerSprite + 1

// check counts what the cohort has run so far, and ends the rows of effects that must be ended. It reports whether none is left.
func (v *vm) check(idleDelta uint32) bool {
	v.busy, v.meter.checked = true, true
	if over := v.charge(); over != 0 {
		other := v.split(over)
		other.end(idleDelta)
	}
	return len(v.rows) == 0
}

// charge counts the commands that the cohort has run since the last call, and returns the rows whose effects must be ended.
func (v *vm) charge() (over subset) {
	m, work := &v.meter, int64(v.work)
	v.work, m.total = 0, m.total+work*int64(len(v.rows))
	switch {
	case m.fixed.limit > 0:
		return v.chargeFixed(work)
	case v.busy:
		return v.chargeAccount(work)
	}
	return 0
}

// restartMeters is called at the start of a round.
func (p *Pass) restartMeters() {
	for _, w := range p.workers {
		m := &w.script.meter
		m.fixed.restart(m.total, p.Effects.Slots())
		m.total = 0
	}
	p.ledger.restart()
	p.anyEnded = false
}

func (p *Pass) metered() (total int64) {
	for _, w := range p.workers {
		total += w.script.meter.total
	}
	return total
}

// Commands returns how many commands the last round ran. If it ended an effect, the true count depends on the workers, so
// this returns the limit that was passed instead.
func (p *Pass) Commands() int {
	commands := p.metered()
	if p.anyEnded {
		commands = p.maxWork
		if p.maxWork <= 0 {
			commands = host.SpareWork
		}
	}
	return int(min(commands, math.MaxInt32))
}

// EndOverworked must follow each generation. It kills the effects that have done too much work, and reports whether there
// were any. Their sprites are left for the caller to purge.
func (p *Pass) EndOverworked() (ended bool) {
	p.findOverworked()
	slices.Sort(p.overworked)
	for _, slot := range p.overworked {
		if !p.Effects.At(slot).Killed {
			p.Effects.Endings.End(slot, host.ErrWork)
			p.Effects.Stats.Overworked++
			ended, p.anyEnded = true, true
		}
	}
	for i := range p.outboxes {
		p.removePostponed(&p.outboxes[i])
	}
	return ended
}

func (p *Pass) findOverworked() {
	if p.maxWork > 0 {
		p.overworked = p.appendOverLimit(p.overworked[:0])
	} else {
		p.overworked = p.ledger.settle(p.workers, p.overworked[:0])
	}
}

// EndRehearsedGeneration takes the place of EndOverworked in a rehearsal. It reports whether some effect has done too much work, but ends none.
func (p *Pass) EndRehearsedGeneration() (overworked bool) {
	p.findOverworked()
	for i := range p.outboxes {
		box := &p.outboxes[i]
		for _, r := range box.Postponed {
			store.Remove(r.Block, r.Row)
		}
		clear(box.Postponed)
		box.Postponed = box.Postponed[:0]
	}
	return len(p.overworked) > 0
}

// postponeRemoval leaves the ended rows of a checked block where they are, until EndOverworked.
//
// Which sprites of an overworked effect have ended by now depends on the workers, and each removal moves another row.
// Removing them here would therefore leave the other effects' rows in an order that depends on the workers too.
func (w *worker) postponeRemoval(b *store.Block, rows []uint16) {
	for _, row := range slices.Backward(rows) {
		w.outbox.Postponed = append(w.outbox.Postponed, outbox.Row{Block: b, Row: int(row)})
	}
}

// removePostponed removes the rows that postponeRemoval left, except for those of killed effects, which are purged together.
func (p *Pass) removePostponed(box *outbox.Box) {
	for _, r := range box.Postponed {
		if slot := r.Block.Columns.Effect[r.Row]; !p.Effects.IsKilled(slot) {
			p.Effects.Count(slot, -1)
			store.Remove(r.Block, r.Row)
		}
	}
	clear(box.Postponed)
	box.Postponed = box.Postponed[:0]
}
