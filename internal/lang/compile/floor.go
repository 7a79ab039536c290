package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// floors is what the emitter knows of a script's K commands. A floor stays in force until
// the sprite leaves the outermost loop that holds one, or for one tick outside any loop.
type floors struct {
	// fold says that K commands may fold into deltas, which needs that no two can run in one tick and that the script has no
	// collisions. Only the VM can tell which of two floors is higher, and only there does a lift come before the move that is
	// swept against the world.
	fold bool
	// loops counts the loops around the current command that hold a K.
	loops int
}

func isFloor(c syntax.Command) bool { return c.Does(syntax.SetsFloor) }

// floorsFold reports whether each K in s is the only one in its loop, has a W after it there, has no $, and is in no block.
func floorsFold(s syntax.Script) bool {
	unfit := func(c *syntax.Command) bool {
		return c.Does(syntax.SetsFloor) && c.Picked() || c.Block != nil && c.Block.Does(syntax.SetsFloor)
	}
	if s.HoldsFloor() || s.Has(unfit) {
		return false
	}
	for i := 0; i < len(s); i = s.After(i) {
		if s[i].Op != syntax.OpLoop {
			continue
		}
		body := s.Body(i)
		if !body.HoldsFloor() {
			if !floorsFold(body) {
				return false
			}
			continue
		}
		rest := body[slices.IndexFunc(body, isFloor)+1:]
		if rest.Does(syntax.SetsFloor) || !rest.Holds(func(c *syntax.Command) bool { return c.Op == syntax.OpWait }) {
			return false
		}
	}
	return true
}

func (e *emitter) clearFloor() {
	if e.floors.loops > 0 {
		return
	}
	e.postpone(instruction{op: program.Op{Code: program.ClearFloor}})
	if !e.floors.fold {
		e.flush()
	}
}

// floor emits a K for the VM.
func (e *emitter) floor(c *syntax.Command) {
	if !c.Lands() || len(e.loops) == 0 {
		e.command(c)
		e.clearFloor()
		return
	}
	e.flush()
	innermost := &e.loops[len(e.loops)-1]
	at := e.runAs(program.Land, c)
	e.out.Ops[at].Flags |= when(innermost.forever, program.InForeverLoop)
	innermost.landings = append(innermost.landings, at)
}

func (e *emitter) runAs(code program.Code, c *syntax.Command) int {
	in := e.translate(c)
	in.op.Code = code
	return e.run(in)
}
