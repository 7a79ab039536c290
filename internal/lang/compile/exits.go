package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// exits works out where the sprites at each wait continue when a landing, a reach or a game's system ends their loop: see
// program.Exits.
type exits struct {
	// depth counts the loops around the current command. waits has the place of each wait so far in the outermost of them.
	depth int
	waits []int
	// open are the loops that have ended since the last op.
	open  []exit
	stubs []stub
}

// An exit is the end of one loop, with the waits that lie inside that loop.
type exit struct {
	waits []int
	// pending is how many of the pending instructions come before the loop's end.
	pending        int
	lands, reaches bool
}

// A stub does in the VM what one delta does. It is needed when a loop ends in the middle of the commands that the delta has
// folded.
type stub struct {
	play         int
	instructions []instruction
	exits        []exit
}

func isLand(c *syntax.Command) bool { return c.Op == syntax.OpLand }

// beginLoop returns where the loop's own waits will start.
func (x *exits) beginLoop() int {
	if x.depth++; x.depth == 1 {
		x.waits = x.waits[len(x.waits):]
	}
	return len(x.waits)
}

// endLoop notes the end of a loop whose waits are those from first on.
func (e *emitter) endLoop(first int, body syntax.Script) {
	e.exits.depth--
	if waits := e.exits.waits[first:]; len(waits) > 0 {
		e.exits.open = append(e.exits.open, exit{waits, len(e.pending), body.Holds(isLand), body.Holds((*syntax.Command).Reaches)})
	}
}

// resolve points the exits that come after so many pending instructions at the next op, and returns the other exits.
func (e *emitter) resolve(open []exit, pending int) []exit {
	for ; len(open) > 0 && open[0].pending == pending; open = open[1:] {
		for _, at := range open[0].waits {
			to, jump := &e.out.Exits[at], int32(e.next()-at)
			// An inner loop has already set the exits that are its own.
			if to.Break == 0 {
				to.Break = jump
			}
			if to.Land == 0 && open[0].lands {
				to.Land = jump
			}
			if to.Reach == 0 && open[0].reaches {
				to.Reach = jump
			}
		}
	}
	return open
}

// foldExits is called before the wait that the pending instructions have folded into. It makes a stub for the loops that end among
// them.
func (e *emitter) foldExits() {
	open := e.resolve(e.exits.open, 0)
	e.exits.open = nil
	if len(open) == 0 {
		return
	}
	e.exits.stubs = append(e.exits.stubs, stub{e.next(), slices.Clone(e.pending), open})
	// The stub's place isn't known yet, and meanwhile no loop further out must claim these waits.
	for _, x := range open {
		for _, at := range x.waits {
			if to := &e.out.Exits[at]; to.Break == 0 {
				to.Break = reserved
			}
		}
	}
}

// reserved stands for a Break that will lead to a stub.
const reserved = -1

// emitStubs emits the stubs after the script's last op.
func (e *emitter) emitStubs() {
	// Only a system can send a sprite here, and systems bring their own traits.
	traits, waits := e.archetype.Traits, make([]int, len(e.exits.stubs))
	for i, s := range e.exits.stubs {
		for _, x := range s.exits {
			for _, at := range x.waits {
				if to := &e.out.Exits[at]; to.Break == reserved {
					to.Break = 0
				}
			}
		}
		open, first := s.exits, s.exits[0].pending
		for j, in := range s.instructions[first:] {
			open = e.resolve(open, first+j)
			e.run(in)
		}
		e.resolve(open, len(s.instructions))
		waits[i] = e.emit(program.Op{Code: program.Play, Delta: idle, Ticks: 1})
		e.aim(e.jump(), s.play+1)
	}
	for i, s := range e.exits.stubs {
		e.out.Exits[waits[i]] = e.out.Exits[s.play].From(int32(waits[i] - s.play))
	}
	e.archetype.Traits = traits
}
