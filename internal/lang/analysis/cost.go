// Package analysis works out what scripts will do without running them.
//
// The number of a script's live sprites is bounded in two ways, and the smaller bound is kept. If the script starts its
// children at fixed times, their profiles (live sprites by age) are shifted and summed, which is exact. The other bound
// always applies: each @ is charged for as many births as could fall within one child's life.
package analysis

import (
	"math"
	"strconv"

	"github.com/anime/anime/internal/lang/syntax"
)

// Endless stands for a life or a count that has no bound.
const Endless = math.MaxInt64

// Cost holds the bounds on an effect, children included. Lives are in ticks.
type Cost struct {
	MinLife, MaxLife int64
	// MaxSprites bounds the live sprites if the effect is left to run, and MaxSpritesStopped if it may be stopped at any
	// time.
	MaxSprites, MaxSpritesStopped int64
	// MaxWork bounds the commands that the effect runs in one tick, stopped or not.
	MaxWork int64
}

// An Analyzer examines checked animations, and remembers what it finds. It is for one goroutine.
type Analyzer struct {
	animations []*syntax.Animation
	known      map[summaryKey]*summary
	inputs     map[syntax.ScriptID]Inputs
	// patience, unless it is 0, is the number of ticks within which every landing and reach is taken to come.
	patience float64
	// patient is an analyzer of the same animations that has a patience.
	patient *Analyzer
}

// A summaryKey identifies a cached summary: a script, and whether its effect might be stopped.
type summaryKey struct {
	id      syntax.ScriptID
	mayStop bool
}

// A summary describes a sprite together with its descendants: how long they live, how many of them are alive at once, and
// how many commands they run.
type summary struct {
	shortest, longest float64
	peak              float64
	// settles is the result of Analyzer.Settles. For a script that ends, it is close to the longest life.
	settles float64
	// trail is the result of Analyzer.Trail.
	trail   float64
	profile profile
	work    work
	// immortal says that the sprite or a descendant has no way to end. One that waits to land on a floor is not immortal.
	immortal bool
	// leaks are the script's own @ commands that keep on starting immortal children.
	leaks []*syntax.Command
}

// New returns an analyzer for animations that were checked together.
func New(animations []*syntax.Animation) *Analyzer {
	return &Analyzer{animations: animations, known: map[summaryKey]*summary{}, inputs: map[syntax.ScriptID]Inputs{}}
}

// Cost returns the cost of starting a script.
func (z *Analyzer) Cost(id syntax.ScriptID) Cost {
	running, stopped := z.summary(summaryKey{id, false}), z.summary(summaryKey{id, true})
	// The first sprite is counted from its spawn, even if it ends on its first tick.
	peak, work := max(running.peak, 1), running.work.or(stopped.work)
	return Cost{saturate(running.shortest), saturate(running.longest), saturate(peak), saturate(max(peak, stopped.peak)), saturate(max(work.first, work.later))}
}

// LongestIfArriving returns the longest that a script's effect would live if each
// forever-loop that can end with a hit, a reach or a lucky chance did so within some ticks. It may be Endless, as it is for a
// loop that waits for a signal.
func (z *Analyzer) LongestIfArriving(id syntax.ScriptID, ticks float64) int64 {
	if z.patient == nil || z.patient.patience != ticks {
		z.patient = New(z.animations)
		z.patient.patience = ticks
	}
	return saturate(z.patient.summary(summaryKey{id: id}).longest)
}

// Label names a script as an @ would: with its number, unless it is the animation's default.
func (z *Analyzer) Label(id syntax.ScriptID) string {
	a := z.animations[id.Animation]
	if id.Script == a.Pre.Script {
		return a.Name
	}
	return a.Name + ":" + strconv.Itoa(id.Script)
}

// saturate converts a bound to an integer. Go leaves the conversion of a NaN or of too large a number
// to the processor, so both become Endless, which is over every limit.
func saturate(v float64) int64 {
	if v < Endless {
		return int64(v)
	}
	return Endless
}

// These limit the effort of summing profiles, which is counted in profile segments. A library's allowance is divided evenly
// among its animations, so that analysing all of them takes linear time and no answer depends on an earlier one.
const (
	effortPerLibrary = 1 << 25
	effortPerScript  = 1 << 21
	effortPerCommand = 64
)

// summary returns the summary of a script, from the cache if it is there. It recurses into the script's children, which
// is safe because the checker limits how deep they nest.
func (z *Analyzer) summary(q summaryKey) *summary {
	if s := z.known[q]; s != nil {
		return s
	}
	a := z.animations[q.id.Animation]
	script := a.Scripts[q.id.Script]
	w := scriptWalk{analyzer: z, animation: a, mayStop: q.mayStop, children: map[[2]syntax.ScriptID]*summary{}}
	w.effort = float64(min(effortPerLibrary/len(z.animations), effortPerScript) + effortPerCommand*len(script))
	z.known[q] = w.summarize(script)
	return z.known[q]
}

// A scriptWalk holds the state of the analysis of one script.
type scriptWalk struct {
	calculator
	analyzer  *Analyzer
	animation *syntax.Animation
	mayStop   bool
	children  map[[2]syntax.ScriptID]*summary
	result    summary
}

// child returns a summary that covers every script that the @ command c may start.
func (w *scriptWalk) child(c *syntax.Command) *summary {
	id, last := syntax.Starts(w.analyzer.animations, w.animation, c)
	key := [2]syntax.ScriptID{id, last}
	if w.children[key] == nil {
		either := summary{shortest: infinity, profile: emptyProfile}
		for ; id.Script <= last.Script; id.Script++ {
			s := w.analyzer.summary(summaryKey{id, w.mayStop})
			either.shortest, either.longest = min(either.shortest, s.shortest), max(either.longest, s.longest)
			either.peak, either.immortal = max(either.peak, s.peak), either.immortal || s.immortal
			either.settles, either.work = max(either.settles, s.settles), either.work.or(s.work)
			either.profile = w.merged(either.profile, s.profile, math.Max)
		}
		w.children[key] = &either
	}
	return w.children[key]
}

// A part is a command or a whole loop at the top level of a script, with the ticks on which it may start.
type part struct {
	index int
	start span
}

// outline returns the timing of a whole script, and the parts of it that may start children.
func (w *scriptWalk) outline(s syntax.Script) (timing, []part) {
	total := timing{through: atOnce}
	var parts []part
	stopped := false
	// bounces is what the blocks of the bounces outside any loop may do, timed from the hit.
	var bounces timing
	for i := 0; i < len(s) && total.through.possible; i = s.After(i) {
		isLoop := s[i].Op == syntax.OpLoop
		if s[i].Op == syntax.OpChild || s[i].Op == syntax.OpChance || isLoop && (!stopped || !s.Body(i).Waits()) {
			parts = append(parts, part{i, total.through})
		}
		t := w.commandTiming(s, i)
		t.landing = span{} // there is no loop to leave
		if !isLoop {
			bounces = w.withBlocks(bounces, s[i:i+1], atOnce)
			t.end = t.end.or(bounces.end)
		}
		if stopped {
			t.restart = span{}
		}
		if w.mayStop && isLoop && holdsStoppableLoop(s[i:s.After(i)]) {
			stopped = stopped || !t.through.possible
			t.through = between(0, infinity)
		}
		total = total.then(t)
	}
	total.end, total.trapped = total.end.or(total.through), total.trapped && !bounces.end.possible
	lastHit := total.latest()
	if total.restart.possible {
		lastHit = infinity
	}
	total.possiblyUntil = max(total.possiblyUntil, delayed(bounces.possiblyUntil, lastHit))
	return total, parts
}

func holdsStoppableLoop(s syntax.Script) bool {
	for i := range s {
		if s[i].Form == syntax.Forever && !s.Body(i).Lands() {
			return true
		}
	}
	return false
}

func (w *scriptWalk) summarize(s syntax.Script) *summary {
	t, parts := w.outline(s)
	life := between(infinity, infinity)
	if t.end.possible {
		life = t.end
	}
	if t.lingers || t.restart.possible {
		life.hi = infinity
	}
	whole := repetition{iterations: 1}
	if t.restart.possible {
		whole = repetition{iterations: infinity, interval: t.restart.lo, endless: !t.end.possible}
	}

	r := &w.result
	r.shortest, r.longest = max(life.lo, t.surelyUntil), max(life.hi, t.possiblyUntil)
	r.immortal = t.trapped || whole.endless
	causes := w.causes(s, whole, life.hi)
	r.peak, r.settles, r.work = min(life.hi, 1), w.settles(s), w.work(s, whole, causes)
	r.trail = w.trail(s)
	var births []profile
	for _, p := range parts {
		births = append(births, w.startingAt(p.start, w.births(s, p.index, []repetition{whole})))
	}
	for _, c := range causes {
		if !w.sequenceBirths(c.block, c.around).empty() {
			w.giveUp() // these births have no fixed times
		}
	}
	r.profile = w.sum(box(1, life.hi), w.repeated(w.sum(births...), whole.iterations, t.restart))
	if w.failed() {
		r.profile = box(r.peak, r.longest)
	} else {
		r.peak = min(r.peak, r.profile.peak())
	}
	result := *r // so that the walk can be collected
	return &result
}

func (w *scriptWalk) startingAt(start span, p profile) profile {
	if !p.empty() && !start.fixed() {
		w.giveUp()
	}
	return w.moved(p, start.lo, 1)
}

// births returns the profile of the children that one run of the command or loop at i starts. It also adds each @ in it to
// the result's peak, which is the looser of the two bounds. around lists the enclosing loops, outermost first.
func (w *scriptWalk) births(s syntax.Script, i int, around []repetition) profile {
	c := &s[i]
	if c.Op == syntax.OpChild && c.Args[0].Hi > 0 {
		child := w.child(c)
		_, count := c.Births()
		w.result.peak += times(started(c, runsWithin(child.longest, around)), child.peak)
		w.result.immortal = w.result.immortal || child.immortal
		if child.immortal && repeatsEndlessly(around) {
			w.result.leaks = append(w.result.leaks, c)
		}
		return w.moved(child.profile, 0, count)
	}
	if c.Op == syntax.OpChance && c.Args[0].Hi > 0 {
		return w.sequenceBirths(*c.Block, around)
	}
	if c.Op != syntax.OpLoop {
		return emptyProfile
	}
	body := s.Body(i)
	iteration := w.bodyTiming(body)
	around = append(around, repetitionOf(c, body, iteration, around))
	return w.repeated(w.sequenceBirths(body, around), around[len(around)-1].iterations, iteration.through)
}

// sequenceBirths is births, for commands that run one after another.
func (w *scriptWalk) sequenceBirths(body syntax.Script, around []repetition) profile {
	var parts []profile
	for j, start := 0, atOnce; j < len(body) && start.possible; j = body.After(j) {
		if p := w.births(body, j, around); !p.empty() {
			parts = append(parts, w.startingAt(start, p))
		}
		start = start.plus(w.commandTiming(body, j).through)
	}
	return w.sum(parts...)
}
