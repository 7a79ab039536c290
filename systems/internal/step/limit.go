package step

import (
	"math"

	"github.com/anime/anime/internal/sim/reuse"
)

// This file is the rule on work for a world whose game has set Config.MaxWork: no effect may run more commands in a round.

// A fixedLimit counts the commands that one worker runs for each effect in a round.
type fixedLimit struct {
	limit int64
	// readings are by slot. A reading counts up from zero, and any that is below zero stands for no work. Raising zero
	// therefore resets them all.
	readings []int64
	zero     int64
}

// restart resets the readings. lastTotal is the sum of all that they have counted since the last reset.
func (f *fixedLimit) restart(lastTotal int64, slots int) {
	if f.limit <= 0 {
		return
	}
	if f.zero += lastTotal; f.zero > math.MaxInt64/2 {
		f.zero, f.readings = 0, f.readings[:0]
	}
	if len(f.readings) < slots {
		f.readings = reuse.Cover(f.readings, uint32(slots-1), 0)
	}
}

func (f *fixedLimit) workOf(slot uint32) int64 { return max(f.readings[slot]-f.zero, 0) }

// chargeFixed adds some work to the effect of each of the cohort's rows, and returns the rows whose effects are over the limit.
func (v *vm) chargeFixed(work int64) (over subset) {
	f, slots := &v.meter.fixed, &v.c.Effect
	for _, row := range v.rows {
		reading := &f.readings[slots[row]]
		*reading = max(*reading, f.zero) + work
	}
	if v.meter.total <= f.limit {
		return 0
	}
	for i, row := range v.rows {
		if f.workOf(slots[row]) > f.limit {
			over |= 1 << (i % cohortRows)
		}
	}
	return over
}

// appendOverLimit appends the slots of the effects that are over the limit when all the workers' counts are added up.
func (p *Pass) appendOverLimit(slots []uint32) []uint32 {
	if p.metered() <= p.maxWork {
		return slots
	}
	for slot := range uint32(p.Effects.Slots()) {
		var work int64
		for _, w := range p.workers {
			work += w.script.meter.fixed.workOf(slot)
		}
		if work > p.maxWork {
			slots = append(slots, slot)
		}
	}
	return slots
}
