package program

// Code says what an Op does.
type Code uint8

// The codes, each with its operands in brackets. "Sets" and "adds" act on each sprite that runs the op.
const (
	// These wait. On each tick of the wait, kernels apply Op.Delta. If the op has an
	// Op.Jump, a sprite that is below its floor at the start of any of those ticks takes the jump instead.

	Play     Code = iota // waits Op.Ticks
	PlayFor              // [ticks] waits
	Hold                 // waits one lap, or one tick if Op.Stoppable and the effect is stopped
	PlayLoop             // waits one tick for each pass of loop Op.Level
	End                  // removes the sprite, after a last tick of Op.Delta, which does nothing

	// These control the flow of the script.

	Begin        // says that the sprite is new, and is running its opening commands
	EndOpening   // says that the opening commands are over
	Loop         // [count] sets the count of loop Op.Level
	Next         // counts loop Op.Level down, and jumps unless it is done
	Forever      // jumps, unless Op.Stoppable and the effect is stopped
	Restart      // does as End does if the effect is stopped, and otherwise nothing
	RestoreCount // sets the count of loop Op.Level from the ticks that are left of its PlayLoop
	Chance       // [share] jumps over its block, but for that share of the times
	Listen       // [its place in the text, picked by its signal] jumps if the signal is waiting. Until the loop that follows it is left, its waits do so too: see Exits.Listen
	Return       // ends the block of a hit or an arrival, and leaves the sprite in the wait that it was in
	Nothing      // does nothing

	// These fill registers, in which a sprite keeps numbers of its own.

	Roll     // keeps the die numbered Op.Immediate in Op.Register
	Latch    // [any] keeps the operands that Op.Lanes names, from Op.Register on
	Keep     // [the curves' first values] keeps the lanes of the Parts in Op.Immediate that Op.Lanes names, from Op.Register on
	MarkPath // starts Op.Immediate paths at the sprite's position, the first of which is at Op.Register

	// These move the sprite.

	Place   // [x, y, z] sets the position
	Move    // [x, y, z] adds to the position
	Speed   // [x, y, z] sets the speed
	Gravity // [x, y, z] adds to the speed
	Drag    // [factor] multiplies the speed
	Rotate  // [angle, optional spin] adds to the angle, and sets the spin
	Orbit   // [degrees] turns the position and the speed about the anchor
	Offset  // [length, two for the direction] adds to the position
	Burst   // [length, two for an optional direction] adds to the speed, by default along this tick's last Offset
	Ball    // [radius, two for the direction, a random share] moves to a point within a ball
	Disc    // [the same] moves to a point within a disc
	Turn    // [degrees] turns the speed
	Aim     // turns the image along the speed
	Noise   // [strength, size, pace] adds the noise field to the speed
	Pull    // [strength, 0, 0, reach] adds speed toward the target, and puts the reach in force if Op.Lanes names it
	Toward  // [share] moves a share of the way to the target
	Box     // [x, y, z] moves to a point within a box
	Outline // [x, y] moves to a point on a rectangle's edge
	Brake   // [amount] takes from the speed's length
	Limit   // [most] caps the speed's length
	Swirl   // [amount] adds speed round the anchor's axis
	Wheel   // [degrees, x, y, z] does as Orbit does, about any axis
	Tilt    // [x, y, z] turns the sprite's own axes
	Pace    // [factor] makes the sprite move that many times its speed

	// These say what happens when the sprite meets the game's collider, or comes within reach of its target.
	// If SetContact or Pull has an Op.Jump, that leads to the block to run on the hit or the arrival.

	SetContact   // [bounce, grip, mode, reach] sets the lanes of the contact that Op.Lanes names
	ClearContact // resets those lanes, and the pace if Op.Lanes has EndsPace

	// These use the level floor of the K command.

	Bounce     // [bounce, height] lifts the sprite onto a floor, and puts that floor in force
	Land       // [0, height] does the same with no bounce, and jumps if the sprite was below the floor
	ArmLanding // [0, height] only puts Land's floor in force, for the wait that follows
	ClearFloor // ends the floor, because the loop that held it is over

	// These change how the sprite looks.

	Frame    // [frame] sets the frame
	Advance  // shows the next frame
	Size     // [width, height] adds to the size
	Scale    // [width, height] multiplies the size
	Blend    // [amb] sets the blend mode
	AddColor // [r, g, b, a] adds to the colour
	SetColor // [r, g, b, a] sets the channels that Op.Lanes names
	Hue      // [degrees] turns the hue
	SetSize  // [width, height] sets the size

	// These read what a Keep has left in the registers from Op.Immediate on.

	ScaleAlong  // [width, height] multiplies the size that was kept
	ColorAlong  // [r, g, b, a] multiplies the channels that were kept
	SpreadFrame // [frame] shows this pass's frame, on the way from the one that was kept

	// These signal to the game.

	Light // [radius] shines for this tick
	Event // [number] raises an event

	// These start children, but none if Op.Stoppable and the effect is stopped. If the children are
	// a ribbon's, Op.Jump leads to the last op from which the sprite may still add to that ribbon.

	Child           // [count, optional script] starts a whole number of them
	ChildByFraction // [count, optional script, 0, most] carries the count's fraction over in Op.Register
	ChildByRate     // is a ChildByFraction whose children are each as old as their place in the rate makes them
	ChildByDistance // [most, optional script, distance] starts one for each distance travelled, using the PathRegisters from Op.Register on
)

// CodeCount is the number of codes.
const CodeCount = int(ChildByDistance) + 1

// Adds reports whether a code that can be spread adds its operands, as opposed to arriving somewhere.
func (c Code) Adds() bool {
	return c == Move || c == Gravity || c == Rotate || c == Orbit || c == Size || c == AddColor
}

// Work returns how many of the script's commands an op counts for. Ops that the compiler adds for its own bookkeeping count for
// none.
func (c Code) Work() int { return 1 - int(bookkeeping[c]) }

var bookkeeping = [256]uint8{
	End: 1, Begin: 1, EndOpening: 1, RestoreCount: 1, Return: 1, Roll: 1, Latch: 1, Keep: 1, MarkPath: 1, ClearContact: 1, ArmLanding: 1, ClearFloor: 1,
}

// StartsChildren reports whether the code is an @.
func (c Code) StartsChildren() bool { return c >= Child }

// Flags adjust what an op does. Each has one meaning.
type Flags uint8

// The flags.
const (
	// HasOptional says that the script gave the operand that the op's code calls optional.
	HasOptional Flags = 1 << iota
	// SkipsFirstPass makes a PlayLoop wait one tick less, because earlier ops have run the loop's first pass.
	SkipsFirstPass
	// KeepsCount makes a Loop keep 1 over its count in Op.Register, for the commands that are spread over it.
	KeepsCount
	// NewbornOnly makes a MarkPath do nothing after the sprite's first tick.
	NewbornOnly
	// AngleInDegrees says that the direction of an Offset or a Burst starts with an angle, rather than with its cosine.
	AngleInDegrees
	// InForeverLoop makes a Land jump without a landing, once its effect has been stopped for Patience ticks.
	InForeverLoop
	// SpreadsChildren makes an @ spread its children along the sprite's trail.
	SpreadsChildren
	// LastListen marks the last of a loop's Listens, which asks about them all as the loop is entered.
	LastListen
)

// The values of an @'s Op.Immediate say whether the world's density may thin its children.
const (
	NeverThinned = iota
	// ThinnedInChild is for an @ that starts one child, in a script that is itself started many times.
	ThinnedInChild
	Thinned
)

// Patience is how many ticks a forever-loop goes on waiting for its landing after its effect has been stopped.
// At 60 ticks a second it leaves ten seconds of a minute for the commands that follow the loop.
const Patience = 3000

// Queues is how many queues the VM has.
const Queues = 64

// Op is one instruction for the VM.
type Op struct {
	Code  Code
	Flags Flags
	// Level is a depth of nested loops: that of the loop that the op counts, or else how many loops are around it.
	Level uint8
	// Stoppable says that the op is inside a loop that Stop ends.
	Stoppable bool
	// Ease spreads the op over the innermost loop, whose Loop op has filled Register.
	Ease     Ease
	Register uint8
	// Lanes has a bit for each lane that the op sets.
	Lanes uint8
	// Immediate is a small constant operand.
	Immediate uint8
	// Queue says which of the VM's queues the sprites wait in that are to run the op. The order of births depends on it, so it
	// is fixed on compiling, and doesn't follow the op's place in a world.
	Queue uint8
	// Delta and Operands index the library's tables. Operands is 0 for an op that has none.
	Delta, Operands uint32
	// Ticks is a Play's length. A Listen has there how far back the next Listen is whose loop it is in, or 0.
	Ticks uint32
	// Wait is filled in on linking, for a Play that needs no VM. It is the value for the sprite's Wait column.
	Wait uint32
	// Jump is counted from the op that follows.
	Jump int32
	// Animation is the one that the op belongs to, which saves every sprite from carrying that number.
	Animation uint32
}

// Has reports whether the op has a flag.
func (op *Op) Has(flag Flags) bool { return op.Flags&flag != 0 }

// Target returns where the op jumps to, given the place of the op that follows.
func (op *Op) Target(next uint32) uint32 { return next + uint32(op.Jump) }

// Exits are where a sprite continues if the loop that it waits in is ended from outside the script. They are counted from the
// wait, and 0 means that there is no such loop.
type Exits struct {
	// Break follows the innermost loop, Land the innermost that holds a !land, and Reach the innermost that holds a reach.
	Break, Land, Reach int32
	// Listen leads back to the last Listen op of the loops around the wait.
	Listen int32
}

// From returns the same exits for a wait that is further on.
func (x Exits) From(further int32) Exits {
	for _, jump := range []*int32{&x.Break, &x.Land, &x.Reach, &x.Listen} {
		if *jump != 0 {
			*jump -= further
		}
	}
	return x
}
