package compile

import (
	"slices"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A tickLoop is a loop whose only wait lasts one tick.
type tickLoop struct {
	command *syntax.Command
	body    syntax.Script
	// wait is the place of the wait, and landing that of the K0, or -1.
	wait, landing int
}

func (e *emitter) asTickLoop(c *syntax.Command, body syntax.Script) (l tickLoop, ok bool) {
	l = tickLoop{c, body, slices.IndexFunc(body, func(c syntax.Command) bool { return c.Op == syntax.OpWait }), -1}
	if l.wait < 0 || len(body) > maxFoldedRun || body.CountsPasses() && c.Args[0].Hi > components.LapTicks {
		return l, false
	}
	if ticks, fixed := e.fixedCount(&body[l.wait]); !fixed || ticks != 1 {
		return l, false
	}
	if slices.ContainsFunc(l.after(), func(c syntax.Command) bool { return !e.folds(&c) }) {
		return l, false
	}
	if !body.Lands() {
		return l, true
	}
	// The kernel that counts waits down checks for a landing before the pass begins, so nothing before the K0 may change the
	// height.
	l.landing = slices.IndexFunc(body, isFloor)
	for i := range l.landing {
		if in := e.translate(&body[i]); in.movesVertically(e.animation.Flat) {
			return l, false
		}
	}
	return l, e.floors.fold && len(l.after()) == 0 && body[l.landing].Args[1].Fixed()
}

func (l *tickLoop) after() syntax.Script { return l.body[l.wait+1:] }

// tick returns the commands from one wait to the next, but for the K0.
func (l *tickLoop) tick() (commands []*syntax.Command) {
	for n := 1; n < len(l.body); n++ {
		if i := (l.wait + n) % len(l.body); i != l.landing {
			commands = append(commands, &l.body[i])
		}
	}
	return commands
}

// playLoop emits a loop whose every tick is the same delta and block ops, and reports whether the loop is of that kind. The sprite
// waits on that delta. The VM runs only what differs: the entry, perhaps a first tick, and the pass on which a K0 lands.
func (e *emitter) playLoop(c *syntax.Command, body syntax.Script, entry []instruction) bool {
	l, ok := e.asTickLoop(c, body)
	if !ok {
		return false
	}
	delta, ok := e.kernelLoopDelta(l.tick())
	if !ok {
		return false
	}
	e.flush()
	counted := c.Form != syntax.Forever && (body.CountsPasses() || len(l.after()) > 0 || body.Holds(isUntil))
	if counted {
		e.runAll(entry)
	}
	e.markOwn(body)
	e.listen(body)
	level := uint8(len(e.loops))
	e.loops = append(e.loops, openLoop{waits: true})
	if l.landing >= 0 {
		e.runAs(program.ArmLanding, &body[l.landing])
	}
	// With commands after the wait, the first tick is unlike the rest.
	passesDone := len(l.after()) > 0
	if passesDone {
		e.commands(body[:l.wait+1])
	} else {
		e.hoist(l.tick())
	}
	wait := e.next()
	switch {
	case counted:
		e.emitWait(program.Op{Code: program.PlayLoop, Delta: delta, Level: level, Flags: when(passesDone, program.SkipsFirstPass)})
	case passesDone:
		// Stop may have come meanwhile.
		check := e.jump()
		e.playFor(delta, c)
		e.aim(check, e.next()-1)
	default:
		e.playFor(delta, c)
	}
	if l.landing >= 0 {
		e.landingPass(&l, wait, counted)
	}
	e.commands(l.after())
	e.loops = e.loops[:level]
	return true
}

// landingPass emits the ops that run when a sprite lands while it waits in a loop with a K0.
func (e *emitter) landingPass(l *tickLoop, wait int, counted bool) {
	e.archetype.Traits |= program.Lands
	// Stop doesn't cut short a loop that a landing will end.
	for i := wait; i < e.next(); i++ {
		e.out.Ops[i].Stoppable = false
	}
	skip := e.jump()
	e.aim(wait, e.next())
	if counted {
		e.emit(program.Op{Code: program.RestoreCount, Level: uint8(len(e.loops) - 1)})
	}
	for i := range l.landing {
		e.run(e.translate(&l.body[i]))
	}
	e.runAs(program.Land, &l.body[l.landing])
	e.aim(skip, e.next())
}
