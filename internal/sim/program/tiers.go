package program

// A Tier is a way of running an op. From slowest to fastest there are three. The VM can run every op, for a few
// sprites at a time. A block op runs in kernels, for a whole block. And the ops that fold into a Delta cost
// nothing of their own. This file is the one place that says which ops the two faster tiers take.
type Tier uint8

// The tiers that are faster than the VM.
const (
	// InBlockOp needs a case in the step pass's blockops.go or applier.go.
	InBlockOp Tier = 1 << iota
	// InDelta needs a case in the compiler's fold.go.
	InDelta
)

// Parts is a set of the parts of a sprite's state that the order of two ops can matter to.
type Parts uint8

// The parts.
const (
	PositionPart Parts = 1 << iota
	AnglePart
	SpeedPart
	ColorPart
	SizePart
	FramePart
	ContactPart
	PacePart
)

// Access is what an op changes, and what the change depends on. An op that only adds depends on nothing.
type Access struct{ Changes, Reads Parts }

// Commutes reports whether two ops give the same result in either order.
func (a Access) Commutes(b Access) bool { return a.Changes&b.Reads|b.Changes&a.Reads == 0 }

// fastOps has each code that some faster tier can run, at least with some operands. Any other runs only in the VM.
var fastOps = [CodeCount]struct {
	tiers  Tier
	access Access
}{
	Move:     {InDelta | InBlockOp, Access{PositionPart, 0}},
	Gravity:  {InDelta | InBlockOp, Access{SpeedPart, 0}},
	Rotate:   {InDelta | InBlockOp, Access{AnglePart, 0}},
	AddColor: {InDelta | InBlockOp, Access{ColorPart, 0}},
	Size:     {InDelta | InBlockOp, Access{SizePart, 0}},
	Speed:    {InDelta | InBlockOp, Access{SpeedPart, SpeedPart}},
	SetColor: {InDelta | InBlockOp, Access{ColorPart, ColorPart}},
	Drag:     {InDelta | InBlockOp, Access{SpeedPart, SpeedPart}},
	Orbit:    {InDelta | InBlockOp, Access{PositionPart | SpeedPart, PositionPart | SpeedPart}},

	Frame:      {InDelta, Access{FramePart, FramePart}},
	Advance:    {InDelta, Access{FramePart, FramePart}},
	Bounce:     {InDelta, Access{PositionPart, PositionPart}},
	ClearFloor: {InDelta, Access{}},
	Nothing:    {InDelta, Access{}},

	Place:      {InBlockOp, Access{PositionPart, PositionPart}},
	Turn:       {InBlockOp, Access{SpeedPart, SpeedPart}},
	Scale:      {InBlockOp, Access{SizePart, SizePart}},
	Aim:        {InBlockOp, Access{AnglePart, AnglePart | SpeedPart}},
	Noise:      {InBlockOp, Access{SpeedPart, PositionPart}},
	Pull:       {InBlockOp, Access{SpeedPart, PositionPart}},
	Toward:     {InBlockOp, Access{PositionPart, PositionPart}},
	Hue:        {InBlockOp, Access{ColorPart, ColorPart}},
	SetContact: {InBlockOp, Access{ContactPart, ContactPart}},

	Brake:       {InBlockOp, Access{SpeedPart, SpeedPart}},
	Limit:       {InBlockOp, Access{SpeedPart, SpeedPart}},
	Swirl:       {InBlockOp, Access{SpeedPart, PositionPart}},
	Wheel:       {InBlockOp, Access{PositionPart | SpeedPart, PositionPart | SpeedPart}},
	Pace:        {InBlockOp, Access{PacePart, PacePart}},
	SetSize:     {InBlockOp, Access{SizePart, SizePart}},
	ScaleAlong:  {InBlockOp, Access{SizePart, SizePart}},
	ColorAlong:  {InBlockOp, Access{ColorPart, ColorPart}},
	SpreadFrame: {InBlockOp, Access{FramePart, FramePart}},
}

// Runs reports whether a tier can run the code.
func (c Code) Runs(tier Tier) bool { return fastOps[c].tiers&tier != 0 }

// Access returns what a code that some faster tier can run does to a sprite.
func (c Code) Access() Access { return fastOps[c].access }
