package analysis

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// A repetition says how often a loop, or a script that restarts, can run its body.
type repetition struct {
	// iterations is the most iterations that the loop makes each time it is entered. interval is the fewest ticks that one
	// takes.
	iterations, interval float64
	// perTick is the most iterations in one tick. It matters when interval is 0 only because a K0 or a signal can skip the
	// waits, and is 0 if there is no such bound.
	perTick float64
	// leavesEarly says that the loop can be left in the middle of an iteration, and so be entered again sooner than
	// interval.
	leavesEarly bool
	// endless says that the loop has no way out.
	endless bool
	// interrupted says that a landing, an arrival or a signal can end this loop, or one around it, during a wait.
	interrupted bool
}

func repetitionOf(loop *syntax.Command, body syntax.Script, iteration timing, around []repetition) repetition {
	interrupted := body.Holds(interrupts) || around[len(around)-1].interrupted
	r := repetition{interval: iteration.through.lo, leavesEarly: iteration.leavesEarly() || interrupted, interrupted: interrupted}
	_, r.iterations = iterations(loop, iteration)
	r.endless = r.iterations == infinity && !r.leavesEarly
	if landings, bounded := body.Landings(); bounded && body.Waits() {
		r.perTick = float64(landings + 1)
		if body.Has(listens) {
			r.perTick++ // a sprite hears one signal a tick at most
		}
	}
	return r
}

// started returns the most children that some consecutive runs of an @ start.
func started(c *syntax.Command, runs float64) float64 {
	_, each := c.Births()
	most := times(each, runs)
	if c.KeepsFraction() {
		// The remainder is a float32, so each run may gain a little from rounding.
		count := float64(c.Args[0].Hi)
		most = min(most, math.Ceil(times(count+(count+1)*0x1p-23, runs)))
	}
	return most
}

func repeatsEndlessly(around []repetition) bool {
	return slices.ContainsFunc(around, func(r repetition) bool { return r.endless })
}

// runsWithin bounds how many times a command can run in any window of the given number of ticks. around lists the loops
// that enclose the command, outermost first.
func runsWithin(ticks float64, around []repetition) float64 {
	runs, ever := 1.0, 1.0
	for _, r := range around {
		// The window may also catch the end of an iteration that began before it.
		entries := min(ever, runs+1)
		runs, ever = times(runs, r.iterations), times(ever, r.iterations)
		switch {
		case r.interval > 0 && r.leavesEarly:
			runs = min(runs, math.Ceil(ticks/r.interval)+entries-1)
		case r.interval > 0:
			runs = min(runs, math.Ceil(ticks/r.interval))
		case r.perTick > 0:
			runs = min(runs, r.perTick*(ticks+entries-1))
		}
	}
	return runs
}
