package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file chooses how to emit a loop. From fastest to slowest it becomes one delta, a kernel loop, an unrolled run of deltas, or
// a loop that the VM counts.

// openLoop is a loop that the VM counts, while its body is being emitted.
type openLoop struct {
	waits, forever bool
	// gap is the fewest ticks that one of its passes takes.
	gap float64
	// landings are the ops that jump to its end.
	landings []int
}

// loop emits a loop, and then the ops that end the floor and the contacts that were in force inside it.
func (e *emitter) loop(c *syntax.Command, body syntax.Script) {
	firstWait, registers, outer, ending, floor := e.exits.beginLoop(), e.inUse, e.contacts, contactsOf(body), body.HoldsFloor()
	e.contacts |= ending
	if floor {
		e.floors.loops++
	}
	counter, listening := e.counter, e.causes.listening
	e.passes(c, body)
	e.untilBlocks(listening)
	if floor {
		e.floors.loops--
	}
	e.inUse, e.contacts, e.counter = registers, outer, counter
	e.forgetSpreads(body)
	e.endLoop(firstWait, body)
	if floor || endsAbruptly(body) && body.Does(syntax.SetsFloor) {
		e.clearFloor()
	}
	e.clearContact(ending)
}

func (e *emitter) passes(c *syntax.Command, body syntax.Script) {
	listens := body.Holds(isUntil)
	if !listens && e.singleDelta(c, body) {
		return
	}
	entry := e.entry(c, body, len(e.loops))
	// Only a loop that the VM counts can tell a block how far it has gone.
	if !body.Holds(blockCountsPasses) && e.playLoop(c, body, entry) {
		return
	}
	count, fixed := e.fixedCount(c)
	if size := count * e.unrolledSize(body); fixed && size <= maxUnrolledLoop && e.unrolled+size <= maxUnrolledTotal && e.hasRoomForDeltas() {
		e.unrolled += size
		for range count {
			e.commands(body)
		}
		return
	}

	e.flush()
	end := program.Op{Code: program.Forever, Stoppable: !body.Lands()}
	if c.Form != syntax.Forever {
		end = program.Op{Code: program.Next, Level: uint8(len(e.loops))}
		e.runAll(entry)
	}
	if body.Waits() {
		e.markOwn(body)
	}
	e.listen(body)
	top := e.next()
	gap, _ := fewestTicks(body)
	if body.Waits() {
		gap = max(gap, 1)
	}
	e.loops = append(e.loops, openLoop{waits: body.Waits(), forever: c.Form == syntax.Forever, gap: gap})
	e.commands(body)
	e.flush()
	e.aim(e.emit(end), top)
	last := len(e.loops) - 1
	for _, at := range e.loops[last].landings {
		e.aim(at, e.next())
	}
	e.loops = e.loops[:last]
}

// splitAtTick splits a loop's body at its wait. It fails unless there is just one wait, of one tick, and every other command
// folds.
func (e *emitter) splitAtTick(body syntax.Script) (before, after syntax.Script, ok bool) {
	needsVM := func(c syntax.Command) bool { return !e.folds(&c) }
	at := slices.IndexFunc(body, needsVM)
	if at < 0 || body[at].Op != syntax.OpWait || slices.ContainsFunc(body[at+1:], needsVM) {
		return nil, nil, false
	}
	ticks, fixed := e.fixedCount(&body[at])
	return body[:at], body[at+1:], fixed && ticks == 1
}

// translateTick returns the instructions that run from a loop's wait round to the same wait again. The slice is valid until the
// next call.
func (e *emitter) translateTick(before, after syntax.Script) []instruction {
	e.pass = e.pass[:0]
	for _, commands := range [...]syntax.Script{after, before} {
		for i := range commands {
			e.pass = append(e.pass, e.translate(&commands[i]))
		}
	}
	return e.pass
}

// singleDelta emits a loop whose every tick is the same delta, if it is one.
func (e *emitter) singleDelta(c *syntax.Command, body syntax.Script) bool {
	before, after, ok := e.splitAtTick(body)
	count, fixed := e.fixedCount(c)
	if !ok || len(after) > 0 && !fixed || len(body) > maxFoldedRun {
		return false
	}
	delta, ok := e.addDelta(e.translateTick(before, after), 0)
	switch {
	case !ok:
		return false
	case fixed && (len(after) > 0 || len(e.pending) > 0 && !e.inVM()):
		// The first tick differs from the rest, so it gets a delta of its own.
		e.commands(body[:len(before)+1])
		e.play(delta, count-1)
		e.commands(after)
	default:
		e.flush()
		e.playFor(delta, c)
	}
	return true
}

// unrolledSize returns roughly how many commands a body grows to, or more
// than maxUnrolledLoop if it needs the VM and so gains nothing by unrolling.
func (e *emitter) unrolledSize(body syntax.Script) int {
	size := 1
	for i := 0; i < len(body) && size <= maxUnrolledLoop; i = body.After(i) {
		c := &body[i]
		switch {
		case isUntil(c) || c.CountsPasses():
			return maxUnrolledLoop + 1
		case e.folds(c) || c.Op == syntax.OpWait:
			size++
		case c.Op == syntax.OpLoop:
			count, fixed := e.fixedCount(c)
			if _, _, single := e.splitAtTick(body.Body(i)); single {
				count = 1
			}
			if !fixed {
				return maxUnrolledLoop + 1
			}
			size += count * e.unrolledSize(body.Body(i))
		default:
			return maxUnrolledLoop + 1
		}
	}
	return min(size, maxUnrolledLoop+1)
}
