// Package store holds a world's sprites. Each sprite is a row, in a block of columns.
//
// Sprites of one Kind share a table of blocks. Nothing outside the engine can name a single sprite, so rows have no lasting
// identity and are free to move.
package store

import (
	"math"
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

// BlockRows is the most rows in a block. It leaves kernel.Group rows of each column spare, so that a kernel may start at any
// row and run past the last.
const BlockRows = ecs.ColumnRows - kernel.Group

// A Block is a run of rows. Its first Len are in use.
type Block = ecs.Block[Columns]

// Core is the columns that every sprite has. A pass touches only those that the sprite's script changes.
// The kernels' generator knows their order: see kernel/gen/birth.go.
type Core struct {
	components.TransformColumns
	components.ColorColumns
	components.SpriteColumns
	components.ScriptColumns

	// These hold the colour, a byte a channel, and the size on the tick before the last, for
	// drawing between the two. KeepsColor and KeepsSize say whether a block uses them.
	PreviousColor ecs.IntColumn
	PreviousSize  [2]ecs.Column
}

// An Optional names four columns that a block carries only if its sprites' traits need them.
type Optional int

// The optional columns.
const (
	// Motion is how far the sprite moved and turned on the last tick. A sprite without it moved by exactly its speed and spin.
	Motion Optional = iota
	// Anchor is the point that P and Y work from.
	Anchor
	// Floor is the floor that a K command has put in force. Its lanes are listed below.
	Floor
	// Trail is how far the sprite had moved within a tick at that tick's first @, and how many ticks ago that was.
	Trail
	// Contact says what happens when the sprite meets the collider or its target: see program.ContactBounce for its lanes.
	Contact
	// Surface holds where the sprite's move began, and after the contact pass the normal of what it hit: see program.SurfaceAge.
	Surface
	// AxisX and AxisY are the axes that the sprite was born on. The last lane of AxisX is negative if they are mirrored.
	AxisX
	AxisY
	// TumbleAxis is the axis that the sprite tumbles about.
	TumbleAxis
	// Ribbon holds whole numbers that tie the sprite to a ribbon. Its lanes are listed below.
	Ribbon
	// Fade is how far the sprite has blended into its next frame.
	Fade
	// Age has in its first lane how much of a tick older the sprite is drawn than its script has run. Its second is TicksLived.
	Age
	// BirthOrigin is where the sprite's effect was when it was left behind.
	BirthOrigin
	// Traveller says how the sprite gets from one place to the next. Its lanes are listed below.
	Traveller
	// Causes holds whole numbers that say which block runs on a cause. Its lanes are listed below.
	Causes
	// Impact is the motion, in the world, that the sprite's last hit cut short.
	Impact
	// Family holds whole numbers that tie a follower to its leader. Its lanes are listed below.
	Family
	// Tilt is the affine.Turn of the sprite's own axes, and TiltBefore is what that was on the tick before the last.
	Tilt
	TiltBefore
	optionalCount
)

var carriedBy = [optionalCount]program.Traits{
	Motion: program.TracksMotion, Anchor: program.Anchored, Floor: program.Floored, Trail: program.Trails,
	Contact: program.Collides | program.Reaches, Surface: program.Collides,
	AxisX: program.Aligned, AxisY: program.Aligned, TumbleAxis: program.Tumbles, Ribbon: program.InRibbon | program.StartsRibbons, Fade: program.Crossfades,
	Age: program.SpreadInAge | program.CountsTicks, BirthOrigin: program.KeepsBirthOrigin,
	Traveller: program.Paced | program.Windblown | program.HasRadius, Causes: program.HasCauses, Impact: program.HasCauses,
	Family: program.Leads | program.Follows, Tilt: program.Tilts, TiltBefore: program.Tilts,
}

// The lanes of Floor. The kernels' generator knows them.
const (
	// FloorBase is the height that K measures from.
	FloorBase = iota
	// FloorLevel is the height of the floor in force, or program.NoFloor.
	FloorLevel
	FloorBounce
	floorState
)

// The lanes of Ribbon.
const (
	// RibbonStrip is the strip that a ribbon's sprite is in, and RibbonOrdinal is its place in that strip.
	RibbonStrip = iota
	RibbonOrdinal
	// RibbonStarted is a parent's guess at the first of the strips that it adds to. It only spares a search.
	RibbonStarted
	// RibbonInterval is what the Interval of a sprite's strip was at the sprite's birth.
	RibbonInterval
)

// The lanes of Traveller.
const (
	// Pace is how many times its speed the sprite moves.
	Pace = iota
	// WindShare and Radius are its animation's fields. The radius is in the script's units.
	WindShare
	Radius
)

// The lanes of Causes. A block is named by how far its first op is from that of the sprite's animation, and 0 is none.
const (
	// HitBlock and ReachBlock are those of the contact that is in force.
	HitBlock = iota
	ReachBlock
	// DueBlock is what the sprite's next tick starts with. It may have the bits AfterHit and LeavingLoop.
	DueBlock
	// HeardOn is 1 + the tick on which it last heard a signal.
	HeardOn
)

// These are further bits of a DueBlock.
const (
	// AfterHit says that the block is that of a hit, and not of an arrival.
	AfterHit = 1 << 29
	// LeavingLoop says that the sprite has jumped out of the loop that it was waiting in.
	LeavingLoop = 1 << 28
)

// The lanes of Family, which are places in a world's table of leaders. Place 0 is no leader's.
const (
	OwnPlace = iota
	LeaderPlace
)

// Wholes returns one lane of optional columns that hold whole numbers.
func (c *Columns) Wholes(which Optional, lane int) *ecs.IntColumn {
	return (*ecs.IntColumn)(unsafe.Pointer(&c.Optional[which][lane]))
}

// RibbonLane returns one lane of the Ribbon columns.
func (c *Columns) RibbonLane(lane int) *ecs.IntColumn { return c.Wholes(Ribbon, lane) }

// TicksLived returns how many ticks each sprite has run, which is 1 after its first. The block must have the trait CountsTicks.
func (c *Columns) TicksLived() *ecs.IntColumn { return c.Wholes(Age, 1) }

// Columns are a block's data.
type Columns struct {
	*Core
	Optional [optionalCount]*ecs.Column4

	Kind
	program.Archetype
	Uniform
	// Job is scratch space for the spawn pass. It is 1 + the block's place among the blocks that are taking new rows, or 0.
	Job int32

	size size
	// registers has Archetype.Registers columns.
	registers [program.MaxRegisters / 4]*ecs.Column4
}

// Register returns one of the columns that the script keeps numbers of its own in.
func (c *Columns) Register(number uint8) *ecs.Column { return &c.registers[number/4][number%4] }

// Uniform is what all a block's rows have in common, beyond their Kind.
type Uniform struct {
	// Each of the Shortcuts is nil unless it is every row's.
	program.Shortcuts
	// Layer is every row's layer, or else MixedLayers.
	Layer int32
	// UnitScale is true if every row's Scale is 1, which spares reading it.
	UnitScale bool
}

// MixedLayers is no layer that a script can have.
const MixedLayers = math.MinInt32

// Admit must be called when rows are added from first on, with what those have in common.
func (u *Uniform) Admit(first int, rows Uniform) {
	if first == 0 {
		*u = rows
		return
	}
	if u.Page != rows.Page {
		u.Page = nil
	}
	if u.BlockOps != rows.BlockOps {
		u.BlockOps = nil
	}
	if u.Layer != rows.Layer {
		u.Layer = MixedLayers
	}
	u.UnitScale = u.UnitScale && rows.UnitScale
}

// KeepsColor reports whether PreviousColor is in use.
func (c *Columns) KeepsColor() bool {
	return c.Traits.Has(program.Interpolated) && c.Traits.Has(program.ColorChanges)
}

// KeepsSize reports whether PreviousSize is in use.
func (c *Columns) KeepsSize() bool {
	return c.Traits.Has(program.Interpolated) && c.Traits.Has(program.SizeChanges)
}

// SizeBefore returns a row's size on the tick before the last.
func (c *Columns) SizeBefore(row int, deltas *program.Deltas) [2]float32 {
	if c.KeepsSize() {
		return [2]float32{c.PreviousSize[0][row], c.PreviousSize[1][row]}
	}
	change := &deltas.Fields[program.SizeField][c.Delta(row)]
	return [2]float32{c.Size[0][row] - change[0], c.Size[1][row] - change[1]}
}

// FloorState returns a row's program.FloorBounces and other such bits.
func (c *Columns) FloorState(row int) *uint32 {
	return (*uint32)(unsafe.Pointer(&c.Optional[Floor][floorState][row]))
}

// BelowFloor reports whether a row is below the floor in force.
func (c *Columns) BelowFloor(row int) bool {
	return c.Position[1][row] < c.Optional[Floor][FloorLevel][row]
}

// Motion returns the columns that say how far each sprite moved and turned on the last tick.
func (c *Columns) Motion() *ecs.Column4 {
	if c.Optional[Motion] != nil {
		return c.Optional[Motion]
	}
	return &c.Speed
}
