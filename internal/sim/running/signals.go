package running

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// Signals holds the signals that the game has given and that no sprite has heard yet. Each is a Setting that is set while it waits.
//
// An effect that wakes runs its script again from the start, so one that has a range also keeps a log of its signals. They are
// given again as it catches up, each as long ago as it was the first time.
type Signals struct {
	set *Set
	// logs are by slot.
	logs []signalLog
}

// signalsKept is how many of its latest signals an effect's log holds.
const signalsKept = 16

type signalLog struct {
	entries [signalsKept]loggedSignal
	// The first count entries are in use. The first given of those have been given since the effect last fell asleep.
	count, given uint8
}

// A loggedSignal is an index into Params.all, and the effect's age in ticks.
type loggedSignal struct{ setting, age uint32 }

func (sg *Signals) copyFrom(o *Signals) { sg.logs = reuse.Copy(sg.logs, o.logs) }

// Give gives an effect a signal, if it is alive.
func (sg *Signals) Give(entity ecs.Entity, name string) error {
	fx, err := sg.set.Params.settable(entity, name, program.SignalLane)
	if fx == nil {
		return err
	}
	slot, setting := entity.Index(), sg.set.Params.find(name, program.SignalLane)
	if fx.Signalled = true; !fx.hasRange {
		setting.set(slot, fx, 1)
		return nil
	}
	sg.logs = reuse.Cover(sg.logs, slot, signalLog{})
	log := &sg.logs[slot]
	entry := loggedSignal{setting.index, uint32(sg.set.Sleep.ageOf(&sg.set.Sleep.states[slot]) / wholeTick)}
	if slices.Contains(log.entries[:log.count], entry) {
		return nil
	}
	if log.count == signalsKept {
		// Two go at a time, so that a signal which switches something on and off still leaves it the right way.
		copy(log.entries[:], log.entries[2:])
		log.count, log.given = log.count-2, max(log.given, 2)-2
	}
	log.entries[log.count] = entry
	if log.count++; !fx.Dormant() {
		sg.giveAll(slot, fx)
	}
	return nil
}

// AnyWaiting reports whether some effect has a signal that hasn't been heard.
func (sg *Signals) AnyWaiting() bool {
	return slices.ContainsFunc(sg.set.Params.signals, func(s *Setting) bool { return s.owners > 0 })
}

// Waiting returns the setting of a signal that the effect in a slot has waiting, or else nil.
func (sg *Signals) Waiting(slot uint32, signal *program.Param) *Setting {
	if setting := sg.set.Params.find(signal.Name, program.SignalLane); setting.owners > 0 && setting.own[slot] != unset {
		return setting
	}
	return nil
}

// Heard ends a signal's wait.
func (sg *Signals) Heard(slot uint32, signal *Setting) { signal.unset(slot) }

// logOf returns an effect's log, or nil if it has none.
func (sg *Signals) logOf(slot uint32, fx *Effect) *signalLog {
	if !fx.Signalled || int(slot) >= len(sg.logs) {
		return nil
	}
	return &sg.logs[slot]
}

// clearLog is for an effect that starts, or starts again.
func (sg *Signals) clearLog(slot uint32) {
	if int(slot) < len(sg.logs) {
		sg.logs[slot] = signalLog{}
	}
}

// takeBack is for an effect that falls asleep. It undoes the giving of all that is in its log.
func (sg *Signals) takeBack(slot uint32, fx *Effect) {
	if log := sg.logOf(slot, fx); log != nil {
		for _, entry := range log.entries[:log.given] {
			sg.set.Params.all[entry.setting].unset(slot)
		}
		log.given = 0
	}
}

// giveNext gives the next signal in a waking effect's log, if it was first given by some age. Those that are overdue
// because the effect catches up on only part of its sleep are given a tick apart, which keeps their order.
func (sg *Signals) giveNext(slot uint32, fx *Effect, age int64) {
	log := sg.logOf(slot, fx)
	if log == nil || log.given == log.count || int64(log.entries[log.given].age) > age {
		return
	}
	for at := log.entries[log.given].age; log.given < log.count && log.entries[log.given].age == at; log.given++ {
		sg.set.Params.all[log.entries[log.given].setting].set(slot, fx, 1)
	}
}

func (sg *Signals) giveAll(slot uint32, fx *Effect) {
	for log := sg.logOf(slot, fx); log != nil && log.given < log.count; log.given++ {
		sg.set.Params.all[log.entries[log.given].setting].set(slot, fx, 1)
	}
}
