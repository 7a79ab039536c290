package program

// A sprite's chance is one number: its key plus Stride for each draw it has made.
// A draw is a hash of that number, so draws can be made in any order, or eight at once.
const (
	Stride uint32 = 0x9e3779b9
	// MixA and MixB are the hash's multipliers.
	MixA uint32 = 0x21f0aaad
	MixB uint32 = 0x735a2d97
	// Unit scales Bits to the range from 0 up to 1.
	Unit float32 = 1.0 / (1 << 24)
)

func mix(x uint32) uint32 {
	x = (x ^ x>>16) * MixA
	return (x ^ x>>15) * MixB
}

// Bits returns the draw at chance: a whole number from 0 up to 2²⁴.
func Bits(chance uint32) float32 { return float32(int32(mix(chance) >> 8)) }

// ChildKey returns the key of the child that a parent's draw at chance starts.
func ChildKey(chance uint32) uint32 {
	x := mix(chance ^ 0x5bd1e995)
	return x ^ x>>15
}

// SeedKey returns the key of an effect's first sprite.
func SeedKey(seed uint64) uint32 { return ChildKey(ChildKey(uint32(seed>>32)) + uint32(seed)) }

// Operands are an op's numbers. Lane i is Base[i], plus, if Draw[i] is not 0,
// Gain[i] × trunc(Range[i] × Bits) for the op's Draw[i]-th draw. Lanes may share a draw.
type Operands struct {
	Base, Range, Gain Lanes
	Draw              [4]uint8
	Draws             uint32
}

// Lane returns one operand, for a sprite whose chance is as it was before the op.
func (o *Operands) Lane(i int, chance uint32) float32 {
	return o.Base[i] + Drawn(o.Range[i], o.Gain[i], chance+uint32(o.Draw[i])*Stride)
}

// Drawn returns gain × trunc(span × Bits(chance)).
func Drawn(span, gain float32, chance uint32) float32 {
	return float32(gain * float32(int32(span*Bits(chance))))
}
