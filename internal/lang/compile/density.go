package compile

import (
	"math"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file decides which children the world's density may thin: those that do nothing but show, and of which several are alive at once.

// neverAgain is the gap between the runs of a command that may run only once.
var neverAgain = math.Inf(1)

// An extra is what thinning needs to know of an animation.
type extra struct {
	// longest is the most ticks that one of its sprites can live, or 0 if they must never be dropped.
	longest float64
	// These say that some @ starts several of it at once, and that some starts only one.
	several, single bool
}

func findExtras(animations []*syntax.Animation) []extra {
	extras := make([]extra, len(animations))
	for i, a := range animations {
		expendable := a.Drawn() && !a.IsRibbon()
		for _, s := range a.Scripts {
			extras[i].longest, expendable = max(extras[i].longest, mostTicks(s)), expendable && !s.Does(syntax.Signals)
			for c := range s.All {
				if c.Op == syntax.OpChild {
					_, most := c.Births()
					child := &extras[a.Children[c.Link].Index]
					several := most > 1 || c.Form == syntax.Rate
					child.several, child.single = child.several || several, child.single || !several
				}
			}
		}
		if !expendable {
			extras[i].longest = 0
		}
	}
	return extras
}

// thinning returns the program.Op.Immediate of an @.
func (e *emitter) thinning(c *syntax.Command) uint8 {
	longest, gap := e.extras[e.animation.Children[c.Link].Index].longest, e.restartGap
	for _, loop := range e.loops {
		gap = min(gap, loop.gap)
	}
	most := float64(c.Args[0].Hi)
	switch own := e.extras[e.index]; {
	case longest == 0:
		return program.NeverThinned
	case most > 1 || gap != neverAgain && most*longest > gap:
		return program.Thinned
	case own.several && !own.single:
		return program.ThinnedInChild
	}
	return program.NeverThinned
}

// restartGap returns the fewest ticks from the top of a script to the top again.
func restartGap(s syntax.Script) float64 {
	for i := 0; i < len(s); i = s.After(i) {
		if s[i].Op == syntax.OpRestart {
			ticks, _ := fewestTicks(s[:i])
			return ticks + 1
		}
	}
	return neverAgain
}
