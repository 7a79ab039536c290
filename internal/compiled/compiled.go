// Package compiled holds what is inside the public Library and Effect types, which are defined as the ones here.
//
// A game sees none of it. The tools convert a pointer, as in (*compiled.Effect)(effect).Library(), to reach the
// syntax tree of what they have loaded, and so never parse a file a second time.
package compiled

import (
	"github.com/anime/anime/internal/lang/compile"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A Library is a set of animations, both as they were parsed and as the engine runs them. It never changes.
// Its fields are private so that the public type doesn't show them.
type Library struct {
	animations []*syntax.Animation
	program    *program.Library
	effects    map[string]*Effect
	files      []string
}

// An Effect is one animation of a library.
type Effect struct {
	library *Library
	index   int
}

// Finish checks what a loader has read, and compiles it.
func Finish(loader *load.Loader) (*Library, error) {
	animations, err := loader.Finish()
	if err == nil {
		err = compile.CheckMaterials(animations)
	}
	if err != nil {
		return nil, err
	}
	l := &Library{animations, compile.Library(animations), make(map[string]*Effect, len(animations)), loader.Inputs()}
	for i, a := range animations {
		if !a.Unlisted {
			l.effects[a.Name] = &Effect{l, i}
		}
	}
	return l, nil
}

// Animations returns the checked syntax trees, in the order in which they were read.
func (l *Library) Animations() []*syntax.Animation { return l.animations }

// Program returns what the engine runs. It is nil for the zero Library.
func (l *Library) Program() *program.Library { return l.program }

// Files returns the names of the files that were read, including images and meshes.
func (l *Library) Files() []string { return l.files }

// Effect returns the effect with that name, or nil.
func (l *Library) Effect(name string) *Effect { return l.effects[syntax.FoldName(name)] }

// Library returns the effect's library. It is nil for a nil or zero Effect.
func (e *Effect) Library() *Library {
	if e == nil {
		return nil
	}
	return e.library
}

// Index returns the effect's index among its library's animations.
func (e *Effect) Index() int { return e.index }

// Animation returns the effect's syntax tree.
func (e *Effect) Animation() *syntax.Animation { return e.library.animations[e.index] }

// FirstScript returns the script that the effect starts with by default.
func (e *Effect) FirstScript() syntax.ScriptID {
	return syntax.ScriptID{Animation: e.index, Script: e.Animation().Pre.Script}
}
