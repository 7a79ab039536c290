package kernel

import (
	"math"
	"math/rand/v2"
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
)

// inputs makes up random arguments for a kernel. Two of them with the same seed make the same arguments.
type inputs struct {
	random *rand.Rand
	n      int
	// expanded makes operands columns, rather than pages.
	expanded bool
	// extreme mixes in the numbers on which instructions tend to differ.
	extreme bool
	// place returns room for some numbers, at a multiple of align of them.
	place func(count, align int) []float32
	// checked is all the memory whose contents are defined after the kernel has run.
	checked [][]float32
	sets    []*RowSet
}

// newInputs places each argument at an address that is no better aligned than it must be.
func newInputs(seed uint64, n int) *inputs {
	return &inputs{random: rand.New(rand.NewPCG(seed, 0)), n: n, expanded: seed%3 == 0, place: func(count, align int) []float32 {
		room := make([]float32, count+2*Group)
		aligned := -int(uintptr(unsafe.Pointer(&room[0]))/4) & (Group - 1)
		return room[aligned+int(seed)*align%Group:][:count]
	}}
}

const mostIndex = 0x70

// extremes are the bits of numbers that come with either sign.
var extremes = []uint32{
	0, 1, 0x007fffff, 0x00800000, // zero, subnormals and the least normal
	0x3effffff, 0x3fc00000, 0x40200000, 0x437f8000, 0x4affffff, // halves, to round
	0x4b000000, 0x4effffff, 0x4f000000, 0x4f800000, // 2²³, and where whole numbers overflow
	0x7f7fffff, 0x7f800000, 0x7fc00000, 0x7fa00000, // the greatest, infinity, and a quiet and a signalling NaN
}

// number returns a random number, which is often one that some kernel treats specially.
func (in *inputs) number() float32 {
	if in.extreme && in.random.IntN(4) == 0 {
		return math.Float32frombits(extremes[in.random.IntN(len(extremes))] | in.random.Uint32()&(1<<31))
	}
	special := []float32{0, 1, -1, 2, 0.5, 90, 180, 255, 256, 1e-16, 1e-26}
	if i := in.random.IntN(2 * len(special)); i < len(special) {
		return special[i]
	}
	return float32(in.random.NormFloat64()) * []float32{0.01, 1, 300}[in.random.IntN(3)]
}

// source returns a generator of the values that are valid in one lane of a parameter.
func (in *inputs) source(name string, lane int) func() float32 {
	whole := func(most int) func() float32 { return func() float32 { return float32(in.random.IntN(most)) } }
	bits := func(mask uint32) func() float32 {
		return func() float32 { return math.Float32frombits(in.random.Uint32() & mask) }
	}
	switch {
	case name == "color":
		return func() float32 { return float32(in.random.IntN(2048)) / 8 }
	case name == "image":
		return bits(0x7f7f000f)
	case name == "waits":
		return bits(3<<components.DeltaBits | 0xff)
	case name == "indices" || name == "items" || name == "others":
		return bits(0xf0)
	case name == "floor" && lane == 3:
		return bits(7)
	case name == "rng" || name == "serial" || name == "values":
		return bits(0xbfffffff)
	case (name == "noise" || name == "table") && lane%4 == 1:
		return func() float32 { return []float32{0, 1, -9 * program.Unit}[in.random.IntN(3)] }
	case name == "delta" && lane == 2, name == "mode" && lane < 2:
		return whole(3)
	case name == "delta" && lane == 3:
		return func() float32 { return []float32{0, 1, 0.5, 16, -16}[in.random.IntN(5)] }
	case name == "mode":
		return func() float32 { return 256 * whole(2)() }
	case name == "transforms" || name == "colors" || name == "sprites":
		// A game's system may write anything.
		nan, inf := float32(math.NaN()), float32(math.Inf(1))
		return func() float32 {
			return []float32{nan, -nan, inf, -inf, 1e30, in.number(), in.number()}[in.random.IntN(7)]
		}
	}
	return in.number
}

func (in *inputs) fill(numbers []float32, name string, lanes, rows, laneStride, rowStride int) {
	for lane := range lanes {
		next := in.source(name, lane)
		for row := range rows {
			numbers[lane*laneStride+row*rowStride] = next()
		}
	}
}

func (in *inputs) columns(name string, lanes int) Columns {
	rows := RoundUp(in.n)
	numbers := in.place((lanes-1)*ecs.ColumnRows+rows, 1)
	in.fill(numbers, name, lanes, rows, ecs.ColumnRows, 1)
	for start := 0; start < len(numbers); start += ecs.ColumnRows {
		in.checked = append(in.checked, numbers[start:][:in.n], numbers[start+rows:min(start+rows+Group, len(numbers))])
	}
	return At(&numbers[0])
}

func (in *inputs) operand(name string, lanes int) Operand {
	if in.expanded {
		return Operand{start: in.columns(name, lanes).start}
	}
	page := in.place(lanes*program.PageSize, 1)
	in.fill(page, name, lanes, program.PageSize, program.PageSize, 1)
	return Operand{At(&page[0]).start, in.columns("rng", 1)}
}

func (in *inputs) table(name string, entries int) *Lanes {
	numbers := in.place(4*entries, 1)
	in.fill(numbers, name, 4, entries, 1, 4)
	return Records(&numbers[0])
}

func (in *inputs) records(name string, width int, streamed bool) *Lanes {
	align := 1
	if streamed {
		align = width
	}
	numbers := in.place(width*RoundUp(in.n), align)
	in.fill(numbers, name, width, RoundUp(in.n), 1, width)
	in.checked = append(in.checked, numbers[:width*in.n])
	return Records(&numbers[0])
}

func (in *inputs) rowSet(string) *RowSet {
	set := (*RowSet)(At(&in.place(int(unsafe.Sizeof(RowSet{}))/4, 2)[0]).start)
	for i := range set {
		set[i] = in.random.Uint64()
	}
	in.sets = append(in.sets, set)
	return set
}

func (in *inputs) whole(name string) uint32 {
	if name == "lag" || name == "colorLag" || name == "lead" || name == "colorShare" {
		return math.Float32bits(in.random.Float32())
	}
	if name == "one" || name == "opaque" {
		return math.Float32bits(256)
	}
	if name == "shift" {
		return components.DeltaBits
	}
	return in.random.Uint32() & mostIndex
}
