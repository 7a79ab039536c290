package program

import "math"

// A sprite's generator is one number: its key plus Stride for each draw it has made.
// A draw is a hash of that number, so draws can be made in any order, or eight at once.
const (
	Stride uint32 = 0x9e3779b9
	// MixA and MixB are the hash's multipliers.
	MixA uint32 = 0x21f0aaad
	MixB uint32 = 0x735a2d97
	// KeySalt sets a child's key apart from its parent's draws.
	KeySalt uint32 = 0x5bd1e995
	// Unit scales Bits to the range from 0 up to 1.
	Unit float32 = 1.0 / (1 << 24)
)

func mix(x uint32) uint32 {
	x = (x ^ x>>16) * MixA
	return (x ^ x>>15) * MixB
}

// Bits returns the draw at a generator's state: a whole number from 0 up to 2²⁴.
func Bits(rng uint32) float32 { return float32(int32(mix(rng) >> 8)) }

// ChildKey returns the key of the child that a parent's draw starts.
func ChildKey(rng uint32) uint32 {
	x := mix(rng ^ KeySalt)
	return x ^ x>>15
}

// SeedKey returns the key of an effect's first sprite.
func SeedKey(seed uint64) uint32 { return ChildKey(ChildKey(uint32(seed>>32)) + uint32(seed)) }

// Random is a number that may be random: Base + Gain × trunc(Span × Bits(rng + Offset)).
// Numbers with one Offset share a draw.
type Random struct {
	Base, Span, Gain float32
	Offset           uint32
}

// Varies reports whether the number is drawn.
func (n Random) Varies() bool { return n.Offset != 0 }

// Middle returns about the mean of a number that is whole.
func (n Random) Middle() float32 {
	if n.Varies() {
		return n.Base + (n.Span/Unit-1)/2
	}
	return n.Base + n.Gain/2
}

// Lanes returns n as an entry of a kernel's table.
func (n Random) Lanes() Lanes { return Lanes{n.Base, n.Span, n.Gain, math.Float32frombits(n.Offset)} }

// Operands are an op's numbers.
type Operands struct {
	Lanes [4]Random
	// Draws is how many draws they take.
	Draws uint32
	// Child is the animation that a Child op starts.
	Child uint32
	// Picks is nil if no lane is picked.
	Picks *Picks
}
