package cmdline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// Params is the value of a flag that takes name=value, any number of times. It can be used as SpawnOptions.Params.
type Params map[string]float32

// Set parses one parameter, and clamps its value from 0 to 1 as the engine does.
func (p *Params) Set(text string) error {
	name, digits, _ := strings.Cut(text, "=")
	name = syntax.FoldName(strings.TrimSpace(name))
	value, ok := Number(digits)
	if !ok || name == "" {
		return errors.New("want a name and a number from 0 to 1, such as throttle=0.5")
	}
	if *p == nil {
		*p = Params{}
	}
	(*p)[name] = min(max(value, 0), 1)
	return nil
}

func (p *Params) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		pairs = append(pairs, fmt.Sprintf("%s=%v", name, (*p)[name]))
	}
	return strings.Join(pairs, " ")
}

// Check returns an error for the first name that is not among a library's parameters.
func (p *Params) Check(declared []syntax.Param) error {
	names := make([]string, len(declared))
	for i, param := range declared {
		names[i] = param.Name
	}
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		if slices.Contains(names, name) {
			continue
		}
		hint := syntax.Hint(name, names)
		if len(names) == 0 {
			hint = "; the files declare none"
		} else if hint == "" {
			hint = "; the files declare " + strings.Join(names, ", ")
		}
		return fmt.Errorf("unknown parameter %s%s", syntax.Quote(name), hint)
	}
	return nil
}
