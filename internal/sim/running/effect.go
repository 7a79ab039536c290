// Package running holds the effects that have been started. A game's Handle names one of them.
//
// A game's calls only change an effect's record and add the effect to a list. The engine later reconciles the sprites of
// all the listed effects in one pass. So a thousand calls cost one pass over the sprites, and are safe inside a callback.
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
	// Origin and Scale are the effect's frame until its State is Local, after which Origin stays where it started.
	// So long as the frame is upright
	// and still, its sprites are stored in world coordinates, and cost no more than any other.
	Origin affine.Vec
	Scale  float32
	// Animation counts from the start of the effect's own library.
	Animation uint32
	Key       uint32
	// RibbonTicks is what its ribbons' sprites have for TicksLived, if they count ticks. A new one takes it over, so that a ribbon's
	// image slides as one piece, and goes on sliding when a beam is laid again. Workers write it atomically.
	RibbonTicks uint32
	// State is what the effect adds to the state of its sprites, except for SitsOut. It never has Attached or Mirrored, which
	// differ from sprite to sprite.
	State store.State
	// Pending says that its first sprite has yet to be placed.
	Pending         bool
	Stopped, Killed bool
	// Overdue says that it has been stopped for program.Patience of its own ticks.
	Overdue bool
	// Purge says that its sprites are to be removed when it is next reconciled.
	Purge bool
	// Lingers says that it has had stand-ins for sprites that died unseen, so its record must outlast its last sprite by an update.
	Lingers bool
	// Lit is a temporary mark of the signal pass. It says that the effect has lights from this tick, which replace its older ones.
	Lit bool
	// Asleep says that the effect is out of range. It then has no sprites.
	Asleep bool
	// Signalled says that the game has ever given it a signal.
	Signalled bool

	// changed and emptied say that it is on the set's list of that name.
	changed, emptied bool
	// seeks says that it plays a library that has Seeks. hasParams says that some Setting may hold something for it.
	seeks, hasParams bool
	// inherits says that it plays a library that has Inherits.
	inherits bool
	// hasRange says that Sleep keeps a rangeState for it.
	hasRange bool
	live     int32
	areas    uint32
	// rank is the number of its priority's rank in the Budget, or 0 if its priority is 0.
	rank uint32
}

// Extras holds the fields that most effects don't need, which keeps an Effect small.
// An effect that has only a position, a scale and areas does without them.
type Extras struct {
	// Unread says that Follow has yet to say where the effect is.
	Unread bool
	// Pause says that the game wants the effect paused. When it is cleared, the State stays Paused until the next tick.
	Pause bool
	// pausedAt is its tick fraction at the moment that it was paused.
	pausedAt TickFraction
	clock    ownClock
	inUse    bool
	// mover is in use if the effect has a matrix.
	mover mover
	// Prewarm is in ticks.
	Prewarm int32
	// If hasStart is set, start replaces the animation's own starting state.
	start    program.Start
	hasStart bool
	owner    uint64
	// target is the game's SpawnOptions.Target, which is read on every update.
	target *mgl32.Vec3
	// emitted counts all the sprites that the game has emitted into it, and unborn counts those that are still waiting to be born.
	emitted uint32
	unborn  int32
	// If any are unborn, firstUnborn and lastUnborn are the ends of their chain in Emissions.list.
	firstUnborn, lastUnborn int32
}

// TickFraction is where a picture stands between the last two ticks.
type TickFraction struct {
	// Lag is how far behind the last tick sprites are drawn, in ticks.
	Lag float32
	// Lead is how much of that tick's motion is added to lights, which shine from where it began.
	Lead float32
}

// AtBirth is the tick fraction that shows a newborn sprite as its opening commands left it.
var AtBirth = TickFraction{Lag: 1}

// Sprites returns how many live sprites the effect has.
func (fx *Effect) Sprites() int { return int(fx.live) }

// Paused reports whether the effect's sprites stand still.
func (fx *Effect) Paused() bool { return fx.State&store.Paused != 0 }

// StateOf returns the state of one of the effect's sprites.
func (fx *Effect) StateOf(attached bool) store.State {
	if attached {
		return fx.State&^store.SitsOut | store.Attached
	}
	return fx.State &^ (store.SitsOut | store.Local)
}

// Start returns the state that the first sprite starts with.
func (fx *Effect) Start() *program.Start {
	if fx.hasStart {
		return &fx.start
	}
	return &fx.Link.Library.Animations[fx.Animation].Start
}

// HasEmitted reports whether the game has ever emitted a sprite into the effect.
func (fx *Effect) HasEmitted() bool { return fx.emitted > 0 }

// HasRows reports whether any of the effect's sprites may be in the store.
func (fx *Effect) HasRows() bool { return fx.Purge || !fx.Pending && !fx.Asleep }

// Rehearsable reports whether the effect's unborn sprites may be given stand-ins now.
func (fx *Effect) Rehearsable() bool { return !fx.Purge && !fx.Paused() && !fx.Dormant() }
