package script

import (
	"math"
	"slices"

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

// Start returns the part of the starting angle that has no bearing on the changes. The rest is for Begin to write.
func (s *Steering) Start() (start value.Range) {
	for i, term := range s.track {
		if part := term.Draw.Times(term.Weight(0)); part.Fixed() {
			start = start.Plus(part.Mean())
		} else if i == s.free() {
			start = part.Plus(start.Mean())
		}
	}
	return start
}

// free returns the first random term that never changes, or -1.
func (s *Steering) free() int {
	return slices.IndexFunc(s.track, func(term value.Term) bool { return !term.Draw.Fixed() && term.Weight.Flat() })
}

// Begin adds what Start has left out.
func (s *Steering) Begin(command string) {
	for i, term := range s.track {
		switch part := term.Draw.Times(term.Weight(0)); {
		case part.Fixed() || i == s.free():
		case term.Weight.Flat():
			s.particle.Line("%s %s", command, Range(part))
		default:
			s.particle.Line("%s %s", command, Picked(part, "", s.die(i)))
		}
	}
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
	// The span is widened to whole ticks, so that a sudden change can't fall between two.
	ticks := math.Round(p.Life.Mean())
	first := min(math.Round(from*ticks), ticks-1)
	last := max(math.Round(to*ticks), first+1)
	share := (last - first) / ticks

	lives := p.Life.Range().Times(1.0 / TicksPerSecond)
	line := ""
	switch {
	case changes[0].degrees.Fixed():
		line = command + " " + p.ByLife(func(life float64) float64 { return changes[0].degrees.From / share / life }, "/s")
	case lives.Width() < 0.1*lives.Mean():
		line = s.rates(command, changes, share*lives.Mean())
	default:
		// The rate is one die's number over another's. So it is the shortest life's, and a longer life skips some ticks.
		shortest := max(lives.From, lives.To/4)
		odds := p.ByLife(func(life float64) float64 { return shortest / max(life, shortest) }, "")
		line = "chance " + odds + " { " + s.rates(command, changes, share*shortest) + " }"
	}
	if share < 1 {
		line = "chance $" + p.Document.window("turning", first, last, ticks) + " { " + line + " }"
	}
	p.Each("%s", line)
}

func (s *Steering) rates(command string, changes []change, seconds float64) (commands string) {
	for i, c := range changes {
		if c.die == "" {
			c.die = s.particle.Die(c.degrees)
		}
		if i > 0 {
			commands += "  "
		}
		commands += command + " " + Picked(c.degrees.Times(1/seconds), "/s", c.die)
	}
	return commands
}

// window declares a curve that is 1 on the passes after first, up to last, and 0 on the others.
func (d *Document) window(what string, first, last, passes float64) string {
	keys := []value.Key{{Values: []float64{1}}}
	if first > 0 {
		keys = []value.Key{{Values: []float64{0}}, {Time: passTime(first, passes), Values: []float64{1}}}
	}
	if last < passes {
		keys = append(keys, value.Key{Time: passTime(last, passes), Values: []float64{0}})
	}
	return d.Steps(what, keys)
}

// passTime returns a short number that falls between the time of a pass and that of the next.
func passTime(pass, passes float64) float64 {
	grain := math.Pow(10, -math.Ceil(math.Log10(passes*1.5)))
	return math.Round((pass+0.5)/passes/grain) * grain
}
