package analysis

import "github.com/anime/anime/internal/lang/syntax"

// Inputs are what a game can steer an effect with.
type Inputs struct {
	// Params has an element for each of the library's parameters, which says whether the effect reads it.
	Params [syntax.MaxParams]bool
	// Target says that the effect reads its target, and Collider that its sprites collide with the game's collider.
	Target, Collider bool
}

// Inputs returns what a script reads, children included.
func (z *Analyzer) Inputs(id syntax.ScriptID) Inputs {
	if known, ok := z.inputs[id]; ok {
		return known
	}
	a := z.animations[id.Animation]
	s := a.Scripts[id.Script]
	in := Inputs{Target: s.Does(syntax.Seeks), Collider: s.Does(syntax.Collides)}
	started := map[syntax.ScriptID]bool{}
	for i := range s {
		for _, arg := range s[i].Args {
			if param, ok := arg.Pick.Param(); ok {
				in.Params[a.Params[param].Index] = true
			}
		}
		if s[i].Op == syntax.OpChild {
			for child, last := syntax.Starts(z.animations, a, &s[i]); child.Script <= last.Script; child.Script++ {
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
	in.Target, in.Collider = in.Target || other.Target, in.Collider || other.Collider
	for i, read := range other.Params {
		in.Params[i] = in.Params[i] || read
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
