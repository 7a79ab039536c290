package anime

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/systems"
)

// SetViewers says where the players are, from the next tick on. An effect that has a range sleeps while
// it is a tenth more than that from all of them, and wakes within it. A sleeper has no sprites, lights or events,
// and costs next to nothing. It is still Alive, Stop ends it, and what is emitted into it is lost.
//
// An effect that goes on for ever wakes already under way. One that has an end catches up, or if
// nothing wakes it, ends at its Info's MaxLife. Waking takes a few ticks, nearest first.
//
// With no viewers, nothing sleeps. A call with a point that isn't finite, or is over 1e9, is ignored.
func (w *World) SetViewers(points ...mgl32.Vec3) { w.inside().Effects.Sleep.SetViewers(points) }

// Shift adds offset to every place that the world holds, with no motion: sprites, effects, floors,
// targets, viewers, lights, events and the noise field. The game shifts what it owns before the next
// update: its matrices, the points that a Target names, and its collider.
//
// An offset that isn't finite, or is over 1e9, is ignored. Called during an update, it waits for that to end.
func (w *World) Shift(offset mgl32.Vec3) { w.inside().Shift(offset) }

// A Snapshot is a world as it once was, held in memory. The zero Snapshot is empty and
// ready for use. Reuse it, so that saving allocates nothing, and don't copy it.
type Snapshot struct {
	_       [0]func() // snapshots don't compare
	saved   systems.Snapshot
	reloads reloadLog
}

var errNoSnapshot = errors.New("anime: the snapshot is nil")

// Save replaces what a snapshot holds by the world as it is now. It is an error to call it during an update.
func (w *World) Save(snapshot *Snapshot) error {
	if snapshot == nil {
		return errNoSnapshot
	}
	err := w.inside().Save(&snapshot.saved)
	if err == nil {
		snapshot.reloads = w.reloadLog
	}
	return err
}

// Restore takes the world back to a snapshot of it, which can be restored again. The same calls then give the same
// results, bit for bit. The handles that were alive at the Save work again, and those of later effects stay dead.
//
// It undoes any Reload since. The systems, the collider, and the bound textures and meshes stay as they are now,
// and the game's own matrices and targets are the game's to restore.
//
// An empty snapshot, another world's, or a call during an update is an error, and changes nothing.
func (w *World) Restore(snapshot *Snapshot) error {
	if snapshot == nil {
		return errNoSnapshot
	}
	err := w.inside().Restore(&snapshot.saved)
	if err == nil {
		w.reloadLog = snapshot.reloads
	}
	return err
}
