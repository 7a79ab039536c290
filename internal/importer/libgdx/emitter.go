package libgdx

import (
	"slices"
	"strconv"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// emitter writes the animation that starts the particles, and adds theirs.
func (t *translator) emitter(animation *script.Animation, plan *plan) {
	d := t.document
	e := script.Emitter{Document: d, Animation: animation, Delay: script.TicksOf(t.Delay.Low.Times(1.0 / 1000))}
	// A delay ends on the first tick after it.
	e.Delay.Min = min(e.Delay.Min+1, e.Delay.Max)
	if mean := t.Duration.Low.Mean(); mean > 0 {
		e.Stretch = t.Duration.Low.Times(1/mean).Within(0, 2)
	}
	if rate := t.rate(); (!t.Continuous || plan.cycle > 0) && !plan.mean.limited && rate.Mean() > 0 {
		e.Gain = rate.Times(1/rate.Mean()).Within(0, 2)
	} else {
		t.warnOfSharedDraw("its rate", "the mean stands in", rate)
	}

	chooser := animation
	if plan.cycle > 0 {
		chooser = d.Add(animation.Name + "_cycle")
		chooser.Field("attach")
	}
	sprites := []*script.Animation{chooser}
	if len(plan.cases) > 1 {
		sprites = t.choice(chooser, animation.Name+"_case", plan.cases)
	}
	e.Groups = t.particles(animation.Name, plan)
	for i, c := range plan.cases {
		e.Animation = sprites[i]
		e.Write(&c.births)
	}
	if plan.cycle > 0 {
		opener := e.Groups[plan.cases[len(plan.cases)/2].births.Ticks[0].Group][0]
		t.repeat(animation, opener.Name, chooser.Name, plan.cycle, e.Delay)
	}
}

// choice adds an animation for each case, and has the chooser start one of them.
func (t *translator) choice(chooser *script.Animation, name string, cases []*lifeCase) (sprites []*script.Animation) {
	var children []script.Child
	for i, c := range cases {
		a := t.document.Add(name + "_" + strconv.Itoa(i+1))
		a.Field("attach")
		sprites, children = append(sprites, a), append(children, script.Child{Name: a.Name, Weight: c.share.Width()})
	}
	chooser.Comment = "All the particles of a cycle share one random life. These are its cases, from short to long."
	chooser.StartOneOf(children)
	return sprites
}

// repeat writes a continuous emitter whose cycles are sprites. libGDX opens with one particle, whatever the rate.
func (t *translator) repeat(a *script.Animation, particle, cycle string, ticks int, delay script.Ticks) {
	pause := ""
	if t.Delay.Low.Mean() > 0 {
		pause = "wait " + delay.Spell("")
		a.Line("%s", pause)
	}
	a.Line("emit %s", particle)
	a.Line("repeat { emit %s  wait %s  %s }", cycle, script.TicksOf(value.Exactly(float64(ticks)/script.TicksPerSecond)).Spell(""), pause)
}

// particles adds an animation for each kind, and returns them as an emitter's groups.
func (t *translator) particles(name string, plan *plan) (groups [][]script.Child) {
	timings := t.timings(plan)
	family := make([]*script.Particle, len(plan.kinds))
	for i, k := range plan.kinds {
		family[i] = t.particle(&k.brood, *timings[i])
	}
	if len(family) > 1 {
		family[1].Comment = "The emitter varies its particles' life or birthplace, so there is a kind for each step of that."
	}
	for _, child := range t.document.AddFamily(name+"_particle", family) {
		groups = append(groups, []script.Child{{Name: child, Weight: 1}})
	}
	return groups
}

// timings returns the timing of each kind. Kinds that have the same one can share their curves, so it is the mean of a
// class of them. Only bursts and the very briefest are too unlike the rest for that.
func (t *translator) timings(plan *plan) []*script.Timing {
	const briefTicks = 10
	type class struct{ burst, brief bool }
	means, totals := map[class]*script.Timing{}, map[class]float64{}
	hasBursts := len(plan.kinds) > 1 && slices.ContainsFunc(plan.kinds, func(k kind) bool { return k.burst })

	timings := make([]*script.Timing, len(plan.kinds))
	for i, k := range plan.kinds {
		life, _ := t.document.Lifetime(k.remaining(), script.WholeStepLife)
		c, streamed := class{brief: life.Max < briefTicks}, 1-min(t.MinCount/plan.mean.births.Peak, 1)
		switch {
		case hasBursts && k.burst:
			c.burst, streamed = true, 0
		case hasBursts:
			streamed = 1
		case streamed > 0.5 && i == 0:
			// The first kind is the one that lives longest.
			t.behind = life.Behind(script.WholeStepLead)
		}
		if means[c] == nil {
			means[c] = &script.Timing{}
		}
		totals[c] += k.particles
		*means[c] = means[c].Mix(life.Timing(k.remaining(), streamed), k.particles/totals[c])
		timings[i] = means[c]
	}
	return timings
}

// sharedPick returns the die for a value that libGDX draws once for a whole cycle. An effect has a die of its own, and
// a cycle has none, so each particle of a continuous emitter draws for itself.
func (t *translator) sharedPick(what string, v Value, drawn value.Range) string {
	switch {
	case v.Independent || drawn.Fixed():
		return ""
	case t.Continuous:
		t.warnOfSharedDraw(what, "each particle draws its own", drawn)
		return ""
	}
	return "$0"
}

// warnOfSharedDraw warns that a draw for each cycle is lost, if that can be seen.
func (t *translator) warnOfSharedDraw(what, instead string, drawn value.Range) {
	if t.showsDraw(drawn) {
		t.document.Warn("the emitter %s draws %s once a cycle, and here %s", syntax.Quote(t.Name), what, instead)
	}
}
