package show

import (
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
	// Wind is in units a second.
	Wind mgl32.Vec3
}

// A Setup is what the user has set on the stage.
type Setup struct {
	Steering
	Effect   string
	Seed     uint64
	Flat     bool
	Backdrop string
	Sun, Fog float32
}

func (s Steering) equal(other Steering) bool { return reflect.DeepEqual(s, other) }

var laneCounts = [...]int{syntax.NumberParam: 1, syntax.VectorParam: 3, syntax.ColorParam: 4}

func defaultOf(param syntax.Param) []float32 { return param.Default[:laneCounts[param.Kind]] }

// value returns what a parameter is set to, within its limits. A setting that was made for an earlier version of the script, in
// which the parameter was of another kind, doesn't count.
func (s Steering) value(param syntax.Param) [4]float32 {
	value := param.Default
	if i := slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == param.Name }); i >= 0 && len(s.Params[i].Value) == laneCounts[param.Kind] {
		for lane, number := range s.Params[i].Value {
			value[lane] = mgl32.Clamp(number, param.Min, param.Max)
		}
	}
	return value
}

// settings has a value for each parameter that the effect reads, and for no other.
func (c *LoadedScene) settings(s Steering) stage.Settings {
	settings := stage.Settings{Target: s.Target}
	for _, param := range c.inputs.Params {
		settings = settings.WithParam(param.Name, s.value(param)[0])
	}
	return settings
}
