package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Child is an animation that an emitter starts, and its share of the births.
type Child struct {
	Name   string
	Weight float64
}

// An Emitter writes the script that starts an effect's particles.
type Emitter struct {
	Document  *Document
	Animation *Animation
	// Groups holds the children of each group of births.
	Groups [][]Child
	// Delay is how long a paused span lasts.
	Delay Ticks
	// Stretch multiplies every time and Gain every rate, by a number that the emitter draws. Each is ignored if it is fixed.
	Stretch, Gain value.Range

	endless bool
}

// Choose returns an animation that starts one of the children at random, each as often as its weight says.
func (d *Document) Choose(name string, children []Child) string {
	if len(children) == 1 {
		return children[0].Name
	}
	a := d.Add(name + "_any")
	a.Comment = "Starts one kind of particle, at random."
	a.Field("attach")
	a.StartOneOf(children)
	return a.Name
}

// StartOneOf writes a script that starts one of the children at random, and ends.
func (a *Animation) StartOneOf(children []Child) {
	left := 1.0
	for _, child := range children[:len(children)-1] {
		a.Line("chance %s { emit %s  end }", spell(min(child.Weight/left, 1), 3), child.Name)
		left -= child.Weight
	}
	a.Line("emit %s", children[len(children)-1].Name)
}

// Write writes the births as the animation's script.
func (e *Emitter) Write(births *Births) {
	e.endless = births.Endless
	// Separate rates for few particles would start them in clumps.
	if births.Peak < 100 {
		for i, children := range e.Groups {
			if len(children) > 1 {
				e.Groups[i] = []Child{{e.Document.Choose(e.Animation.Name, children), 1}}
			}
		}
	}
	s := births.plan()
	if s.miss > max(0.1*births.Peak, 1.5) {
		e.Document.Warn("the emitter's limit on particles makes it pulse in a way that is only roughly kept")
	}
	if !e.endless {
		for len(s.opening) > 0 && s.opening[len(s.opening)-1].empty() {
			s.opening = s.opening[:len(s.opening)-1]
		}
	}
	e.spans(wholeFlows(s.opening, len(s.cycle) > 1), true)
	switch {
	case len(s.cycle) == 0:
	case len(s.cycle) == 1 && s.cycle[0].burst == 0:
		steady := s.cycle[0]
		e.Animation.Line("forever %s", e.flows(steady, false))
	default:
		e.Animation.Line("repeat {")
		if total := flowOf(s.cycle); math.Abs(total-math.Round(total)) < 0.01*total {
			e.spans(wholeFlows(s.cycle, true), true)
		} else {
			e.spans(s.cycle, false)
		}
		e.Animation.Line("}")
	}
	if !e.endless && len(e.Animation.lines) > 0 {
		if last := len(e.Animation.lines) - 1; strings.HasPrefix(e.Animation.lines[last], "wait") {
			e.Animation.lines = e.Animation.lines[:last]
		}
	}
}

func (s span) empty() bool { return s.burst == 0 && s.flow < 1e-3 }

func flowOf(spans []span) (total float64) {
	for _, s := range spans {
		total += s.flow
	}
	return total
}

// wholeFlows gives each span a whole number of particles, since each rate keeps its fraction to itself.
// A slow flow ends on its last birth, and hands the rest of its time to the next span, so that no birth moves. fixedEnd
// says that the last span's time matters too.
func wholeFlows(spans []span, fixedEnd bool) []span {
	carried := 0.0
	for i := range spans {
		s := &spans[i]
		if s.empty() || s.ticks == 0 {
			continue
		}
		exact, last := s.flow+carried, i == len(spans)-1
		s.flow = max(math.Round(exact), 0)
		if rate := exact / float64(s.ticks); rate < 0.3 && (last && !fixedEnd || !last && spans[i+1].group != Paused && spans[i+1].burst == 0) {
			s.flow = max(math.Floor(exact+0.05), 0)
			ticks := min(int(math.Ceil(s.flow/max(rate, 1e-9)-0.01)), s.ticks)
			if !last {
				spans[i+1].ticks += s.ticks - ticks
			}
			s.ticks = ticks
		}
		carried = exact - s.flow
	}
	return slices.DeleteFunc(spans, func(s span) bool { return s.ticks == 0 && s.burst == 0 })
}

func (e *Emitter) spans(spans []span, whole bool) {
	for len(spans) > 0 {
		s := spans[0]
		if s.group == Paused {
			e.Animation.Line("wait %s", e.Delay.Spell(""))
			spans = spans[1:]
			continue
		}
		if s.burst > 0 {
			e.burst(s)
		}
		run, ticks := 1, s.ticks
		for run < min(len(spans), syntax.MaxKeys) && ticks+spans[run].ticks <= syntax.MaxOperand && spans[run].burst == 0 &&
			(spans[run].group == s.group || s.empty() && spans[run].empty() && spans[run].group != Paused) {
			run, ticks = run+1, ticks+spans[run].ticks
		}
		// A few spans read best one to a line, and many as a curve.
		if run > 4 && s.ticks > 0 && e.Gain.Fixed() && !slices.ContainsFunc(spans[:run], func(o span) bool { return o.group != s.group }) {
			e.curve(spans[:run], ticks)
		} else {
			run = 1
			for s.flow < 1e-3 && run < len(spans) && spans[run].empty() && spans[run].group != Paused {
				run, s.ticks = run+1, s.ticks+spans[run].ticks
			}
			e.steady(s, whole)
		}
		spans = spans[run:]
	}
}

func (e *Emitter) burst(s span) {
	var exact, written float64
	for _, child := range e.Groups[s.group] {
		exact += s.burst * child.Weight
		count := math.Round(exact) - written
		written += count
		for ; count > 1; count -= syntax.MaxOperand {
			e.Animation.Line("emit %s, %d", child.Name, int(min(count, syntax.MaxOperand)))
		}
		if count == 1 {
			e.Animation.Line("emit %s", child.Name)
		}
	}
}

func (e *Emitter) steady(s span, whole bool) {
	for left := s.ticks; left > 0; left -= syntax.MaxOperand {
		ticks := min(left, syntax.MaxOperand)
		switch {
		case s.flow < 1e-3:
			e.Animation.Line("wait %s", e.duration(ticks))
		case whole && ticks == 1 && e.Gain.Fixed():
			e.burst(span{group: s.group, burst: s.flow})
			e.Animation.Line("wait 1")
		default:
			e.Animation.Line("over %s %s", e.duration(ticks), e.flows(s, whole))
		}
	}
}

func (e *Emitter) duration(ticks int) string {
	if e.Stretch.Fixed() {
		return Ticks{ticks, ticks}.Spell("")
	}
	pick := "$1"
	if e.endless {
		pick = ""
	}
	return TicksOf(e.Stretch.Times(float64(ticks) / TicksPerSecond)).Spell(pick)
}

// flows spells the block of commands for a span's flow. If they must start a whole number, the rate is rounded up, so that
// the last particle isn't lost.
func (e *Emitter) flows(s span, whole bool) string {
	var commands []string
	seconds := float64(s.ticks) / TicksPerSecond
	for _, child := range e.Groups[s.group] {
		perSecond := s.flow * child.Weight / seconds
		grain := math.Pow(10, math.Floor(math.Log10(perSecond))-2)
		if whole {
			perSecond = math.Ceil(perSecond/grain-1e-6) * grain
		} else {
			perSecond = math.Round(perSecond/grain) * grain
		}
		operand := In(value.Exactly(perSecond), "/s")
		if !e.Gain.Fixed() {
			// A rate that is drawn ends on a fraction of a particle, which is lost. That is half of one, on average.
			operand = Picked(e.Gain.Times(perSecond).Plus(0.5/seconds), "/s", "$2")
		}
		if operand != "0" {
			commands = append(commands, fmt.Sprintf("emit %s, %s", child.Name, operand))
		}
	}
	return block(commands)
}

func (e *Emitter) curve(spans []span, ticks int) {
	fastest := 1e-3
	for _, s := range spans {
		fastest = max(fastest, s.flow/float64(s.ticks))
	}
	var keys []value.Key
	pass := 0
	for _, s := range spans {
		key := value.Key{Values: []float64{math.Ceil(s.flow/float64(s.ticks)/fastest*1000-1e-6) / 1000}}
		if pass > 0 {
			key.Time = passTime(float64(pass), float64(ticks))
		}
		keys, pass = append(keys, key), pass+s.ticks
	}
	pick := "$" + e.Document.Steps("flow", keys)
	var commands []string
	for _, child := range e.Groups[spans[0].group] {
		commands = append(commands, fmt.Sprintf("emit %s, %s", child.Name, Picked(value.Range{To: fastest * child.Weight * TicksPerSecond}, "/s", pick)))
	}
	e.Animation.Line("over %s %s", e.duration(ticks), block(commands))
}

// block puts commands in braces, on one line if there is only one line of them.
func block(commands []string) string {
	if len(commands) > 1 || strings.Contains(strings.Join(commands, ""), "\n") {
		return "{\n" + strings.Join(commands, "\n") + "\n}"
	}
	return "{ " + strings.Join(commands, "") + " }"
}
