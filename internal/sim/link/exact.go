package link

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

// WithExactColors returns a library in which an animation is drawn in 256 levels of colour, as one that names a hex colour is.
// That is the link's own library if it already does so. Otherwise it is a copy, which is linked like any other library.
// The finer levels cost a little, and with a copy only the sprites that the game gives a colour to pay for them.
func (l *Link) WithExactColors(animation int) *program.Library {
	if l.Library.Animations[animation].Material.Twinned {
		return l.Library
	}
	if l.exact == nil {
		exact := *l.Library
		exact.Animations = slices.Clone(exact.Animations)
		for i := range exact.Animations {
			if a := &exact.Animations[i]; a.Drawn {
				a.Material.Twinned, a.Scripts = true, slices.Clone(a.Scripts)
				for script := range a.Scripts {
					a.Scripts[script].Archetype.Traits |= program.ExactColor
				}
			}
		}
		l.exact = &exact
	}
	return l.exact
}
