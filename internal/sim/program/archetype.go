package program

// Traits say what a script's sprites need: which kernels, which optional columns, and how they are drawn.
type Traits uint64

// The traits.
const (
	// Of the physics pass.
	Accelerates Traits = 1 << iota
	Falls
	Drags
	Shifts
	OrbitsY
	OrbitsZ
	DeltaSetsFloor
	Turns
	// Lands has a wait that a floor may cut short.
	Lands
	// BlockOpsAreRandom has a stage with a random operand.
	BlockOpsAreRandom

	// Of the contact pass.
	Collides
	Reaches
	// LightFollowsContact has an F, whose light must keep to a move that is cut short.
	LightFollowsContact

	// Of the colour-and-scale pass.
	FadesRGB
	FadesAlpha
	Recolors
	Grows
	Animates

	// ColorChanges may change its colour after the opening, by a step or in the VM.
	ColorChanges
	// SizeChanges may change its size by more than its step says.
	SizeChanges
	// Interpolated is no script's. Every sprite has it from its world's first Update on.
	Interpolated

	// TracksMotion may move by more than its speed, or is asked how far it moved.
	TracksMotion
	Anchored
	Floored
	Trails

	// Of the collect pass.
	Drawn
	Covers
	Subtracts
	FacesVelocity
	// Oriented has a Pose, Aligned keeps the axes that it was born on, and Tumbles has an axis of its own.
	Oriented
	Aligned
	Tumbles
	// NotPlainQuad has a material.Material that is. Meshed and Joined are two such: a mesh, and a ribbon. Leads starts a ribbon's sprites.
	NotPlainQuad
	Meshed
	InRibbon
	StartsRibbons
	Crossfades
	Soft
	Raised
	HiddenInFirstPerson
	// UsesBinding shows a texture or a mesh that may not be bound.
	UsesBinding
)

// HasDrawingColumns are the traits that bring optional columns which only drawing reads.
const HasDrawingColumns = Aligned | Tumbles | InRibbon | StartsRibbons | Crossfades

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

// SeenBySystems are the traits of a sprite that a game's system sees, since that may change what no script does.
const SeenBySystems = Turns | TracksMotion | ColorChanges | SizeChanges

// Has reports whether t has any of some.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

// An Archetype is all that sets one script's sprites apart in the store. Sprites of one archetype
// share blocks, so no kernel runs on a sprite whose script has no use for it.
type Archetype struct {
	Traits Traits
	// RandomLanes has, for each field, a bit for each lane that some step draws.
	RandomLanes [RandomFields]uint8
	Pose        Pose
	// FrameShift is that of the material.Material.
	FrameShift uint8
	Layer      int32
	// PageNumber keeps apart scripts that have different pages.
	PageNumber uint8
	// Registers is how many numbers each sprite keeps.
	Registers uint8
	// Group sets apart the sprites of an animation that has systems of its own. A world fills it in.
	Group uint32
	// BlockOps is nil, or belongs to one script.
	BlockOps *BlockOps
}

// IsRandom reports whether any step does.
func (a *Archetype) IsRandom() bool {
	return a.RandomLanes != [RandomFields]uint8{} || a.Traits.Has(BlockOpsAreRandom)
}
