package libgdx

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

const millisecondsPerTick = 1000.0 / script.TicksPerSecond

// track returns the value as a sum of its two draws.
func (v Value) track() value.Track { return v.along(v.Timeline.At) }

func (v Value) along(timeline value.Curve) value.Track {
	low := value.Curve(func(t float64) float64 { return 1 - timeline(t) })
	if v.Relative {
		low = value.Constant(1)
	}
	return value.Track{{Draw: v.Low, Weight: low}, {Draw: v.High, Weight: timeline}}
}

// A moment is one tick of an emitter's clock.
type moment struct {
	// progress is the share of the duration that has passed.
	progress float64
	// demand is how many particles the emission asks for.
	demand float64
	paused bool
}

// clock runs the emitter's timers as libGDX does, in whole milliseconds, with each draw at its mean. It returns the ticks of
// the first cycle and, for a continuous emitter, those of a cycle like all the later ones.
func (e *Emitter) clock() (first, later []moment) {
	duration := max(e.Duration.Low.Mean(), 0)
	delay := int(math.Ceil(min(e.Delay.Low.Mean()/millisecondsPerTick, 1<<16) - 1e-3))
	ticks := max(int(math.Ceil(duration/millisecondsPerTick-1e-3)), 1)
	paused := slices.Repeat([]moment{{paused: true}}, max(delay, 0))

	// A cycle of whole ticks can't be as long as the original's, so its timer is scaled to end on its last tick.
	progress := func(tick int) float64 { return min(float64(tick+1)*millisecondsPerTick/max(duration, 1e-9), 2) }
	if e.Continuous {
		ticks = max(int(math.Round(duration/millisecondsPerTick))+1, 1)
		progress = func(tick int) float64 { return float64(tick+1) / max(float64(ticks-1), 0.5) }
	}

	// The remainder that is carried between ticks changes the rate, so later cycles are averaged over a good many ticks.
	cycles := 1
	if e.Continuous {
		cycles = 2 + 600/ticks
	}
	rate := e.Emission.track()
	demands := make([]float64, cycles*ticks)
	var carried float64
	since := 0
	for i := range demands {
		carried += math.Floor(float64(i+1)*millisecondsPerTick+1e-6) - math.Floor(float64(i)*millisecondsPerTick+1e-6)
		perSecond := rate.At(progress(i % ticks)).Mean()
		interval := 1000 / perSecond
		if perSecond <= 0 {
			since = i + 1
			continue
		}
		if carried < interval {
			continue
		}
		count := math.Floor(carried / interval)
		carried = math.Trunc(math.Mod(math.Trunc(carried-count*interval), interval))
		script.LeadUpTo(demands[since:i+1], count)
		since = i + 1
	}
	if e.Continuous && since < len(demands) {
		for j := since; j < len(demands); j++ {
			demands[j] = max(rate.At(progress(j%ticks)).Mean(), 0) / script.TicksPerSecond
		}
	}

	first, later = slices.Clone(paused), slices.Clone(paused)
	for tick := range ticks {
		mean := 0.0
		for cycle := 1; cycle < cycles; cycle++ {
			mean += demands[cycle*ticks+tick] / float64(cycles-1)
		}
		if e.Continuous && rate.Flat() {
			demands[tick] = mean
		}
		first = append(first, moment{progress: progress(tick), demand: demands[tick]})
		later = append(later, moment{progress: progress(tick), demand: mean})
	}
	if e.Continuous && rate.Flat() {
		level(later[len(paused):])
		level(first[len(paused):])
	}
	// One particle is born whatever the rate.
	first[len(paused)].demand++
	return first, later
}

// level gives each moment the mean demand.
func level(moments []moment) {
	mean := 0.0
	for _, m := range moments {
		mean += m.demand / float64(len(moments))
	}
	for i := range moments {
		moments[i].demand = mean
	}
}

// A brood is what the emitter's progress decides about the particles that are born at one time.
type brood struct{ life, lifeOffset, width, height value.Range }

func (e *Emitter) broodAt(progress float64) brood {
	b := brood{life: e.Life.track().At(progress), lifeOffset: e.LifeOffset.track().At(progress).Within(0, math.Inf(1))}
	if e.Shape != "point" {
		b.width, b.height = e.Width.track().At(progress), e.Height.track().At(progress)
	}
	return b
}

func (b *brood) parts() [4]*value.Range {
	return [4]*value.Range{&b.life, &b.lifeOffset, &b.width, &b.height}
}

// remaining returns the seconds for which a particle lives once its offset has aged it.
func (b *brood) remaining() value.Range {
	left := value.Track{{Draw: b.life, Weight: value.Constant(1)}, {Draw: b.lifeOffset, Weight: value.Constant(-1)}}
	return left.At(0).Times(1.0 / 1000)
}

// mostGroups is how many kinds of particle one emitter's changes over its duration are written as.
const mostGroups = 6

// group sorts broods into a few groups of similar ones, and returns the group of each. A shape's size matters less the
// farther a particle reaches beyond it.
func group(broods []brood, reach float64) (groups []int, count int) {
	var scales [4]float64
	for _, b := range broods {
		for i, part := range b.parts() {
			scales[i] = max(scales[i], math.Abs(part.Mean()))
		}
	}
	scales[1], scales[2], scales[3] = scales[0], max(scales[2], scales[3])+reach, max(scales[2], scales[3])+reach
	for tolerance := 0.06; ; tolerance *= 1.2 {
		var leaders []brood
		groups = groups[:0]
		for _, b := range broods {
			near := func(leader brood) bool {
				for i, part := range b.parts() {
					if math.Abs(part.Mean()-leader.parts()[i].Mean()) > tolerance*scales[i] {
						return false
					}
				}
				return true
			}
			// The group of the tick before is tried first, so that groups change as seldom as they can.
			i := slices.IndexFunc(leaders, near)
			if n := len(groups); n > 0 && near(leaders[groups[n-1]]) {
				i = groups[n-1]
			} else if i < 0 {
				i, leaders = len(leaders), append(leaders, b)
			}
			if groups = append(groups, i); len(leaders) > mostGroups {
				break
			}
		}
		if len(leaders) <= mostGroups {
			return groups, len(leaders)
		}
	}
}

// A plan is what an emitter starts.
type plan struct {
	births script.Births
	// broods has the mean brood of each group, and is nil for one that has no births.
	broods []*brood
	// limited says that the counts, and not only the emission, decide the births.
	limited bool
}

// plan works out the births. If each cycle draws one life for all its particles, the pool fills differently for each draw,
// and the births are the mean over a few.
func (e *Emitter) plan(d *script.Document) *plan {
	first, later := e.clock()
	broods := make([]brood, len(first))
	longest := 1
	for i, m := range first {
		broods[i] = e.broodAt(m.progress)
		if m.paused {
			broods[i] = e.broodAt(first[len(first)-1].progress)
		}
		longest = max(longest, script.TicksOf(broods[i].remaining()).Max)
	}
	travel := e.Velocity.track().Integral().At(1).Mean() * float64(longest) / script.TicksPerSecond
	groups, count := group(broods, math.Abs(travel)+math.Abs(e.XScale.track().Integral().At(1).Mean()))

	p := &plan{births: script.Births{Endless: e.Continuous}}
	ticks := len(first)
	if e.Continuous {
		ticks = script.Horizon(max(longest, len(first)))
	}
	p.births.Ticks = make([]script.Birth, ticks)
	draws := 1
	if !e.Life.Independent && len(e.Life.track().Random()) > 0 {
		draws = 5
	}
	for draw := range draws {
		lives, seen := make([]script.Ticks, len(broods)), make([]float64, len(broods))
		for i := range broods {
			life := broods[i].remaining()
			if draws > 1 {
				life = value.Exactly(life.At((float64(draw) + 0.5) / float64(draws)))
			}
			lives[i], seen[i] = d.Lifetime(life, -0.5)
			lives[i] = lives[i].Held()
		}
		// A full pool beats against the cycle, and may come round only after several.
		p.births.Periods = []int{int(lives[len(lives)-1].Mean())}
		for cycles := range 8 {
			p.births.Periods = append(p.births.Periods, (cycles+1)*len(first))
		}
		var pool script.Pool
		for tick := range ticks {
			i := tick % len(first)
			m, birth := first[i], &p.births.Ticks[tick]
			if tick >= len(first) {
				m = later[i]
			}
			if birth.Group = groups[i]; m.paused && !e.Delay.Low.Fixed() {
				birth.Group = script.Paused
			}
			if !m.paused {
				born := max(min(max(m.demand, e.MinCount-pool.Live), e.MaxCount-pool.Live), 0)
				p.limited = p.limited || born != m.demand
				pool.Add(born*seen[i], lives[i])
				birth.Count += born * seen[i] / float64(draws)
			}
			pool.Step()
		}
		p.births.Peak += pool.Peak / float64(draws)
	}
	p.broods = meanBroods(p.births.Ticks, broods, count)
	return p
}

func meanBroods(births []script.Birth, broods []brood, groups int) []*brood {
	means, totals := make([]*brood, groups), make([]float64, groups)
	for tick, birth := range births {
		if birth.Count <= 1e-6 {
			continue
		}
		if means[birth.Group] == nil {
			means[birth.Group] = &brood{}
		}
		totals[birth.Group] += birth.Count
		share := birth.Count / totals[birth.Group]
		for i, part := range broods[tick%len(broods)].parts() {
			mean := means[birth.Group].parts()[i]
			*mean = value.Range{From: mean.From + (part.From-mean.From)*share, To: mean.To + (part.To-mean.To)*share}
		}
	}
	return means
}
