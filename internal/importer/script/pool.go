package script

import "github.com/anime/anime/internal/lang/syntax"

// A Pool counts the particles that are expected to be alive. The other engines keep a fixed number of particles, and
// start one only if there is room. A script can't count its children, so the births are worked out beforehand.
type Pool struct {
	// Live is the count now, and Peak the highest that it has been.
	Live, Peak float64

	tick  int
	dying float64
	// changes holds, for each later tick, how much the number that die on a tick changes then.
	changes map[int]float64
}

// Add starts count particles, each of which holds its place for a draw from those ticks.
func (p *Pool) Add(count float64, held Ticks) {
	if p.changes == nil {
		p.changes = map[int]float64{}
	}
	each := count / float64(held.Max-held.Min+1)
	p.changes[p.tick+held.Min] += each
	p.changes[p.tick+held.Max+1] -= each
	p.Live += count
	p.Peak = max(p.Peak, p.Live)
}

// Step moves on by a tick, and removes the particles that have died.
func (p *Pool) Step() {
	p.tick++
	p.dying += p.changes[p.tick]
	delete(p.changes, p.tick)
	p.Live = max(p.Live-p.dying, 0)
}

// Horizon returns how many ticks of an endless emitter to work out, given the longest time in which it may repeat itself.
func Horizon(period int) int { return min(max(40*period, 1200), max(4*period, 100_000)) }

// TooLong reports whether an emitter lasts more seconds than a loop can count, and warns that it will then go on for ever.
func (d *Document) TooLong(seconds float64) bool {
	if seconds*TicksPerSecond <= syntax.MaxOperand {
		return false
	}
	d.Warn("the emitter lasts %s seconds, which is more than a loop counts, so it runs until it is stopped", Number(seconds))
	return true
}

// LeadUpTo records whole particles that are born on the last of some ticks. One of them is spread over all those ticks,
// which makes a slow emitter's rate steady, and a rate then starts it on that same last tick.
func LeadUpTo(ticks []float64, count float64) {
	for i := range ticks {
		ticks[i] = 1 / float64(len(ticks))
	}
	ticks[len(ticks)-1] += count - 1
}
