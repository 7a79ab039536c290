package cmdline

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// Steering is the value of the flags that stand in for a game.
type Steering struct {
	set          stage.Settings
	params       []givenParam
	target, wind Point
}

// Define adds -param, -signal, -target and -wind.
func (s *Steering) Define(flags *flag.FlagSet) {
	flags.Func("param", "set a parameter, as `name=value`: a number, x,y,z or #rrggbb; may be repeated", s.setParam)
	flags.Func("signal", "give a signal just before a tick, as `name@tick`; may be repeated", s.addCue)
	flags.Var(&s.target, "target", "the point `x,y,z` that pull and toward go for")
	flags.Var(&s.wind, "wind", "the world's wind, as `x,y,z` in units a tick")
}

func (s *Steering) addCue(text string) error {
	name, digits, _ := strings.Cut(text, "@")
	name = syntax.FoldName(strings.TrimSpace(name))
	tick, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil || tick < 0 || name == "" {
		return errors.New("want a name and a tick, such as release@30")
	}
	// Ticks count from 1, and 0 can only mean the start too.
	s.set.Cues = append(s.set.Cues, stage.Cue{Signal: name, Tick: max(tick, 1)})
	return nil
}

// Settings returns what the flags have set, in the axes that the effect is shown in. It checks their names against a library,
// which has at least one animation.
func (s *Steering) Settings(library []*syntax.Animation, plane Plane) (stage.Settings, error) {
	settings := s.set
	settings.Target, settings.Wind = plane.Shown(s.target.At), plane.Shown(s.wind.At)
	var signals []string
	for _, a := range library {
		signals = append(signals, a.Signals...)
	}
	slices.Sort(signals)
	signals = slices.Compact(signals)
	for _, cue := range settings.Cues {
		if !slices.Contains(signals, cue.Signal) {
			return settings, unknown("signal", cue.Signal, signals)
		}
	}
	return settings, s.checkParams(library[0].Declared)
}

// unknown returns the error for a name that is not among those that the files have.
func unknown(what, name string, names []string) error {
	hint := syntax.Hint(name, names)
	if len(names) == 0 {
		hint = "; the files declare none"
	} else if hint == "" {
		hint = "; the files declare " + strings.Join(names, ", ")
	}
	return fmt.Errorf("unknown %s %s%s", what, syntax.Quote(name), hint)
}
