package outbox

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
)

// Light is an F command. Its vectors and radius are in its sprite's stored coordinates.
type Light struct {
	Position        affine.Vec
	Radius          float32
	Local, Attached bool
	Effect          ecs.Entity
	// Row is the sprite's row. It is valid only until the step pass has read the colour and motion from it.
	Row                          int
	Motion, Color, PreviousColor affine.Vec
	// Lowest is the least height that the motion may take the light to.
	Lowest float32
	// Serial is the sprite's serial number. CutShort says that the contact pass may yet shorten the sprite's move.
	Serial   uint32
	CutShort bool
}

// Event is an N command. Its position is in the world, Effect is a slot, and Serial is the sprite's serial number.
type Event struct {
	Position       affine.Vec
	Number         int
	Effect, Serial uint32
	// Normal and Speed are zero unless it comes from the block of a hit.
	Normal, Speed affine.Vec
}

// Source returns the slot of the light's effect.
func (l Light) Source() (slot uint32) { return l.Effect.Index() }

// Source returns the slot of the event's effect.
func (e Event) Source() (slot uint32) { return e.Effect }
