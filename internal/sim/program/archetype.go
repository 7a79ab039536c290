package program

import "github.com/anime/anime/internal/digest"

// Traits say what a script's sprites need: which kernels, which optional columns, and how they are drawn.
type Traits uint64

// The traits.
const (
	// These choose the physics kernels.
	Accelerates Traits = 1 << iota
	Falls
	Drags
	Shifts
	OrbitsY
	OrbitsZ
	DeltaSetsFloor
	Turns
	// Lands means that the script has a wait that a floor may cut short.
	Lands
	// BlockOpsAreRandom means that some block op has a random operand.
	BlockOpsAreRandom

	// These are for the contact pass.
	Collides
	Reaches
	// LightFollowsContact means that the script has an F, whose light must follow a move that is cut short.
	LightFollowsContact

	// These choose the colour and size kernels.
	FadesRGB
	FadesAlpha
	Recolors
	Grows
	Animates

	// ColorChanges means that the colour may change after the opening, by a delta or in the VM.
	ColorChanges
	// SizeChanges means that the size may change by more than the delta says.
	SizeChanges
	// Interpolated means that the sprite keeps its last tick's colour and size. Every sprite has it from its world's first Update on.
	Interpolated

	// TracksMotion means that the sprite may move by more than its speed, or that something asks how far it moved.
	TracksMotion
	Anchored
	Floored
	Trails

	// These bring optional columns, and TracksMotion with them.

	// Paced means that the script has a speed along. Windblown and HasRadius mean that the animation has the field wind or radius.
	Paced
	Windblown
	HasRadius
	// HasCauses means that the script has a block that runs on a hit or an arrival, or that it Listens for a signal.
	HasCauses
	Listens
	// Leads means that the script starts children that follow it, and LeadsAttached that some of those have attach.
	Leads
	LeadsAttached
	Follows
	Tilts

	// These are for the collect pass.
	Drawn
	Covers
	// Subtracts means that the sprite may need a draw call of its own: see drawlist.Contents.Subtracting.
	Subtracts
	FacesVelocity
	// Oriented means that the sprite has a Pose other than Billboard. An Aligned one keeps the axes that it was born on, and one
	// that Tumbles has an axis of its own.
	Oriented
	Aligned
	Tumbles
	// NotPlainQuad means that the material needs more than a plain quad, as those of a mesh (Meshed) and of a ribbon (InRibbon)
	// do. StartsRibbons means that the script starts a ribbon's sprites.
	NotPlainQuad
	Meshed
	InRibbon
	StartsRibbons
	Crossfades
	Soft
	// ExactColor means that the material is Twinned.
	ExactColor
	Raised
	HiddenInFirstPerson
	// UsesBinding means that the sprite shows a numbered texture or mesh, which the game may not have bound.
	UsesBinding
	// SpreadInAge means that the sprite may be one of several that a trail, or an @ with a distance, spreads along a tick.
	SpreadInAge
	// KeepsBirthOrigin doesn't come from a script, but from the state store.LeftByMover.
	KeepsBirthOrigin
	// CountsTicks means that the sprite's material needs its age.
	CountsTicks
)

// HasDrawingColumns are the traits that bring optional columns which only drawing reads.
const HasDrawingColumns = Aligned | Tumbles | InRibbon | StartsRibbons | Crossfades | SpreadInAge | KeepsBirthOrigin | CountsTicks

// HasRareColumns are the traits that bring optional columns which few scripts need.
const HasRareColumns = Paced | Windblown | HasRadius | HasCauses | Leads | Follows | Tilts

// A Pose is how a sprite that is no billboard gets its axes.
type Pose uint8

// The poses. Lying, Hanging and Standing keep to its own axes, its frame's or the world's.
const (
	Billboard Pose = iota
	Lying          // in XZ
	Hanging        // in XY
	Standing       // a mesh, which turns about Y
	Upright
	FacingEye
	Tumbling
	Streamlined // a mesh, with its Y along its motion
)

// SeenBySystems are the traits of a sprite that a game's system sees. A system may change things that the sprite's script never
// does.
const SeenBySystems = Turns | TracksMotion | ColorChanges | SizeChanges

// Has reports whether t has any of some.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

// An Archetype is all that sets one script's sprites apart in the store. Sprites of one archetype
// share blocks, so no kernel runs on a sprite whose script has no use for it.
type Archetype struct {
	Traits Traits
	// RandomLanes has, for each field, a bit for each lane that some delta draws.
	RandomLanes [RandomFields]uint8
	Pose        Pose
	// FrameShift is the material's: see material.Material.FrameShift.
	FrameShift uint8
	// Registers is how many numbers each sprite keeps.
	Registers uint8
	// Rank is 0 unless the sprite Follows. It is then above the rank of any sprite that it may follow.
	Rank uint8
	// Group sets apart the sprites of an animation that has systems of its own. A world fills it in.
	Group uint32
	// Shapes is the same for two scripts only if their block ops differ in nothing but their numbers. It is zero if there are none.
	Shapes digest.Digest
	// Crowd is zero, unless a world has set it to keep a table for the scripts that have these shortcuts.
	Crowd Shortcuts
}

// Shortcuts let kernels read a block's numbers directly, rather than look each row's up. They serve only if all its rows have the same.
type Shortcuts struct {
	// Page holds all a script's deltas. It is nil if they aren't on one page.
	Page *Page
	// BlockOps is nil, or belongs to one script.
	BlockOps *BlockOps
}

// HasBlockOps reports whether the archetype's scripts have block ops.
func (a *Archetype) HasBlockOps() bool { return a.Shapes != digest.Digest{} }

// IsRandom reports whether any of the archetype's deltas or block ops makes random draws.
func (a *Archetype) IsRandom() bool {
	return a.RandomLanes != [RandomFields]uint8{} || a.Traits.Has(BlockOpsAreRandom)
}
