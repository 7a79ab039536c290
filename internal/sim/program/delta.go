package program

import (
	"math"

	"github.com/anime/anime/components"
)

// Lanes are four numbers that are looked up together.
type Lanes = [4]float32

// A Field is a part of a delta that one kernel reads.
type Field uint8

// These are the fields, each with its lanes. Those before RandomFields may be random.
const (
	SpeedField Field = iota // x, y and z to add, after multiplying by the fourth
	MoveField               // x, y, z and angle to add
	ColorField              // r, g, b and a to add
	SizeField               // width, height and frames to add; the number of frames, negative to start from frame 0
	FloorField              // bounce, height, and SetsFloor, ClearsFloor or 0
	RandomFields
)

// The fields that are never random.
const (
	OrbitField      = RandomFields + iota // Shears
	ColorModeField                        // what r, g and b are first multiplied by, and a; 256 to wrap or 0 to clamp
	DrawsField                            // the bits that Delta.Draws adds to the generator
	AppearanceField                       // stretch, raise, kernel loop, loop record
	fieldCount
)

// A Delta is what happens to a sprite on each tick of a wait.
type Delta struct {
	Fields [fieldCount]Lanes
	// Randoms takes the place of the lanes that Archetype.RandomLanes names.
	Randoms [RandomFields][4]Random
	Draws   uint32
	// Owner is 0, or sets a kernel loop's delta apart from those of scripts that have other block ops.
	Owner uint32
}

// Deltas is a table of deltas, split so that a kernel reads only its own part of each.
type Deltas struct {
	Fields  [fieldCount][]Lanes
	Randoms [RandomFields][4][]Lanes
}

// Len returns the number of deltas.
func (s *Deltas) Len() int { return len(s.Fields[0]) }

// Add appends a delta, and returns its index.
func (s *Deltas) Add(delta *Delta) uint32 {
	for field := range s.Fields {
		s.Fields[field] = AppendDoubling(s.Fields[field], Lanes{})
	}
	for field := range s.Randoms {
		for lane := range 4 {
			s.Randoms[field][lane] = AppendDoubling(s.Randoms[field][lane], Lanes{})
		}
	}
	index := uint32(s.Len() - 1)
	s.Set(index, delta)
	return index
}

// AppendDoubling leaves less garbage than append, which grows a long list by a quarter.
func AppendDoubling[T Delta | Lanes](list []T, element T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, max(2*len(list), 1)), list...)
	}
	return append(list, element)
}

// Set replaces a delta.
func (s *Deltas) Set(index uint32, delta *Delta) {
	for field, lanes := range delta.Fields {
		s.Fields[field][index] = lanes
	}
	s.Fields[DrawsField][index][0] = math.Float32frombits(delta.Draws * Stride)
	for field, lanes := range delta.Randoms {
		for lane, noise := range lanes {
			s.Randoms[field][lane][index] = noise.Lanes()
		}
	}
}

// PageSize is how many deltas a vector can pick from at once.
const PageSize = 8

// A PageField is one field of a page's deltas, lane by lane.
type PageField = [4][PageSize]float32

// A Page is a copy of consecutive deltas, from a multiple of PageSize on. A block whose
// sprites all keep to one page reads its deltas far faster than by looking each row's up.
type Page struct {
	Fields  [fieldCount]PageField
	Randoms [RandomFields][4]PageField
}

// Fill copies the page that starts at a delta.
func (p *Page) Fill(s *Deltas, first uint32) {
	transpose := func(to *PageField, table []Lanes) {
		for slot, lanes := range table[first:][:PageSize] {
			for lane, x := range lanes {
				to[lane][slot] = x
			}
		}
	}
	for field, table := range s.Fields {
		transpose(&p.Fields[field], table)
	}
	for field, lanes := range s.Randoms {
		for lane, table := range lanes {
			transpose(&p.Randoms[field][lane], table)
		}
	}
}

// AppendRange appends count of another table's deltas, from first on.
func (s *Deltas) AppendRange(other *Deltas, first, count int) {
	for field, table := range other.Fields {
		s.Fields[field] = append(s.Fields[field], table[first:][:count]...)
	}
	for field, lanes := range other.Randoms {
		for lane, table := range lanes {
			s.Randoms[field][lane] = append(s.Randoms[field][lane], table[first:][:count]...)
		}
	}
}

// MaxDeltas is how many deltas one world may hold, since a sprite's wait has only so many bits to name one.
const MaxDeltas = 1 << components.DeltaBits

// What a delta does to the floor.
const (
	SetsFloor   = 1
	ClearsFloor = 2
)

// NoFloor is the level of a floor that isn't in force.
const NoFloor = -1e38

// The bits of a floor's state.
const (
	// FloorBounces stops the sprite's moves. Without it, the floor only keeps it from being drawn below.
	FloorBounces = 1 << iota
	// FloorExpires ends the floor with this tick.
	FloorExpires
	// FloorTouched says that the last move hit it.
	FloorTouched
)

const (
	// Slowest is the speed below which drag no longer acts, so that a sprite at rest keeps its heading.
	Slowest = 1e-15
	// LeastSpeed is the least that drag leaves on one axis, so that none decays to a subnormal.
	LeastSpeed = 1e-25
	// WrapCeiling is the last float32 below 256.
	WrapCeiling = 256 - 1.0/(1<<16)
)
