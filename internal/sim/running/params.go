package running

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/nilcheck"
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
	// index is its place in Params.all.
	index uint32
}

// unset is beyond any value that a setting can have.
const unset = -math.MaxFloat32

// Params holds the values that the game has given to parameters, for the world and for single effects.
type Params struct {
	set    *Set
	byName map[string]*[program.ParamLanes]*Setting
	// all has every setting, and signals those of them that are signals.
	all, signals []*Setting
	// near is the setting of $near. It is nil until some library reads that.
	near *Setting
	// slots is the length of each declared setting's tables.
	slots int
}

// find returns a setting, or nil if nothing has named it yet.
func (ps *Params) find(name string, lane program.ParamLane) *Setting {
	if lanes := ps.byName[name]; lanes != nil {
		return lanes[lane]
	}
	return nil
}

func (ps *Params) named(name string, lane program.ParamLane) *Setting {
	if setting := ps.find(name, lane); setting != nil {
		return setting
	}
	if ps.byName == nil {
		ps.byName = map[string]*[program.ParamLanes]*Setting{}
	}
	if ps.byName[name] == nil {
		ps.byName[name] = new([program.ParamLanes]*Setting)
	}
	setting := &Setting{world: unset, index: uint32(len(ps.all))}
	ps.byName[name][lane], ps.all = setting, append(ps.all, setting)
	if lane == program.SignalLane {
		ps.signals = append(ps.signals, setting)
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
		ps.named(p.Name, p.Lane).declared = true
	}
	if l.Library.ReadsNear {
		ps.near = ps.named(program.Near.Name, program.NumberLane)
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

func (s *Setting) unset(slot uint32) {
	if s.own[slot] != unset {
		s.own[slot] = unset
		s.owners--
	}
}

func (ps *Params) setNear(slot uint32, fx *Effect, near float32) {
	if ps.near != nil && int(slot) < len(ps.near.own) {
		ps.near.set(slot, fx, tamed(near))
	}
}

func (ps *Params) forget(slot uint32) {
	for _, setting := range ps.all {
		if int(slot) < len(setting.own) {
			setting.accepted[slot] = false
			setting.unset(slot)
		}
	}
}

// tamed keeps a value within what the engine's arithmetic allows. A tiny one becomes 0, because multiplying by it could make a
// subnormal number, which is slow. A setting is held to its parameter's limits only when it is read, since libraries may differ in those.
func tamed(value float32) float32 {
	if affine.Abs(value) < 1e-12 {
		return 0
	}
	return min(max(value, -affine.Limit), affine.Limit)
}

func isNaN(value float32) bool { return math.IsNaN(float64(value)) }

// SetWorld sets the lanes of a parameter, from first on, for the effects that have no value of their own. It ignores values with a NaN.
func (ps *Params) SetWorld(name string, first program.ParamLane, values ...float32) {
	if slices.ContainsFunc(values, isNaN) || name == program.Near.Name {
		return
	}
	for i, value := range values {
		ps.named(name, first+program.ParamLane(i)).world = tamed(value)
	}
}

// Set is SetWorld for one effect, if it is alive.
func (ps *Params) Set(entity ecs.Entity, name string, first program.ParamLane, values ...float32) error {
	fx, err := ps.settable(entity, name, first)
	if fx == nil || slices.ContainsFunc(values, isNaN) {
		return err
	}
	for i, setting := range ps.byName[name][first:][:len(values)] {
		setting.set(entity.Index(), fx, tamed(values[i]))
	}
	return nil
}

// setAll sets the parameters that an effect starts with.
func (ps *Params) setAll(entity ecs.Entity, options *host.Spawn) {
	for name, value := range options.Params {
		_ = ps.Set(entity, name, program.NumberLane, value)
	}
	for name, value := range options.Vectors {
		_ = ps.Set(entity, name, program.VectorLane, value[:]...)
	}
	for name, value := range options.Colors {
		if !nilcheck.IsNil(value) {
			channels := host.ChannelsOf(value)
			_ = ps.Set(entity, name, program.ColorLane, channels[:]...)
		}
	}
}

// settable returns an effect, if it is alive and the game may set a name on it.
func (ps *Params) settable(entity ecs.Entity, name string, lane program.ParamLane) (*Effect, error) {
	fx := ps.set.Alive(entity)
	if fx != nil && !fx.Link.Library.Declares(name, lane) && !ps.find(name, lane).accepts(entity.Index()) {
		return nil, &host.UnknownParam{Name: name, Declared: fx.Link.Library.Params}
	}
	return fx, nil
}

// accept lets the game set another library's parameters on an effect, because it has emitted from that library or reloaded it.
func (ps *Params) accept(slot uint32, fx *Effect, l *link.Link) {
	ps.reserve(l, slot)
	for _, p := range l.Library.Params {
		ps.find(p.Name, p.Lane).accepted[slot], fx.hasParams = true, true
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
