package stage

import (
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
)

// Inputs are what an effect, with its children, takes from a game.
type Inputs struct {
	Params           []syntax.Param
	Target, Collider bool
	// Solid says that the effect has solid sprites, which the floor must be able to hide.
	Solid bool
	// Flat asks for the stage of a 2D effect, whatever the effect is.
	Flat bool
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

// Sources are the parsed files, which tell what a library doesn't.
type Sources struct {
	animations []*syntax.Animation
	Params     []syntax.Param
}

// Add takes a file as it was parsed.
func (s *Sources) Add(animations []*syntax.Animation, params []syntax.Param) {
	s.animations, s.Params = append(s.animations, animations...), append(s.Params, params...)
}

// Link resolves the names. It forgets everything if they don't fit, as when a save came between two reads.
func (s *Sources) Link(report *syntax.Report) {
	if s.Params = syntax.Check(s.animations, s.Params, report); report.Err() != nil {
		*s = Sources{}
	}
}

// first returns the script that an effect starts with.
func (s *Sources) first(name string) (id syntax.ScriptID, known bool) {
	i := slices.IndexFunc(s.animations, func(a *syntax.Animation) bool { return a.Name == name })
	if i < 0 {
		return id, false
	}
	return syntax.ScriptID{Animation: i, Script: s.animations[i].Pre.Script}, true
}

// Settles returns about how many ticks an effect that need never end takes to look as it will from then on.
func (s *Sources) Settles(name string) int64 {
	if first, known := s.first(name); known {
		return analysis.New(s.animations).Settles(first)
	}
	return 0
}

// InputsOf returns none for a name that the files lack.
func (s *Sources) InputsOf(name string) Inputs {
	first, known := s.first(name)
	if !known {
		return Inputs{}
	}
	read := analysis.New(s.animations).Inputs(first)
	family := s.family(nil, first, map[syntax.ScriptID]bool{})
	in := Inputs{Target: read.Target, Collider: read.Collider, Placeholders: placeholdersFor(family, s.animations)}
	in.Solid = slices.ContainsFunc(family, func(a *syntax.Animation) bool { return a.Solid })
	for index, param := range s.Params {
		if read.Params[index] {
			in.Params = append(in.Params, param)
		}
	}
	return in
}

// family appends the animation of a script that hasn't been seen, and of each that it starts.
func (s *Sources) family(all []*syntax.Animation, id syntax.ScriptID, seen map[syntax.ScriptID]bool) []*syntax.Animation {
	if seen[id] {
		return all
	}
	seen[id] = true
	a := s.animations[id.Animation]
	all = append(all, a)
	for _, command := range a.Scripts[id.Script] {
		if command.Op != syntax.OpChild {
			continue
		}
		for child, last := syntax.Starts(s.animations, a, &command); child.Script <= last.Script; child.Script++ {
			all = s.family(all, child, seen)
		}
	}
	return all
}
