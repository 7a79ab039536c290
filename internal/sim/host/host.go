// Package host holds the plain data that passes between package anime and the engine.
// Package anime documents what each field means to a game.
package host

import (
	"errors"
	"image"
	"image/color"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// Config sets up an engine. Zero values stand for the defaults.
type Config struct {
	Seed       uint64
	Workers    int
	MaxSprites int
	TickRate   int
	MaxCatchUp time.Duration
	YDown      bool
	MaxWork    int64
}

// DefaultMaxSprites is the budget of a world that is given none.
const DefaultMaxSprites = 1 << 20

// These are the commands that may run in one tick of a world that is given no MaxWork.
const (
	// WorkPerSprite is what an effect may run for each of its sprites.
	WorkPerSprite = 32
	// WorkPerBirth is what a sprite may also run on its first tick, beyond the commands that come before its first loop.
	WorkPerBirth = 96
	// WorkPerChild is what a sprite may also run for each @ that starts any children.
	WorkPerChild = 32
	// SpareWork is what all the world's effects together may run beyond those allowances.
	SpareWork = 1 << 20
)

// MostStartingWork returns the most commands that WorkPerBirth and WorkPerChild allow in one tick, to all the effects that
// were started from one animation. It is needed because a script can ask for far more children than the budget admits.
func MostStartingWork(maxSprites int) int64 {
	return WorkPerSprite * int64(max(maxSprites, DefaultMaxSprites))
}

// Spawn describes an effect to start.
type Spawn struct {
	Position, Direction mgl32.Vec3
	Matrix              *mgl32.Mat4
	Follow              func() (mgl32.Mat4, bool)
	Where               uint32
	Owner, Seed         uint64
	Scale               float32
	Tint                mgl32.Vec4
	Prewarm             time.Duration
	// Params, Vectors and Colors must all be declared by the library.
	Params   map[string]float32
	Vectors  map[string]mgl32.Vec3
	Colors   map[string]color.Color
	Target   *mgl32.Vec3
	Layer    int
	Priority int
	Range    float32
	// Start replaces the animation's own, if HasStart.
	Start    program.Start
	HasStart bool
}

// An Adjustment changes how a sprite that the game emits starts. Its zero value changes nothing.
type Adjustment struct {
	Speed mgl32.Vec3
	// Color replaces the sprite's own if HasColor. 128 means 1.0.
	Color    mgl32.Vec4
	HasColor bool
	Frame    int
	Scale    float32
}

// ErrBudget is the reason that an effect didn't start in a full world.
var ErrBudget = errors.New("anime: the world is at its sprite budget")

// ErrWork is the reason that an effect was ended for running too many commands.
var ErrWork = errors.New("anime: the effect did too much work in one tick")

// UnknownParam is the error of setting a parameter, or giving a signal, that an effect's library doesn't declare.
type UnknownParam struct {
	Name     string
	Declared []program.Param
}

func (e *UnknownParam) Error() string { return "anime: unknown parameter " + strconv.Quote(e.Name) }

// View is a camera to collect for.
type View struct {
	View, Projection mgl32.Mat4
	FirstPerson      bool
	Owner            uint64
	Areas            uint32
	PixelSnap        image.Point
	Planar           bool
	Tilt             float32
	SortByY          bool
	Cull             bool
	Layers           LayerRange
	Rewind           float32
}

// LayerRange is the layers from From up to To, or all if it is zero.
type LayerRange struct{ From, To int }

// Light is what an F command leaves.
type Light struct {
	Position, Color mgl32.Vec3
	Radius          float32
	Effect          ecs.Entity
}

// Event is what an N command leaves.
type Event struct {
	Position      mgl32.Vec3
	Number        int
	Effect        ecs.Entity
	Normal, Speed mgl32.Vec3
}

// Stats are an engine's counts.
type Stats struct {
	Effects, Live, Drawn                                int
	Dropped                                             uint64
	Asleep                                              int
	Displaced, DroppedLights, DroppedEvents, Overworked uint64
}

// Command is something that a handle does to its effect.
type Command uint8

// The commands.
const (
	Stop Command = iota
	Kill
	Pause
	Resume
	Hide
	Show
)
