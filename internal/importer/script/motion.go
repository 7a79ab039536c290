package script

import (
	"math"
	"strings"

	"github.com/anime/anime/internal/importer/value"
)

// FullCircle reports whether a range of degrees makes every direction as likely as any other.
func FullCircle(degrees value.Range) bool {
	turns := degrees.Width() / 360
	return turns > 0.5 && math.Abs(turns-math.Round(turns)) < 0.004*turns
}

// Angle spells a range of degrees, brought to within half a turn of 0.
func Angle(degrees value.Range) string {
	if FullCircle(degrees) {
		return "0..360"
	}
	return Range(degrees.Plus(-360 * math.Round(degrees.Mean()/360)))
}

// Launch gives the particle a speed, in pixels a second, and a heading, in degrees anticlockwise from +X. It starts ahead
// by that many seconds of its motion, and must not have been moved yet.
func (p *Particle) Launch(speed, heading value.Range, ahead float64) {
	switch up := math.Abs(math.Remainder(heading.Mean()-90, 360)) < 0.01; {
	case speed.Zero():
	case ahead != 0:
		die := p.Die(speed)
		p.Line("speed %s,0,0", Picked(speed.Sorted(), "/s", die))
		why := "as old as the original's is at birth"
		if ahead < 0 {
			why = "so that it is first seen where the original is"
		}
		p.Line("move %s,0,0  // %s", Picked(speed.Sorted().Times(ahead), "", die), why)
		p.Turn("orbit", heading)
	case FullCircle(heading):
		p.Line("throw %s", In(speed, "/s"))
	case up && heading.Fixed():
		p.Line("speed 0,%s,0", In(speed, "/s"))
	case up && heading.Width() < 360:
		p.Line("throw %s, %s", In(speed, "/s"), Range(value.Range{To: heading.Width() / 2}))
	default:
		p.Line("speed %s,0,0", In(speed, "/s"))
		p.Turn("turn", heading)
	}
}

// These are how many ticks older the engine draws a stream's newborn than another engine does. It runs a whole tick, and then
// what is left of the one in which the birth fell. A picture between ticks shows less, so they are a little under 1 and 1/2.
const (
	// Lead is over an engine that advances a newborn only by what is left of the step.
	Lead = 0.8
	// WholeStepLead is over one that gives every newborn a whole step.
	WholeStepLead = 0.4
)

// Behind returns the negative seconds that make up for a lead, or 0 in a life so long that it can't be seen.
func (t Ticks) Behind(lead float64) float64 {
	if lead < 0.0135*t.Mean() {
		return 0
	}
	return -lead / TicksPerSecond
}

// Accelerate adds a steady push, in pixels a second squared, as if it had begun ahead by so many seconds.
func (p *Particle) Accelerate(x, y, ahead float64) {
	push := func(seconds float64, unit string) string {
		return "push " + In(value.Exactly(x*seconds), unit) + "," + In(value.Exactly(y*seconds), unit) + ",0"
	}
	if x == 0 && y == 0 {
		return
	}
	if ahead != 0 {
		p.Line("%s  // the original's push begins that much later", push(ahead, "/s"))
	}
	p.Each("%s", push(1, "/s2"))
}

// Turn writes a command that turns by so many degrees at birth, unless that is none.
func (p *Particle) Turn(command string, degrees value.Range) {
	if angle := Angle(degrees); angle != "0" {
		p.Line("%s %s", command, angle)
	}
}

// LaunchAimed is Launch, and then whatever place writes, and then Aim by turn.
func (p *Particle) LaunchAimed(speed, heading value.Range, ahead float64, place func(), turn value.Range) {
	if speed.Min() >= 0 && !speed.Zero() {
		p.Launch(speed, heading, ahead)
		place()
		p.Aim(turn)
		return
	}
	// A sprite can be aimed only while it moves forward, so it gets its real speed afterward.
	p.Launch(value.Exactly(1), heading, 0)
	place()
	p.Aim(turn)
	p.Line("drag %s", Range(speed))
}

// Aim points the image's +X side along the speed, and then turns it by so many degrees.
func (p *Particle) Aim(degrees value.Range) {
	p.Line("%s", strings.TrimSuffix("aim  rotate "+Angle(degrees.Plus(90)), "  rotate 0"))
}

// Move shifts the particle at birth.
func (p *Particle) Move(x, y value.Range) {
	if !x.Zero() || !y.Zero() {
		p.Line("move %s,%s,0", Range(x), Range(y))
	}
}

// Drift adds a speed, in pixels a second, that turning and a speed curve leave alone.
func (p *Particle) Drift(x, y value.Track) {
	var mean, held [2]string
	for i, track := range []value.Track{x, y} {
		if track.Flat() {
			mean[i], held[i] = p.Held(track.At(0), "/s"), "0"
			continue
		}
		// An operand follows a curve or a die, but not their product. So the spread is a steady speed that covers as much ground.
		mean[i] = p.Document.Operand([]string{"wind", "gravity"}[i], track.Mean(), "/s")
		held[i] = p.Held(value.Around(0, track.Integral().At(1).Width()/2), "/s")
	}
	for _, speed := range [][2]string{mean, held} {
		if speed != [2]string{"0", "0"} {
			p.Each("move %s,%s,0", speed[0], speed[1])
		}
	}
}

// A Patch is a part of the shape in which particles are born, and how many of them it gets.
type Patch struct {
	X, Y   value.Range
	Weight float64
}

// PlaceIn puts the particle in one of some patches. Each is a box or, with diagonal, the line from one corner of it to the other.
func (p *Particle) PlaceIn(patches []Patch, diagonal bool, shape string) {
	die := ""
	if diagonal {
		die = p.Die(value.Range{To: 1})
	}
	sum := 0.0
	for i, patch := range patches {
		place := "place " + Picked(patch.X, "", die) + "," + Picked(patch.Y, "", die) + ",0"
		if sum += patch.Weight; i == 0 {
			p.Line("%s  // somewhere on %s", place, shape)
		} else {
			p.Line("chance %s { %s }", spell(patch.Weight/sum, 3), place)
		}
	}
}

// Spin sets the image spinning, by so many degrees a second.
func (p *Particle) Spin(degrees value.Range) {
	if last := len(p.lines) - 1; last >= 0 && strings.HasPrefix(strings.TrimPrefix(p.lines[last], "aim  "), "rotate ") {
		p.lines[last] += ", " + In(degrees, "/s")
	} else {
		p.Line("rotate 0, %s", In(degrees, "/s"))
	}
}
