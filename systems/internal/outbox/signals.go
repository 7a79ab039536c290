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
	// Row is the sprite's, until complete has read the rest from it.
	Row                          int
	Motion, Color, PreviousColor affine.Vec
	// Lowest is as far down as the motion may take it.
	Lowest float32
	// Serial is the sprite's. cutShort says that its move may yet be.
	Serial   uint32
	CutShort bool
}

type Event struct {
	Position       affine.Vec
	Number         int
	Effect, Serial uint32
}

func (l Light) Source() (slot uint32) { return l.Effect.Index() }

func (e Event) Source() (slot uint32) { return e.Effect }
