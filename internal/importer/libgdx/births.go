package libgdx

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

// A lifeCase is what an emitter starts if its cycle draws a life from one part of the life's range.
type lifeCase struct {
	// share is that part, where the whole range goes from 0 to 1.
	share  value.Range
	births script.Births
	// broods has one for each tick of a cycle.
	broods []brood
	// limited says that the counts, and not only the emission, decide the births.
	limited bool
}

func hasParticles(birth script.Birth) bool { return birth.Count > 1e-6 }

// particlesOfBroods returns how many particles each brood gets, over all the cycles.
func (c *lifeCase) particlesOfBroods() []float64 {
	particles := make([]float64, len(c.broods))
	for tick, birth := range c.births.Ticks {
		if hasParticles(birth) {
			particles[tick%len(c.broods)] += birth.Count
		}
	}
	return particles
}

// A plan is what an emitter starts.
type plan struct {
	// cases has one case, unless the life that a cycle draws must be written as a choice between several.
	cases []*lifeCase
	kinds []kind
	// cycle, unless it is 0, says that each cycle of a continuous emitter is a sprite of its own, which lasts so many ticks.
	// The cases then hold one cycle each, without its delay.
	cycle int
	// mean is the mean of the cases, as it was before they were cut to a cycle.
	mean *lifeCase
	// work is about how many ticks it took to work out.
	work int
}

// plan works out the births. If each cycle draws one life for all its particles, the pool fills differently for each draw.
func (e *Emitter) plan(d *script.Document) *plan {
	draws := 10
	if e.Life.Independent || len(e.Life.track().Random()) == 0 {
		draws = 1
	} else if e.Continuous {
		draws = 5
	}
	s := e.newSimulation(d)
	cases := make([]*lifeCase, draws)
	for i := range cases {
		cases[i] = s.run(value.Range{From: float64(i), To: float64(i + 1)}.Times(1 / float64(draws)))
	}
	mean := s.merge(cases)
	p := &plan{cases: []*lifeCase{mean}, mean: mean, work: s.ticks + draws*len(s.first)}

	switch {
	case e.Continuous:
		cycles := []*lifeCase{mean}
		if draws > 1 && e.showsDraw(e.Life.track().Integral().At(1)) {
			cycles = cases
		}
		if (len(cycles) > 1 || !mean.limited && e.showsDraw(e.rate())) && s.repeats(cycles) {
			p.cases = s.cutToOneCycle(cycles)
			p.cycle = len(p.cases[0].broods)
		}
	case e.MinCount > 0:
		// If a burst dies while the emitter runs, there is another. So the life decides how many bursts there are, and when.
		p.cases = s.mergeAlike(cases)
	}
	p.kinds = e.sortIntoKinds(p.cases)
	return p
}

// rate returns the emission's mean over a cycle.
func (e *Emitter) rate() value.Range { return e.Emission.track().Integral().At(1) }

// showsDraw reports whether it can be seen that a value is drawn once for each cycle. It can't if the cycles are very
// short or much alike.
func (e *Emitter) showsDraw(drawn value.Range) bool {
	brief := e.Continuous && e.Duration.Low.Mean() <= 0.25*e.Life.track().Integral().At(1).Mean()
	return !brief && drawn.Width() > 0.2*math.Abs(drawn.Mean())
}

// A simulation plays an emitter's clock against its pool.
type simulation struct {
	*Emitter
	document     *script.Document
	first, later []moment
	// broods has one for each moment of a cycle, with the life's whole range.
	broods []brood
	ticks  int
}

func (e *Emitter) newSimulation(d *script.Document) *simulation {
	s := &simulation{Emitter: e, document: d}
	s.first, s.later = e.clock()
	s.ticks = len(s.first)
	longest := s.ticks
	for _, m := range s.first {
		b := e.broodAt(m.progress)
		s.broods, longest = append(s.broods, b), max(longest, script.TicksOf(b.remaining()).Max)
	}
	if e.Continuous {
		s.ticks = script.Horizon(longest)
	}
	return s
}

// broodsWithin returns the broods with only that share of the life's range.
func (s *simulation) broodsWithin(share value.Range) []brood {
	broods := slices.Clone(s.broods)
	for i, b := range broods {
		broods[i].life = value.Range{From: b.life.At(share.From), To: b.life.At(share.To)}
	}
	return broods
}

// run plays the case of a share of the life's range. Unless that is all of it, every particle has the share's middle.
func (s *simulation) run(share value.Range) *lifeCase {
	c := &lifeCase{share: share, broods: s.broods, births: script.Births{Endless: s.Continuous, Ticks: make([]script.Birth, s.ticks)}}
	if share.Width() < 1 {
		c.broods = s.broodsWithin(value.Exactly(share.Mean()))
	}
	lives, seen := make([]script.Ticks, len(c.broods)), make([]float64, len(c.broods))
	for i := range c.broods {
		lives[i], seen[i] = s.document.Lifetime(c.broods[i].remaining(), script.WholeStepLife)
		lives[i] = lives[i].Held()
	}
	// A full pool beats against the cycle, and may come round only after several.
	c.births.Periods = []int{int(lives[len(lives)-1].Mean())}
	for cycles := range 8 {
		c.births.Periods = append(c.births.Periods, (cycles+1)*len(s.first))
	}
	var pool script.Pool
	for tick := range c.births.Ticks {
		i := tick % len(s.first)
		m, birth := s.first[i], &c.births.Ticks[tick]
		if tick >= len(s.first) {
			m = s.later[i]
		}
		if !m.paused {
			born := max(min(max(m.demand, s.MinCount-pool.Live), s.MaxCount-pool.Live), 0)
			c.limited = c.limited || born != m.demand
			birth.Count = born * seen[i]
			pool.Add(birth.Count, lives[i])
		} else if !s.Delay.Low.Fixed() {
			birth.Group = script.Paused
		}
		pool.Step()
	}
	c.births.Peak = pool.Peak
	return c
}

// merge returns the mean of some neighbouring cases.
func (s *simulation) merge(cases []*lifeCase) *lifeCase {
	mean := *cases[len(cases)-1]
	mean.share.From, mean.births.Ticks, mean.births.Peak = cases[0].share.From, slices.Clone(mean.births.Ticks), 0
	mean.broods = s.broodsWithin(mean.share)
	for i := range mean.births.Ticks {
		mean.births.Ticks[i].Count = 0
	}
	for _, c := range cases {
		for i, birth := range c.births.Ticks {
			mean.births.Ticks[i].Count += birth.Count / float64(len(cases))
		}
		mean.births.Peak += c.births.Peak / float64(len(cases))
		mean.limited = mean.limited || c.limited
	}
	return &mean
}

// mergeAlike merges each run of cases whose births hardly differ.
func (s *simulation) mergeAlike(cases []*lifeCase) (merged []*lifeCase) {
	for len(cases) > 0 {
		run := 1
		for run < len(cases) && gap(cases[0].births.Ticks, cases[run].births.Ticks) <= 1+0.2*cases[0].births.Peak {
			run++
		}
		merged, cases = append(merged, s.merge(cases[:run])), cases[run:]
	}
	return merged
}

// gap returns the most by which one list of births gets ahead of another.
func gap(a, b []script.Birth) (most float64) {
	ahead := 0.0
	for i := range a {
		ahead += a[i].Count - b[i].Count
		most = max(most, math.Abs(ahead))
	}
	return most
}

// repeats reports whether each case's second cycle is like its first, but for the particle that an emitter opens with.
// A cycle then doesn't depend on what the one before left in the pool, and can be a sprite of its own, unless it starts nothing.
func (s *simulation) repeats(cases []*lifeCase) bool {
	n := len(s.first)
	differs := func(c *lifeCase) bool {
		return gap(c.births.Ticks[:n], c.births.Ticks[n:2*n]) > 1.5+0.05*c.births.Peak
	}
	hasBirths := func(c *lifeCase) bool { return slices.ContainsFunc(c.births.Ticks[n:2*n], hasParticles) }
	return s.Duration.Low.Fixed() && !slices.ContainsFunc(cases, differs) && slices.ContainsFunc(cases, hasBirths)
}

// cutToOneCycle returns the cases with only their second cycle, after its delay.
func (s *simulation) cutToOneCycle(cases []*lifeCase) (cut []*lifeCase) {
	n, delay := len(s.first), slices.IndexFunc(s.first, func(m moment) bool { return !m.paused })
	for _, c := range cases {
		cycle := *c
		cycle.broods, cycle.births = c.broods[delay:], script.Births{Ticks: c.births.Ticks[n+delay : 2*n], Peak: c.births.Peak}
		cut = append(cut, &cycle)
	}
	return cut
}
