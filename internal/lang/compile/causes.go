package compile

import (
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file emits blocks. That of a chance stands where it is written, and that of an until just after its loop. Those of hits and
// arrivals come after the script's last op, and the step pass calls them as subroutines.

// causes is what the emitter knows of a script's blocks.
type causes struct {
	// listening has the untils of the loops around the current command, in the order of their ops.
	listening   []listener
	subroutines []subroutine
	// ordinals numbers the script's untils in the order of its text.
	ordinals map[*syntax.Command]int
}

type listener struct {
	at    int
	block *syntax.Script
}

// A subroutine is the block of the op at one place, with what its commands need to know of the loops around that.
type subroutine struct {
	listener
	level   int
	counter passCounter
}

func isUntil(c *syntax.Command) bool { return c.Op == syntax.OpUntil }

func blockCountsPasses(c *syntax.Command) bool { return c.RunsOnCause() && c.Block.CountsPasses() }

// endsAbruptly reports whether a sprite may leave a loop from a wait at any depth inside it.
func endsAbruptly(body syntax.Script) bool { return body.Arrives() || body.Holds(isUntil) }

func (e *emitter) chance(c *syntax.Command) {
	e.flush()
	at := e.run(e.translate(c))
	e.commands(*c.Block)
	e.flush()
	e.aim(at, e.next())
}

func numberUntils(script syntax.Script) (ordinals map[*syntax.Command]int) {
	for c := range script.All {
		if isUntil(c) && ordinals == nil {
			ordinals = map[*syntax.Command]int{}
		}
		if isUntil(c) {
			ordinals[c] = len(ordinals)
		}
	}
	return ordinals
}

func describeSignal(name string) program.Param {
	return program.Param{Name: strings.Clone(name), Lane: program.SignalLane}
}

// listen emits a Listen for each until of a loop that is being entered. Each leads back to the one before it, of this loop or another.
func (e *emitter) listen(body syntax.Script) {
	outer := len(e.causes.listening)
	for i := 0; i < len(body); i = body.After(i) {
		c := &body[i]
		if !isUntil(c) {
			continue
		}
		in := instruction{op: program.Op{Code: program.Listen, Ticks: uint32(-e.backToListen(e.next()))}}
		in.operands.setPick(0, program.Random{Base: float32(e.causes.ordinals[c])}, program.Pick{Param: describeSignal(e.animation.Signals[c.Link])})
		e.causes.listening = append(e.causes.listening, listener{e.run(in), c.Block})
	}
	if len(e.causes.listening) > outer {
		e.out.Ops[e.next()-1].Flags |= program.LastListen
	}
}

// backToListen returns how far it is from an op to the last Listen of the loops around it, or 0 if there is none.
func (e *emitter) backToListen(from int) int32 {
	if len(e.causes.listening) == 0 {
		return 0
	}
	return int32(e.causes.listening[len(e.causes.listening)-1].at - from)
}

// untilBlocks follows a loop's last op. outer is what was listening before the loop.
func (e *emitter) untilBlocks(outer []listener) {
	own := slices.Clone(e.causes.listening[len(outer):])
	if e.causes.listening = e.causes.listening[:len(outer)]; len(own) == 0 {
		return
	}
	e.flush()
	var toEnd []int
	for _, l := range own {
		if l.block == nil {
			toEnd = append(toEnd, l.at)
			continue
		}
		toEnd = append(toEnd, e.jump())
		e.aim(l.at, e.next())
		e.causeBlock(*l.block, len(e.loops)+1)
	}
	for _, at := range toEnd {
		e.aim(at, e.next())
	}
}

// causeBlock emits a block that stands in so many loops that the VM counts. Stop doesn't silence it, as it would those loops.
func (e *emitter) causeBlock(block syntax.Script, level int) {
	loops := e.loops
	e.loops = slices.Repeat([]openLoop{{gap: neverAgain}}, level)
	e.commands(block)
	e.flush()
	e.loops = loops
}

// emitSubroutines emits the blocks of hits and arrivals. A bounce may interrupt any loop, so they take registers that no loop uses.
func (e *emitter) emitSubroutines() {
	first, places := e.taken, map[*syntax.Script]int{}
	for _, s := range e.causes.subroutines {
		if _, emitted := places[s.block]; !emitted {
			places[s.block], e.inUse, e.counter = e.next(), first, s.counter
			e.causeBlock(*s.block, s.level)
			e.emit(program.Op{Code: program.Return, Delta: idle})
		}
		e.aim(s.at, places[s.block])
	}
}
