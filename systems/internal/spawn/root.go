package spawn

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/outbox"
)

// PlaceRoots gives each new effect its first sprite, which is called its root. It leaves out the effects that a prewarm will
// place.
func (p *Pass) PlaceRoots() {
	waiting := p.Effects.Pending[:0]
	for _, entity := range p.Effects.Pending {
		switch fx := p.Effects.Alive(entity); {
		case fx == nil || !fx.Pending || fx.Dormant():
		case !store.Round(0).Runs(fx.State) || fx.Unread || fx.Prewarm > 0:
			waiting = append(waiting, entity)
		default:
			p.PlaceRoot(entity.Index(), fx)
		}
	}
	p.Effects.Pending = waiting
}

// PlaceRoot adds an effect's first sprite, due to run on the coming tick.
func (p *Pass) PlaceRoot(slot uint32, fx *running.Effect) {
	fx.Pending = false
	p.reserveSerials(1)
	p.addRoot(slot, fx, fx.StateOf(true))
}

func (p *Pass) addRoot(slot uint32, fx *running.Effect, state store.State) {
	root := &p.root
	root.Animation, root.Effect, root.Origin, root.Scale = fx.Link.FirstAnimation+fx.Animation, slot, fx.Home(), fx.Scale
	a, start := &p.Program.Animations[root.Animation], fx.Start()
	root.Script, root.Floor, root.Color = &a.Scripts[start.Script], root.Origin.Y, affine.Vec{X: a.V, Y: a.V, Z: a.V}
	if fx.Local() {
		root.Scale = 1
	}
	if root.Ribbon.Strip = strips.None; root.Script.Archetype.Traits.Has(program.InRibbon) {
		root.Ribbon.Strip = p.Strips.Add()
		p.Strips.Strips[root.Ribbon.Strip].Next = 1
	}
	b, row := p.Sprites.Add(store.Kind{ArchetypeID: p.Program.Bindings[root.Animation].Archetypes[start.Script].Shared, State: state}, 1)
	c := &b.Columns
	// These are set field by field, since copying a struct that has just been built stalls the processor.
	var rows store.Span
	var only outbox.Run
	rows.Columns, only.Birth, only.Row, only.Count, only.Serial = c, root, row, 1, p.serial
	if c.Traits.Has(program.Leads) {
		p.places.give(b, row)
	}
	only.Fill(&rows, p.Program, start)
	cursor := c.Cursor(row)
	cursor.PC, cursor.Laps, c.RNG[row] = root.Script.PC, 0, fx.Key
	c.SetWait(row, 0, 1)
	if c.Traits.Has(program.Tumbles) {
		c.Optional[store.TumbleAxis].SetVec(row, program.TumbleAxis(fx.Key))
	}
	p.serial++
}
