package pixi

import (
	"math"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A reel is a flipbook's frames in the sheet.
type reel struct {
	first, count int
	// rate is in frames a second, or is negative to fit the life.
	rate  float64
	loops bool
}

// timed reports whether the reel goes by the clock.
func (r reel) timed() bool { return r.count > 1 && r.rate > 0 }

func (p *particle) appearance(r reel) {
	for _, field := range p.sheet.Fields {
		p.Field("%s", field)
	}
	scale := p.eased(p.scale.Weight)
	width := value.Term{Draw: p.scale.Draw.Times(p.sheet.Width), Weight: p.delayed(scale, math.Abs(scale.Integral(1)), math.Inf(1))}
	p.Size(value.Track{width}, p.sheet.Aspect())

	amb := p.amb()
	if amb != "" {
		p.Field("amb %s", amb)
	}
	if p.order > 0 {
		p.Field("raise %s  // over the emitters before it", script.Number(0.01*float64(p.order)))
	}
	p.frames(r)
	p.tint()
	p.Alpha(value.Track{{Draw: value.Exactly(1), Weight: p.delayed(p.eased(p.alpha), 1, 1)}})
	// The other blend modes give the same picture in any order.
	if p.AddAtBack && amb == "" {
		p.Each("move 0,0,%s  // so that the older are in front", script.In(value.Exactly(0.001), "/s"))
	}
}

func (p *particle) tint() {
	var rgb [3]value.Curve
	change := 0.0
	for i, channel := range p.color {
		rgb[i] = p.eased(channel)
		change = max(change, rgb[i].Bounds().Width())
	}
	// The channels are delayed together, so the one that changes most decides.
	for i, channel := range rgb {
		if width := channel.Bounds().Width(); width > 0 {
			rgb[i] = p.delayed(channel, width/change, 1)
		}
	}
	p.Color(rgb)
}

// delayed makes up for the lead, if the curve changes in that time by a share of scale that can be seen. A line stays one,
// if it can start further back without passing 0 or most.
func (p *particle) delayed(c value.Curve, scale, most float64) value.Curve {
	delay := p.lead / p.Life.Mean()
	if delay*c.Bounds().Width() < 0.025*scale {
		return c
	}
	if line := value.Line(c(0), c(1)); c.Straight() && line(-delay) >= 0 && line(-delay) <= most {
		return value.Line(line(-delay), line(1-delay))
	}
	return func(u float64) float64 { return c(max(u-delay, 0)) }
}

func (p *particle) frames(r reel) {
	switch {
	case r.count == 0 && p.sheet.Frames > 1 && !p.ordered:
		p.Line("frame random")
	case !r.timed():
		p.Flipbook(r.first, r.count)
	case r.loops && r.count == p.sheet.Frames && r.rate == script.TicksPerSecond:
		p.Each("frame next")
	default:
		p.timedFrames(r)
	}
}

// timedFrames picks the frame by a curve. That is a ramp for each time through, which rounding cuts into frames.
func (p *particle) timedFrames(r reel) {
	shown := p.Life.Mean() / script.TicksPerSecond * r.rate
	rounds := shown / float64(r.count)
	if r.loops && rounds > syntax.MaxKeys/2-1 && r.count == p.sheet.Frames {
		p.document.Warn("its flipbook loops more often than a curve can, so its frames last random times, at the right mean rate")
		p.Each("chance %s { frame next }", script.Number(min(r.rate/script.TicksPerSecond, 1)))
		return
	}
	position := func(u float64) float64 {
		frame := min(u*shown, float64(r.count))
		if r.loops {
			frame = math.Mod(u*shown, float64(r.count))
		}
		return frame / float64(r.count)
	}
	p.FramesAlong(r.first, r.count, position)
}
