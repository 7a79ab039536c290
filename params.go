package anime

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
)

// SetParam sets one of the effect's parameters, in place of the world's value or the default. The value is held from 0 to 1,
// and a NaN is ignored. The error says that the effect's library declares no such name; an effect that has ended does nothing.
func (h Handle) SetParam(name string, value float32) error {
	if h.engine == nil {
		return nil
	}
	err := h.inside().Effects.Params.Set(h.entity, syntax.FoldName(name), value)
	if err == nil {
		return nil
	}
	var unknown *host.UnknownParam
	if errors.As(err, &unknown) {
		return unknownParam(name, unknown.Declared)
	}
	return err
}

// SetParam sets a parameter for every effect that hasn't its own, in all libraries, those that
// the world has yet to play included. The value is held from 0 to 1, and a NaN is ignored.
func (w *World) SetParam(name string, value float32) {
	w.inside().Effects.Params.SetWorld(syntax.FoldName(name), value)
}

// checkParams returns params with their names as the parser reads them, or an error for the first that the library doesn't declare.
func (l *Library) checkParams(params map[string]float32) (map[string]float32, error) {
	known := true
	for name := range params {
		known = known && l.inside().Program().Declares(name)
	}
	if known {
		return params, nil
	}
	folded := make(map[string]float32, len(params))
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !l.inside().Program().Declares(syntax.FoldName(name)) {
			return nil, unknownParam(name, l.inside().Program().Params)
		}
		folded[syntax.FoldName(name)] = params[name]
	}
	return folded, nil
}

func unknownParam(name string, declared []program.Param) error {
	names := make([]string, len(declared))
	for i, p := range declared {
		names[i] = p.Name
	}
	return fmt.Errorf("anime: unknown parameter %s%s", syntax.Quote(name), syntax.Hint(name, names))
}
