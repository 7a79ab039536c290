package analysis

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// Inputs are what a game can steer an effect with.
type Inputs struct {
	// Params has an element for each of the library's parameters, which says whether the effect reads it.
	Params [syntax.MaxParams]bool
	// Target says that the effect reads its target, and Collider that its sprites collide with the game's collider.
	Target, Collider bool
	// Wind says that some of its sprites drift with the world's wind.
	Wind bool
	// Signals are the names that its sprites listen for, in alphabetical order.
	Signals []string
}

// Inputs returns what a script reads, children included.
func (z *Analyzer) Inputs(id syntax.ScriptID) Inputs {
	if known, ok := z.inputs[id]; ok {
		return known
	}
	a := z.animations[id.Animation]
	s := a.Scripts[id.Script]
	in := Inputs{Target: s.Does(syntax.Seeks), Collider: s.Does(syntax.Collides), Wind: a.Wind != 0}
	started := map[syntax.ScriptID]bool{}
	for c := range s.All {
		for _, arg := range c.Args {
			if param, ok := arg.Pick.Param(); ok {
				in.Params[a.Params[param].Index] = true
			}
		}
		if listens(c) {
			in.addSignal(a.Signals[c.Link])
		}
		if c.Op == syntax.OpChild {
			for child, last := syntax.Starts(z.animations, a, c); child.Script <= last.Script; child.Script++ {
				started[child] = true
			}
		}
	}
	for child := range started {
		in.add(z.Inputs(child))
	}
	z.inputs[id] = in
	return in
}

func (in *Inputs) add(other Inputs) {
	in.Target, in.Collider, in.Wind = in.Target || other.Target, in.Collider || other.Collider, in.Wind || other.Wind
	for _, name := range other.Signals {
		in.addSignal(name)
	}
	for i, read := range other.Params {
		in.Params[i] = in.Params[i] || read
	}
}

func (in *Inputs) addSignal(name string) {
	if i, found := slices.BinarySearch(in.Signals, name); !found {
		in.Signals = slices.Insert(in.Signals, i, name)
	}
}

// Read returns the parameters that the effect reads, out of those that its library declares.
func (in *Inputs) Read(declared []syntax.Param) (params []syntax.Param) {
	for i, p := range declared {
		if in.Params[i] {
			params = append(params, p)
		}
	}
	return params
}
