package systems

import (
	"image"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
)

func (e *Engine) linkOf(library *program.Library) (*link.Link, error) {
	if l := e.program.Find(library); l != nil {
		return l, e.program.Recheck(l)
	}
	if e.program.NeedsRelink(library) {
		e.relink()
	}
	return e.program.Add(library)
}

// relink lets go of the libraries that nothing is playing, unless a tick is using them. When it is
// called depends on things that Restore doesn't bring back, so it must not reconcile or move any row.
func (e *Engine) relink() {
	if !e.busy {
		e.program.Relink(e.Effects)
	}
}

// oldLibraryTicks is how often a world that has been reloaded checks whether an old library's last sprite has gone.
const oldLibraryTicks = 128

// dropOldLibraries is called after some ticks have run.
func (e *Engine) dropOldLibraries(ticks int) {
	if e.Effects.Tick%oldLibraryTicks < uint32(ticks) && e.program.HoldsOldLibrary(e.Effects) {
		e.relink()
	}
}

// Reload restarts the running effects that library has an animation for, by name.
func (e *Engine) Reload(library *program.Library) error {
	l, err := e.linkOf(library)
	if err != nil {
		return err
	}
	e.Effects.Restarts.Reload(l)
	e.program.Supersede(library)
	e.catchUp()
	e.relink()
	return nil
}

// BindTexture sets the image of a numbered texture, or with nil takes it away.
// It refuses an image that some playing library's rect is outside.
func (e *Engine) BindTexture(number int, img image.Image) error {
	if err := e.program.CheckTexture(number, img, e.Effects); err != nil {
		return err
	}
	e.program.BindTexture(number, img)
	return nil
}

// BindMesh is BindTexture for a numbered mesh.
func (e *Engine) BindMesh(number int, m *mesh.Mesh) {
	e.program.BindMesh(number, m)
}
