package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// contacts has a bit for each lane of a sprite's contact that must be reset when the sprite leaves a loop. A !bounce, a !land or a
// reach stays in force until the sprite leaves a loop that holds one, and so does a speed along.
type contacts uint8

func collides(c *syntax.Command) bool { return c.Does(syntax.Collides) }

func isSpeedAlong(c *syntax.Command) bool { return c.Op == syntax.OpSpeedAlong }

// contactsOf returns the lanes that end with a loop. A landing, a reach or a signal can take a sprite out of a loop from inside its inner
// loops, so such a loop ends their lanes too.
func contactsOf(body syntax.Script) (ending contacts) {
	holds := body.Holds
	if endsAbruptly(body) {
		holds = body.Has
	}
	if holds(collides) {
		ending |= 1 << program.ContactMode
	}
	if holds((*syntax.Command).Reaches) {
		ending |= 1 << program.ContactReach
	}
	if holds(isSpeedAlong) {
		ending |= program.EndsPace
	}
	return ending
}

func (e *emitter) clearContact(ending contacts) {
	if ending != 0 {
		e.flush()
		e.emit(program.Op{Code: program.ClearContact, Lanes: uint8(ending)})
	}
}

// hoists reports whether c, which is one of a tick's commands, puts the same contact in force on every tick. It can then run once,
// before the loop.
func hoists(commands []*syntax.Command, c *syntax.Command) bool {
	kind, args := collides, c.Args[:]
	if c.Op == syntax.OpPull {
		kind, args = (*syntax.Command).Reaches, c.Args[1:]
	}
	changes := func(arg syntax.Operand) bool {
		_, die := arg.Pick.Die()
		return !arg.Fixed() && !die
	}
	rival := func(other *syntax.Command) bool { return other != c && kind(other) }
	return kind(c) && !slices.ContainsFunc(args, changes) && !slices.ContainsFunc(commands, rival)
}

// hoist emits the commands for which hoists is true.
func (e *emitter) hoist(commands []*syntax.Command) {
	for _, c := range commands {
		if !hoists(commands, c) {
			continue
		}
		alone := *c.Action
		if c.Op == syntax.OpPull {
			alone.Args[0] = syntax.Operand{}
		}
		in := e.translate(&syntax.Command{Action: &alone})
		in.op.Code = program.SetContact
		e.run(in)
	}
}
