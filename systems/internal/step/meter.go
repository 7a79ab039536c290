package step

import (
	"math"

	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/reuse"
)

// A meter counts the commands that one worker's VM runs for each effect in a round.
type meter struct {
	// readings are by slot. Each counts from zero, and one that is below that counts as it, so none is ever cleared.
	readings    []int64
	zero, total int64
	limit       int64
}

// chargeEvery is how many commands a cohort may run before they are counted.
const chargeEvery = 64

func (m *meter) restart(slots int) {
	m.zero, m.total = m.zero+m.total, 0
	if m.zero > math.MaxInt64/2 {
		m.zero, m.readings = 0, m.readings[:0]
	}
	if len(m.readings) < slots {
		m.readings = reuse.Cover(m.readings, uint32(slots-1), 0)
	}
}

// charge counts what the cohort has run, and returns the rows whose effect has passed the limit.
func (v *vm) charge() (over subset) {
	m, work, slots := &v.meter, int64(v.work), &v.c.Effect
	v.work, m.total = 0, m.total+work*int64(len(v.rows))
	for _, row := range v.rows {
		reading := &m.readings[slots[row]]
		*reading = max(*reading, m.zero) + work
	}
	if m.total <= m.limit {
		return 0
	}
	for i, row := range v.rows {
		if m.readings[slots[row]]-m.zero > m.limit {
			over |= 1 << (i % cohortRows)
		}
	}
	return over
}

func (p *Pass) metered() (total int64) {
	for _, s := range p.workers {
		total += s.script.meter.total
	}
	return total
}

// Commands returns how many the last round ran, up to the limit. Past that, the count depends on the workers.
func (p *Pass) Commands() int { return int(min(p.metered(), p.maxWork, math.MaxInt32)) }

// EndOverworked follows a phase, and reports whether it ended any effect. A worker
// stops early only for one that is ended here, so its order of work changes nothing.
func (p *Pass) EndOverworked() (ended bool) {
	if p.metered() <= p.maxWork {
		return false
	}
	for slot := range uint32(p.Effects.Slots()) {
		var work int64
		for _, s := range p.workers {
			work += max(s.script.meter.readings[slot]-s.script.meter.zero, 0)
		}
		if work > p.maxWork && !p.Effects.At(slot).Killed {
			p.Effects.Endings.End(slot, host.ErrWork)
			p.Effects.Stats.Overworked++
			ended = true
		}
	}
	return ended
}
