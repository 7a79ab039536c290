package analysis

import (
	"math"
	"sort"
)

// A profile bounds the number of live sprites at each age, in ticks. It is a step function that is 0 before its first
// step. From the age settle on, it repeats every period ticks, and only the first repeat is stored.
type profile struct {
	segments       []segment
	settle, period float64
}

// A segment gives a profile's count from its own time until the next segment's.
type segment struct{ time, count float64 }

// latestTime is the greatest time that a profile may hold. Up to it, sums of times are exact in a float64.
const latestTime = 1 << 50

var emptyProfile = profile{period: 1}

// box returns the profile of count sprites that all live for life ticks.
func box(count, life float64) profile {
	switch {
	case count == 0 || life == 0:
		return emptyProfile
	case life > latestTime:
		return profile{segments: []segment{{0, count}}, period: 1}
	}
	return profile{segments: []segment{{0, count}, {life, 0}}, settle: life, period: 1}
}

func (p profile) empty() bool { return len(p.segments) == 0 }

func (p profile) peak() float64 {
	peak := 0.0
	for _, s := range p.segments {
		peak = max(peak, s.count)
	}
	return peak
}

// after returns the index of the first segment that is later than time.
func (p profile) after(time float64) int {
	return sort.Search(len(p.segments), func(i int) bool { return p.segments[i].time > time })
}

// diesOut reports whether the count is 0 from settle on.
func (p profile) diesOut() bool {
	return p.empty() || p.after(p.settle) == len(p.segments) && p.segments[len(p.segments)-1].count == 0
}

// A calculator does arithmetic on profiles until its effort runs out. After that its results are meaningless.
type calculator struct{ effort float64 }

func (c *calculator) failed() bool { return c.effort < 0 }
func (c *calculator) giveUp()      { c.effort = -1 }

func (c *calculator) spend(segments float64) bool {
	c.effort -= segments
	return !c.failed()
}

// moved returns p with its times delayed by delay and its counts multiplied by factor.
func (c *calculator) moved(p profile, delay, factor float64) profile {
	if p.empty() || factor == 0 {
		return emptyProfile
	}
	p.settle += delay
	if p.settle > latestTime {
		c.giveUp()
	}
	if !c.spend(float64(len(p.segments))) {
		return emptyProfile
	}
	segments := make([]segment, len(p.segments))
	for i, s := range p.segments {
		segments[i] = segment{s.time + delay, s.count * factor}
	}
	p.segments = segments
	return p
}

// unrolled returns p's segments, with enough repeats to reach horizon.
func (c *calculator) unrolled(p profile, horizon float64) []segment {
	first := p.after(p.settle)
	if first == len(p.segments) {
		return p.segments
	}
	cycle := append([]segment{{p.settle, 0}}, p.segments[first:]...)
	if first > 0 {
		cycle[0].count = p.segments[first-1].count
	}
	repeats := math.Ceil((horizon-p.settle)/p.period) - 1
	if !c.spend(repeats * float64(len(cycle))) {
		return nil
	}
	segments := p.segments[:len(p.segments):len(p.segments)]
	for n := 1.0; n <= repeats; n++ {
		for _, s := range cycle {
			segments = append(segments, segment{s.time + n*p.period, s.count})
		}
	}
	return segments
}

// merged combines two profiles age by age.
func (c *calculator) merged(p, q profile, combine func(a, b float64) float64) profile {
	if p.empty() {
		return q
	} else if q.empty() {
		return p
	}
	result := profile{settle: max(p.settle, q.settle), period: p.period / gcd(p.period, q.period) * q.period}
	horizon := result.settle + result.period
	if horizon > latestTime {
		c.giveUp()
	}
	a, b := c.unrolled(p, horizon), c.unrolled(q, horizon)
	if !c.spend(float64(len(a) + len(b))) {
		return emptyProfile
	}
	var countA, countB, count float64
	for len(a)+len(b) > 0 {
		time := min(nextTime(a), nextTime(b))
		if nextTime(a) == time {
			countA, a = a[0].count, a[1:]
		}
		if nextTime(b) == time {
			countB, b = b[0].count, b[1:]
		}
		if next := combine(countA, countB); next != count {
			count = next
			result.segments = append(result.segments, segment{time, count})
		}
	}
	return result.trimmed()
}

// trimmed drops the segments past the first repeat.
func (p profile) trimmed() profile {
	p.segments = p.segments[:p.after(p.settle+p.period-1)]
	if p.after(p.settle) == len(p.segments) {
		p.period = 1
	}
	return p
}

func nextTime(segments []segment) float64 {
	if len(segments) == 0 {
		return infinity
	}
	return segments[0].time
}

func gcd(a, b float64) float64 {
	for b != 0 {
		a, b = b, math.Mod(a, b)
	}
	return a
}

// sum adds profiles. It splits the list in halves, which keeps a long script from taking quadratic time.
func (c *calculator) sum(parts ...profile) profile {
	switch len(parts) {
	case 0:
		return emptyProfile
	case 1:
		return parts[0]
	}
	half := len(parts) / 2
	return c.merged(c.sum(parts[:half]...), c.sum(parts[half:]...), func(a, b float64) float64 { return a + b })
}

// repeated adds up n copies of p, one every interval. n may be infinite.
func (c *calculator) repeated(p profile, n float64, interval span) profile {
	switch {
	case p.empty() || n == 1:
		return p
	case !interval.fixed() || n == infinity && (interval.lo == 0 || !p.diesOut()):
		c.giveUp()
		return emptyProfile
	case interval.lo == 0:
		return c.moved(p, 0, n)
	case n == infinity:
		// Once the first copy has died out, each copy that starts takes the place of one that ends, so the sum repeats.
		steady := c.repeated(p, math.Ceil(p.settle/interval.lo)+1, interval)
		steady.settle, steady.period = p.settle, interval.lo
		return steady.trimmed()
	}
	half := math.Floor(n / 2)
	some := c.repeated(p, half, interval)
	all := c.sum(some, c.moved(some, half*interval.lo, 1))
	if n > 2*half {
		all = c.sum(all, c.moved(p, 2*half*interval.lo, 1))
	}
	return all
}
