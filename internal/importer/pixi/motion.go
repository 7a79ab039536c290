package pixi

import (
	"errors"
	"math"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A particle writes one variant of the particle's animation. It negates every y and every angle.
type particle struct {
	*translator
	*script.Particle
}

// eased returns a curve over the share of the life, given one over that share as the emitter's ease remaps it.
func (p *particle) eased(c value.Curve) value.Curve {
	return func(u float64) float64 { return c(p.Ease.at(u)) }
}

// ahead returns the seconds of motion that make up for the lead. A chain's place would undo them.
func (p *particle) ahead() float64 {
	if p.shape.kind == chainShape {
		return 0
	}
	return p.Life.Behind(p.lead)
}

// motion writes where the particle goes, and how its image turns. multiple is what it multiplies the speed by.
func (p *particle) motion(multiple value.Range) error {
	heading := p.startRotation.Times(-1)
	if p.path != nil {
		return p.followPath(multiple, heading)
	}
	pace := p.pace()
	speed := value.Range{}
	if peak := pace.Bounds().Peak(); peak != 0 {
		speed, pace = multiple.Times(peak), pace.Times(1/peak)
	}
	if p.shape.kind == burstShape && p.shape.Distance == 0 {
		heading = p.burstAngle(heading)
	}
	switch turned := p.shape.kind == burstShape || bool(p.shape.AffectRotation); {
	case p.fixedRotation != nil && !p.facesMotion:
		p.Launch(speed, heading, p.ahead()*pace(0))
		p.place()
	case speed.Zero() && !turned:
		p.place()
		p.Turn("rotate", heading)
	default:
		p.LaunchAimed(speed, heading, p.ahead()*pace(0), p.place, value.Range{})
	}
	if !pace.Flat() {
		p.Each("speed along %s", p.document.Curve("speed", pace))
	}
	p.accelerate()
	p.spinImage()
	return nil
}

// pace returns the speed's curve as pixi follows it. pixi takes the heading from the speed on each step, so a particle that
// has once stood still has no heading and stays, and one with a negative speed turns round on every step and gets nowhere.
func (p *particle) pace() value.Curve {
	curve := p.eased(p.speed.Weight)
	if curve.Flat() {
		return curve
	}
	if curve(0) == 0 {
		p.document.Note("Its speed starts at 0, which in pixi leaves a particle with no heading, so the particles stay where they are born.")
		return value.Constant(0)
	}
	stop := 0.0
	for stop < 1 && (curve(stop) != 0 || curve(min(stop+0.01, 1)) != 0) {
		stop += 0.001
	}
	return func(u float64) float64 {
		if u > stop {
			return 0
		}
		return max(curve(u), 0)
	}
}

// burstAngle adds to some degrees the angle that a burst gives to the first of a wave.
func (p *particle) burstAngle(degrees value.Range) value.Range {
	if p.shape.Spacing == 0 {
		return value.Range{To: 360}
	}
	return degrees.Plus(-float64(p.shape.Start))
}

// place moves the particle to where it is born. A shape that turns the heading turns the speed so far.
func (p *particle) place() {
	s := &p.shape
	radius := between(s.InnerRadius, s.Radius)
	switch {
	case s.kind == rectShape:
		p.Move(between(s.X, s.X+s.W), between(-s.Y, -s.Y-s.H))
	case s.kind == torusShape && bool(s.AffectRotation):
		p.Move(radius, value.Range{})
		p.Line("orbit 0..360")
	case s.kind == torusShape && !radius.Zero():
		p.Line("scatter %s", script.Range(radius))
	case s.kind == burstShape && s.Distance != 0:
		p.Move(between(s.Distance, s.Distance), value.Range{})
		p.Turn("orbit", p.burstAngle(value.Range{}))
	case s.kind == chainShape:
		p.placeOnChain()
	}
	if s.kind == torusShape {
		p.Move(between(s.X, s.X), between(-s.Y, -s.Y))
	}
}

func (p *particle) placeOnChain() {
	const mostSegments = 256
	var segments []script.Patch
	for _, chain := range p.shape.chains {
		for i := 1; i < len(chain); i++ {
			x, y := between(chain[i-1].X, chain[i].X), between(-chain[i-1].Y, -chain[i].Y)
			if length := math.Hypot(x.Width(), y.Width()); length > 0 {
				segments = append(segments, script.Patch{X: x, Y: y, Weight: length})
			}
		}
	}
	if len(segments) > mostSegments {
		p.document.Warn("its chain has %d segments, and only %d of them, evenly chosen, are kept", len(segments), mostSegments)
		for i := range mostSegments {
			segments[i] = segments[i*len(segments)/mostSegments]
		}
		segments = segments[:mostSegments]
	}
	p.PlaceIn(segments, true, "a chain of lines")
}

func (p *particle) accelerate() {
	if !p.accelerates {
		return
	}
	// pixi moves by the mean of the speeds before and after a step, and the engine by the one after. That fades in a long life.
	ahead := 0.0
	if p.Life.Mean() < 2*script.TicksPerSecond {
		ahead = p.ahead() - 0.5/script.TicksPerSecond
	}
	p.Accelerate(float64(p.acceleration.X), -float64(p.acceleration.Y), ahead)
	if p.maxSpeed > 0 {
		p.Each("limit %s", script.In(value.Exactly(p.maxSpeed), "/s"))
	}
}

func (p *particle) spinImage() {
	if p.facesMotion {
		p.Each("aim  rotate 90")
		return
	}
	if p.fixedRotation != nil {
		p.Turn("rotate", value.Exactly(-float64(*p.fixedRotation)))
	}
	if !p.spin.Zero() {
		p.Spin(p.spin.Times(-1))
	}
	if p.spinAcceleration != 0 {
		p.Each("~<rotate %s", p.ByLife(func(life float64) float64 { return -p.spinAcceleration * life * life / 2 }, ""))
	}
}

// followPath sets the speed on each tick, from curves of the path's slope, and turns it to the particle's heading.
func (p *particle) followPath(multiple, heading value.Range) error {
	seconds, pace := p.Life.Mean()/script.TicksPerSecond, p.eased(p.speed.Weight).Times(multiple.Mean()).Sampled()
	at := func(u float64) float64 { return pace.Integral(max(u, 0)) * seconds }
	step := 1 / p.Life.Mean()
	sideways := value.Curve(func(u float64) float64 {
		u = max(u, step)
		return (p.path(at(u-step)) - p.path(at(u))) * script.TicksPerSecond
	}).Sampled()
	if reach := sideways.Bounds(); !(reach.Width() < syntax.MaxOperand*script.TicksPerSecond) || math.IsNaN(p.path(0)) {
		return errors.New("its path is refused: somewhere along it y is infinite, or not a number")
	}

	// A ring turns each particle's path by the angle of its birthplace, so a die picks that angle.
	var turns []string
	if p.shape.kind == burstShape {
		heading = p.burstAngle(heading)
		if p.shape.Spacing != 0 && p.perWave() > 1 || p.shape.Distance != 0 {
			p.document.Warn("a path can't follow a burst's spacing or distance, so those are left out of its direction")
		}
	}
	if !heading.Zero() {
		turns = append(turns, p.Held(heading, ""))
	}
	p.Move(value.Range{}, value.Exactly(-p.path(0)))
	if p.path(0) != 0 && len(turns) > 0 {
		p.Line("orbit %s", turns[0])
	}
	if s := &p.shape; s.AffectRotation {
		ring := p.Held(value.Range{To: 360}, "")
		p.Move(between(s.InnerRadius, s.Radius), value.Range{})
		p.Line("orbit %s", ring)
		p.Move(between(s.X, s.X), between(-s.Y, -s.Y))
		turns = append(turns, ring)
	} else {
		p.place()
	}

	parts := p.document.Operands("path", sideways, "/s")
	p.Each("speed %s,%s,0", p.document.Operand("speed", pace, "/s"), parts[0])
	for _, part := range parts[1:] {
		p.Each("push 0,%s,0", part)
	}
	if !multiple.Fixed() && multiple.Mean() != 0 {
		p.Each("drag %s", p.Held(multiple.Times(1/multiple.Mean()), ""))
	}
	for _, turn := range turns {
		if p.Each("turn %s", turn); p.fixedRotation == nil {
			p.Line("rotate %s", turn)
		}
	}
	p.spinImage()
	return nil
}
