package compile

import (
	"hash/maphash"
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// emitter writes the ops of one script.
type emitter struct {
	*compiler
	scope
	index     uint32
	archetype program.Archetype
	// restart is where EL goes back to.
	restart int
	// afterOpening says that the ops being emitted can run once the opening is over.
	afterOpening bool
	// deltas are the script's own, which its ops index until they are placed in the library's table.
	deltas []program.Delta
	// deltaByHash finds a delta's index in deltas. The idle one isn't in it.
	deltaByHash map[uint64]uint32
	// pending are the instructions since the last op, which may yet fold.
	pending []instruction
	loops   []openLoop
	floors  floors
	// contacts has the lanes of the contact that end with the loops around the current command.
	contacts   contacts
	exits      exits
	causes     causes
	restartGap float64
	// blockOps is nil until a loop needs some, and kernelLoops counts such loops.
	blockOps    *program.BlockOps
	kernelLoops int
}

// idle is every script's first delta, which does nothing.
const idle = 0

var deltaSeed = maphash.MakeSeed()

// script compiles one script. It resets the emitter, but reuses the memory that the last script left.
func (e *emitter) script(a *syntax.Animation, index int, script syntax.Script, traits program.Traits, rank uint8) program.Script {
	c := e.compiler
	*e = emitter{
		scope:    scope{animation: a, entering: e.entering, spreads: e.spreads[:0], spreadAt: e.spreadAt, curves: e.curves},
		compiler: c, index: uint32(index), deltas: e.deltas[:0], pending: e.pending[:0],
		floors: floors{fold: floorsFold(script) && !script.Does(syntax.Collides)},
		causes: causes{ordinals: numberUntils(script)}, restartGap: restartGap(script),
	}
	spec := materialOf(a)
	e.archetype = program.Archetype{Traits: traits | scriptTraits(script) | e.familyTraits(script), Rank: rank, Pose: poseOf(a), FrameShift: uint8(spec.FrameShift())}
	nothing, _ := fold(nil, a)
	e.deltas = append(e.deltas, nothing)

	begin := e.emit(program.Op{Code: program.Begin})
	e.keep(script)
	e.restart = e.next()
	// The opening runs in the VM, which alone knows the parent's axes.
	opening := script.Opening()
	e.afterOpening = len(script.AfterOpening()) == len(script)
	e.commands(script[:opening])
	e.flush()
	e.emit(program.Op{Code: program.EndOpening})
	e.markAll(true)
	e.afterOpening = true
	e.commands(script[opening:])
	e.flush()
	e.emit(program.Op{Code: program.End, Delta: idle})
	e.emitSubroutines()
	e.markRibbonStarts(begin)
	e.emitStubs()
	e.archetype.Registers = e.taken

	if e.blockOps != nil {
		e.finishBlockOps()
	}
	compiled := program.Script{PC: uint32(begin), Shortest: shortestLife(script), Archetype: c.bound(e.archetype, a.Flat)}
	var placed placing
	if e.blockOps != nil {
		placed = e.placeWithBlockOps(compiled.Archetype)
	} else {
		placed.deltas, placed.Page = c.table.place(e.deltas, compiled.Archetype)
	}
	compiled.Shortcuts = placed.Shortcuts
	for i := begin; i < e.next(); i++ {
		c.out.Ops[i].Delta = placed.deltas[c.out.Ops[i].Delta]
		if op := &c.out.Ops[i]; op.Code == program.ChildByDistance && !slices.Contains(compiled.Paths, op.Register) {
			compiled.Paths = append(compiled.Paths, op.Register)
		}
	}
	return compiled
}

// commands emits a run of commands, up to the first that can't be reached.
func (e *emitter) commands(script syntax.Script) {
	for i := 0; i < len(script); i = script.After(i) {
		c := &script[i]
		switch {
		case isUntil(c):
		case c.Op == syntax.OpChance:
			e.chance(c)
		case c.Op == syntax.OpChild:
			e.flush()
			in := e.translate(c)
			in.op.Immediate = e.thinning(c)
			e.run(in)
		case e.folds(c):
			e.postpone(e.translate(c))
		case c.Op == syntax.OpWait:
			e.wait(c)
		case c.Op == syntax.OpLoop:
			e.loop(c, script.Body(i))
		case c.Op == syntax.OpEnd:
			e.flush()
			e.emit(program.Op{Code: program.End, Delta: idle})
			return
		case c.Op == syntax.OpRestart:
			e.restartScript()
			return
		case c.Op == syntax.OpFloor:
			e.floor(c)
		case c.Op == syntax.OpPlace && c.Ease == syntax.AtOnce:
			e.command(c)
			e.markAll(false)
		default:
			e.command(c)
		}
	}
}

func (e *emitter) restartScript() {
	e.flush()
	if e.floors.loops > 0 {
		e.emit(program.Op{Code: program.ClearFloor})
	}
	e.clearContact(e.contacts)
	e.emit(program.Op{Code: program.Restart, Delta: idle})
	// This wait is in no loop.
	e.emit(program.Op{Code: program.Play, Delta: idle, Ticks: 1})
	e.aim(e.jump(), e.restart)
}

// emit appends op and returns its place.
func (e *emitter) emit(op program.Op) int {
	op.Animation, op.Queue = e.index, uint8(len(e.out.Ops)%program.Queues)
	e.out.Ops, e.out.Exits = append(e.out.Ops, op), append(e.out.Exits, program.Exits{})
	return len(e.out.Ops) - 1
}

func (e *emitter) emitWait(op program.Op) {
	if at := e.emit(op); e.exits.depth > 0 {
		e.exits.waits = append(e.exits.waits, at)
		e.out.Exits[at].Listen = e.backToListen(at)
	}
}

// next returns the place of the next op.
func (e *emitter) next() int { return len(e.out.Ops) }

// jump emits an op that always jumps, for aim to finish.
func (e *emitter) jump() int { return e.emit(program.Op{Code: program.Forever}) }

// aim makes the op at one place jump to another.
func (e *emitter) aim(at, target int) { e.out.Ops[at].Jump = int32(target - at - 1) }

// run emits an instruction for the VM, and returns its place.
func (e *emitter) run(in instruction) int {
	in.op.Operands, in.op.Level = e.internOperands(in.operands.Operands), uint8(len(e.loops))
	in.op.Stoppable = slices.ContainsFunc(e.loops, func(l openLoop) bool { return l.waits })
	if in.resizes() && e.afterOpening {
		e.archetype.Traits |= program.SizeChanges
	}
	if in.block != nil {
		e.causes.subroutines = append(e.causes.subroutines, subroutine{listener{e.next(), in.block}, len(e.loops), e.counter})
	}
	return e.emit(in.op)
}

func (e *emitter) runAll(instructions []instruction) {
	for _, in := range instructions {
		e.run(in)
	}
}

// command emits c for the VM, after all that comes before it.
func (e *emitter) command(c *syntax.Command) {
	e.flush()
	e.run(e.translate(c))
}

func (e *emitter) postpone(in instruction) {
	if len(e.pending) == maxFoldedRun {
		e.flush()
	}
	e.pending = append(e.pending, in)
}

// flush emits the pending instructions as ops for the VM.
func (e *emitter) flush() {
	open := e.exits.open
	for i, in := range e.pending {
		open = e.resolve(open, i)
		e.run(in)
	}
	e.resolve(open, len(e.pending))
	e.exits.open, e.pending = e.exits.open[:0], e.pending[:0]
}

func (e *emitter) hasRoomForDeltas() bool { return len(e.table.loose)+len(e.deltas) < maxFoldedDeltas }

// addDelta folds instructions, if they fold and the library has room for another delta.
func (e *emitter) addDelta(instructions []instruction, loop int) (uint32, bool) {
	if len(instructions) == 0 {
		return idle, true
	}
	if len(instructions) > maxFoldedRun || !e.hasRoomForDeltas() {
		return 0, false
	}
	s, ok := fold(instructions, e.animation)
	if !ok {
		return 0, false
	}
	s.Fields[program.AppearanceField][program.KernelLoopLane] = float32(loop)
	hash := maphash.Comparable(deltaSeed, s)
	index := e.deltaByHash[hash]
	if e.deltas[index] != s {
		if e.deltaByHash == nil {
			e.deltaByHash = map[uint64]uint32{}
		}
		index = uint32(len(e.deltas))
		e.deltaByHash[hash], e.deltas = index, program.AppendDoubling(e.deltas, s)
		include(&e.archetype, &s, e.animation.Flat)
	}
	return index, true
}

// inVM reports whether a sprite that gets here has entered the VM on this tick anyway.
func (e *emitter) inVM() bool {
	last := e.out.Ops[len(e.out.Ops)-1].Code
	return last != program.Play && last != program.PlayFor && last != program.PlayLoop
}

func (e *emitter) wait(c *syntax.Command) {
	ticks, fixed := e.fixedCount(c)
	if len(e.pending) > 0 && fixed && (ticks == 1 || !e.inVM()) {
		if delta, ok := e.addDelta(e.pending, 0); ok {
			e.foldExits()
			e.pending = e.pending[:0]
			e.play(delta, 1)
			e.play(idle, ticks-1)
			return
		}
	}
	e.flush()
	e.playFor(idle, c)
}

func (e *emitter) play(delta uint32, ticks int) {
	if ticks > 0 {
		e.emitWait(program.Op{Code: program.Play, Delta: delta, Ticks: uint32(ticks)})
	}
}

// playFor plays a delta for as many ticks as a W or a loop says, and returns the place of the wait.
func (e *emitter) playFor(delta uint32, count *syntax.Command) int {
	at := e.next()
	switch ticks, fixed := e.fixedCount(count); {
	case fixed:
		e.play(delta, ticks)
	case count.Form == syntax.Forever:
		e.emitWait(program.Op{Code: program.Hold, Delta: delta, Stoppable: true})
		e.aim(e.emit(program.Op{Code: program.Forever, Stoppable: true}), at)
	default:
		e.emitWait(program.Op{Code: program.PlayFor, Delta: delta, Operands: e.internOperands(e.translate(count).operands.Operands)})
	}
	return at
}

// fixedCount returns the count of a W or a loop, unless it is drawn, picked or endless.
func (e *emitter) fixedCount(c *syntax.Command) (int, bool) {
	o := e.translate(c).operands
	return max(1, int(o.Lanes[0].Base)), o.Draws == 0 && o.Picks == nil && c.Form != syntax.Forever
}
