package program

// Code says what an Op does.
type Code uint8

// The codes, each with its operands in brackets. A code that waits plays Op.Step meanwhile, and if it
// has an Op.Jump, a sprite that is below its floor at the start of any of those ticks jumps instead.
const (
	Play     Code = iota // wait Op.Ticks
	PlayFor              // [ticks] wait
	Hold                 // wait a lap, or one tick if Stoppable and the effect is stopped
	PlayLoop             // wait a tick for each pass of loop Op.Level, but for the first if Optional
	End                  // remove the sprite, after the idle Op.Step

	Begin        // the sprite is new
	EndOpening   // its opening commands are over
	Loop         // [count] set the count of loop Op.Level, and if Optional keep 1 over it in Op.Register
	Next         // count down loop Op.Level, and jump unless it is done
	Forever      // jump, unless Stoppable and the effect is stopped
	Restart      // do as End if the effect is stopped
	RestoreCount // set the count of loop Op.Level from what is left of its PlayLoop

	Roll     // keep die Op.Level in Op.Register
	Latch    // [any] keep Op.Lanes of them, from Op.Register on
	MarkPath // start the ways of Op.Level Strews here, from that at Op.Register on; if Optional, only for a newborn

	Place        // [x, y, z] set the position
	Move         // [x, y, z] add to it
	Speed        // [x, y, z] set the speed
	Gravity      // [x, y, z] add to it
	Drag         // [factor] multiply it
	Rotate       // [angle, spin] add to the angle, and set the spin if Optional
	Orbit        // [degrees] turn about the anchor
	Offset       // [length, two for the direction] move
	Burst        // [length, two for the direction] add speed: along this tick's last Offset unless Optional
	Ball         // [radius, two for the direction, a draw] move to within it
	Disc         // the same, in a plane
	Turn         // [degrees] turn the speed
	Aim          // turn the image along the speed
	Noise        // [strength, size, pace] add the noise field to the speed
	Pull         // [strength, 0, 0, reach] add speed toward the target, and put the reach in force if Op.Lanes has it
	Toward       // [share] move toward the target
	SetContact   // [bounce, grip, mode, reach] set Op.Lanes of the contact
	ClearContact // end Op.Lanes of the contact

	Bounce     // [bounce, height] lift the sprite onto a floor, and put the floor in force
	Land       // [0, height] the same, with no bounce, and jump if it was below
	ArmLanding // [0, height] only put Land's floor in force, for the wait that follows
	ClearFloor // the loop that held the floor is over

	Frame    // [frame] set the frame
	Advance  // show the next frame
	Size     // [width, height] add to the size
	Scale    // [width, height] multiply it
	Blend    // [amb] set the blend mode
	AddColor // [r, g, b, a] add to the colour
	SetColor // [r, g, b, a] set it, alpha only if Optional
	Hue      // [degrees] turn the hue

	Light           // [radius] shine for this tick
	Event           // [number] tell the game
	Child           // [count, script] start children, on that script if Optional; none if Stoppable and the effect is stopped. For a ribbon, no more come after op Op.Jump
	ChildByFraction // [count, script, 0, most] Child with the count's fraction kept in Op.Register
	ChildByDistance // [most, script, distance] Child by the way come, with the StrewRegisters from Op.Register on
)

// Adds reports whether a code that can be spread adds its operands, as opposed to arriving somewhere.
func (c Code) Adds() bool {
	return c == Move || c == Gravity || c == Rotate || c == Orbit || c == Size || c == AddColor || c == Hue
}

// Work returns how many of the script's commands an op counts for. Those that only keep the books count for none.
func (c Code) Work() int {
	const free = 1<<End | 1<<Begin | 1<<EndOpening | 1<<RestoreCount | 1<<Roll | 1<<Latch | 1<<MarkPath | 1<<ClearContact | 1<<ArmLanding | 1<<ClearFloor
	return int(^uint64(free) >> (c & 63) & 1)
}

// StartsChildren reports whether the code is an @.
func (c Code) StartsChildren() bool { return c >= Child }

// Op is one instruction.
type Op struct {
	Code  Code
	Level uint8
	// Optional says that the command's optional last operand was given.
	Optional  bool
	Stoppable bool
	// Ease spreads the op over the innermost loop, whose Loop op has filled Register.
	Ease     Ease
	Register uint8
	// Lanes has a bit for each lane that the op sets. For Offset and Burst, it says that the angle is in degrees.
	Lanes uint8
	// Delta and Operands index the library's tables. Operands 0 are none.
	Delta, Operands uint32
	Ticks           uint32
	// Wait is set on linking, for a Play that needs no VM: it is the sprite's next wait.
	Wait uint32
	// Jump is counted from the op that follows.
	Jump int32
	// Animation is the op's owner, which saves every sprite from carrying it.
	Animation uint32
}

// Target returns where the op jumps to, given the place of the op that follows.
func (op *Op) Target(next uint32) uint32 { return next + uint32(op.Jump) }

// Exits are where a sprite goes on if its wait's loop is ended from outside. They count from the wait, and 0 is nowhere.
type Exits struct {
	// Break follows the innermost loop, Land the innermost that holds a !land, and Reach the innermost that holds a reach.
	Break, Land, Reach int32
}

// From returns the same exits for a wait that is further on.
func (x Exits) From(further int32) Exits {
	for _, jump := range []*int32{&x.Break, &x.Land, &x.Reach} {
		if *jump != 0 {
			*jump -= further
		}
	}
	return x
}

// Cursor is a sprite's place in its script.
type Cursor struct {
	// PC is the op to run when the wait ends. The op before it is the wait.
	PC uint32
	// Loops holds how many more times each open loop repeats.
	Loops [4]uint16
	// Laps is how many more of LapTicks the wait lasts.
	Laps uint32
}

// SealedCursor hides a Cursor from the public component that is defined as one.
type SealedCursor struct{ cursor Cursor }

// Open returns the cursor.
func (s *SealedCursor) Open() *Cursor { return &s.cursor }
