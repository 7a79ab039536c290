package running

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
)

// A Reading is a parameter as one operand of a script sees it: its value, or its place between its limits.
type Reading struct {
	// Usual is what an effect reads that has no value of its own.
	Usual float32
	// own is nil if no effect has a value of its own.
	own   []float32
	param *program.Param
	// world is the value for the effects that have none.
	world float32
}

// Read returns a parameter that a playing library declares.
func (ps *Params) Read(p *program.Param) Reading {
	setting, r := ps.byName[p.Name][p.Lane], Reading{param: p, world: p.Default}
	if setting.world != unset {
		r.world = setting.world
	}
	if setting.owners > 0 {
		r.own = setting.own
	}
	r.Usual = r.read(r.world)
	return r
}

func (r *Reading) read(value float32) float32 {
	p := r.param
	if value = min(max(value, p.Min), p.Max); p.Itself {
		return value
	}
	return (value - p.Min) / (p.Max - p.Min)
}

// Shared reports whether every effect has the usual value.
func (r *Reading) Shared() bool { return r.own == nil }

// Of returns what the effect in a slot reads.
func (r *Reading) Of(slot uint32) float32 {
	if r.own == nil {
		return r.Usual
	}
	// Choosing between two integers compiles to code without a branch, which choosing between floats doesn't.
	value, world := math.Float32bits(r.own[slot]), math.Float32bits(r.world)
	if value == math.Float32bits(unset) {
		value = world
	}
	return r.read(math.Float32frombits(value))
}
