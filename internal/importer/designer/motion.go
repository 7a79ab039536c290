package designer

import (
	"math"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

func (t *translator) motion(p *script.Particle) {
	// An image's angle is clockwise in every player.
	start, end := t.varied("rotationStart").Times(-1), t.varied("rotationEnd").Times(-1)
	angle := value.Track{{Draw: start, Weight: value.Line(1, 0)}, {Draw: end, Weight: value.Line(0, 1)}}
	if t.Number("emitterType") == radiusType {
		t.spiral(p)
	} else if t.fly(p); t.Number("rotationIsDir") != 0 {
		// The aim replaces the starting angle, and the image still turns from that angle's draw to the end's.
		angle[0].Weight = value.Line(0, -1)
	}
	steering := p.Steering(angle)
	p.Turn("rotate", steering.Start())
	steering.Begin("rotate")
	steering.Follow("rotate")
}

// reversed reports whether Cocos reverses the motion, as it does for a file that was exported for Y down.
func (t *translator) reversed() bool { return t.Player == Cocos && t.Number("yCoordFlipped") < 0 }

// fly writes the motion of an emitter of the gravity type.
func (t *translator) fly(p *script.Particle) {
	sign, heading := 1.0, t.varied("angle").Times(t.up)
	if t.reversed() {
		sign, heading = -1, heading.Plus(180)
	}
	radial := value.Around(t.Number("radialAcceleration"), t.Number("radialAccelVariance")).Times(sign)
	tangential := value.Around(t.Number("tangentialAcceleration"), t.Number("tangentialAccelVariance")).Times(sign * t.up)
	ahead := 0.0
	switch {
	case !radial.Zero() || !tangential.Zero():
		// Starting behind the emitter would reverse a force about it.
	case t.Player == Starling:
		ahead = p.Life.Behind(script.Lead)
	case t.streams():
		ahead = p.Life.Behind(script.WholeStepLead)
	}
	p.Launch(t.varied("speed"), heading, ahead)
	if x, y := t.Number("sourcePositionVariancex"), t.Number("sourcePositionVariancey"); x != 0 || y != 0 {
		p.Line("box %s,%s,0", script.Number(2*math.Abs(x)), script.Number(2*math.Abs(y)))
	}
	if t.Number("rotationIsDir") != 0 && !t.varied("speed").Zero() {
		// Cocos aims along the speed as it was before any reversing.
		p.Aim(value.Exactly(90 - 90*sign))
	}

	p.Accelerate(sign*t.Number("gravityx"), sign*t.up*t.Number("gravityy"), ahead)
	// pull would chase the effect as it moves. The original's force is about the birthplace, as swirl's is.
	if !radial.Zero() {
		direction := "away from"
		if radial.Mean() < 0 {
			direction = "toward"
		}
		p.Each("turn 90  swirl %s  turn -90  // %s its birthplace", p.Held(radial, "/s2"), direction)
	}
	if !tangential.Zero() {
		p.Each("swirl %s", p.Held(tangential, "/s2"))
	}
}

// wholeIfNamed returns a setting that Cocos truncates in a file that has a configName.
func (t *translator) wholeIfNamed(key string) value.Range {
	mean := t.Number(key)
	if t.Player == Cocos && t.Text("configName") != "" {
		mean = math.Trunc(mean)
	}
	return value.Around(mean, t.Number(key+"Variance"))
}

// A radialMove is a way to write a steady change of radius over a life.
type radialMove uint8

const (
	keepRadius radialMove = iota
	// byShare moves a share of the way to the centre, which suits any life.
	byShare
	// bySpeed needs to know the life.
	bySpeed
)

// radii returns the radii at birth and at death, and how to get from one to the other.
func (t *translator) radii(life script.Ticks) (start, end value.Range, how radialMove) {
	start, end = t.wholeIfNamed("maxRadius"), t.wholeIfNamed("minRadius")
	switch {
	case t.Number("minRadius") == keepStart && t.Player != Starling, start.Fixed() && start == end:
		return start, start, keepRadius
	case life.Range().Width() <= 0.1*life.Mean():
		return start, end, bySpeed
	case end.Zero():
		return start, end, byShare
	case start.Fixed() && start.From >= 0 && end.Min() >= 0:
		// A share of no distance is nothing, so it starts just off the centre.
		start = value.Exactly(max(start.From, min(end.Max()/1000, 0.1), end.Max()/(syntax.MaxOperand/2)))
		return start, end, byShare
	}
	return start, end, bySpeed
}

func (t *translator) lifeBands(life script.Ticks) []value.Share {
	if _, _, how := t.radii(life); t.Number("emitterType") == radiusType && how == bySpeed {
		return life.Range().Bands(1.3, 5)
	}
	return []value.Share{{Range: life.Range(), Weight: 1}}
}

// spiral writes the motion of an emitter of the radius type.
func (t *translator) spiral(p *script.Particle) {
	whole, _ := t.lifetime()
	start, end, how := t.radii(whole)
	turn := t.up
	if t.reversed() {
		turn = -turn
	}
	if start.Zero() && end.Zero() {
		return
	}
	seconds, die := p.Life.Mean()/script.TicksPerSecond, ""
	switch {
	case how == bySpeed && start.Fixed():
		p.Line("speed %s,0,0", script.In(end.Plus(-start.From).Times(1/seconds), "/s"))
	case how == bySpeed:
		die = p.Die(start)
		p.Line("speed %s,0,0", script.Picked(start.Times(-1/seconds).Plus(end.Mean()/seconds), "/s", die))
		if !end.Fixed() {
			p.Line("push %s,0,0", script.In(end.Plus(-end.Mean()).Times(1/seconds), "/s"))
		}
	case how == byShare && end.Zero():
		p.Each("~toward %s", script.Number(math.Round(t.reached(p)*100)/100))
	case how == byShare:
		p.Each("~toward %s  // to a radius of %s", script.Range(end.Times(-1/start.From).Plus(1)), script.Range(end))
	}
	if !start.Zero() {
		p.Line("move %s,0,0", script.Picked(start, "", die))
	}
	// The players put a particle opposite its angle.
	p.Turn("orbit", t.varied("angle").Times(turn).Plus(180))
	if pace := t.wholeIfNamed("rotatePerSecond").Times(turn); !pace.Zero() {
		p.Each("orbit %s", p.Held(pace, "/s"))
	}
}
