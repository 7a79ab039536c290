package show

import (
	"slices"
	"sort"
)

// A moment is the steering that applies from the end of a tick on, with the signals that were given then.
type moment struct {
	tick int
	Steering
	signals []string
}

// A history is what the user did while the effect played, so that going back to a tick shows what was played.
// Its moments are in order, and the first is of tick 0.
type history []moment

func historyOf(s Steering) history { return history{{Steering: s}} }

// indexAt returns the index of the moment that is in force after a tick.
func (h history) indexAt(tick int) int {
	return sort.Search(len(h), func(i int) bool { return h[i].tick > tick }) - 1
}

// with adds what the user did after a tick, in place of all that came later.
func (h history) with(tick int, s Steering, signals []string) history {
	h = h[:h.indexAt(tick)+1]
	if last := h[len(h)-1]; last.tick == tick {
		h, signals = h[:len(h)-1], slices.Concat(last.signals, signals)
	}
	return append(h, moment{tick, s, signals})
}

// throughout returns the history with the same signals, and one steering from start to end.
func (h history) throughout(s Steering) (changed history) {
	for i, m := range h {
		if i == 0 || len(m.signals) > 0 {
			changed = append(changed, moment{m.tick, s, m.signals})
		}
	}
	return changed
}
