package systems

import (
	"slices"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// customPass runs a game's own systems. It lends them a copy of each block as rows of components, and then takes the changes
// back, so that nothing they write can break the engine.
type customPass struct {
	scene.Tables
	systems []system
	*loan
}

type system struct {
	// group is the program.Archetype.Group of the sprites that the system sees, or everyGroup.
	group uint32
	run   func(Batch)
}

const everyGroup = 0

func (s system) sees(c *store.Columns) bool { return s.group == everyGroup || s.group == c.Group }

type loan struct {
	transforms [ecs.ColumnRows]components.Transform
	colors     [ecs.ColumnRows]components.Color
	sprites    [ecs.ColumnRows]components.Sprite
	// lent keeps a Local block's transforms as they were lent, to tell what the systems changed.
	lent    [ecs.ColumnRows]components.Transform
	rows    store.Span
	deltas  scene.DeltaReader
	runners scene.Runners

	loanState
	list      kernel.RowList
	anyKilled bool
}

func (p *customPass) add(group uint32, run func(Batch)) {
	if p.loan == nil {
		p.loan = &loan{loanState: loanState{program: p.Program}}
		p.deltas = scene.NewDeltaReader(&p.Program.Deltas, &p.rows)
	}
	p.systems = append(p.systems, system{group, run})
}

func (p *customPass) run(round store.Round) {
	if len(p.systems) == 0 {
		return
	}
	// This is deferred because a system may panic, and the game may recover and carry on.
	defer p.finish()
	// A block is lent only once the next is known, so that the kernels can prefetch that one meanwhile.
	var current *store.Block
	first := 0
	for next := range p.Sprites.Blocks {
		if !slices.ContainsFunc(p.systems, func(s system) bool { return s.sees(&next.Columns) }) {
			continue
		}
		nextFirst := p.runners.Gather(p.Tables, round, next)
		if nextFirst == next.Len {
			continue
		}
		if current != nil {
			p.lend(current, store.NewTail(current, first, next, nextFirst))
		}
		current, first = next, nextFirst
	}
	if current != nil {
		p.lend(current, store.NewTail(current, first, current, first))
	}
}

func (p *customPass) finish() {
	p.count = 0
	if p.anyKilled {
		p.anyKilled = false
		p.Sprites.Tidy()
		p.Effects.ReleaseEmptied()
	}
}

func (p *customPass) lend(b *store.Block, span store.Span) {
	p.rows = span
	rows, n := &p.rows, span.N
	transforms, colors, sprites := kernel.Records(&p.transforms[0]), kernel.Records(&p.colors[0]), kernel.Records(&p.sprites[0])
	kernel.LendTransforms(n, transforms, rows.Positions(), rows.Speeds())
	kernel.LendLooks(n, colors, sprites, rows.Colors(), rows.Sizes(), rows.Scales(), rows.Ints(&rows.Image))
	if rows.Is(store.Local) {
		for i := range n {
			p.lent[i], p.sprites[i].Scale = p.WorldTransform(rows.Columns, rows.First+i)
		}
		copy(p.transforms[:], p.lent[:n])
	}

	p.flipY(n)
	p.columns, p.first, p.count, p.killed, p.broken = rows.Columns, rows.First, n, kernel.RowSet{}, kernel.RowSet{}
	for _, system := range p.systems {
		if system.sees(rows.Columns) {
			system.run(Batch{p.transforms[:n:n], p.colors[:n:n], p.sprites[:n:n], &p.loanState})
		}
	}
	p.flipY(n)

	if rows.Is(store.Local) {
		for i := range n {
			p.returnToFrame(i)
		}
	}
	kernel.AdoptTransforms(n, transforms, rows.Positions(), rows.Speeds(), rows.Motions())
	kernel.AdoptColors(n, colors, rows.Colors(), p.deltas.FixedField(program.ColorModeField))
	kernel.AdoptSprites(n, sprites, rows.Sizes(), rows.Ints(&rows.Image), p.deltas.FixedField(program.SizeField))
	p.applyBreaksAndKills(b)
	if p.anyKilled {
		p.Sprites.Revision++
	}
}

// flipY takes the transforms from the engine's coordinates to the game's, or back.
func (p *customPass) flipY(n int) {
	if !p.Effects.YDown {
		return
	}
	for i := range p.transforms[:n] {
		position, speed := affine.At(&p.transforms[i].Position), affine.At(&p.transforms[i].Speed)
		*position, *speed = p.Effects.FlipY(*position), p.Effects.FlipY(*speed)
	}
}

// applyBreaksAndKills carries out the systems' calls of Break and Kill.
func (p *customPass) applyBreaksAndKills(b *store.Block) {
	c := &b.Columns
	for _, i := range p.broken.List(p.rows.N, &p.list) {
		row := p.rows.First + int(i)
		link.JumpOut(c, row, p.Program.ExitsOf(c, row).Break)
	}
	for _, i := range slices.Backward(p.killed.List(p.rows.N, &p.list)) {
		row := p.rows.First + int(i)
		// If the effect has been killed, its sprites have already been taken off the counts.
		if slot := c.Effect[row]; !p.Effects.At(slot).Purge {
			p.Effects.Count(slot, -1)
			store.Remove(b, row)
			p.anyKilled = true
		}
	}
}

// returnToFrame converts a lent transform from the world's coordinates back to those of its effect.
func (p *customPass) returnToFrame(i int) {
	c, row := p.rows.Columns, p.rows.First+i
	lent, changed := &p.lent[i], &p.transforms[i]
	position, speed := affine.At(&changed.Position), affine.At(&changed.Speed)
	if changed.Position == lent.Position && changed.Speed == lent.Speed {
		*position, *speed = c.Position.Vec(row), c.Speed.Vec(row)
		return
	}
	toLocal := p.EffectOf(c, row).ToLocal()
	*position = c.Position.Vec(row).Add(toLocal.RawVector(position.Sub(*affine.At(&lent.Position))))
	*speed = c.Speed.Vec(row).Add(toLocal.RawVector(speed.Sub(*affine.At(&lent.Speed))))
}

// AddSystem adds a system, to run at the end of every tick after those added before.
func (e *Engine) AddSystem(system func(Batch)) {
	e.sprites.Require(program.SeenBySystems, &e.program.Deltas)
	e.custom.add(everyGroup, system)
}

// AddSystemFor is AddSystem for the sprites of the animations with one name.
func (e *Engine) AddSystemFor(animation string, system func(Batch)) {
	e.custom.add(e.program.Group(animation), system)
}

// EffectOf returns the effect that a sprite of a batch belongs to. It reports false unless this engine has that batch on loan.
func (e *Engine) EffectOf(batch Batch, i int) (ecs.Entity, bool) {
	if e.custom.loan == nil || batch.loan != &e.custom.loanState || !batch.holds(i) {
		return ecs.Entity{}, false
	}
	return e.Effects.Entity(batch.loan.columns.Effect[batch.loan.first+i]), true
}
