package components

import (
	"github.com/anime/anime/ecs"
)

// ScriptVM is a sprite's place in its script.
type ScriptVM struct {
	// PC is the op to run when the current wait ends. The op before it is that wait.
	PC uint32
	// Loops holds how many more times each open loop repeats, outermost first.
	Loops [4]uint16
	// Laps is how many more times LapTicks the wait lasts, once the ticks in the Wait column have run out.
	Laps uint32
}

// ScriptColumns holds the script state of a block of sprites. The script pass updates it.
type ScriptColumns struct {
	// Wait packs the ticks that are left of the current wait above the index of
	// the delta that is applied on each of them. One subtraction then counts it down.
	Wait ecs.IntColumn
	// RNG is the state of each sprite's own random number generator.
	RNG ecs.IntColumn
	// Effect is the slot of the running effect that the sprite belongs to.
	Effect ecs.IntColumn
	// Serial numbers sprites in the order of their births, so that those at one depth can be drawn oldest first.
	Serial ecs.IntColumn
	// VM is read only when a wait ends, and then whole, so each row's is kept together. They take turns in
	// four columns, which keeps every one near its own row, as the small blocks that share their columns need.
	VM [4][ecs.ColumnRows / 4]ScriptVM
}

// How the Wait column is packed.
const (
	// DeltaBits is how many of the low bits hold the index of the delta.
	DeltaBits = 20
	// OneTick is what one tick adds to a wait.
	OneTick = 1 << DeltaBits
	// LapTicks is the most ticks that the column can hold. A longer wait is cut into laps of this length.
	LapTicks = 1<<(32-DeltaBits) - 1
)

// Cursor returns a row's place in its script.
func (c *ScriptColumns) Cursor(row int) *ScriptVM { return &c.VM[uint(row)%4][uint(row)/4] }

// Delta returns the index of the delta that a row's wait applies.
func (c *ScriptColumns) Delta(row int) uint32 { return c.Wait[row] % OneTick }

// Ticks returns how many ticks of a row's wait are left, not counting its laps.
func (c *ScriptColumns) Ticks(row int) uint32 { return c.Wait[row] / OneTick }

// SetWait sets a row's delta, and its ticks, which are at most LapTicks.
func (c *ScriptColumns) SetWait(row int, delta, ticks uint32) { c.Wait[row] = ticks*OneTick | delta }
