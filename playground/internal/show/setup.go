package show

import (
	"image/color"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// A Param is a parameter that the user has set: one number, a vector's three, or a colour's four, in which 128 means 1.0.
type Param struct {
	Name  string
	Value []float32
}

// Steering is the part of a setup that a game may change while the effect plays.
type Steering struct {
	Params []Param
	Target *mgl32.Vec3
	// Wind is in units a second. The stage's own breeze blows until it is set.
	Wind *mgl32.Vec3
}

// A Setup is what the user has set on the stage.
type Setup struct {
	Steering
	Effect     string
	Seed       uint64
	Flat, Deep bool
	Backdrop   string
	Sun, Fog   float32
}

func (s Steering) equal(other Steering) bool { return reflect.DeepEqual(s, other) }

var laneCounts = [...]int{syntax.NumberParam: 1, syntax.VectorParam: 3, syntax.ColorParam: 4}

func defaultOf(param syntax.Param) []float32 { return param.Default[:laneCounts[param.Kind]] }

// settings has a value for each parameter that the effect reads, and for no other. A value that was set for an earlier version of
// the script, in which the parameter was of another kind, doesn't count.
func (c *LoadedScene) settings(s Steering) stage.Settings {
	settings := stage.Settings{
		Params: map[string]float32{}, Vectors: map[string]mgl32.Vec3{}, Colors: map[string]color.NRGBA{}, Target: s.Target,
	}
	if s.Wind != nil {
		perTick := s.Wind.Mul(1.0 / stage.TickRate)
		settings.Wind = &perTick
	}
	for _, param := range c.inputs.Params {
		value := defaultOf(param)
		if i := slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == param.Name && len(p.Value) == len(value) }); i >= 0 {
			value = s.Params[i].Value
		}
		switch param.Kind {
		case syntax.NumberParam:
			settings.Params[param.Name] = value[0]
		case syntax.VectorParam:
			settings.Vectors[param.Name] = mgl32.Vec3(value)
		case syntax.ColorParam:
			for lane, number := range value {
				param.Default[lane] = mgl32.Clamp(number, 0, param.Max)
			}
			settings.Colors[param.Name] = stage.Settings{}.Color(param)
		}
	}
	return settings
}
