package analysis

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// This file bounds the blocks that run on a cause: a hit, an arrival or a signal. No script says when those come, so each
// block is taken to run as often as it could.

// A cause is a block that runs on one, with a bound on how often.
type cause struct {
	block syntax.Script
	// around stands for the loops around the block, as if it were an ordinary part of the script.
	around []repetition
	// onEntry says that it may run as its loop is entered, and so on a sprite's first tick.
	onEntry bool
}

func listens(c *syntax.Command) bool { return c.Op == syntax.OpUntil }

// interrupts reports whether a command can end its loop in the middle of a wait.
func interrupts(c *syntax.Command) bool { return c.Arrives() || listens(c) }

// held returns the commands that pass a test, among those that Script.Holds searches.
func held(s syntax.Script, test func(*syntax.Command) bool) (found []*syntax.Command) {
	s.Holds(func(c *syntax.Command) bool {
		if test(c) {
			found = append(found, c)
		}
		return false
	})
	return found
}

// withBlocks returns the timing t of the commands s, allowing for their cause blocks, which may run at any time in during.
func (w *scriptWalk) withBlocks(t timing, s syntax.Script, during span) timing {
	for _, c := range held(s, (*syntax.Command).RunsOnCause) {
		block := w.sequence(*c.Block)
		t.possiblyUntil = max(t.possiblyUntil, delayed(block.possiblyUntil, during.hi))
		if block.end.possible {
			t.end, t.surelyUntil, t.trapped = t.end.or(during), 0, false
			t.endsInTime = t.endsInTime || block.endsInTime && !listens(c)
		}
	}
	return t
}

// causes returns all the cause blocks of a script that can run. life is the longest that its sprite lives.
func (w *scriptWalk) causes(s syntax.Script, whole repetition, life float64) (all []cause) {
	if !s.Has((*syntax.Command).RunsOnCause) {
		return nil
	}
	// Only a bounce has a block outside any loop. It may stay active for the rest of the sprite's life.
	return w.appendCauses(all, s, []repetition{whole}, func(*syntax.Command) []repetition { return []repetition{everyTick(life)} })
}

func everyTick(ticks float64) repetition {
	return repetition{iterations: ticks, interval: 1, endless: ticks == infinity}
}

// appendCauses appends the cause blocks in s, which is inside the loops around. often says how often a block may run that is
// in no loop of s.
func (w *scriptWalk) appendCauses(all []cause, s syntax.Script, around []repetition, often func(*syntax.Command) []repetition) []cause {
	// An until covers its whole loop, so it counts even where no sprite can reach it.
	reached := true
	for i := 0; i < len(s); i = s.After(i) {
		switch c := &s[i]; {
		case c.RunsOnCause() && (reached || listens(c)):
			all = append(all, cause{*c.Block, often(c), listens(c)})
		case !reached:
		case c.Op == syntax.OpChance:
			all = w.appendCauses(all, *c.Block, around, often)
		case c.Op == syntax.OpLoop && s.Body(i).Has((*syntax.Command).RunsOnCause):
			all = w.appendLoopCauses(all, s, i, around)
		}
		reached = reached && (w.mayStop || w.commandTiming(s, i).through.possible)
	}
	return all
}

func (w *scriptWalk) appendLoopCauses(all []cause, s syntax.Script, i int, around []repetition) []cause {
	loop, body := &s[i], s.Body(i)
	inside := repetitionOf(loop, body, w.bodyTiming(body), around)
	if w.mayStop && holdsStoppableLoop(body) {
		// Stop silences no cause block, and it lets this loop go round sooner than its timing says.
		inside = repetition{iterations: mostPasses(loop), leavesEarly: true, interrupted: inside.interrupted}
	}
	// A landing or an arrival ends the innermost loop that has such a command, which may be one inside this one.
	innerArrival := false
	for j := range body {
		innerArrival = innerArrival || body[j].Op == syntax.OpLoop && body.Body(j).Has((*syntax.Command).Arrives)
	}
	whileInside := everyTick(w.commandTiming(s, i).latest())
	return w.appendCauses(all, body, append(slices.Clip(around), inside), func(c *syntax.Command) []repetition {
		if listens(c) || c.Arrives() && !innerArrival {
			// The block ends the loop, so it runs once for each time that the loop is entered.
			return append(slices.Clip(around), everyTick(1))
		}
		return append(slices.Clip(around), whileInside)
	})
}

// mostPasses returns the most passes that a loop is written to make.
func mostPasses(loop *syntax.Command) float64 {
	if loop.Form == syntax.Forever {
		return infinity
	}
	return float64(loop.Args[0].Hi)
}
