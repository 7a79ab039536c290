package libgdx

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A particle writes the animation for one brood.
type particle struct {
	*translator
	*script.Particle
	brood  *brood
	timing script.Timing
	// skipped is the share of its life that the life offset takes.
	skipped float64
}

func (t *translator) particle(b *brood, timing script.Timing) *script.Particle {
	life, _ := t.document.Lifetime(b.remaining(), script.WholeStepLife)
	p := particle{translator: t, Particle: t.document.NewParticle(life), brood: b, timing: timing}
	p.LifePick = t.sharedPick("a life for all its particles", t.Life, b.life)
	if b.life.Mean() > 0 {
		p.skipped = min(b.lifeOffset.Mean()/b.life.Mean(), 0.99)
	}
	if p.skipped < 0.02 || b.lifeOffset.Mean() < millisecondsPerTick/2 {
		p.skipped = 0
	} else if b.lifeOffset.Width() > 0.3*b.life.Mean() {
		t.document.Warn("the emitter %s starts its particles at random ages, and here all start at the mean", syntax.Quote(t.Name))
	}
	p.motion()
	p.appearance()
	return p.Particle
}

// overLife returns a timeline over the part of the life that is shown. libGDX never shows a life's very start or end, where
// a drag in the editor often leaves a stray key.
func (p *particle) overLife(l Timeline) value.Curve {
	const margin = 0.004
	l.Times = slices.Clone(l.Times)
	for i, t := range l.Times {
		if t < margin || t > 1-margin && t < 1 {
			l.Times[i] = math.Round(t)
		}
	}
	return func(u float64) float64 { return l.At(min(p.skipped+(1-p.skipped)*u, 1-1e-9)) }
}

// track returns a value that steers the particle. An error in its timing is spread over a life, and hardly shows.
func (p *particle) track(v Value) value.Track { return v.along(p.timing.Cut(p.overLife(v.Timeline))) }

// shown returns a value that is drawn as it is.
func (p *particle) shown(v Value) value.Track {
	return v.along(p.timing.Align(p.overLife(v.Timeline))[0])
}

// changes reports whether libGDX works a value out again on each step.
func (v Value) changes() bool { return v.Active && len(v.Timeline.Times) > 1 }

func (p *particle) appearance() {
	for _, field := range p.sheet.Fields {
		p.Field("%s", field)
	}
	scaled := func(v Value, k float64) value.Track {
		return p.shown(v).Map(func(c value.Curve) value.Curve { return c.Times(k) })
	}
	if width := scaled(p.XScale, p.sheet.Width/p.sheet.FirstWidth); p.YScale.Active {
		p.SizeApart(width, scaled(p.YScale, p.sheet.Height/p.sheet.FirstHeight))
	} else {
		p.Size(width, p.sheet.Aspect())
	}
	if p.Additive {
		p.Field("amb add")
	}
	if p.Attached {
		p.Field("attach")
	}
	if p.order > 0 {
		p.Field("raise %s  // over the emitters before it", script.Number(0.001*float64(p.order)))
	}
	switch frames := p.sheet.Frames; {
	case frames == 1:
	case p.SpriteMode == "random":
		p.Line("frame random")
	case p.skipped > 0 || p.timing.Short():
		p.FramesAlong(0, frames, p.timing.Stepped(value.Line(p.skipped, 1)))
	default:
		p.Flipbook(0, frames)
	}
	p.Color([3]value.Curve(p.timing.Align(p.overLife(p.Tint[0]), p.overLife(p.Tint[1]), p.overLife(p.Tint[2]))))
	p.Alpha(p.shown(p.Transparency))
}

func (p *particle) motion() {
	speed, pace := p.speed()
	heading := p.Steering(p.track(p.Angle))
	outward := p.onRim() && !p.Angle.changes()
	// These are the cases in which libGDX adds the heading to the image's angle.
	aimed := p.Aligned && (p.Velocity.Active && (!p.Angle.changes() || p.Rotation.changes()) ||
		p.Rotation.Active && !p.Angle.changes() && !p.Rotation.changes())
	turns := !speed.Zero() && p.Angle.changes() && !p.track(p.Angle).Flat()

	// A life offset is one long step, at the speed that the particle has at its end. An ellipse's own size hides the lead.
	ahead := 0.0
	if p.skipped > 0 {
		ahead = (p.brood.lifeOffset.Mean()/1000 + p.behind) * pace(0)
	} else if p.Shape != "ellipse" {
		ahead = p.behind * pace(0)
	}
	start := heading.Start()
	place := func() {
		if !outward && (aimed || !speed.Zero()) {
			heading.Begin(map[bool]string{false: "turn", true: "orbit"}[ahead != 0])
		}
		p.place(outward, ahead != 0)
	}
	if outward {
		start = value.Range{}
	}
	angle := p.Steering(p.track(p.Rotation))
	if aimed {
		p.LaunchAimed(speed, start, ahead, place, angle.Start())
	} else {
		p.Launch(speed, start, ahead)
		place()
		p.Turn("rotate", angle.Start())
	}

	if turns {
		heading.Follow("turn")
	}
	if !pace.Flat() {
		p.Each("speed along %s", p.document.Curve("speed", pace))
	}
	if p.Velocity.Active {
		p.drift(!turns && pace.Flat())
	}
	angle.Begin("rotate")
	angle.Follow("rotate")
	if aimed && p.Angle.changes() {
		heading.Follow("rotate")
	}
}

// speed returns the velocity as a draw times a curve. If it is the sum of two draws that weigh differently over time, the
// one draw has the spread with which the particle ends up as far away.
func (p *particle) speed() (value.Range, value.Curve) {
	track := p.track(p.Velocity)
	draw, pace, rest := track.Split()
	if rest.Bounds().Zero() {
		return draw, pace
	}
	reach, mean := track.Integral().At(1), track.Mean()
	if math.Abs(reach.Mean()) < 0.25*reach.Deviation() {
		// The particles go both ways, so the spread matters more than the mean.
		return value.WithMoments(reach.Mean(), reach.Deviation()).Times(1 / pace.Integral(1)), pace
	}
	peak := mean.Bounds().Peak()
	return reach.Times(peak / reach.Mean()), mean.Times(1 / peak)
}

// drift writes the wind and the gravity, which are speeds. free says that nothing turns or scales the particle's own speed.
func (p *particle) drift(free bool) {
	x, y := p.track(p.Wind), p.track(p.Gravity)
	if !free || !x.Straight() || !y.Straight() || !x.At(0).Zero() || !y.At(0).Zero() {
		p.Drift(x, y)
	} else if !x.At(1).Zero() || !y.At(1).Zero() {
		p.Each("~push %s,%s,0", script.In(x.At(1), "/s"), script.In(y.At(1), "/s"))
	}
}
