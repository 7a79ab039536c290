package stage

import (
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
)

// Inputs are what an effect, with its children, takes from a game.
type Inputs struct {
	Params                 []syntax.Param
	Signals                []string
	Target, Collider, Wind bool
	// Family has the effect's animation and those of its descendants, once for each of their scripts that may run.
	Family []*syntax.Animation
	// Solid says that the effect has solid sprites, which the floor must be able to hide.
	Solid bool
	// Flat asks for the stage of a 2D effect, whatever the effect is.
	Flat bool
	// Deep asks for the 3D stage even if the effect keeps to one plane. Flat overrides it.
	Deep bool
	// Tilt, unless it is 0, also asks for the 2D stage, with the ground shown as in a top-down game.
	Tilt float32
	// Config configures every world that the effect plays in, except for the seed and the tick rate.
	Config       anime.Config
	Placeholders Placeholders
}

// Take returns a take of a single copy of the effect, with no room and no drifting target.
func (in Inputs) Take(effect *anime.Effect, seed uint64, set Settings) Take {
	return Take{Effect: effect, Seed: seed, First: set, Config: in.Config, placeholders: in.Placeholders}
}

// Settles returns about how many ticks an endless effect takes to reach its steady state.
func Settles(effect *anime.Effect) int64 {
	inside := (*compiled.Effect)(effect)
	return analysis.New(inside.Library().Animations()).Settles(inside.FirstScript())
}

// InputsOf works out what an effect takes from a game. A nil effect takes nothing.
func InputsOf(effect *anime.Effect) Inputs {
	if effect == nil {
		return Inputs{}
	}
	inside := (*compiled.Effect)(effect)
	library, first := inside.Library().Animations(), inside.FirstScript()
	read := analysis.New(library).Inputs(first)
	family := appendFamily(nil, library, first, map[syntax.ScriptID]bool{})
	return Inputs{
		Params: read.Read(inside.Animation().Declared), Signals: read.Signals, Target: read.Target, Collider: read.Collider, Wind: read.Wind,
		Solid:        slices.ContainsFunc(family, func(a *syntax.Animation) bool { return a.Solid }),
		Placeholders: placeholdersFor(family, library), Family: family,
	}
}

// appendFamily appends the animation of a script, and those of all the scripts that it starts, unless they have been seen.
func appendFamily(family, library []*syntax.Animation, id syntax.ScriptID, seen map[syntax.ScriptID]bool) []*syntax.Animation {
	if seen[id] {
		return family
	}
	seen[id] = true
	a := library[id.Animation]
	family = append(family, a)
	for command := range a.Scripts[id.Script].All {
		if command.Op != syntax.OpChild {
			continue
		}
		for child, last := syntax.Starts(library, a, command); child.Script <= last.Script; child.Script++ {
			family = appendFamily(family, library, child, seen)
		}
	}
	return family
}
