package anime

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"slices"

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
	channels := channelsOf(value)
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
		channels := channelsOf(value)
		w.inside().Effects.Params.SetWorld(syntax.FoldName(name), program.ColorLane, channels[:]...)
	}
}

// channelsOf returns a colour as a script has it: not premultiplied, and with 128 for 1.0.
func channelsOf(c color.Color) (channels mgl32.Vec4) {
	// Going by way of premultiplied channels would lose the hue of a faint colour.
	if straight, ok := c.(color.NRGBA); ok {
		for i, level := range [...]uint8{straight.R, straight.G, straight.B, straight.A} {
			channels[i] = float32(128 * float64(level) / 0xff)
		}
		return channels
	}
	r, g, b, a := c.RGBA()
	for i, level := range [...]uint32{r, g, b} {
		channels[i] = float32(128 * float64(min(level, a)) / float64(max(a, 1)))
	}
	channels[3] = float32(128 * float64(min(a, 0xffff)) / 0xffff)
	return channels
}

// checkParams returns params with their names as the parser reads them, or an error for the first that the library doesn't declare.
func (l *Library) checkParams(params map[string]float32) (map[string]float32, error) {
	known := true
	for name := range params {
		known = known && l.inside().Program().Declares(name, program.NumberLane)
	}
	if known {
		return params, nil
	}
	folded := make(map[string]float32, len(params))
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !l.inside().Program().Declares(syntax.FoldName(name), program.NumberLane) {
			return nil, unknownName(name, program.NumberLane, l.inside().Program().Params)
		}
		folded[syntax.FoldName(name)] = params[name]
	}
	return folded, nil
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
