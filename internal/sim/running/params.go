package running

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// A Setting is what the game has set one parameter to. Settings go by name, and so outlast a Reload.
type Setting struct {
	// own has each effect's own value, by slot, and world is the value for the effects that have none. Any of them may be unset.
	world float32
	own   []float32
	// owners counts the elements of own that are set.
	owners int
	// accepted says, by slot, that the game may set it on an effect whose own library doesn't declare it.
	accepted []bool
	// declared says that some library has declared it. Until then, own and accepted are empty.
	declared bool
}

const unset = -1

// Params holds the values that the game has given to parameters, for the world and for single effects.
type Params struct {
	set    *Set
	byName map[string]*Setting
	all    []*Setting
	// near is the setting of $near. It is nil until some library reads that.
	near *Setting
	// slots is the length of each declared setting's tables.
	slots int
}

func (ps *Params) named(name string) *Setting {
	setting := ps.byName[name]
	if setting == nil {
		if ps.byName == nil {
			ps.byName = map[string]*Setting{}
		}
		setting = &Setting{world: unset}
		ps.byName[name], ps.all = setting, append(ps.all, setting)
	}
	return setting
}

// reserve makes room for the parameters of a library's effect in a slot, so that setting them allocates nothing.
func (ps *Params) reserve(l *link.Link, slot uint32) {
	if len(l.Library.Params) == 0 && !l.Library.ReadsNear || l.HasSettings && int(slot) < ps.slots {
		return
	}
	l.HasSettings = true
	for _, p := range l.Library.Params {
		ps.named(p.Name).declared = true
	}
	if l.Library.ReadsNear {
		ps.near = ps.named(program.Near.Name)
		ps.near.declared = true
	}
	if int(slot) >= ps.slots {
		ps.slots = int(slot+slot/2) + 64
	}
	ps.growTables()
}

func (ps *Params) growTables() {
	for _, s := range ps.all {
		if more := ps.slots - len(s.own); s.declared && more > 0 {
			last := uint32(ps.slots - 1)
			s.own, s.accepted = reuse.Cover(slices.Grow(s.own, more), last, unset), reuse.Cover(slices.Grow(s.accepted, more), last, false)
		}
	}
}

func (s *Setting) set(slot uint32, fx *Effect, value float32) {
	if s.own[slot] == unset {
		s.owners++
	}
	s.own[slot], fx.hasParams = value, true
}

func (ps *Params) setNear(slot uint32, fx *Effect, near float32) {
	if ps.near != nil && int(slot) < len(ps.near.own) {
		near, _ = clamped(near)
		ps.near.set(slot, fx, near)
	}
}

func (ps *Params) forget(slot uint32) {
	for _, setting := range ps.all {
		if int(slot) >= len(setting.own) {
			continue
		}
		if setting.accepted[slot] = false; setting.own[slot] != unset {
			setting.own[slot] = unset
			setting.owners--
		}
	}
}

// A Reading is a parameter as the effects of one library see it.
type Reading struct {
	// Usual is its value for an effect that has none of its own.
	Usual float32
	// own is nil if no effect has a value of its own.
	own []float32
}

// Read returns a parameter that a playing library declares.
func (ps *Params) Read(p *program.Param) Reading {
	setting, r := ps.byName[p.Name], Reading{Usual: p.Default}
	if setting.world != unset {
		r.Usual = setting.world
	}
	if setting.owners > 0 {
		r.own = setting.own
	}
	return r
}

// Shared reports whether every effect has the usual value.
func (r *Reading) Shared() bool { return r.own == nil }

// Of returns the value for the effect in a slot.
func (r *Reading) Of(slot uint32) float32 {
	if r.own == nil {
		return r.Usual
	}
	// Choosing between two integers compiles to code without a branch, which choosing between floats doesn't.
	value, usual := int32(math.Float32bits(r.own[slot])), int32(math.Float32bits(r.Usual))
	if value < 0 {
		value = usual
	}
	return math.Float32frombits(uint32(value))
}

// clamped limits a value to the range from 0 to 1, and reports false for a NaN.
// A tiny value becomes 0, because multiplying by it could make a subnormal number, which is slow.
func clamped(value float32) (_ float32, ok bool) {
	if value < 1e-12 {
		return 0, true
	}
	return min(value, 1), !math.IsNaN(float64(value))
}

// SetWorld sets a parameter for the effects that have no value of their own.
func (ps *Params) SetWorld(name string, value float32) {
	if value, ok := clamped(value); ok && name != program.Near.Name {
		ps.named(name).world = value
	}
}

// Set sets a parameter for one effect, if it is alive.
func (ps *Params) Set(entity ecs.Entity, name string, value float32) error {
	fx := ps.set.Alive(entity)
	if fx == nil {
		return nil
	}
	if !fx.Link.Library.Declares(name) && !ps.byName[name].accepts(entity.Index()) {
		return &host.UnknownParam{Name: name, Declared: fx.Link.Library.Params}
	}
	if value, ok := clamped(value); ok {
		ps.byName[name].set(entity.Index(), fx, value)
	}
	return nil
}

// accept lets the game set another library's parameters on an effect, because it has emitted from that library or reloaded it.
func (ps *Params) accept(slot uint32, fx *Effect, l *link.Link) {
	ps.reserve(l, slot)
	for _, p := range l.Library.Params {
		ps.byName[p.Name].accepted[slot], fx.hasParams = true, true
	}
}

// acceptNoOthers leaves an effect with only the parameters that its own library declares.
func (ps *Params) acceptNoOthers(slot uint32, fx *Effect) {
	for _, setting := range ps.all {
		if fx.hasParams && setting.accepts(slot) {
			setting.accepted[slot] = false
		}
	}
}

func (s *Setting) accepts(slot uint32) bool {
	return s != nil && int(slot) < len(s.accepted) && s.accepted[slot]
}

// save copies each setting's values, in the order of Params.all.
func (ps *Params) save(to []Setting) []Setting {
	to = slices.Grow(to[:0], len(ps.all))[:len(ps.all)]
	for i, s := range ps.all {
		to[i] = Setting{world: s.world, own: reuse.Copy(to[i].own, s.own), owners: s.owners, accepted: reuse.Copy(to[i].accepted, s.accepted)}
	}
	return to
}

// restore brings back saved values. A parameter that was first named since the save is left unset.
func (ps *Params) restore(from []Setting) {
	for i := range from {
		ps.slots = max(ps.slots, len(from[i].own))
	}
	ps.growTables()
	for i, setting := range ps.all {
		saved := Setting{world: unset}
		if i < len(from) {
			saved = from[i]
		}
		setting.world, setting.owners = saved.world, saved.owners
		clear(setting.accepted[copy(setting.accepted, saved.accepted):])
		for slot := copy(setting.own, saved.own); slot < len(setting.own); slot++ {
			setting.own[slot] = unset
		}
	}
}
