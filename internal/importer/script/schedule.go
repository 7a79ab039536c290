package script

import (
	"math"
	"slices"
)

// Births says how many particles an emitter is expected to start on each tick.
type Births struct {
	Ticks []Birth
	// Endless says that the emitter goes on after Ticks, as it did toward their end. Periods are the numbers of ticks after
	// which it may repeat itself.
	Endless bool
	Periods []int
	// Peak is the most particles that are alive at once.
	Peak float64
}

// A Birth is the particles of one tick.
type Birth struct {
	Count float64
	// Group says which kind they are, or is Paused.
	Group int
}

// Paused is the group of a tick that is part of the emitter's delay.
const Paused = -1

// A span is a burst, and then a steady flow for some ticks.
type span struct {
	ticks, group int
	burst, flow  float64
}

// A schedule is births in few enough spans to write: an opening, and then a cycle that repeats for ever, if there is one.
type schedule struct {
	opening, cycle []span
	// miss is how far the number of particles may be off.
	miss float64
}

// mostSpans keeps an emitter's script short enough to read.
const mostSpans = 64

// tolerance returns how many particles a schedule may be off by. It is under one for a slow emitter, whose every birth shows.
func (b *Births) tolerance() float64 {
	total := 0.0
	for _, birth := range b.Ticks {
		total += birth.Count
	}
	return max(0.3, min(0.015*b.Peak, 6*total/float64(len(b.Ticks))))
}

func (b *Births) plan() schedule {
	for tolerance := b.tolerance(); ; tolerance *= 1.5 {
		s := schedule{opening: fitSpans(b.Ticks, tolerance), miss: tolerance}
		if b.Endless {
			s = b.planEndless(tolerance)
		}
		if len(s.opening)+len(s.cycle) <= mostSpans || tolerance > b.Peak {
			return s
		}
	}
}

// planEndless tries each period, and takes the shortest schedule that is near enough, or else the nearest.
func (b *Births) planEndless(tolerance float64) (best schedule) {
	best.miss = math.Inf(1)
	for _, period := range append([]int{1}, b.Periods...) {
		cycle := b.cycle(period)
		if cycle == nil {
			continue
		}
		start, miss := b.settles(cycle, tolerance)
		s := schedule{fitSpans(b.Ticks[:start], tolerance), fitSpans(cycle, tolerance), max(miss, tolerance)}
		if period == 1 {
			s.cycle = []span{{ticks: 1, group: cycle[0].Group, flow: cycle[0].Count}}
			s.opening = burstInto(s.opening, s.cycle[0])
		}
		if s.miss < best.miss || s.miss == best.miss && len(s.opening)+len(s.cycle) < len(best.opening)+len(best.cycle) {
			best = s
		}
	}
	return best
}

// cycle returns the mean of the last periods, or nil if their groups don't repeat.
func (b *Births) cycle(period int) []Birth {
	last := len(b.Ticks) / period
	first := last / 2
	if first == 0 {
		return nil
	}
	cycle := slices.Clone(b.Ticks[first*period : (first+1)*period])
	for t := (first + 1) * period; t < last*period; t++ {
		if b.Ticks[t].Group != cycle[t%period].Group {
			return nil
		}
		cycle[t%period].Count += b.Ticks[t].Count
	}
	for i := range cycle {
		cycle[i].Count /= float64(last - first)
	}
	return cycle
}

// settles returns the tick from which the cycle can stand in for the births, and how far off that makes the count.
func (b *Births) settles(cycle []Birth, tolerance float64) (start int, miss float64) {
	period := len(cycle)
	start = len(b.Ticks) / period * period
	half := start / period / 2 * period
	var ahead, least, most float64
	for t := start - 1; t >= 0; t-- {
		ahead += b.Ticks[t].Count - cycle[t%period].Count
		least, most = min(least, ahead), max(most, ahead)
		if t < half && (most-least > max(miss, tolerance) || b.Ticks[t].Group != cycle[t%period].Group) {
			break
		}
		if t >= half {
			miss = most - least
		}
		if t%period == 0 {
			start = t
		}
	}
	return start, miss
}

// fitSpans follows the running total of the births with straight lines, each as long as the tolerance allows.
func fitSpans(births []Birth, tolerance float64) (spans []span) {
	for len(births) > 0 {
		s := span{group: births[0].Group}
		slowest, fastest, total := math.Inf(-1), math.Inf(1), 0.0
		for i := 0; i < len(births) && births[i].Group == s.group && slowest <= fastest; i++ {
			ticks := float64(i + 1)
			total += births[i].Count
			if rate := total / ticks; slowest <= rate && rate <= fastest && !startsOrStops(births[:i+1], total, tolerance) {
				s.ticks, s.flow = i+1, total
			}
			slowest, fastest = max(slowest, (total-tolerance)/ticks), min(fastest, (total+tolerance)/ticks)
		}
		spans, births = append(spans, s), births[s.ticks:]
	}
	return withBursts(spans)
}

// startsOrStops reports whether a span would blur the moment at which births start or stop, which is easy to see.
func startsOrStops(births []Birth, total, tolerance float64) bool {
	const none = 1e-6
	first, last := births[0].Count, births[len(births)-1].Count
	return first < none && last >= none && last > 0.1*tolerance || last < none && total >= none && first >= none
}

// withBursts turns each single tick that stands out into a burst at the start of the span after it.
func withBursts(spans []span) (merged []span) {
	for i := 0; i < len(spans); i++ {
		s := spans[i]
		next := span{group: s.group}
		if i+1 < len(spans) && spans[i+1].group == s.group {
			next = spans[i+1]
		}
		rate := next.flow / float64(max(next.ticks, 1))
		if s.ticks == 1 && s.flow-rate >= 0.5 && (rate > 0 || math.Abs(s.flow-math.Round(s.flow)) < 0.02*s.flow) {
			burst := math.Round(s.flow - rate)
			s = span{1 + next.ticks, s.group, burst, max(s.flow+next.flow-burst, 0)}
			if rate == 0 {
				s.flow = 0
			}
			if next.ticks > 0 {
				i++
			}
		}
		merged = append(merged, s)
	}
	return merged
}

// burstInto turns an opening's last span, if it is one tick, into a burst that takes no time, at the start of a steady flow.
func burstInto(opening []span, steady span) []span {
	if len(opening) == 0 {
		return nil
	}
	last := &opening[len(opening)-1]
	if burst := math.Round(last.burst + last.flow - steady.flow); last.ticks == 1 && last.group == steady.group && burst > 0 {
		*last = span{group: last.group, burst: burst}
	}
	return opening
}
