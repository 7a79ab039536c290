package main

import (
	"math"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// A dial is one number of a parameter, with the range over which a slider moves it.
type dial struct {
	param       syntax.Param
	lane        int
	least, most float32
}

// laneNames has the end of the label for each number of each kind of parameter.
var laneNames = map[syntax.ParamKind][]string{
	syntax.NumberParam: {""},
	syntax.VectorParam: {" x", " y", " z"},
	syntax.ColorParam:  {" red", " green", " blue", " alpha"},
}

func dialsOf(params []syntax.Param) (dials []dial) {
	for _, p := range params {
		least, most := p.Min, p.Max
		if p.Kind == syntax.ColorParam {
			most = math.MaxUint8
		} else if p.Kind == syntax.VectorParam && most-least == 2*syntax.MaxOperand {
			// A slider over all that a vector may hold would be useless, so it covers some times the default.
			if most = 4 * max(max(p.Default[0], p.Default[1], p.Default[2]), -min(p.Default[0], p.Default[1], p.Default[2])); most == 0 {
				most = 1
			}
			least = -most
		}
		for lane := range laneNames[p.Kind] {
			dials = append(dials, dial{p, lane, least, most})
		}
	}
	return dials
}

func (d dial) suffix() string { return laneNames[d.param.Kind][d.lane] }

// decimals returns how many a slider needs to have at least a hundred positions.
func (d dial) decimals() int { return max(2-int(math.Floor(math.Log10(float64(d.most-d.least)))), 0) }

func (d dial) value(s stage.Settings) float32 {
	switch d.param.Kind {
	case syntax.VectorParam:
		return s.Vector(d.param)[d.lane]
	case syntax.ColorParam:
		c := s.Color(d.param)
		return float32([...]uint8{c.R, c.G, c.B, c.A}[d.lane])
	default:
		return s.Number(d.param)
	}
}

// set returns the settings with the dial's number changed.
func (d dial) set(s stage.Settings, value float32) stage.Settings {
	switch d.param.Kind {
	case syntax.VectorParam:
		vector := s.Vector(d.param)
		vector[d.lane] = value
		return s.WithVector(d.param.Name, vector)
	case syntax.ColorParam:
		c := s.Color(d.param)
		*[...]*uint8{&c.R, &c.G, &c.B, &c.A}[d.lane] = uint8(value)
		return s.WithColor(d.param.Name, c)
	default:
		return s.WithParam(d.param.Name, value)
	}
}
