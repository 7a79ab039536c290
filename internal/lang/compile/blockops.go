package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file turns the commands of a one-tick loop that don't fold into block ops: see program.BlockOp.

// markBlockOps translates a tick's commands, and marks the ones that must be block ops: those that don't fold, and those that must
// run before one that doesn't. It fails if any of them can't be a block op.
func (e *emitter) markBlockOps(commands []*syntax.Command) (pass []instruction, blockOps int, ok bool) {
	var later program.Access
	e.pass = e.pass[:0]
	for _, c := range slices.Backward(commands) {
		in := e.translate(c)
		access := in.op.Code.Access()
		if in.op.Code == program.SetContact && hoists(commands, c) {
			continue
		}
		if in.op.Code == program.Pull && hoists(commands, c) {
			in.op.Lanes = 0
		}
		if !e.folds(c) || !access.Commutes(later) {
			if !e.canBeBlockOp(&in) {
				return nil, 0, false
			}
			in.isBlockOp, later = true, program.Access{Changes: later.Changes | access.Changes, Reads: later.Reads | access.Reads}
			blockOps++
		}
		e.pass = append(e.pass, in)
	}
	slices.Reverse(e.pass)
	return e.pass, blockOps, true
}

// kernelLoopDelta folds a tick's commands as far as they fold, and makes the rest the block ops of a new kernel loop.
func (e *emitter) kernelLoopDelta(commands []*syntax.Command) (delta uint32, ok bool) {
	pass, blockOps, ok := e.markBlockOps(commands)
	if !ok || blockOps > 0 && (e.kernelLoops == program.MaxKernelLoops || len(e.archetypes) >= maxArchetypes) {
		return 0, false
	}
	if blockOps == 0 {
		return e.addDelta(pass, 0)
	}
	delta, ok = e.addDelta(pass, e.kernelLoops+1)
	if ok {
		e.addKernelLoop(pass)
	}
	return delta, ok
}

func (e *emitter) addKernelLoop(pass []instruction) {
	e.kernelLoops++
	if e.blockOps == nil {
		e.blockOps = &program.BlockOps{List: e.scratchOps[:0], Flat: e.animation.Flat}
	}
	list, next, draws := e.blockOps.List, 0, uint32(0)
	for i := range pass {
		in := &pass[i]
		if in.isBlockOp {
			shape := in.shape()
			if found := slices.IndexFunc(list[next:], func(s program.BlockOp) bool { return s.Shape == shape }); found >= 0 {
				next += found
			} else {
				list = slices.Insert(list, next, program.BlockOp{Shape: shape, Varies: shape.RandomLanes != 0 || shape.Picks != program.Picks{},
					ReadsCurves: slices.ContainsFunc(shape.Picks[:], func(p program.Pick) bool { return p.Curve != nil })})
			}
			in.fill(&list[next], e.kernelLoops, draws)
			e.archetype.Traits |= when(shape.RandomLanes != 0, program.BlockOpsAreRandom) | when(in.resizes(), program.SizeChanges)
			e.blockOps.ReadsTarget = e.blockOps.ReadsTarget || shape.Code == program.Pull || shape.Code == program.Toward
			next++
		}
		draws += in.operands.Draws
	}
	e.blockOps.List = list
}

func loopOf(s *program.Delta) int {
	return int(s.Fields[program.AppearanceField][program.KernelLoopLane])
}

// finishBlockOps settles the shapes of the script's block ops.
func (e *emitter) finishBlockOps() {
	mayClamp := !e.animation.Wrap
	for i := range e.deltas {
		if s := &e.deltas[i]; loopOf(s) > 0 {
			mayClamp = mayClamp && s.Randoms[program.ColorField] == [4]program.Random{} && s.Fields[program.ColorModeField] == program.Lanes{1, 1}
		}
	}
	var list shapeList
	list.flat = e.blockOps.Flat
	for i := range slices.Backward(e.blockOps.List) {
		s := &e.blockOps.List[i]
		if s.Code.Access().Changes == program.ColorPart {
			// Only the last op that changes the colour may clamp it. An earlier one has the whole block clamped afterwards anyway.
			s.ClampsColor, mayClamp = mayClamp && (s.Code == program.AddColor || s.Code == program.ColorAlong || s.Code == program.SetColor && staysInRange(s)), false
		}
		list = shapeList{first: s.Shape, curves: s.Table.Curve, clamps: s.ClampsColor, flat: list.flat, rest: e.digestOf(list)}
		for lane := range list.first.Picks {
			if pick := &list.first.Picks[lane]; pick.Curve != nil {
				list.keys[lane], pick.Curve = pick.Curve.Digest, nil
			}
		}
	}
	e.archetype.Shapes = e.digestOf(list)
}

// indexByDelta reorders the tables of a script that has a page, so that no row's kernel loop has to be looked up. placed has the
// index of each of the script's deltas in the library's table.
func (e *emitter) indexByDelta(placed []uint32) {
	blockOps := e.blockOps
	// Looking up each row's kernel loop lets a block skip its ops when no row is in one. That pays if the ops are expensive.
	blockOps.ByDelta = !slices.ContainsFunc(blockOps.List, func(s program.BlockOp) bool {
		const cheapParts = program.ColorPart | program.SizePart | program.FramePart
		return s.Code.Access().Changes&cheapParts == 0 && !slices.Contains([]program.Code{program.Gravity, program.Brake, program.Limit, program.Swirl}, s.Code)
	})
	if !blockOps.ByDelta {
		return
	}
	for i := range blockOps.List {
		s := &blockOps.List[i]
		fields := append(make([]*program.PageField, 0, 7), &s.Table.Curve, &s.Table.Base, &s.Table.Gain)
		if r := s.Randoms; r != nil {
			fields = append(fields, &r[0], &r[1], &r[2], &r[3])
		}
		for _, field := range fields {
			byLoop := *field
			*field = program.PageField{}
			for delta := range e.deltas {
				for lane := range field {
					field[lane][placed[delta]%program.PageSize] = byLoop[lane][loopOf(&e.deltas[delta])]
				}
			}
		}
	}
}

// staysInRange reports whether every colour that a block op can set is one that needs no clamping.
func staysInRange(s *program.BlockOp) bool {
	for lane, most := range [...]float32{255, 255, 255, 128} {
		// A value that was kept in a register, or a parameter's own, may be any number.
		if s.RandomLanes>>lane&1 != 0 || s.Picks[lane].Param.Itself || s.Spread && s.Picks[lane].Source != program.Unpicked {
			return false
		}
		for loop, first := range s.Table.Base[lane] {
			if second := first + s.Table.Gain[lane][loop]; min(first, second) < 0 || max(first, second) > most {
				return false
			}
		}
	}
	return true
}

func (in *instruction) resizes() bool {
	return in.op.Code.Access().Changes == program.SizePart
}

func (in *instruction) shape() program.Shape {
	s := program.Shape{Code: in.op.Code, Lanes: in.op.Lanes, Spread: in.op.Ease != program.AtOnce, Count: in.op.Register, Kept: in.op.Immediate}
	adds := in.op.Code.Access().Reads == 0
	for lane, noise := range in.operands.Lanes {
		s.Picks[lane] = in.operands.pick(lane)
		if noise.Varies() {
			s.RandomLanes |= 1 << lane
		}
		if adds && noise != (program.Random{}) {
			s.Lanes |= 1 << lane
		}
	}
	return s
}

// fill gives a block op its operands for one kernel loop. draws is how many random draws come before them in the tick.
func (in *instruction) fill(s *program.BlockOp, loop int, draws uint32) {
	for lane, noise := range in.operands.Lanes {
		if noise.Varies() {
			if noise.Offset += draws * program.Stride; s.Randoms == nil {
				s.Randoms = new([4]program.PageField)
			}
			for part, x := range noise.Lanes() {
				s.Randoms[lane][part][loop] = x
			}
			noise = program.Random{Gain: 1}
		}
		t := &s.Table
		t.Curve[lane][loop], t.Base[lane][loop], t.Gain[lane][loop] = in.op.Ease.Curve()[lane], noise.Base, noise.Gain
	}
}
