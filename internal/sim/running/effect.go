// Package running holds the effects that have been started: what a handle names.
//
// A game's calls only change an effect's record, and list it. The passes then bring the sprites of all
// listed effects into line, so a thousand calls cost one sweep and are safe from a callback.
package running

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// An Effect is what a first sprite and all its descendants share.
type Effect struct {
	Link *link.Link
	// Extras is shared, and zero, until the effect needs its own.
	*Extras
	// Origin and Scale are the effect's frame until its State is Local. So long as the frame is upright
	// and still, its sprites are stored in world coordinates, and cost no more than any other.
	Origin affine.Vec
	Scale  float32
	// Animation counts from the start of the effect's own library.
	Animation uint32
	Key       uint32
	// State has neither Attached nor Mirrored.
	State store.State
	// Pending says that its first sprite has yet to be placed.
	Pending         bool
	Stopped, Killed bool
	// Purge has the next sweep remove its sprites.
	Purge bool
	// Lit marks it while this tick's lights replace its older ones.
	Lit bool
	// Asleep is out of range, and has no sprites.
	Asleep bool

	// changed and emptied say that it is on the set's list of that name.
	changed, emptied bool
	// readsWorld says that it plays a library that Senses, and hasParams that it has had one of its own.
	readsWorld, hasParams bool
	// hasRange says that it has a vigil.
	hasRange bool
	live     int32
	areas    uint32
	// rank is 1 + its place among the set's, or 0.
	rank uint32
}

// Extras is what an effect with only a position, a scale and areas does without.
type Extras struct {
	// mover is in use if the effect has a matrix.
	mover mover
	// Unread says that Follow has yet to say where the effect is.
	Unread bool
	// Pause is what the game wants. The State stays Paused until the tick that resumes it.
	Pause bool
	// pausedAt is its phase at the moment that it was paused.
	pausedAt TickFraction
	clock    ownClock
	inUse    bool
	// Prewarm is in ticks.
	Prewarm int32
	// start replaces the animation's own, if hasStart.
	start    program.Start
	hasStart bool
	owner    uint64
	// target is read on every update.
	target *mgl32.Vec3
	// emittedFrom are the libraries that the game has emitted from. emitted counts those sprites, and unborn the ones that wait.
	emittedFrom []*link.Link
	emitted     uint32
	unborn      int32
	// reloadedParams are the parameters of the last library that a Reload left it playing through.
	reloadedParams []program.Param
}

// TickFraction is where a picture stands between the last two ticks.
type TickFraction struct {
	// Lag is how far behind the last tick sprites are drawn, in ticks.
	Lag float32
	// Lead is how much of that tick's motion is added to lights, which shine from where it began.
	Lead float32
}

// Paused reports whether the effect's sprites stand still.
func (fx *Effect) Paused() bool { return fx.State&store.Paused != 0 }

// StateOf returns the state of one of the effect's sprites.
func (fx *Effect) StateOf(attached bool) store.State {
	if attached {
		return fx.State | store.Attached
	}
	return fx.State &^ store.Local
}

// Start returns the state that the first sprite starts with.
func (fx *Effect) Start() *program.Start {
	if fx.hasStart {
		return &fx.start
	}
	return &fx.Link.Library.Animations[fx.Animation].Start
}

// HasRows reports whether any of the effect's sprites may be in the store.
func (fx *Effect) HasRows() bool { return fx.Purge || !fx.Pending && !fx.Asleep }
