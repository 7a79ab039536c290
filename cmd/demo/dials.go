package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// A dial is one number that the user can set, with the range over which a slider moves it.
type dial struct {
	label       string
	least, most float32
	value       float32
	set         func(float32)
}

// decimals returns how many a slider needs to have at least a hundred positions.
func (d dial) decimals() int { return max(2-int(math.Floor(math.Log10(float64(d.most-d.least)))), 0) }

var axisNames = [...]string{" x", " y", " z"}

// dials returns the effect's own dials first, so that they are the last to be left out of a small window.
func (s *studio) dials() (dials []dial) {
	for _, p := range s.inputs.Params {
		switch p.Kind {
		case syntax.VectorParam:
			dials = append(dials, s.vectorDials(p)...)
		case syntax.ColorParam:
			dials = append(dials, s.colorDials(p)...)
		default:
			dials = append(dials, dial{shorten(p.Name), p.Min, p.Max, s.player.Settings().Number(p), func(value float32) {
				s.player.Set(s.player.Settings().WithParam(p.Name, value))
			}})
		}
	}
	if s.inputs.Wind {
		dials = append(dials, s.windDials()...)
	}
	return append(dials,
		dial{"sun", 0, 1, s.weather.Sun, func(value float32) { s.weather.Sun = value }},
		dial{"fog", 0, 1, s.weather.Fog, func(value float32) { s.weather.Fog = value }})
}

func (s *studio) vectorDials(p syntax.Param) (dials []dial) {
	least, most := p.Min, p.Max
	if most-least == 2*syntax.MaxOperand {
		// A slider over all that a vector may hold would be useless, so it covers some times the default.
		if most = 4 * max(max(p.Default[0], p.Default[1], p.Default[2]), -min(p.Default[0], p.Default[1], p.Default[2])); most == 0 {
			most = 1
		}
		least = -most
	}
	for axis, value := range s.player.Settings().Vector(p) {
		dials = append(dials, dial{shorten(p.Name) + axisNames[axis], least, most, value, func(value float32) {
			vector := s.player.Settings().Vector(p)
			vector[axis] = value
			s.player.Set(s.player.Settings().WithVector(p.Name, vector))
		}})
	}
	return dials
}

func (s *studio) colorDials(p syntax.Param) (dials []dial) {
	now := s.player.Settings().Color(p)
	for channel, name := range [...]string{" red", " green", " blue", " alpha"} {
		level := [...]uint8{now.R, now.G, now.B, now.A}[channel]
		dials = append(dials, dial{shorten(p.Name) + name, 0, math.MaxUint8, float32(level), func(value float32) {
			c := s.player.Settings().Color(p)
			*[...]*uint8{&c.R, &c.G, &c.B, &c.A}[channel] = uint8(value)
			s.player.Set(s.player.Settings().WithColor(p.Name, c))
		}})
	}
	return dials
}

// windDials are in the script's axes, and in units a second. The strongest wind crosses the subject in about a second.
func (s *studio) windDials() (dials []dial) {
	shown := func() mgl32.Vec3 {
		wind := s.player.WindNow()
		return s.options.plane.Shown(&wind).Mul(stage.TickRate)
	}
	most := 2 * s.subject.Radius()
	for axis, value := range shown() {
		dials = append(dials, dial{"wind" + axisNames[axis] + " /s", -most, most, value, func(value float32) {
			wind := shown()
			wind[axis] = value
			wind = wind.Mul(1.0 / stage.TickRate)
			s.player.Set(s.player.Settings().WithWind(*s.options.plane.Shown(&wind)))
		}})
	}
	return dials
}
