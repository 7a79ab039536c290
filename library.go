package anime

import (
	"fmt"
	"io/fs"

	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Library is a set of compiled effects that share one name space, with their images.
// It never changes, so any number of worlds and goroutines may use it at once.
type Library compiled.Library

func (l *Library) inside() *compiled.Library { return (*compiled.Library)(l) }

// An Effect is one animation of a [Library], ready to be started in a [World].
type Effect compiled.Effect

func (e *Effect) inside() *compiled.Effect { return (*compiled.Effect)(e) }

// Load reads the .anime sources and .animb bundles in fsys that match the patterns, and the images
// that they name. Patterns are those of [path.Match]. Each must match a file; wildcards pass over
// folders and hidden files. The error holds an [*Error] for each fault.
func Load(fsys fs.FS, patterns ...string) (*Library, error) {
	loader := load.New(fsys)
	loader.AddFiles(patterns...)
	return newLibrary(loader)
}

// NewLibrary makes a library from Go values, with the checks that [Load] makes.
// Image paths are looked up in fsys, which may be nil if there are none.
func NewLibrary(fsys fs.FS, animations ...Animation) (*Library, error) {
	loader := load.New(fsys)
	for i := range animations {
		animations[i].addTo(loader)
	}
	return newLibrary(loader)
}

func newLibrary(loader *load.Loader) (*Library, error) {
	library, err := compiled.Finish(loader)
	return (*Library)(library), exportErrors(err)
}

// Effect returns the effect with that name. Case matters.
func (l *Library) Effect(name string) (*Effect, error) {
	if e := l.inside().Effect(name); e != nil {
		return (*Effect)(e), nil
	}
	return nil, fmt.Errorf("unknown effect %s%s", syntax.Quote(name), syntax.Hint(name, l.Names()))
}

// Names returns the names of all the animations, in the order in which they were read.
// It leaves out the copies of descendants that like makes.
func (l *Library) Names() []string {
	animations := l.inside().Animations()
	names := make([]string, 0, len(animations))
	for _, a := range animations {
		if !a.Unlisted {
			names = append(names, a.Name)
		}
	}
	return names
}

// Name returns the animation's name.
func (e *Effect) Name() string { return e.inside().Animation().Name }
