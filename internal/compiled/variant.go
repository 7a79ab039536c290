package compiled

import (
	"github.com/anime/anime/internal/lang/compile"
	"github.com/anime/anime/internal/lang/syntax"
)

// Variant returns the effect as it is in a copy of its library, in which change has been applied to each animation.
// The copies are shallow and aren't checked again, so change must only set fields, and to values that are valid.
func (e *Effect) Variant(change func(*syntax.Animation)) *Effect {
	library := &Library{files: e.library.files}
	for _, a := range e.library.animations {
		changed := *a
		change(&changed)
		library.animations = append(library.animations, &changed)
	}
	library.program = compile.Library(library.animations)
	return &Effect{library: library, index: e.index}
}
