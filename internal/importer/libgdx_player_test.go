package importer_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/anime/anime/internal/importer/libgdx"
	"github.com/anime/anime/internal/lang/syntax"
)

// A drawn is a value's two draws.
type drawn struct {
	low, rise float64
	timeline  *libgdx.Timeline
}

func (d drawn) at(t float64) float64 { return d.low + d.rise*d.timeline.At(t) }

// A libGDXPlayer follows libGDX's formulas for one emitter, one particle at a time. Its clocks count whole milliseconds.
type libGDXPlayer struct {
	*libgdx.Emitter
	chance    *rand.Rand
	particles []*libGDXParticle

	started                                          bool
	fraction, delay, delayed, duration, elapsed, due float64
	emission, life, lifeOffset, width, height        drawn
}

type libGDXParticle struct {
	life, left, image, shownAngle                                   float64
	place                                                           complex128
	xScale, yScale, velocity, angle, rotation, wind, gravity, alpha drawn
}

func (e *libGDXPlayer) draw(v *libgdx.Value) drawn {
	d := drawn{v.Low.At(e.chance.Float64()), v.High.At(e.chance.Float64()), &v.Timeline}
	if !v.Relative {
		d.rise -= d.low
	}
	return d
}

func (e *libGDXPlayer) restart() {
	e.delay, e.delayed = e.draw(&e.Delay).low, 0
	e.elapsed -= e.duration
	e.duration = e.draw(&e.Duration).low
	e.emission, e.life, e.lifeOffset = e.draw(&e.Emission), e.draw(&e.Life), e.draw(&e.LifeOffset)
	e.width, e.height = e.draw(&e.Width), e.draw(&e.Height)
}

func changes(v *libgdx.Value) bool { return len(v.Timeline.Times) > 1 }

func (e *libGDXPlayer) add(count float64) {
	for range min(int(count), int(e.MaxCount)-len(e.particles)) {
		if e.Life.Independent {
			e.life = e.draw(&e.Life)
		}
		if e.LifeOffset.Independent {
			e.lifeOffset = e.draw(&e.LifeOffset)
		}
		progress := e.elapsed / e.duration
		p := &libGDXParticle{
			life: math.Trunc(e.life.at(progress)), xScale: e.draw(&e.XScale), yScale: e.draw(&e.YScale), velocity: e.draw(&e.Velocity),
			angle: e.draw(&e.Angle), rotation: e.draw(&e.Rotation), wind: e.draw(&e.Wind), gravity: e.draw(&e.Gravity), alpha: e.draw(&e.Transparency),
		}
		if p.left = p.life; e.SpriteMode == "random" {
			p.image = float64(e.chance.IntN(max(len(e.Images), 1)))
		}
		if p.shownAngle = p.rotation.at(0); e.Aligned && e.Rotation.Active && !changes(&e.Angle) {
			p.shownAngle += p.angle.at(0)
		}
		e.place(p, e.width.at(progress), e.height.at(progress))
		if offset := math.Trunc(min(e.lifeOffset.at(progress), p.left-1)); offset > 0 {
			e.advance(p, offset/1000, offset)
		}
		e.particles = append(e.particles, p)
	}
}

func (e *libGDXPlayer) place(p *libGDXParticle, w, h float64) {
	u, v := e.chance.Float64(), e.chance.Float64()
	switch inEllipse := e.Shape == "ellipse" && w != 0 && h != 0; {
	case e.Shape == "line":
		p.place = complex(w*u, h*u)
	case e.Shape == "square":
		p.place = complex(w*(u-0.5), h*(v-0.5))
	case inEllipse && e.Edges:
		degrees := u * map[string]float64{"both": 360, "top": -179, "bottom": 179}[e.Side]
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if p.place = complex(cos*w/2, sin*h/2); !changes(&e.Angle) {
			p.angle.low, p.angle.rise = degrees, 0
		}
	case inEllipse:
		onDisc := cmplx.Rect(math.Sqrt(u), 2*math.Pi*v)
		p.place = complex(real(onDisc)*w/2, imag(onDisc)*h/2)
	}
	p.place += complex(e.draw(&e.XOffset).low, e.draw(&e.YOffset).low)
}

func (e *libGDXPlayer) advance(p *libGDXParticle, h, milliseconds float64) (alive bool) {
	if p.left -= milliseconds; p.left <= 0 {
		return false
	}
	u := 1 - p.left/p.life
	if changes(&e.Rotation) || e.Velocity.Active && e.Aligned && !changes(&e.Angle) {
		if p.shownAngle = p.rotation.at(u); e.Velocity.Active && e.Aligned {
			p.shownAngle += p.angle.at(u)
		}
	}
	if e.Velocity.Active {
		p.place += (cmplx.Rect(p.velocity.at(u), p.angle.at(u)*math.Pi/180) + complex(p.wind.at(u), p.gravity.at(u))) * complex(h, 0)
	}
	return true
}

func (e *libGDXPlayer) emit(milliseconds float64) {
	if e.delayed < e.delay {
		e.delayed += milliseconds
		return
	}
	if !e.started {
		e.started = true
		e.add(1)
	}
	switch {
	case e.elapsed < e.duration:
		e.elapsed += milliseconds
	case e.Continuous:
		e.restart()
	default:
		return
	}
	e.due += milliseconds
	if rate := e.emission.at(e.elapsed / e.duration); rate > 0 && e.due >= 1000/rate {
		count := min(math.Floor(e.due*rate/1000), e.MaxCount-float64(len(e.particles)))
		e.due = math.Trunc(math.Mod(math.Trunc(e.due-count*1000/rate), 1000/rate))
		e.add(count)
	}
	e.add(e.MinCount - float64(len(e.particles)))
}

func (e *libGDXPlayer) step(into *tally) {
	e.fraction += 1000 * step
	milliseconds := math.Floor(e.fraction + 1e-6)
	e.fraction -= milliseconds
	e.emit(milliseconds)
	e.particles = slices.DeleteFunc(e.particles, func(p *libGDXParticle) bool { return !e.advance(p, step, milliseconds) })
	for _, p := range e.particles {
		u := 1 - p.left/p.life
		w := math.Abs(p.xScale.at(u))
		h := w * imageHeight / imageWidth
		if e.YScale.Active {
			h = math.Abs(p.yScale.at(u))
		}
		if e.SpriteMode == "animated" {
			p.image = math.Floor(u * float64(len(e.Images)))
		}
		sin, cos := math.Sincos(p.shownAngle * math.Pi / 180)
		into.add([measures]float64{real(p.place), imag(p.place), w, h, e.Tint[0].At(u), e.Tint[1].At(u), e.Tint[2].At(u), p.alpha.at(u), cos, sin, p.image})
	}
}

func playLibGDX(t *testing.T, data []byte, runs, ticks int) []tally {
	text, err := syntax.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	emitters, err := libgdx.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	tallies, chance := make([]tally, ticks), rand.New(rand.NewPCG(1, 2))
	for _, emitter := range emitters {
		for range runs {
			e := libGDXPlayer{Emitter: emitter, chance: chance}
			e.restart()
			for tick := range tallies {
				e.step(&tallies[tick])
			}
		}
	}
	return tallies
}
