package step

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
	"github.com/anime/anime/systems/internal/outbox"
)

// This file runs the @ command.

// queueChildren runs an @. The children are born in the next generation, if the budget allows.
func (v *vm) queueChildren(op *program.Op, next uint32) {
	animation := v.Program.Operands[op.Operands].Child
	child, binding := &v.Program.Animations[animation], &v.Program.Bindings[animation]
	trails := op.Has(program.SpreadsChildren) && !v.opening
	if trails && !v.trailed {
		v.measureTrails()
	}
	for i, r := range v.rows {
		row, count, script := int(r), int(v.operand(i, 0)), int(child.Start.Script)
		if op.Code == program.ChildByFraction || op.Code == program.ChildByRate {
			count = v.countByFraction(i, row, op.Register)
		}
		if child.Material.Ribbon && v.operand(i, 0) == 0 {
			v.endStrip(row, op, next, animation)
		}
		var line lineup
		switch {
		case op.Code == program.ChildByDistance:
			count, line = v.countByDistance(i, row, op.Register)
		case op.Code == program.ChildByRate && count > 0:
			line.behind = max(v.c.Register(op.Register)[row], 0)
			line.ageStep = 1 / max(v.operand(i, 0), float32(count-1)+line.behind, 1e-6)
			line.spacing = v.trailSpan(row, child.Attach).Scaled(line.ageStep)
		case trails && count > 0:
			line = lineup{spacing: v.trailSpan(row, child.Attach).Scaled(1 / float32(count)), ageStep: 1 / float32(count)}
		}
		if child.Follow {
			// To a follower, its parent stands still.
			line = lineup{}
		}
		if count > 0 {
			v.creditChildren(row)
		}
		rng := v.c.RNG[row]
		v.c.RNG[row] += uint32(count) * program.Stride
		kept, thinning := count, uint32(0)
		if v.Effects.Thinning != 0 && v.mayThin(op, row) {
			kept, thinning = countKept(rng, count, v.Effects.Thinning), uint32(v.Effects.Thinning)
		}
		queued := v.children.take(v.Effects, v.c.Effect[row], kept)
		if queued == 0 {
			continue
		}
		if op.Has(program.HasOptional) {
			script = int(v.operand(i, 1))
		}

		fx, b := v.EffectOf(v.c, row), reuse.Grow(&v.outbox.Births)
		b.Animation, b.Script, b.Effect, b.RNG, b.Count = animation, &child.Scripts[script], v.c.Effect[row], rng, queued
		b.Kind, b.CrowdID = store.Kind{ArchetypeID: binding.Archetypes[script].Shared, State: fx.StateOf(child.Attach)}, binding.Archetypes[script].Crowd
		b.Color = affine.Vec{X: child.V, Y: child.V, Z: child.V}
		if child.Tint {
			b.Color = rgbInRange(&v.c.Color, row, v.animation.Wrap)
		}
		gapsBack := float32(count-1) + line.behind
		b.Spacing, b.Inherited, b.EndsStrip = line.spacing, affine.Vec{}, false
		b.Leader, b.Thinning, b.Adjusted = 0, thinning, false
		if child.Follow {
			b.Leader = v.c.Wholes(store.Family, store.OwnPlace)[row]
		}
		b.Age, b.AgeStep = float32(gapsBack*line.ageStep), line.ageStep
		var ahead affine.Vec
		if child.Inherit != 0 && !v.newborn {
			b.Inherited, ahead = v.Effects.Inheritance(v.c, row, child.Attach)
			b.Inherited = b.Inherited.Scaled(child.Inherit).Tamed()
		}
		v.locate(row, b, fx)
		b.Origin = b.Origin.Along(b.Spacing, -gapsBack)
		if ahead != (affine.Vec{}) && !child.Follow {
			b.Origin = b.Origin.Along(ahead, -child.Inherit).Tamed()
		}
		v.passOnHit(row, b, fx)
		if child.Material.Ribbon {
			v.chooseStrip(row, op, next, b)
		}
	}
}

// mayThin reports whether the world's density applies to the children of a row's @.
func (v *vm) mayThin(op *program.Op, row int) bool {
	if op.Immediate != program.ThinnedInChild {
		return op.Immediate == program.Thinned
	}
	// A parent that the game has started may be the only one.
	fx := v.EffectOf(v.c, row)
	return fx.Link.FirstAnimation+fx.Animation != v.animationIndex && !fx.HasEmitted()
}

// countKept returns for how many of some children outbox.Birth.Keeps is true.
func countKept(rng uint32, children int, thinning uint64) (kept int) {
	for range children {
		if rng += program.Stride; uint64(rng) >= thinning {
			kept++
		}
	}
	return kept
}

// A lineup says how the children of one @ are spread along a tick. The last is behind × spacing back from the parent, and each
// earlier one is another spacing back. Each spacing also makes a child older by ageStep of a tick.
type lineup struct {
	spacing         affine.Vec
	behind, ageStep float32
}

// endStrip queues the end of the strip that a row's @ has been adding to.
func (v *vm) endStrip(row int, op *program.Op, next, animation uint32) {
	if v.children.take(v.Effects, v.c.Effect[row], 1) > 0 {
		b := reuse.Grow(&v.outbox.Births)
		*b = outbox.Birth{Animation: animation, Effect: v.c.Effect[row], EndsStrip: true}
		v.chooseStrip(row, op, next, b)
	}
}

// chooseStrip says which strip the children of a row's @ are for. next is the op after it.
func (v *vm) chooseStrip(row int, op *program.Op, next uint32, b *outbox.Birth) {
	// The op is counted from the parent's first, so that it stays valid when the libraries are linked again.
	b.Ribbon = outbox.RibbonPlace{
		Origin: strips.Origin{
			Parent: strips.Parent(v.c.Serial[row]), Animation: v.Program.Animations[b.Animation].Number, Attached: b.Kind.Is(store.Attached),
			Stoppable: op.Stoppable, Until: op.Target(next) - v.animation.Scripts[0].PC,
		},
		Strip: v.c.RibbonLane(store.RibbonStarted)[row],
	}
	if !b.Ribbon.Attached {
		b.Ribbon.Teleports = v.TeleportsOf(v.c, row)
	}
}
