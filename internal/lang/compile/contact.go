package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A !bounce, a !land or a reach stays in force until the sprite leaves a loop that holds one.
// contacts has a bit for each lane of the contact that ends in that way.
type contacts uint8

func collides(c *syntax.Command) bool { return c.Does(syntax.Collides) }

// contactsOf returns what ends with a loop. One that a move can end may be left from inside those that it holds.
func contactsOf(body syntax.Script) (ending contacts) {
	holds := body.Holds
	if body.Arrives() {
		holds = body.Has
	}
	if holds(collides) {
		ending |= 1 << program.ContactMode
	}
	if holds((*syntax.Command).Reaches) {
		ending |= 1 << program.ContactReach
	}
	return ending
}

func (e *emitter) clearContact(ending contacts) {
	if ending != 0 {
		e.flush()
		e.emit(program.Op{Code: program.ClearContact, Lanes: uint8(ending)})
	}
}

// hoists reports whether c, which is one of a tick's commands, puts the same thing in force on every tick, so that once is enough.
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

// hoist emits what those of a tick's commands put in force.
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
