package systems

import (
	"image"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
)

func (e *Engine) linkOf(library *program.Library) (*link.Link, error) {
	if l := e.program.Find(library); l != nil {
		return l, nil
	}
	if e.program.NeedsRelink(library) {
		e.relink()
	}
	return e.program.Add(library)
}

// relink lets go of the libraries that no effect is playing, unless a tick is using them.
func (e *Engine) relink() {
	if !e.busy {
		e.reconcile()
		e.program.Relink()
	}
}

// Reload restarts the running effects that library has an animation for, by name.
func (e *Engine) Reload(library *program.Library) error {
	l, err := e.linkOf(library)
	if err != nil {
		return err
	}
	e.Effects.Restarts.Reload(l)
	e.catchUp()
	e.relink()
	return nil
}

// BindTexture sets the image of a numbered texture, or with nil takes it away.
// It refuses an image that some playing library's rect is outside.
func (e *Engine) BindTexture(number int, img image.Image) error {
	if e.program.CheckTexture(number, img) != nil {
		e.relink() // the rect may be in a library that has stopped playing
		if err := e.program.CheckTexture(number, img); err != nil {
			return err
		}
	}
	e.program.BindTexture(number, img)
	return nil
}

// BindMesh is BindTexture for a numbered mesh.
func (e *Engine) BindMesh(number int, m *mesh.Mesh) {
	e.program.BindMesh(number, m)
}
