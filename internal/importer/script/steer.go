package script

import (
	"math"

	"github.com/anime/anime/internal/importer/value"
)

// A Steering is an angle over a particle's life. The language can only add to a heading or an image's angle, so it is
// written as a start and changes. They share dice, which keeps each particle on its own course.
type Steering struct {
	particle *Particle
	track    value.Track
	// dice has the die of each term that needs one.
	dice []string
}

// Steering prepares to write an angle, in degrees.
func (p *Particle) Steering(track value.Track) *Steering {
	var terms value.Track
	for _, term := range track {
		if !term.Draw.Zero() && !term.Weight.Bounds().Zero() {
			terms = append(terms, term)
		}
	}
	return &Steering{p, terms, make([]string, len(terms))}
}

func (s *Steering) die(term int) string {
	if s.dice[term] == "" {
		s.dice[term] = s.particle.Die(s.track[term].Draw)
	}
	return s.dice[term]
}

// Start returns the part of the starting angle that needs no die, as far as one range can hold it. Begin writes the rest.
func (s *Steering) Start() value.Range {
	start, _ := s.starts()
	return start
}

// Begin adds what Start has left out.
func (s *Steering) Begin(command string) {
	_, rest := s.starts()
	for _, part := range rest {
		s.particle.Line("%s %s", command, Picked(part.degrees, "", part.die))
	}
}

func (s *Steering) starts() (start value.Range, rest []change) {
	for i, term := range s.track {
		switch part := term.Draw.Times(term.Weight(0)); {
		case part.Fixed():
			start = start.Plus(part.Mean())
		case !term.Weight.Flat():
			rest = append(rest, change{part, s.die(i)})
		case start.Fixed():
			start = part.Plus(start.Mean())
		default:
			rest = append(rest, change{degrees: part.Sorted()})
		}
	}
	if start.Fixed() && len(rest) > 0 {
		start, rest[0].degrees = value.Range{}, rest[0].degrees.Plus(start.Mean())
	}
	return start, rest
}

// Follow writes the changes, with turn or rotate.
func (s *Steering) Follow(command string) {
	if s.track.Flat() {
		return
	}
	if command == "rotate" && s.track.Straight() {
		for _, change := range s.changes(0, 1) {
			s.particle.Each("~rotate %s", Picked(change.degrees, "", change.die))
		}
		return
	}
	var curves []value.Curve
	for _, term := range s.track {
		curves = append(curves, term.Weight.Times(term.Draw.Peak()))
	}
	// Each span costs a line and a curve, and a heading that is off by a few degrees for a moment doesn't show.
	const mostSpans, tolerance, visible = 8, 1.5, 20
	keys, miss := value.Fit(mostSpans+1, tolerance, curves...)
	if miss > visible {
		s.particle.Document.Warn("an angle changes course more than %d times in a life, so some of its turns are lost", mostSpans)
	}
	for i := range keys[1:] {
		s.followSpan(command, keys[i].Time, keys[i+1].Time)
	}
}

type change struct {
	degrees value.Range
	die     string
}

// changes returns how much the angle changes between two times, as one change for each die.
func (s *Steering) changes(from, to float64) (changes []change) {
	fixed := 0.0
	for i, term := range s.track {
		switch degrees := term.Draw.Times(term.Weight(to) - term.Weight(from)); {
		case degrees.Width() < 0.5:
			fixed += degrees.Mean()
		case term.Weight(0) == 0 && from == 0 && to == 1 && s.dice[i] == "" && s.track.Straight():
			changes = append(changes, change{degrees: degrees.Sorted()})
		default:
			changes = append(changes, change{degrees, s.die(i)})
		}
	}
	if len(changes) > 0 {
		changes[0].degrees = changes[0].degrees.Plus(fixed)
	} else if math.Abs(fixed) >= 0.5 {
		changes = []change{{degrees: value.Exactly(fixed)}}
	}
	return changes
}

// followSpan turns at a steady rate between two times.
func (s *Steering) followSpan(command string, from, to float64) {
	p := s.particle
	changes := s.changes(from, to)
	if len(changes) == 0 {
		return
	}
	// A pass belongs to the span that it ends in. A span too brief for that to be sure is widened to whole ticks.
	ticks := math.Round(p.Life.Mean())
	first, last := math.Floor((from+0.001)*ticks-1e-6), min(math.Floor((to+0.001)*ticks-1e-6), ticks)
	opens, closes, share := from+0.001, to+0.001, (last-first)/ticks
	if last-first < 2 || ticks >= 1000 {
		first = min(first, ticks-1)
		last = max(last, first+1)
		opens, closes, share = passTime(first, ticks), passTime(last, ticks), (last-first)/ticks
	} else if p.Life.Min != p.Life.Max {
		share = to - from
	}

	lives := p.Life.Range().Times(1.0 / TicksPerSecond)
	var commands []string
	switch {
	case changes[0].degrees.Fixed():
		commands = []string{command + " " + p.ByLife(func(life float64) float64 { return changes[0].degrees.From / share / life }, "/s")}
	case lives.Width() < 0.1*lives.Mean():
		commands = s.rates(command, changes, share*lives.Mean())
	default:
		// The rate is one die's number over another's. So it is the shortest life's, and a longer life skips some ticks.
		pace := p.lineByLife(func(life float64) float64 { return 1 / max(life, lives.To/4) })
		odds := Picked(pace.Times(1/pace.From).Within(0, 1), "", p.LifePick)
		commands = []string{"chance " + odds + " " + block(s.rates(command, changes, share/pace.From))}
	}
	if share < 1 {
		commands = []string{"chance $" + p.Document.window("turning", opens, closes, from == 0) + " " + block(commands)}
	}
	p.body = append(p.body, commands...)
}

func (s *Steering) rates(command string, changes []change, seconds float64) (commands []string) {
	for _, c := range changes {
		if c.die == "" {
			c.die = s.particle.Die(c.degrees)
		}
		commands = append(commands, command+" "+Picked(c.degrees.Times(1/seconds), "/s", c.die))
	}
	return commands
}

// window declares a curve that is 1 between two times, or from the start, and 0 elsewhere.
func (d *Document) window(what string, opens, closes float64, fromStart bool) string {
	keys := []value.Key{{Values: []float64{1}}}
	if !fromStart {
		keys = []value.Key{{Values: []float64{0}}, {Time: opens, Values: []float64{1}}}
	}
	if closes < 1 {
		keys = append(keys, value.Key{Time: closes, Values: []float64{0}})
	}
	return d.Steps(what, keys)
}

// passTime returns a short number that falls between the time of a pass and that of the next.
func passTime(pass, passes float64) float64 {
	grain := math.Pow(10, -math.Ceil(math.Log10(passes*1.5)))
	return math.Round((pass+0.5)/passes/grain) * grain
}
