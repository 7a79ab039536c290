package importer_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/anime/anime/internal/importer/designer"
)

const step = 1.0 / 60

// A designerPlayer follows the formulas of Cocos2d and Starling, one particle at a time. A point is a complex number.
type designerPlayer struct {
	*designer.Config
	chance    *rand.Rand
	numbers   map[string]float64
	particles []*designerParticle
	clock     float64
	elapsed   float64
}

type designerParticle struct {
	age, life           float64
	place, speed        complex128
	radial, tangential  float64
	angle, turn         float64
	radius, size, image [2]float64
	color               [4][2]float64
}

func (d *designerPlayer) number(key string) float64 {
	x, known := d.numbers[key]
	if !known {
		x = d.Number(key)
		d.numbers[key] = x
	}
	return x
}

func (d *designerPlayer) draw(mean, variance string) float64 {
	return d.number(mean) + d.number(variance)*(2*d.chance.Float64()-1)
}

func (d *designerPlayer) varied(key string) float64 { return d.draw(key, key+"Variance") }

func (d *designerPlayer) newParticle() *designerParticle {
	p := &designerParticle{life: d.varied("particleLifespan"), angle: d.varied("angle"), turn: d.varied("rotatePerSecond")}
	p.place = complex(d.draw("", "sourcePositionVariancex"), d.draw("", "sourcePositionVariancey"))
	p.speed = cmplx.Rect(d.varied("speed"), p.angle*math.Pi/180)
	p.radial, p.tangential = d.draw("radialAcceleration", "radialAccelVariance"), d.draw("tangentialAcceleration", "tangentialAccelVariance")
	p.radius = [2]float64{d.varied("maxRadius"), d.varied("minRadius")}
	p.size = [2]float64{max(d.varied("startParticleSize"), 0), max(d.varied("finishParticleSize"), 0)}
	p.image = [2]float64{d.varied("rotationStart"), d.varied("rotationEnd")}
	if d.Player != designer.Starling && d.number("finishParticleSize") == -1 {
		p.size[1] = p.size[0]
	}
	if d.Player != designer.Starling && d.number("minRadius") == -1 {
		p.radius[1] = p.radius[0]
	}
	if d.number("rotationIsDir") != 0 {
		aim := -cmplx.Phase(p.speed) * 180 / math.Pi
		p.image = [2]float64{aim, aim + p.image[1] - p.image[0]}
	}
	for i, channel := range []string{"Red", "Green", "Blue", "Alpha"} {
		for j, end := range []string{"start", "finish"} {
			// Only Cocos clamps a colour before it blends.
			if p.color[i][j] = d.draw(end+"Color"+channel, end+"ColorVariance"+channel); d.Player == designer.Cocos {
				p.color[i][j] = min(max(p.color[i][j], 0), 1)
			}
		}
	}
	return p
}

func (p *designerParticle) now(ends [2]float64) float64 {
	return ends[0] + (ends[1]-ends[0])*p.age/p.life
}

func (d *designerPlayer) advance(p *designerParticle, h float64) {
	flip := 1.0
	if d.Player == designer.Cocos && d.number("yCoordFlipped") == -1 {
		flip = -1
	}
	if p.age += h; d.number("emitterType") == 1 {
		p.place = cmplx.Rect(-p.now(p.radius), flip*(p.angle+p.turn*p.age)*math.Pi/180)
		return
	}
	force := complex(d.number("gravityx"), d.number("gravityy"))
	if p.place != 0 {
		force += p.place / complex(cmplx.Abs(p.place), 0) * complex(p.radial, p.tangential)
	}
	p.speed += force * complex(h, 0)
	p.place += p.speed * complex(h*flip, 0)
}

func (d *designerPlayer) stepCocos() {
	most, duration := int(d.number("maxParticles")), d.number("duration")
	if duration == -1 || d.elapsed <= max(duration, 0)+1e-9 {
		interval := d.number("particleLifespan") / float64(most)
		if len(d.particles) < most {
			d.clock += step
		}
		for len(d.particles) < most && d.clock > interval-1e-9 {
			d.particles, d.clock = append(d.particles, d.newParticle()), d.clock-interval
		}
	}
	d.elapsed += step
	d.particles = slices.DeleteFunc(d.particles, func(p *designerParticle) bool { return p.age+step >= p.life-1e-9 })
	for _, p := range d.particles {
		d.advance(p, step)
	}
}

func (d *designerPlayer) stepStarling() {
	d.particles = slices.DeleteFunc(d.particles, func(p *designerParticle) bool { return p.age >= p.life-1e-12 })
	for _, p := range d.particles {
		d.advance(p, min(step, p.life-p.age))
	}
	most, duration := int(d.number("maxParticles")), d.number("duration")
	if duration < 0 || d.elapsed < duration {
		interval := max(d.number("particleLifespan"), 0.01) / float64(most-1)
		d.clock += step
		if room := float64(most - len(d.particles)); room > 0 && d.clock/interval > room {
			interval = d.clock / room
		}
		for ; d.clock > 0; d.clock -= interval {
			if p := d.newParticle(); len(d.particles) < most && p.life > 0 {
				d.advance(p, min(d.clock, p.life))
				d.particles = append(d.particles, p)
			}
		}
	}
	d.elapsed += step
}

func playDesigner(t *testing.T, data []byte, runs, ticks int) []tally {
	config, err := designer.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	tallies, chance := make([]tally, ticks), rand.New(rand.NewPCG(1, 2))
	// With these factors the particle's alpha plays no part, and it is drawn as if it were 1.
	source, destination := config.Number("blendFuncSource"), config.Number("blendFuncDestination")
	opaque := (source == 1 || source == 772) && destination != 771
	for range runs {
		d := designerPlayer{Config: config, chance: chance, numbers: map[string]float64{}}
		for tick := range tallies {
			up, aspect := 1.0, 1.0
			if d.Player == designer.Starling {
				up, aspect = -1, float64(imageHeight)/imageWidth
				d.stepStarling()
			} else {
				d.stepCocos()
			}
			for _, p := range d.particles {
				sin, cos := math.Sincos(-p.now(p.image) * math.Pi / 180)
				shown := [measures]float64{real(p.place), up * imag(p.place), p.now(p.size), aspect * p.now(p.size),
					p.now(p.color[0]), p.now(p.color[1]), p.now(p.color[2]), p.now(p.color[3]), cos, sin}
				if opaque {
					shown[alpha] = 1
				}
				tallies[tick].add(shown)
			}
		}
	}
	return tallies
}
