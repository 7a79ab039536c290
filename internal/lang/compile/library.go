// Package compile turns checked animations into a program.Library. It is the one bridge from lang to sim.
//
// Its aim is to keep sprites out of the VM. The commands between two waits fold into
// one delta; a loop of one delta becomes that delta with a count; and a short loop of
// several deltas is unrolled, so that each delta leads straight to the next. A loop of
// one tick whose commands don't all fold gets block ops, which kernels run before its delta.
package compile

import (
	"slices"
	"strings"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/digest"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// Folding and unrolling stop at these sizes, so that a huge file compiles to a bounded
// program. Past them, scripts run in the VM: slower, with the same result.
const (
	maxFoldedDeltas  = 1 << 16
	maxFoldedRun     = 64
	maxUnrolledLoop  = 512
	maxUnrolledTotal = 1 << 20
)

// maxSharedOperands limits the map that finds equal operands, which takes more memory than the operands themselves.
const maxSharedOperands = 1 << 16

type compiler struct {
	animations   []*syntax.Animation
	out          *program.Library
	table        deltaTable
	operands     map[program.Operands]uint32
	picks        map[program.Picks]*program.Picks
	archetypes   map[program.Archetype]bool
	placings     map[numbers]placing
	shapeDigests map[shapeList]digest.Digest
	unrolled     int
	extras       []extra
	ramps        ramps
	// A script's block ops are gathered in scratchOps, and their numbers in scratchRecords.
	scratchRecords []program.Lanes
	scratchOps     []program.BlockOp
	// pass is scratch space for the instructions of one tick.
	pass []instruction
}

// Library compiles animations that have passed the checker. It keeps their order.
func Library(animations []*syntax.Animation) *program.Library {
	c := compiler{
		animations:   animations,
		out:          &program.Library{Animations: make([]program.Animation, len(animations)), Operands: make([]program.Operands, 1), Facts: newFacts(animations)},
		operands:     map[program.Operands]uint32{},
		picks:        map[program.Picks]*program.Picks{},
		placings:     map[numbers]placing{},
		shapeDigests: map[shapeList]digest.Digest{},
		archetypes:   map[program.Archetype]bool{},
		extras:       findExtras(animations),
		ramps:        ramps{},
	}
	ops := likelyOps(animations)
	c.out.Ops, c.out.Exits = make([]program.Op, 0, ops), make([]program.Exits, 0, ops)
	c.table = deltaTable{deltas: &c.out.Deltas, loose: map[program.Delta]uint32{}, pages: map[program.Archetype][]*openPage{}}
	e := emitter{compiler: &c, scope: scope{spreadAt: map[*syntax.Command]int{}, curves: curveTable{}}}
	spread, exact, ranks := spreadInAge(animations), exactColors(animations), findRanks(animations)
	c.out.Follows, c.out.Params = ranks != nil, describeNames(animations)
	for index, a := range animations {
		compiled, traits := c.describe(a), animationTraits(a, animations)|when(spread[index] && a.Drawn(), program.SpreadInAge|program.Interpolated)
		compiled.Material.Twinned, traits = exact[index], traits|when(exact[index] && a.Drawn(), program.ExactColor)
		c.out.Inherits = c.out.Inherits || a.Inherit != 0
		for i, script := range a.Scripts {
			compiled.Scripts = append(compiled.Scripts, e.script(a, index, script, traits, ranks.of(index, i)))
			c.out.Seeks = c.out.Seeks || script.Has(seeks)
			c.out.ReadsNear = c.out.ReadsNear || script.Has(readsNear)
		}
		compiled.Number = uint32(index)
		c.out.Animations[index] = compiled
	}
	c.table.finish()
	return c.out
}

// likelyOps guesses the program's length, since growing a long one would hold it twice.
func likelyOps(animations []*syntax.Animation) (ops int) {
	const perScript = 3
	for _, a := range animations {
		for _, s := range a.Scripts {
			ops += perScript + likelyOpsOf(s, false)
		}
	}
	return ops + min(ops/3, maxUnrolledTotal)
}

func likelyOpsOf(s syntax.Script, inLoop bool) (ops int) {
	for i := 0; i < len(s); i = s.After(i) {
		switch s[i].Op {
		case syntax.OpEnd:
			return ops + 1
		case syntax.OpRestart:
			return ops + 3
		case syntax.OpLoop:
			ops += 2 + likelyOpsOf(s.Body(i), true)
		case syntax.OpFloor:
			ops++
			// Outside a loop, each floor is cleared by an op of its own.
			if !inLoop {
				ops++
			}
		default:
			if ops++; s[i].Block != nil {
				ops += 1 + likelyOpsOf(*s[i].Block, inLoop)
			}
		}
	}
	return ops
}

func seeks(c *syntax.Command) bool { return c.Does(syntax.Seeks) }

func readsNear(c *syntax.Command) bool {
	return slices.ContainsFunc(c.Args[:], func(arg syntax.Operand) bool { return arg.Pick == syntax.Near })
}

// describeParam copies the name, as describe does, because a part of the source text would keep all of it in memory.
func describeParam(p *syntax.Param, lane int) program.Param {
	return program.Param{Name: strings.Clone(p.Name), Default: p.Default[lane], Min: p.Min, Max: p.Max, Lane: paramLanes[p.Kind].first + program.ParamLane(lane)}
}

var paramLanes = [...]struct {
	first program.ParamLane
	count int
}{syntax.NumberParam: {program.NumberLane, 1}, syntax.VectorParam: {program.VectorLane, 3}, syntax.ColorParam: {program.ColorLane, 4}}

// describeNames returns all that a game may set or give by name.
func describeNames(animations []*syntax.Animation) (names []program.Param) {
	if len(animations) == 0 {
		return nil
	}
	for _, p := range animations[0].Declared {
		for lane := range paramLanes[p.Kind].count {
			names = append(names, describeParam(&p, lane))
		}
	}
	listed := map[string]bool{}
	for _, a := range animations {
		for _, signal := range a.Signals {
			if !listed[signal] {
				listed[signal], names = true, append(names, describeSignal(signal))
			}
		}
	}
	return names
}

func (c *compiler) describe(a *syntax.Animation) program.Animation {
	start := program.Start{Script: int32(a.Pre.Script), Frame: int32(a.Pre.Frame)}
	for axis := range 3 {
		start.Position[axis], start.Speed[axis] = flushed(a.Pre.Pos[axis]), flushed(a.Pre.Speed[axis])
	}
	layer := 0
	if a.Drawn() {
		layer = a.Layer
	}
	return program.Animation{
		Name: strings.Clone(a.Name), Start: start,
		Width: flushed(a.Width), Height: flushed(a.Height), V: flushed(a.V), Frames: uint32(a.Frames), Layer: int32(layer),
		Parent: len(a.Children) > 0, Drawn: a.Drawn(), Wrap: a.Wrap, Flat: a.Flat, Tint: a.Tint, Attach: a.Attach,
		Follow: a.Follow, Unlisted: a.Unlisted, Wind: flushed(a.Wind), Radius: a.Radius,
		Stretch: flushed(a.Stretch), Inherit: flushed(a.Inherit), Tile: a.Tile, Range: a.Range,
		Blend: material.BlendOf(int(a.Amb)), Blends: reachableBlends(a),
		Texture: textureOf(a), Material: c.ramps.wholeMaterialOf(a),
	}
}

func (c *compiler) internOperands(o program.Operands) uint32 {
	if o.Picks != nil {
		if c.picks[*o.Picks] == nil {
			c.picks[*o.Picks] = o.Picks
		}
		o.Picks = c.picks[*o.Picks]
	}
	index, known := c.operands[o]
	if !known {
		index = uint32(len(c.out.Operands))
		c.makeRoomForOperands()
		c.out.Operands = append(c.out.Operands, o)
		if len(c.operands) < maxSharedOperands {
			c.operands[o] = index
		}
	}
	return index
}

// makeRoomForOperands grows a long table straight to the size that the ops so far suggest, so that it is copied only once.
func (c *compiler) makeRoomForOperands() {
	if n := len(c.out.Operands); n == cap(c.out.Operands) && n > maxSharedOperands {
		likely := int(int64(n) * int64(cap(c.out.Ops)) / int64(len(c.out.Ops)))
		c.out.Operands = slices.Grow(c.out.Operands, likely+likely/32-n)
	}
}
