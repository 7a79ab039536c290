package program

// A BlockOp is a command that doesn't fold, but that kernels run for a whole block, before the rows' steps.
//
// Each of a script's loops that has stages is a phase, numbered from 1, which its step names. Phases
// share a stage where they can, each with operands of its own. A stage leaves a row in any other phase alone.
type BlockOp struct {
	Shape
	Table BlockOpTable
	// Randoms draws the pick of each lane that is random.
	Randoms [4]PageField
	// Varies says that some lane is random or picked.
	Varies bool
	// ClampsColor says that nothing later in the tick changes the colour, and that the stage leaves it in range.
	ClampsColor bool
}

// A BlockOpTable has a stage's numbers by phase. An operand is Base + Gain × its pick.
type BlockOpTable struct{ Curve, Base, Gain PageField }

// MaxKernelLoops leaves a slot of a page for the rows that are in none.
const MaxKernelLoops = PageSize - 1

// KernelLoopLane is the lane of LookField that holds a step's phase, or 0.
const KernelLoopLane = 2

// A Shape is what phases must have in common to share a stage.
type Shape struct {
	Code Code
	// Lanes has a bit for each lane that the command changes, and RandomLanes for each that is drawn.
	Lanes, RandomLanes uint8
	// Spread says that it has a ~. Register Count then holds 1 over the loop's passes.
	Spread bool
	Count  uint8
	Picks  Picks
}

// BlockOps are a script's, in order.
type BlockOps struct {
	List []BlockOp
	// ReadsTarget says that one of them reads the target.
	Flat, ReadsTarget bool
	// ByDelta says that the tables are by the slots of the script's page, which spares finding the phases.
	ByDelta bool
}

// Ease is how a command is spread over a loop.
type Ease uint8

// The eases.
const (
	AtOnce Ease = iota
	Linear
	EaseIn
	EaseOut
	EaseInOut
)

// Curve returns how much of a command is still to do when u of its loop is left: the factors of u, u² and u³,
// and what to add before a pass. Counting from the end makes the last pass arrive exactly.
func (e Ease) Curve() *Lanes { return &curves[e] }

// Page returns the curve in every slot of a page.
func (e Ease) Page() *PageField { return &curvePages[e] }

var curvePages = func() (pages [len(curves)]PageField) {
	for ease, curve := range curves {
		for lane, x := range curve {
			for slot := range PageSize {
				pages[ease][lane][slot] = x
			}
		}
	}
	return pages
}()

var curves = [...]Lanes{AtOnce: {0, 0, 0, 1}, Linear: {1}, EaseIn: {2, -1}, EaseOut: {0, 1}, EaseInOut: {0, 3, -2}}

// The lanes of a sprite's contact, which Meet and Pull set.
const (
	ContactBounce = iota
	ContactGrip
	// ContactMode is 0, Bounces or Stops.
	ContactMode
	// ContactReach is NoReach unless a reach is in force.
	ContactReach
)

// What a sprite does on meeting the world.
const (
	Bounces = 1
	Stops   = 2
)

// NoReach is the reach of a sprite that has none in force.
const NoReach = -1

// SurfaceAge is the lane of a sprite's surface that says when it last met the world: 0, or one of these.
const (
	SurfaceAge = 3
	// HitNow says that the other lanes hold the normal.
	HitNow    = 1
	HitBefore = 2
)

// A sprite that meets the world stops short of it by Skin, and by SkinShare of the size of its coordinates,
// so that rounding never leaves it inside. A collider that is ours allows for Leeway times as much.
const (
	Skin      = 1e-5
	SkinShare = 1e-6
	Leeway    = 4
)
