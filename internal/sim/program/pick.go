package program

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// MaxRegisters is how many numbers a script may have each sprite keep.
const MaxRegisters = 128

// A Source is what picks a number.
type Source uint8

// The sources.
const (
	Unpicked Source = iota
	FromRegister
	FromParam
	FromCurve
)

// A Pick makes a lane's number Base + Gain × what a register, a parameter or a curve holds.
type Pick struct {
	Source Source
	// Register, for a curve, holds 1 over the passes of the loop at Level.
	Register, Level uint8
	// Round takes the number to the nearest whole one.
	Round bool
	Param Param
	Curve *Curve
}

// Picks has one for each lane.
type Picks [4]Pick

// A Param is one number that the game sets, or a signal. Worlds know it by its name and its lane alone.
type Param struct {
	Name              string
	Default, Min, Max float32
	Lane              ParamLane
	// Itself says that a pick is the value, and not its place between Min and Max.
	Itself bool
}

// A ParamLane tells apart the numbers that the game can set by one name.
type ParamLane uint8

// The lanes. A vector has three, and a colour four.
const (
	NumberLane ParamLane = 0
	VectorLane           = NumberLane + 1
	ColorLane            = VectorLane + 3
	SignalLane           = ColorLane + 4
	ParamLanes           = SignalLane + 1
)

// Near is $near, which the world sets as a game would set a parameter. An effect with no range is always near.
var Near = Param{Name: "near", Default: 1, Max: 1}

// dieSalt sets dice apart from draws and from children's keys.
const dieSalt uint32 = 0x2545f491

// Die returns one of the dice of the sprite or effect with that key: a number from 0 up to 1.
func Die(key, number uint32) float32 {
	return float32(Bits(ChildKey(key^dieSalt)+number*Stride) * Unit)
}

// TumbleAxis returns the axis that the sprite with a key tumbles about. It is made of two dice that no script can read.
func TumbleAxis(key uint32) affine.Vec {
	up := 1 - float32(2*Die(key, 5))
	sin, cos := affine.SinCos(float32(360 * Die(key, 6)))
	level := math.Sqrt(float64(1 - float32(up*up)))
	return affine.Vec{X: float32(level * cos), Y: up, Z: float32(level * sin)}
}

// EmittedKey returns the generator state from which the n-th sprite that the game emits into an effect gets its key.
func EmittedKey(effect, n uint32) uint32 { return ChildKey(effect+dieSalt) + n*Stride }

// These are the registers of a ChildByDistance op, from Op.Register on.
const (
	// PathStart and the two after it are where the parent was, in the world, when the path began.
	PathStart = iota
	_
	_
	// PathTeleports is how many times the effect had been teleported by then.
	PathTeleports
	// PathCarry is the fraction of the distance that the parent has travelled since its last child.
	PathCarry
	// PathTick is the last tick on which the op ran, and PathBorn is how many children it started on that tick.
	PathTick
	PathBorn
	PathRegisters
)

// Whole returns the whole part of a count that was summed from fractions. It allows for their rounding, so that ten times 0.7 is 7.
func Whole(count float64) int { return int(count + 1e-4) }
