package anime

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
)

// SetParam sets one of the effect's parameters, in place of the world's value or the default. The value is held within the parameter's
// limits, and a NaN is ignored. The error says that the effect's library declares no such name; an effect that has ended does nothing.
func (h Handle) SetParam(name string, value float32) error {
	return h.set(name, program.NumberLane, value)
}

// SetVector is [Handle.SetParam] for a parameter that is a vector. It is in the script's coordinates, whatever Config.YDown says.
func (h Handle) SetVector(name string, value mgl32.Vec3) error {
	return h.set(name, program.VectorLane, value[:]...)
}

// SetColor is [Handle.SetParam] for a parameter that is a colour. Its alpha counts only if the parameter's default has one. A nil colour is ignored.
func (h Handle) SetColor(name string, value color.Color) error {
	if nilcheck.IsNil(value) {
		return nil
	}
	channels := host.ChannelsOf(value)
	return h.set(name, program.ColorLane, channels[:]...)
}

func (h Handle) set(name string, first program.ParamLane, values ...float32) error {
	if h.engine == nil {
		return nil
	}
	return explained(h.inside().Effects.Params.Set(h.entity, syntax.FoldName(name), first, values...), name, first)
}

// Signal ends the loops of the effect's scripts that have an until with that name. The signal waits for a tick on which some sprite of the
// effect is in such a loop, and all that are then hear it. The error says that no script of the effect's library listens for the name;
// an effect that has ended does nothing.
func (h Handle) Signal(name string) error {
	if h.engine == nil {
		return nil
	}
	return explained(h.inside().Effects.Signals.Give(h.entity, syntax.FoldName(name)), name, program.SignalLane)
}

// SetParam sets a parameter for every effect that hasn't its own, in all libraries, those that the world
// has yet to play included. The value is held within the parameter's limits, and a NaN is ignored.
func (w *World) SetParam(name string, value float32) {
	w.inside().Effects.Params.SetWorld(syntax.FoldName(name), program.NumberLane, value)
}

// SetVector is [World.SetParam] for a parameter that is a vector.
func (w *World) SetVector(name string, value mgl32.Vec3) {
	w.inside().Effects.Params.SetWorld(syntax.FoldName(name), program.VectorLane, value[:]...)
}

// SetColor is [World.SetParam] for a parameter that is a colour. A nil colour is ignored.
func (w *World) SetColor(name string, value color.Color) {
	if !nilcheck.IsNil(value) {
		channels := host.ChannelsOf(value)
		w.inside().Effects.Params.SetWorld(syntax.FoldName(name), program.ColorLane, channels[:]...)
	}
}

// checkNames returns values with their names as the parser reads them, or an error for a name that the library doesn't declare.
func checkNames[T any](values map[string]T, lane program.ParamLane, library *program.Library) (map[string]T, error) {
	folded, unknown := values, ""
	for name, value := range values {
		switch known := syntax.FoldName(name); {
		case !library.Declares(known, lane):
			// The greatest is reported, so that the error doesn't depend on the map's order.
			unknown, folded = max(unknown, name), nil
		case known != name && folded != nil:
			folded = maps.Clone(folded)
			delete(folded, name)
			folded[known] = value
		}
	}
	if folded == nil && len(values) > 0 {
		return nil, unknownName(unknown, lane, library.Params)
	}
	return folded, nil
}

// checkParams gives s the parameters in some options.
func checkParams(s *host.Spawn, options *SpawnOptions, library *program.Library) error {
	var errs [3]error
	s.Params, errs[0] = checkNames(options.Params, program.NumberLane, library)
	s.Vectors, errs[1] = checkNames(options.Vectors, program.VectorLane, library)
	s.Colors, errs[2] = checkNames(options.Colors, program.ColorLane, library)
	return cmp.Or(errs[:]...)
}

// explained adds a hint to the engine's error, if that is about an unknown name.
func explained(err error, name string, lane program.ParamLane) error {
	if err == nil {
		return nil
	}
	var unknown *host.UnknownParam
	if errors.As(err, &unknown) {
		return unknownName(name, lane, unknown.Declared)
	}
	return err
}

// kindsOfName say what a name stands for, by its first lane.
var kindsOfName = [program.ParamLanes]string{
	program.NumberLane: "a number: use SetParam", program.VectorLane: "a vector: use SetVector",
	program.ColorLane: "a colour: use SetColor", program.SignalLane: "a signal: use Signal",
}

func unknownName(name string, lane program.ParamLane, declared []program.Param) error {
	var names []string
	for _, p := range declared {
		if p.Name == syntax.FoldName(name) {
			return fmt.Errorf("anime: %s is %s", syntax.Quote(name), kindsOfName[p.Lane])
		}
		if p.Lane == lane {
			names = append(names, p.Name)
		}
	}
	what := "parameter"
	if lane == program.SignalLane {
		what = "signal"
	}
	return fmt.Errorf("anime: unknown %s %s%s", what, syntax.Quote(name), syntax.Hint(name, names))
}
